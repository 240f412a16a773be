"""Simulated callers, for simulation and trials alike: their goals, agenda, errors and words (section 5.2)."""
