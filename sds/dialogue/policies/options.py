"""The kinds of move that `his-net` chooses among. They take the place of the paper's summary acts."""

from enum import IntEnum, auto
from typing import NamedTuple, TypeAlias

from sds.dialogue.manager import Move


class Option(IntEnum):
    ANSWER = 0
    ALTERNATIVE = auto()
    OFFER = auto()
    NO_MATCH = auto()
    ASK = auto()
    ASK_OTHER = auto()
    """Ask for the second most natural attribute."""
    CONFIRM = auto()
    CONFIRM_OTHER = auto()
    """Confirm the second most doubtful value."""
    SELECT = auto()
    ASK_AGAIN = auto()
    """Ask for an attribute whose value is in doubt."""
    APOLOGISE = auto()
    ANYTHING_ELSE = auto()
    OFFER_IN_FULL = auto()
    """Offer a venue, with its values of attributes that the caller may have spoken of unheard."""
    ALTERNATIVE_IN_FULL = auto()
    ANSWER_IN_FULL = auto()
    """Likewise. The last also serves after an "okay", when there is nothing to answer."""
    CHECK_FIRST = auto()
    """Confirm a doubtful value before answering a question that depends on it."""
    ASK_TO_REPEAT = auto()
    """Apologise for a turn that was heard fairly well and makes little sense."""
    NAME_CANDIDATES = auto()
    """Name the likeliest values of an attribute that keeps failing, and take a yes or a number."""
    NARROW_OTHERWISE = auto()
    """Leave what keeps failing, and ask for another attribute."""
    GIVE_DETAILS = auto()
    """Give facts that the caller may be asking for in vain."""
    ANOTHER_VENUE = auto()
    """Offer another venue, which the caller may be asking for in vain."""


LENGTH_COSTS = {
    Option.OFFER_IN_FULL: 0.2,
    Option.ALTERNATIVE_IN_FULL: 0.2,
    Option.ANSWER_IN_FULL: 0.3,
    Option.NAME_CANDIDATES: 0.2,
    Option.GIVE_DETAILS: 0.5,
}
"""What training charges for a long reply, in turns. Simulated callers don't mind it, and people do."""


class CandidateMove(NamedTuple):
    move: Move
    chance: float
    """How likely the move is to be apt."""


Candidates: TypeAlias = dict[Option, CandidateMove]
