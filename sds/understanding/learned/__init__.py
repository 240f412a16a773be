"""A decoder that `sds calibrate` learns from labelled calls: what the recogniser makes of each value."""

LEARNED_FILE = "decoder.json"
"""Its numbers, in the domain's `models` folder."""
