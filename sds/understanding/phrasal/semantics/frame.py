"""What one clause asks for, as Phoenix would hold it, before the clauses are put together as acts."""

from dataclasses import dataclass, field
from itertools import groupby

from sds.acts import DONTCARE, NAME, Bounds, Item
from sds.acts.wider import Service
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.tokens import Kind

MOST_ITEMS = 40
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
    remarks: set[Kind] = field(default_factory=set)
    refers_back: bool = False
    """The clause is no more than "the hotel", so its values pick out a venue that has come up."""
    is_elliptical: bool = False
    """It is like "and the Crown?", which asks the last question again."""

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
        return {item.value for item in self.items if item.attribute == attribute and not item.negated} - {
            DONTCARE
        }

    def add(self, items: list[Item], corrects: bool = False) -> None:
        """A value replaces its own denial and the other way round. A correction replaces other values too."""
        items = (
            [self._with_other_limit(item) for item in items] if len(items) == 1 and not corrects else items
        )
        replaced = {item.attribute for item in items if not item.negated} if corrects else set()
        kept = [
            old
            for old in self.items
            if old._replace(negated=not old.negated) not in items
            and (old.negated or old.attribute not in replaced)
        ]
        self.items = list(dict.fromkeys([*kept, *items]))[-MOST_ITEMS:]

    def _with_other_limit(self, item: Item) -> Item:
        """ "Over two and under five" is one interval, which takes the place of the earlier half."""
        bounded = [
            old for old in self.items if old.attribute == item.attribute and isinstance(old.value, Bounds)
        ]
        if not (bounded and isinstance(item.value, Bounds)) or item.negated or bounded[0].negated:
            return item
        both = Bounds.of([*Bounds(bounded[0].value).limits, *item.value.limits])
        numbers = [limit.number for limit in both.limits]
        if numbers != sorted(numbers):
            return item  # "Under two or over five" leaves a gap.
        self.items.remove(bounded[0])
        return item._replace(value=both)

    def absorb(self, later: "SemanticFrame", corrects: bool = False) -> None:
        for _, run in groupby(later.items, key=lambda item: item.attribute):
            self.add(list(run), corrects)
        self.remarks |= later.remarks
        self.refers_back &= not (later.items or later.requests)
        for name in (
            "requests",
            "wider",
            "unknowns",
            "strangers",
            "services",
            "in_passing",
            "guesses",
            "hints",
        ):
            setattr(self, name, list(dict.fromkeys(getattr(self, name) + getattr(later, name)))[-MOST_ITEMS:])
