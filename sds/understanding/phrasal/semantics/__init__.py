"""The meaning of a sentence: what its clauses ask for, and the acts that they amount to."""
