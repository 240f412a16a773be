"""The ways in which callers differ. A policy that is trained on one kind of caller learns that caller."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from sds.errors import SdsError

PATIENCE = (3, 5)


class Way(Enum):
    """Ways of speaking that go beyond one act of `attribute=value` items."""

    NOT = auto()
    OR = auto()
    BOUNDS = auto()
    LISTS = auto()
    RANKINGS = auto()
    REFERENCES = auto()
    SEVERAL_ACTS = auto()


@dataclass(frozen=True)
class Habits:
    """Each float is the chance that the caller does the thing when they could. The defaults are careful."""

    constraints_at_once: tuple[int, ...] = (1, 2, 2, 3, 3)
    requests_at_once: tuple[int, ...] = (1, 1, 1, 2, 2, 3)
    """One is drawn for each turn. There are often fewer left to say."""
    checks: float = 1.0
    """Checks a constraint that they have said and that the offer leaves out. Others take it on trust."""
    notices: float = 1.0
    """Objects to a wrong value when the system says it of a venue."""
    insists: float = 1.0
    """Objects again when the system goes on about the same venue without that value."""
    bare_no: float = 0.3
    """Answers a wrong question with "no" alone."""
    denies: float = 0.2
    """Corrects with "not this, that"."""
    storms_off: float = 0.0
    """Hangs up at once on hearing the same thing twice in a row."""
    chats: float = 0.0
    """Spends a turn on "hello", "okay", "thanks" or "yes, there is something else"."""
    asks_early: float = 0.0
    """Asks about a venue before they have said all that they want."""
    strays: float = 0.0
    """Ignores a question, and says something else that they want."""
    widens: float = 0.0
    """Has any one of the `ways`."""
    ways: frozenset[Way] = frozenset()
    patience: int = PATIENCE[1]
    """Hangs up on hearing an act this many times about one goal, in a row or not."""


CAREFUL = Habits()
TRAINED_KINDS = {
    "careful": Habits(widens=0.05),
    "trusting": Habits(checks=0, insists=0.8, chats=0.1, widens=0.05),
    "hasty": Habits(
        checks=0.25,
        notices=0.9,
        insists=0.3,
        bare_no=0,
        denies=0.4,
        storms_off=0.1,
        chats=0.25,
        asks_early=0.4,
    ),
    "fluent": Habits(checks=0.7, chats=0.1, asks_early=0.1, widens=0.6),
}
HELD_OUT_KINDS = {
    "terse": Habits(constraints_at_once=(1,), requests_at_once=(1,), checks=0.5, bare_no=0.9, denies=0),
    "talkative": Habits(constraints_at_once=(4, 5), requests_at_once=(3,), checks=0.3, chats=0.3, widens=0.3),
    "wandering": Habits(checks=0.6, insists=0.7, asks_early=0.6, strays=0.35, widens=0.1),
}
"""No training meets these, so they show how a policy does with callers that it hasn't learned."""
KINDS = TRAINED_KINDS | HELD_OUT_KINDS
_GROUPS = {"trained": tuple(TRAINED_KINDS), "held-out": tuple(HELD_OUT_KINDS)}


def kinds_named(names: Sequence[str]) -> tuple[str, ...]:
    """The kinds that the names stand for. With no name, all of them."""
    if unknown := [name for name in names if name not in KINDS | _GROUPS]:
        raise SdsError(f"There is no kind of caller called {unknown[0]}. Use {', '.join(KINDS | _GROUPS)}.")
    return tuple(kind for name in names or KINDS for kind in _GROUPS.get(name, (name,)))


def draw_habits(rng: Random, kinds: Sequence[str] = tuple(KINDS)) -> Habits:
    """One caller of one of the kinds, with a patience and ways of speaking of their own."""
    kind = KINDS[rng.choice(kinds)]
    ways = frozenset([way for way in Way if rng.random() < kind.widens])
    return replace(kind, ways=ways, patience=rng.randint(*PATIENCE))
