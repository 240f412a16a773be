"""What a caller has been told, set against what they want. Nothing here looks at the database."""

from collections.abc import Sequence

from sds.acts import DONTCARE, NAME, NONE, Act, Bounds, Item
from sds.acts.wider import SEARCHES, WIDER
from sds.callers.goals import Goal
from sds.dialogue.common.discourse import STATEMENTS
from sds.domain.quantities import number_in

_ASIDES = WIDER - SEARCHES
"""Items such as `count`, which claim nothing about what the caller wants."""


class Listener:
    """`goal` is what the caller wants now, and `venue` is the one that they would go to."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.wants = goal.by_attribute()
        self.venue: str | None = None
        self.told: dict[str, dict[str, list[str]]] = {}
        """What the system has said of each venue."""
        self.unwanted: str | None = None
        """A venue that suits, to which the caller has asked for an alternative."""

    def note(self, system_act: Act) -> None:
        """Take in what the act says of a venue, without answering. Of several acts, the first leads."""
        for act in reversed(system_act.parts):
            if act.is_no_match and len(excluded := exclusions(act)) == 1:
                # "V is the only such place" says as much of V as an offer does.
                self._learn(str(excluded[0].value), [item for item in act.items if item.attribute != NAME])
            elif act.type in STATEMENTS and (venue := act.venue):
                self._learn(venue, act.items)

    def wanted(self, attribute: str) -> tuple[Item, ...]:
        return self.wants.get(attribute) or (Item(attribute, DONTCARE),)

    def faults(self, venue: str) -> list[str]:
        """The attributes in which the venue is known not to suit."""
        facts = {NAME: [venue], **self.told.get(venue, {})}
        return [key for key in self.wants if key in facts and not self.suits(key, facts[key])]

    def suits(self, attribute: str, values: Sequence[str]) -> bool:
        """Whether a venue with these values meets what the caller wants of the attribute."""
        first = (wanted := self.wanted(attribute))[0]
        if first.value == DONTCARE:
            return True
        if isinstance(first.value, Bounds):
            return any(_within(first.value, value) for value in values)
        return any(item.value in values for item in wanted) != first.negated

    def mistaken(self, items: Sequence[Item]) -> list[Item]:
        """The items that the system has wrongly put in the caller's mouth. "X or Y" is right if one is."""
        right = {item.attribute for item in items if not item.negated and self._agrees(item)}
        wrong = [item for item in items if not self._agrees(item)]
        return [item for item in wrong if item.negated or item.attribute not in right]

    def _agrees(self, item: Item) -> bool:
        if item.attribute in _ASIDES and item.attribute not in self.wants:
            return True
        wanted = self.wanted(item.attribute)
        if isinstance(wanted[0].value, Bounds) and not isinstance(item.value, Bounds):
            return self.suits(item.attribute, [str(item.value)]) != item.negated
        if item in wanted or not item.negated:
            return item in wanted
        # To exclude one value does no harm if the caller wants another.
        return all(not want.negated and want.value not in (item.value, DONTCARE) for want in wanted)

    def _learn(self, venue: str, items: Sequence[Item]) -> None:
        self.venue = venue
        facts = self.told.setdefault(venue, {})
        for attribute, value, negated in items:
            values = facts.setdefault(attribute, [])
            if value is not None and not negated and value not in values:
                values.append(value)


def exclusions(act: Act) -> list[Item]:
    """The venues that a no-match leaves aside, as in "there is no other"."""
    return [item for item in act.items if item.attribute == NAME and item.negated]


def _within(bounds: Bounds, value: str) -> bool:
    """The system may say the bounds back. A value with no number in it is a word such as "free"."""
    return value == bounds or (value not in (NONE, DONTCARE) and bounds.holds(number_in(value) or 0.0))
