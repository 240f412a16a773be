"""Gives every manager the wider language: several acts, references, lists, rankings and unknown words.

A manager tracks one goal from single acts, as in the paper. `WholeTurnManager` stands in front of it, hands
it that much of each hypothesis, and answers the rest from the manager's belief and the table.
"""

from sds.dialogue.common.whole_turn.manager import WholeTurnManager

__all__ = ["WholeTurnManager"]
