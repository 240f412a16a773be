"""Sentences that callers are likely to say, for the recognisers to expect."""
