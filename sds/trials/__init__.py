"""Noise-level trials (section 6.2), with synthesised callers or with people."""
