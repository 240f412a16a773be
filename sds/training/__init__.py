"""Evaluation and policy optimisation on simulated callers (sections 4.5, 5.3 and 6.1)."""
