"""What a turn asks for beyond the one act that a manager hears."""

from typing import NamedTuple

from sds.acts import Act, ActType, Item
from sds.acts.wider import Position
from sds.dialogue.common.whole_turn.sorting import SortedAct

DOUBTS = (ActType.CONFIRM, ActType.SELECT, ActType.REPEAT)
"""The system acts that check what was heard."""
PROMPTS = (*DOUBTS, ActType.REQUEST, ActType.CONFREQ)
"""The system acts that leave a search unfinished."""


class Survey(NamedTuple):
    """A question about all the matches of the caller's goal. It is not part of the goal."""

    listed: str | None = None
    rankings: tuple[Item, ...] = ()
    lacking: str | None = None
    origin: str | None = None
    place: Position | None = None
    """These five are the act's: see `SortedAct`."""
    afresh: bool = False
    """It names a type, so it is not about the matches of an earlier search."""
    heard_of: tuple[str, ...] = ()
    """The names or values that earlier answers to it gave."""


class Ambiguity(NamedTuple):
    """A name that several venues share, and what the caller wants of the one that they mean."""

    names: tuple[str, ...]
    turn: Act
    heard_of: tuple[str, ...] = ()


class Extras(NamedTuple):
    notices: tuple[Act, ...] = ()
    """What the system must say first: the words that it doesn't know, and what it took others for."""
    questions: tuple[SortedAct, ...] = ()
    """Each is about the venue that it names, or else about the one that the reply comes to speak of."""
    survey: Survey | None = None
    later_goals: tuple[Act, ...] = ()
    ambiguity: Ambiguity | None = None
    here: str | None = None
    """The venue that the caller is searching from."""


NO_EXTRAS = Extras()


def needs_a_venue(question: SortedAct) -> bool:
    """Whether the question must wait for an offer. One about the weather need not."""
    return not question.names and not (question.type is ActType.REQUEST and question.unknown)
