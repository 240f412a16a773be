"""Finds the venue that "the first one" or "the hotel" means."""

from collections.abc import Sequence
from typing import TypeVar

from sds.acts import NAME, Item
from sds.acts.wider import Position
from sds.dialogue.common.whole_turn.memory import Memory
from sds.domain import Domain
from sds.words import normalise

T = TypeVar("T")

MOST_TOGETHER = 4
"""How many venues a caller can mean at once, as in "which of them"."""
_INDICES = {
    Position.FIRST: 0,
    Position.SECOND: 1,
    Position.THIRD: 2,
    Position.FOURTH: 3,
    Position.FIFTH: 4,
    Position.LAST: -1,
}


class References:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._ontology, self._venues = domain, domain.ontology, domain.venues
        types = " ".join(domain.ontology.subtypes)
        self._generic_words = {"the", "and", "of", *_stems(types)}

    def picked(
        self,
        positions: Sequence[Position],
        descriptions: Sequence[Item],
        memory: Memory,
        *,
        are_rivals: bool = False,
    ) -> list[str]:
        """The names that the references mean. There are none if no such venue has come up.

        `are_rivals` says that the venues are to be compared, and so are of one type if they can be.
        """
        if any(item.attribute == NAME for item in descriptions):
            return [venue.name for venue in self._venues.among(self._venues.matching(descriptions))]
        recent, listed = self.fitting(memory.recent, descriptions), self.fitting(memory.listed, descriptions)
        if not positions:
            one_is_singled_out = recent and recent[-1] in listed
            here = self.fitting([memory.here] if memory.here else [], descriptions)
            return listed if listed and not one_is_singled_out else recent[-1:] or here
        if Position.BOTH in positions and not (listed or are_rivals) and (pair := self._one_of_each(recent)):
            return pair
        row = listed or self._alike(self.fitting(memory.introduced, descriptions), memory)
        if Position.BOTH in positions and not listed:
            rivals = [name for name in row if name in memory.rivals]
            latest = [name for name in recent if name in row][-2:]
            row = rivals if len(rivals) > 1 else [name for name in row if name in latest]
        is_of_the_rest = Position.PREVIOUS in positions and recent and recent[-1] in listed
        if is_of_the_rest:  # "The other two" of a list
            return [name for name in listed if name != recent[-1]]
        return list(dict.fromkeys(name for position in positions for name in _at(position, row, recent)))

    def fitting(self, names: Sequence[str], constraints: Sequence[Item]) -> list[str]:
        matches = self._venues.matching(filter(self._ontology.is_constraint, constraints))
        return [name for name in names if self._venues.having(NAME, name) & matches]

    def are_namesakes(self, names: Sequence[str]) -> bool:
        """Whether several names stand for one that the caller gave, and not for venues that are all meant."""
        shared_words = set.intersection(*(_stems(name) for name in names))
        return bool(shared_words - self._generic_words) or len(names) > MOST_TOGETHER

    def narrowed(self, namesakes: Sequence[str], constraints: Sequence[Item], memory: Memory) -> list[str]:
        """Of the namesakes that meet the constraints, the last spoken of, or those of the present type."""
        left = self.fitting(namesakes, constraints) or list(namesakes)
        subtype = self._domain.subtype_of(memory.discussed) if memory.discussed else None
        alike = [name for name in left if self._domain.subtype_of(name) == subtype]
        return [name for name in memory.recent if name in left][-1:] or alike or left

    def _one_of_each(self, recent: Sequence[str]) -> list[str]:
        """After a hotel and then a restaurant, "both" leaves out the hotels that were turned down."""
        subtypes = [self._domain.subtype_of(name) for name in recent]
        latest = set(dict(zip(subtypes, recent, strict=True)).values())
        has_changed_type = len(set(subtypes[-2:])) == 2
        return [name for name in recent if name in latest][-MOST_TOGETHER:] if has_changed_type else []

    def _alike(self, names: Sequence[str], memory: Memory) -> list[str]:
        """The first one is of the type under discussion, if several of that type have come up."""
        if not memory.discussed:
            return list(names)
        subtype = self._domain.subtype_of(memory.discussed)
        alike = [name for name in names if self._domain.subtype_of(name) == subtype]
        return alike if len(alike) > 1 else list(names)


def _stems(name: str) -> set[str]:
    """The words of a name, with "King's" and "Kings" as "king"."""
    return {word.removesuffix("s").removesuffix("'") for word in normalise(name).split()}


def at_index(position: Position, row: Sequence[T]) -> list[T]:
    """The entry that "the second" or "the last" means, if there is one."""
    index = _INDICES.get(position)
    return [row[index]] if index is not None and -len(row) <= index < len(row) else []


def _at(position: Position, row: list[str], recent: list[str]) -> list[str]:
    if position is Position.BOTH:
        return row[-MOST_TOGETHER:] if len(row) > 1 else []
    if position is Position.PREVIOUS:
        others = [name for name in row if name not in recent[-1:]]
        return others if len(others) == 1 else recent[-2:-1]
    return at_index(position, row)
