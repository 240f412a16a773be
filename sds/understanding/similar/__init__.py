"""The second decoder: gives a meaning to the words that the grammar has no phrase for."""
