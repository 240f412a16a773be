"""The state of a call: the manager's own for each of the caller's goals, and what surrounds them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sds.acts import Act
from sds.dialogue.common.whole_turn.extras import NO_EXTRAS, Extras
from sds.dialogue.common.whole_turn.memory import Memory


class QueuedGoal(NamedTuple):
    """A second venue that the caller has asked for, with a belief of its own."""

    wish: Act
    tracked: Any


class WholeTurnState(NamedTuple):
    tracked: Any
    """The manager's state, for the goal in hand."""
    memory: Memory = Memory()
    extras: Extras = NO_EXTRAS
    """What the last turn asked for besides, with whatever earlier turns left open."""
    moved: bool = True
    """Whether the manager heard anything of the last turn, and so has something to say."""
    left_open: Extras = NO_EXTRAS
    """What the next turn may go on from: questions that wait for an offer, a survey, or an ambiguity."""
    queue: tuple[QueuedGoal, ...] = ()
    served: Mapping[str | None, Any] = {}
    """For each type, the manager's state when a venue of that type was last named."""
