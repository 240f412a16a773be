"""Dialogue acts (section 3.1, table 1) and their Cambridge notation.

Acts are named tuples because the simulator builds and hashes millions of them.
"""

import json
import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from sds.acts.bounds import Bounds

NAME: Final = "name"
DONTCARE: Final = "dontcare"
NONE: Final = "none"
"""`name=none` says that no venue matches, and `phone=none` that the fact is not known."""


class ActType(StrEnum):
    HELLO = "hello"
    INFORM = "inform"
    REQUEST = "request"
    REQALTS = "reqalts"
    CONFIRM = "confirm"
    CONFREQ = "confreq"
    SELECT = "select"
    AFFIRM = "affirm"
    NEGATE = "negate"
    DENY = "deny"
    BYE = "bye"
    NULL = "null"
    ACK = "ack"
    THANKYOU = "thankyou"
    REPEAT = "repeat"
    HELP = "help"
    RESTART = "restart"
    REQMORE = "reqmore"


class Item(NamedTuple):
    """`food=Indian`, `food!=Indian`, `price<40`, a bare `phone` that asks for a value, or `=dontcare`."""

    attribute: str
    value: str | None = None
    negated: bool = False

    def __str__(self) -> str:
        if self.value is None:
            return self.attribute
        if isinstance(self.value, Bounds):
            return ",".join(f"{self.attribute}{limit}" for limit in self.value.limits)
        plain = re.fullmatch(r"[\w.-]+", self.value)
        value = self.value if plain else json.dumps(self.value, ensure_ascii=False)
        return f"{self.attribute}{'!=' if self.negated else '='}{value}"


class Act(NamedTuple):
    type: ActType
    items: tuple[Item, ...] = ()
    rest: tuple["Act", ...] = ()
    """The further acts of the same turn, which `together` sets. The properties speak of the first alone."""

    def __str__(self) -> str:
        return "&".join([f"{self.type}({','.join(map(str, self.items))})", *map(str, self.rest)])

    @property
    def parts(self) -> tuple["Act", ...]:
        """Each act of the turn by itself."""
        return (Act(self.type, self.items), *self.rest) if self.rest else (self,)

    @property
    def requested(self) -> tuple[str, ...]:
        """The attributes whose values the act asks for."""
        return tuple([item.attribute for item in self.items if item.value is None])

    @property
    def valued(self) -> tuple[Item, ...]:
        """The items that carry a value."""
        return tuple([item for item in self.items if item.value is not None])

    @property
    def venue(self) -> str | None:
        """The name that the act gives, if any."""
        for attribute, value, negated in self.items:
            if attribute == NAME and not negated and value not in (None, NONE, DONTCARE):
                return value
        return None

    @property
    def venues(self) -> tuple[str, ...]:
        """Every name that the act gives."""
        names = [value for attribute, value, negated in self.items if attribute == NAME and not negated]
        return tuple(dict.fromkeys([name for name in names if name and name not in (NONE, DONTCARE)]))

    @property
    def is_no_match(self) -> bool:
        return NO_MATCH in self.items


NO_MATCH: Final = Item(NAME, NONE)
NULL: Final = Act(ActType.NULL)


def together(acts: Sequence[Act]) -> Act:
    """One turn that holds all the acts, in order. With none, it is `null()`."""
    first, *rest = [part for act in acts for part in act.parts] or [NULL]
    return Act(first.type, first.items, tuple(rest))
