"""Finds the venues that a caller names, however they shorten, say or spell the name."""
