"""The database. A set of venues is an integer whose bit `i` stands for venue `i`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from sds.acts import DONTCARE, NAME, NONE, Bounds, Item
from sds.acts.wider import MENTIONS
from sds.domain.ontology import Ontology
from sds.domain.quantities import numbers_of, ranks_of
from sds.domain.text_index import TextIndex, is_prose
from sds.errors import SdsError
from sds.files import read_json

_REMEMBERED_SETS = 8192


@dataclass(frozen=True, eq=False)
class Venue:
    name: str
    facts: Mapping[str, tuple[str, ...]]
    """The values of each attribute that is known, `name` included."""

    def values(self, attribute: str) -> tuple[str, ...]:
        return self.facts.get(attribute, ())

    def meets(self, constraint: Item) -> bool:
        attribute, value, negated = constraint
        return value == DONTCARE or (value in self.values(attribute)) != negated


class Venues:
    def __init__(self, venues: Sequence[Venue], searchable: Iterable[str]) -> None:
        self._venues = tuple(venues)
        self._indices = {venue.name: index for index, venue in enumerate(venues)}
        self._searchable = frozenset(searchable)
        self._holders: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, venue in enumerate(venues):
            for attribute, values in venue.facts.items():
                for value in values:
                    self._holders[attribute][value].append(index)
        self.everything = (1 << len(venues)) - 1
        self.having = lru_cache(maxsize=_REMEMBERED_SETS, typed=True)(self._having)
        self.knowing = cache(self._knowing)
        self.numbers = cache(self._numbers)
        self.order = cache(self._order)

    def __iter__(self) -> Iterator[Venue]:
        return iter(self._venues)

    def __len__(self) -> int:
        return len(self._venues)

    def named(self, name: str) -> Venue:
        return self._venues[self._indices[name]]

    def values(self, attribute: str) -> Collection[str]:
        """The values of any attribute that some venue has."""
        return self._holders.get(attribute, {}).keys()

    def meets(self, venue: Venue, constraint: Item) -> bool:
        """Like `Venue.meets`, for bounds and the wider searches too."""
        return bool(self.matching([constraint]) >> self._indices[venue.name] & 1)

    def free_text(self, venue: Venue) -> Iterator[tuple[str, str]]:
        """The attributes and values in which a word counts as mentioned: the name, and the prose."""
        for attribute in (NAME, *self._prose_attributes):
            yield from ((attribute, value) for value in venue.values(attribute))

    @cached_property
    def text_index(self) -> TextIndex:
        return TextIndex([text for _, text in self.free_text(venue)] for venue in self._venues)

    @cached_property
    def _prose_attributes(self) -> list[str]:
        unsearchable = [attribute for attribute in self._holders if attribute not in self._searchable]
        return [attribute for attribute in unsearchable if is_prose(attribute, self.values(attribute))]

    def _having(self, attribute: str, value: str | None) -> int:
        """The venues that meet `attribute=value`."""
        holders = self._holders.get(attribute, {})
        if isinstance(value, Bounds):
            within = [text for text, number in self.numbers(attribute).items() if value.holds(number)]
            return self._set(index for text in within for index in holders[text])
        if value in holders:
            return self._set(holders[value])
        if attribute == MENTIONS and value:
            return self._set(self.text_index.mentioning(value))
        return 0

    def _knowing(self, attribute: str) -> int:
        """The venues whose value of the attribute is known."""
        return self._set(chain.from_iterable(self._holders.get(attribute, {}).values()))

    def _numbers(self, attribute: str) -> Mapping[str, float]:
        """The number of each value of a numeric attribute. For any other attribute it is empty."""
        return numbers_of(self.values(attribute)) if attribute != NAME else {}

    def _order(self, attribute: str) -> Mapping[str, float]:
        """What to rank an attribute's values by: their numbers, or else their places on a scale of words."""
        return self.numbers(attribute) or ranks_of(self.values(attribute))

    def _set(self, indices: Iterable[int]) -> int:
        bits = bytearray(len(self._venues) // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def matching(self, constraints: Iterable[Item]) -> int:
        """The venues that meet the constraints. Several values for one attribute are alternatives."""
        found = self.everything
        wanted: dict[str, int] = {}
        for attribute, value, negated in constraints:
            having = self.everything if value == DONTCARE else self.having(attribute, value)
            if not negated:
                wanted[attribute] = wanted.get(attribute, 0) | having
            elif value != DONTCARE:
                found &= ~having
        for having in wanted.values():
            found &= having
        return found

    def first(self, found: int) -> Venue:
        return next(self.among(found))

    def among(self, found: int) -> Iterator[Venue]:
        while found:
            lowest = found & -found
            yield self._venues[lowest.bit_length() - 1]
            found ^= lowest


def read_venues(path: Path, ontology: Ontology) -> Venues:
    venues: dict[str, Venue] = {}
    for number, entry in enumerate(read_json(path, list[dict[str, Any]]), 1):
        try:
            venue = _venue(entry, ontology)
            if venue.name.casefold() in venues:
                raise SdsError("an earlier venue has this name, so rename one of them")
        except SdsError as error:
            raise SdsError(f"{path}, venue {number} ({entry.get(NAME) or 'no name'}): {error}.") from None
        venues[venue.name.casefold()] = venue
    if not venues:
        raise SdsError(f"{path} lists no venues. Add at least one.")
    return Venues(list(venues.values()), (NAME, *ontology.values))


def _venue(entry: Mapping[str, Any], ontology: Ontology) -> Venue:
    facts = {key: values for key, raw in entry.items() if (values := _values(key, raw, ontology))}
    for attribute in filter(None, (NAME, ontology.type_attribute)):
        if len(facts.get(attribute, ())) != 1:
            raise SdsError(f"give it exactly one {attribute}")
    if facts[NAME][0].casefold() in (NONE, DONTCARE):
        raise SdsError("this name is reserved, so choose another")
    subtype = facts[ontology.type_attribute][0] if ontology.type_attribute else None
    for attribute in facts:
        if not ontology.applies(attribute, subtype):
            kind = subtype or ontology.entity
            raise SdsError(f"a {kind} has no {attribute!r}, so remove it or add it to ontology.rules")
    return Venue(facts[NAME][0], facts)


def _values(attribute: str, raw: object, ontology: Ontology) -> tuple[str, ...]:
    values = []
    for value in raw if isinstance(raw, list) else [raw]:
        if isinstance(value, bool | list | dict):
            raise SdsError(f"{attribute} must be text, a number or a list of those")
        text = "" if value is None else " ".join(str(value).split())
        spelled = ontology.spelling(attribute, text) if text and attribute in ontology.values else text
        if spelled is None:
            raise SdsError(f"{text!r} is not a value of {attribute}, so mend it or add it to ontology.rules")
        values.append(spelled)
    return tuple(dict.fromkeys(filter(None, values)))
