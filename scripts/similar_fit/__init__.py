"""The parts of `fit_similar.py`: labelled turns, the examples that the parser finds in them, and the fit."""
