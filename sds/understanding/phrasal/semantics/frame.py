"""What one clause asks for, as Phoenix would hold it, before the clauses are put together as acts."""

from dataclasses import dataclass, field
from typing import TypeVar

from sds.acts import DONTCARE, NAME, Bounds, Item
from sds.acts.bounds import Limit
from sds.acts.wider import Service
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.tokens import Kind

T = TypeVar("T")

_LISTS = ("requests", "wider", "unknowns", "strangers", "services", "in_passing", "guesses", "hints")
_MOST_ITEMS = 40
"""No caller says more. With the bound, a pasted page is still read in linear time."""


@dataclass
class SemanticFrame:
    mood: Mood
    items: list[Item] = field(default_factory=list)
    """The values that are wished for or asked about: constraints, and names."""
    requests: list[str] = field(default_factory=list)
    wider: list[Item] = field(default_factory=list)
    """References, rankings, lists and counts."""
    unknowns: list[str] = field(default_factory=list)
    """Words for what the domain lacks. The rest of the clause stands without them."""
    strangers: list[str] = field(default_factory=list)
    """Unknown words that the rest of a question depends on: "the number of the hospital"."""
    services: list[Service] = field(default_factory=list)
    in_passing: list[str] = field(default_factory=list)
    """Attributes named outside a question, as in "somewhere in a good area"."""
    guesses: list[Item] = field(default_factory=list)
    """Everyday words that may answer the system's question. They count if the turn has no other value."""
    hints: list[Item] = field(default_factory=list)
    shared: list[Item] = field(default_factory=list)
    """The items that hold for the turn's earlier searches too, as after "both"."""
    remarks: set[Kind] = field(default_factory=set)
    refers_back: bool = False
    """The clause is no more than "the hotel", so its values pick out a venue that has come up."""
    is_elliptical: bool = False
    """It is like "and the Crown?", which asks the last question again."""
    is_sought: bool = False
    """Its hints are wishes, as in "we need breakfast", and were not just spoken of."""
    is_a_sequel: bool = False
    """It begins with "and then", as a second wish does."""

    @property
    def is_empty(self) -> bool:
        said = (self.items, self.requests, self.wider, self.unknowns, self.strangers, self.services)
        return not any(said)

    @property
    def is_plain(self) -> bool:
        """Whether the paper's act language can say all of it."""
        return not (self.wider or self.unknowns or self.strangers)

    @property
    def names(self) -> list[Item]:
        return [item for item in self.items if item.attribute == NAME and not item.negated]

    def values_of(self, attribute: str | None) -> set[str | None]:
        wished = (item.value for item in self.items if item.attribute == attribute and not item.negated)
        return set(wished) - {DONTCARE}

    def add(self, items: list[Item], corrects: bool = False) -> None:
        """A value replaces its own denial and the other way round. A correction replaces other values too."""
        replaced = {item.attribute for item in items if corrects and not item.negated}
        self.items = [old for old in self.items if old.negated or old.attribute not in replaced]
        for item in items:
            superseded, whole = self._interval_with(item)
            contrary = item._replace(negated=not item.negated)
            self.items = _joined([old for old in self.items if old not in (contrary, superseded)], [whole])

    def absorb(self, later: "SemanticFrame", corrects: bool = False) -> None:
        self.add(later.items, corrects)
        self.remarks |= later.remarks
        self.refers_back &= not (later.items or later.requests)
        for name in _LISTS:
            setattr(self, name, _joined(getattr(self, name), getattr(later, name)))

    def _interval_with(self, item: Item) -> tuple[Item | None, Item]:
        """An attribute has one interval. New limits narrow the old one, or replace it if they lie outside."""
        old = next((old for old in self.items if old.attribute == item.attribute and _limits(old)), None)
        if old is None or not _limits(item):
            return None, item
        both = Bounds.of(_limits(old) + _limits(item))
        return old, item if both.is_empty else item._replace(value=both)


def _limits(item: Item) -> list[Limit]:
    return list(item.value.limits) if isinstance(item.value, Bounds) else []


def _joined(earlier: list[T], later: list[T]) -> list[T]:
    return list(dict.fromkeys(earlier + later))[-_MOST_ITEMS:]
