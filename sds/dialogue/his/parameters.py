"""The numbers in the tracker's probability models. None of them names an attribute or a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Cue(StrEnum):
    """What may hold when a caller gives a value."""

    ALWAYS = "always"
    ASKED = "asked"
    """The system has just asked for the attribute."""
    QUERIED = "queried"
    """The system has just confirmed a value of it."""
    UNMATCHED = "unmatched"
    """The system has just said that nothing has some value of it."""
    ECHO = "echo"
    """The value is the one that the system has just said."""
    OFFERED = "offered"
    """A venue is under discussion."""
    SERVED = "served"
    """The attribute is the type, and the system has just given details or asked "anything else?"."""
    OPENING = "opening"
    """The system has just said hello."""
    ABSENT = "absent"
    """No venue has the value."""
    RESCUE = "rescue"
    """The value turns the search that has just failed into one that succeeds."""
    MANY_VALUES = "many_values"
    """The attribute has more than ten, so it is more often misheard and more often changed."""
    REFUSED = "refused"
    """The value is not spoken, but denied by a bare no."""
    HOW_ABOUT = "how_about"
    """The act is `reqalts`."""
    NO = "no"
    """The act is `negate` or `deny`."""
    CORRECTION = "correction"
    """The act is a no, and the value is what the caller wants instead."""
    YES = "yes"
    """The value is not spoken, but affirmed."""
    WAS_DONTCARE = "was_dontcare"
    """The goal that would change has `dontcare` for the attribute."""
    NAME = "name"
    TYPE = "type"


EVIDENCE = {
    Cue.ALWAYS: 0.15,
    Cue.ASKED: 1.15,
    Cue.QUERIED: 0.2,
    Cue.OPENING: 0.8,
    Cue.HOW_ABOUT: -0.4,
    Cue.ECHO: -1.15,
    Cue.YES: 0.2,
    Cue.ABSENT: -0.6,
    Cue.RESCUE: 0.65,
}
"""Chosen to follow DSTC2's callers, but mildly, since each recogniser has faults of its own."""
CHANGE = {
    Cue.ALWAYS: -1.9,
    Cue.ASKED: 1.6,
    Cue.QUERIED: 0.2,
    Cue.UNMATCHED: 3.7,
    Cue.OFFERED: 0.6,
    Cue.OPENING: 0.5,
    Cue.HOW_ABOUT: 0.9,
    Cue.NO: 0.6,
    Cue.MANY_VALUES: 0.9,
    Cue.ABSENT: 1.2,
    Cue.REFUSED: -2.0,
    Cue.NAME: 3.0,
    Cue.TYPE: -0.5,
    Cue.SERVED: 3.0,
}
"""Chosen likewise. DSTC2's calls say little or nothing of the last four."""


@dataclass(frozen=True)
class TrackerParameters:
    evidence: Mapping[Cue, float] = field(default_factory=EVIDENCE.copy)
    """Summed over the cues that hold: the log of the weight of a value that the caller seems to give."""
    change: Mapping[Cue, float] = field(default_factory=CHANGE.copy)
    """Summed likewise: the log odds that a caller whose goal had another value has changed it."""
    recurrence: float = 0.0
    """The chance that a mishearing comes again when the caller repeats the value. The paper has 0."""
    adjustments: Mapping[str, float] = field(default_factory=dict)
    """The weight of each sign in `adjustments.py`, for a domain that has been calibrated."""
    together: float = 0.4
    """Changing several values at once is this likely, compared with changing the least likely of them."""
    surprise: float = 0.75
    """A confidence is a posterior, so a match weighs the value's prior to the power of minus this."""
    support: float = 1.5
    """The weight of a value that the caller lets pass, or asks a yes/no question about."""
    doubt: float = 1e-9
    """The least mass for "none of these". It is so small that typed words always win, however unlikely."""
    partly_right: float = 0.6
    """Of what an N-best list leaves of 1, the share that means one item is wrong, and not the whole act."""
    bigram_power: float = 0.5
    """The bigram's lift is raised to this, since the parser has already allowed for the question."""
    goal_changes: bool = True
    """False gives equation 10."""
    item_match: bool = True
    """False stops the goal from reranking the N-best list, as in figure 12."""
    least_belief: float = 0.003
    """A value below this is merged back into its complement."""
    most_partitions: int = 600
    """Above this, so are the least likely of the other values."""


ROBUST = TrackerParameters(
    evidence=EVIDENCE | {Cue.CORRECTION: 1.0},
    change=CHANGE | {Cue.CORRECTION: 2.5, Cue.WAS_DONTCARE: 1.5},
    recurrence=0.37,
)
"""The tracker of `his-net`. The defaults above are for the paper's managers.

Its recurrence is what scripts/fit_persistence.py measures. Its further weights are chosen so that a
correction heard with a confidence just over a half beats one earlier hearing.
"""
