"""Turns "near there", "in the same area" and "somewhere cheaper" into constraints."""

from collections.abc import Iterator, Sequence

from sds.acts import DONTCARE, NAME, Bounds, Item
from sds.acts.bounds import Limit
from sds.acts.wider import CLOSE_TO, MENTIONS, Relation, located
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for

_SIGNS = {Relation.LOWER: ["<"], Relation.HIGHER: [">"], Relation.SAME: [">=", "<="]}


class Relations:
    """Each method gives no constraints where the table doesn't say enough of the `anchor`."""

    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._localities = attributes_for(Purpose.LOCALITY, domain.ontology.values)

    def near(self, anchor: Venue, wanted: Sequence[Item]) -> list[Item]:
        """By coordinates, or else by the finest locality in which something else has what is `wanted`."""
        if anchor.position:
            return [Item(CLOSE_TO, anchor.name)]
        others = self._venues.matching(wanted) & ~self._venues.having(NAME, anchor.name)
        ways = list(self._ways_to_be_near(anchor))
        fruitful = [way for way in ways if others & self._venues.matching(way)]
        return next(iter(fruitful or reversed(ways)), [])

    def related(self, anchor: Venue, relations: Sequence[tuple[Relation, str]]) -> list[Item]:
        """Each "same" counts. Of the rest, such as price and price range, one frees the others."""
        same = [item for way, key in relations if way is Relation.SAME for item in self._to(anchor, way, key)]
        compared = {key: self._to(anchor, way, key) for way, key in relations if way is not Relation.SAME}
        used, *freed = [attribute for attribute, constraints in compared.items() if constraints] or [""]
        return [*same, *compared.get(used, ()), *(Item(attribute, DONTCARE) for attribute in freed)]

    def _to(self, anchor: Venue, relation: Relation, attribute: str) -> list[Item]:
        values, order = anchor.values(attribute), self._venues.order(attribute)
        is_searchable = attribute in self._ontology.values
        if relation is Relation.SAME and is_searchable:
            return [Item(attribute, value) for value in values]
        if relation is Relation.SAME and attribute in self._venues.address_attributes:
            return list(map(located, self._venues.streets_of(anchor)))
        if not values or values[0] not in order:
            return []
        bounds = Bounds.of(Limit(sign, order[values[0]]) for sign in _SIGNS[relation])
        if self._venues.numbers(attribute):
            return [Item(attribute, bounds)]
        within = [Item(attribute, value) for value, rank in order.items() if bounds.holds(rank)]
        return within if is_searchable else []

    def as_landmark(self, venue: Venue, attribute: str) -> Item | None:
        """The value that is the venue's name or, unless several names end so, its last word: "Castle"."""
        if value := self._ontology.spelling(attribute, venue.name):
            return Item(attribute, value)
        noun = venue.name.rpartition(" ")[2]
        if not noun.istitle() or self._ontology.spelling(attribute, noun) != noun:
            return None
        mentioning = self._venues.among(self._venues.having(MENTIONS, noun.casefold()))
        ending_so = [other for other in mentioning if other.name.endswith(noun)]
        return Item(attribute, noun) if ending_so == [venue] else None

    def _ways_to_be_near(self, anchor: Venue) -> Iterator[list[Item]]:
        for attribute in self._localities:
            if as_landmark := self.as_landmark(anchor, attribute):
                yield [as_landmark]
            if shared := anchor.values(attribute):
                yield [Item(attribute, value) for value in shared]
