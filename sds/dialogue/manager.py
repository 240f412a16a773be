"""What every dialogue manager offers. Its states are immutable, so a turn can be taken back."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar

from sds.acts import Act, ActType, Item
from sds.nbest import NBest

State = TypeVar("State")


class Initiative(Enum):
    """How much a prompt leaves to the caller."""

    USER = auto()
    """An open prompt: "tell me more" with `hello()`, and "what else can I do?" with `reqmore()`."""
    MIXED = auto()
    """A directive prompt, which says how to answer. Anything else is still heard."""
    SYSTEM = auto()
    """A directive prompt, with the recogniser's vocabulary narrowed to its answers."""


class Move(NamedTuple):
    """What the system says in one turn."""

    act: Act
    nearest: Act | None = None
    """With a no-match: an offer of the closest venue, which gives the values where it differs."""
    initiative: Initiative | None = None
    """None for the domain's plain wording and the whole vocabulary."""
    note: Mapping[str, object] | None = None
    """Anything that JSON can hold, such as why the move was chosen. It is logged with the turn."""
    before: tuple[Act, ...] = ()
    after: tuple[Act, ...] = ()
    """What else the reply says. `act` is still the one that the caller answers."""

    @property
    def acts(self) -> tuple[Act, ...]:
        """Everything, in the order in which it is said."""
        return (*self.before, self.act, *filter(None, [self.nearest]), *self.after)


GREETING = Move(Act(ActType.HELLO))


class GoalBelief(NamedTuple):
    """One goal that the caller may have, for display."""

    constraints: tuple[Item, ...]
    probability: float
    grounding: Mapping[str, str]
    """Each attribute's state in table 5."""


class Manager(Protocol[State]):
    """A turn is `hear`, then `choose`, then `said` with as much of the move as the caller was played.

    A dialogue opens with `said(start(), Move(hello()))`. One manager serves many calls at once.
    """

    def start(self) -> State: ...

    def hear(self, state: State, acts: NBest[Act]) -> State: ...

    def choose(self, state: State) -> Move: ...

    def said(self, state: State, move: Move) -> State: ...

    def goals(self, state: State, count: int) -> list[GoalBelief]:
        """The likeliest goals, best first."""
