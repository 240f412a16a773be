"""What the HIS and MDP managers share: the discourse, the caller's intent and true answers."""
