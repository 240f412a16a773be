"""Turns "the first one", "near there" and "somewhere cheaper" into names and constraints."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from sds.acts import DONTCARE, NAME, Bounds, Item
from sds.acts.bounds import Limit
from sds.acts.wider import CLOSE_TO, Position, Relation
from sds.dialogue.common.whole_turn.memory import Memory
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for

T = TypeVar("T")

MOST_TOGETHER = 4
"""How many venues "which of them" can mean."""
_INDICES: dict[str | None, int] = {
    Position.FIRST: 0,
    Position.SECOND: 1,
    Position.THIRD: 2,
    Position.FOURTH: 3,
    Position.FIFTH: 4,
    Position.LAST: -1,
}


def picks_a_venue(reference: str) -> bool:
    return "=" in reference or reference in list(Position)


class References:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._localities = attributes_for(Purpose.LOCALITY, domain.ontology.values)

    def venues(self, references: Sequence[str], memory: Memory) -> list[str]:
        """The names that the references pick out. There are none if no such venue has come up."""
        described = [self._description(reference) for reference in references if "=" in reference]
        fitting = self._venues.matching(described)
        if any(item.attribute == NAME for item in described):
            return [venue.name for venue in self._venues.among(fitting)]

        def fit(names: Sequence[str]) -> list[str]:
            return [name for name in names if self._venues.having(NAME, name) & fitting]

        positions = [Position(reference) for reference in references if "=" not in reference]
        recent, row = fit(memory.recent), fit(memory.listed) or self._alike(fit(memory.introduced), memory)
        if not positions:
            in_list = fit(memory.listed)
            is_discussed = bool(recent) and recent[-1] in in_list
            return in_list if in_list and not is_discussed else recent[-1:]
        return list(
            dict.fromkeys(name for position in positions for name in _at(position, row, recent, memory))
        )

    def near(self, anchor: Venue, wanted: Sequence[Item]) -> list[Item]:
        """Constraints for being near the venue: by coordinates, or else by the finest locality that helps."""
        if anchor.position:
            return [Item(CLOSE_TO, anchor.name)]
        others = self._venues.matching(wanted) & ~self._venues.having(NAME, anchor.name)
        ways = list(self._ways_to_be_near(anchor))
        return next((way for way in ways if others & self._venues.matching(way)), ways[-1] if ways else [])

    def relative_to(self, anchor: Venue, relation: Relation, attribute: str) -> list[Item]:
        """Constraints for having the same value as the venue, or a lower or higher one, if known."""
        values, order = anchor.values(attribute), self._venues.order(attribute)
        is_searchable = attribute in self._ontology.values
        if relation is Relation.SAME and is_searchable:
            return [Item(attribute, value) for value in values]
        if not values or values[0] not in order:
            return []
        signs = {Relation.LOWER: ["<"], Relation.HIGHER: [">"], Relation.SAME: [">=", "<="]}[relation]
        bounds = Bounds.of(Limit(sign, order[values[0]]) for sign in signs)
        if self._venues.numbers(attribute):
            return [Item(attribute, bounds)]
        if not is_searchable:
            return []
        within = [Item(attribute, value) for value, rank in order.items() if bounds.holds(rank)]
        return within or [Item(attribute, value, negated=True) for value in order]

    def first_relation(self, anchor: Venue, relations: Sequence[tuple[Relation, str]]) -> list[Item]:
        """ "Cheaper" may be by price or by price range. The first known counts, and frees the rest."""
        for relation, attribute in relations:
            if constraints := self.relative_to(anchor, relation, attribute):
                others = [other for _, other in relations if other != attribute and anchor.values(other)]
                return constraints + [Item(other, DONTCARE) for other in others]
        return []

    def _description(self, reference: str) -> Item:
        attribute, _, value = reference.partition("=")
        return Item(attribute, self._ontology.spelling(attribute, value) or value)

    def _alike(self, names: Sequence[str], memory: Memory) -> list[str]:
        """ "The first one" is of the type under discussion, if several of that type have come up."""
        kind = self._ontology.type_attribute
        if not (kind and memory.recent):
            return list(names)
        discussed = self._venues.named(memory.recent[-1]).values(kind)
        alike = [name for name in names if self._venues.named(name).values(kind) == discussed]
        return alike if len(alike) > 1 else list(names)

    def _ways_to_be_near(self, anchor: Venue) -> Iterator[list[Item]]:
        for attribute in self._localities:
            if as_landmark := self._ontology.spelling(attribute, anchor.name):
                yield [Item(attribute, as_landmark)]
            if shared := anchor.values(attribute):
                yield [Item(attribute, value) for value in shared]


def _at(position: Position, row: list[str], recent: list[str], memory: Memory) -> list[str]:
    if position is Position.BOTH:
        return row[-MOST_TOGETHER:] if len(row) > 1 else []
    if position is Position.PREVIOUS:
        others = [name for name in row if [name] != recent[-1:]]
        return others if memory.listed and len(others) == 1 else recent[-2:-1]
    return at_index(position, row)


def at_index(position: str | None, row: Sequence[T]) -> list[T]:
    """The entry that "the second" or "the last" means, if there is one."""
    index = _INDICES.get(position)
    return [row[index]] if index is not None and -len(row) <= index < len(row) else []
