"""The form of a sentence: word classes, numbers and degrees, clauses and noun phrases."""
