"""One entry of the database."""

from collections.abc import Mapping
from dataclasses import dataclass

from sds.acts import DONTCARE, Item
from sds.domain.places import Coordinates


@dataclass(frozen=True, eq=False)
class Venue:
    name: str
    facts: Mapping[str, tuple[str, ...]]
    """The values of each attribute that is known, `name` included."""
    position: Coordinates | None = None

    def values(self, attribute: str) -> tuple[str, ...]:
        return self.facts.get(attribute, ())

    def meets(self, constraint: Item) -> bool:
        attribute, value, negated = constraint
        return value == DONTCARE or (value in self.values(attribute)) != negated
