"""The database. A set of venues is an integer whose bit `i` stands for venue `i`."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import chain, compress
from operator import and_

from sds.acts import DONTCARE, NAME, Bounds, Item
from sds.acts.wider import CLOSE_TO, MENTIONS, OPEN, parts_of_joint, words_and_place
from sds.domain import bitsets
from sds.domain.addresses import AddressIndex
from sds.domain.hours import WEEKDAYS, Hours, read_hours
from sds.domain.places import SHORT_WALK, Atlas
from sds.domain.purposes import Purpose, attributes_for
from sds.domain.quantities import numbers_of, ranks_of
from sds.domain.text_index import TextIndex, is_prose
from sds.domain.venue import Venue
from sds.domain.when import When, read_when

_REMEMBERED_SETS = 8192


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
        self._unsearchable = [attribute for attribute in self._holders if attribute not in self._searchable]
        self.everything = (1 << len(venues)) - 1
        self.hours_attribute = next(iter(attributes_for(Purpose.HOURS, self._unsearchable)), None)
        self.address_attributes = attributes_for(Purpose.WHEREABOUTS, self._unsearchable)
        self._sets = lru_cache(maxsize=_REMEMBERED_SETS, typed=True)(self._having)
        self._remembered_matches = lru_cache(maxsize=_REMEMBERED_SETS)(self._lasting_matches)
        self._open_at = lru_cache(maxsize=64)(self._opening)
        self._distances = lru_cache(maxsize=8)(self._metres_from)
        self.knowing = cache(self._knowing)
        self.numbers = cache(self._numbers)
        self.order = cache(self._order)

    def __iter__(self) -> Iterator[Venue]:
        return iter(self._venues)

    def __len__(self) -> int:
        return len(self._venues)

    def prepare(self) -> None:
        """Build every index now. Otherwise each is built when it is first needed."""
        _ = self.text_index, self.addresses.words, self._by_hours, self._atlas
        for attribute in self._holders:
            self.knowing(attribute)
            self.order(attribute)
        for weekday in WEEKDAYS:
            self.having(OPEN, f"{weekday} 12:00")  # Each timetable remembers the days that it has worked out.

    def named(self, name: str) -> Venue:
        return self._venues[self._indices[name]]

    def values(self, attribute: str) -> Collection[str]:
        """The values of any attribute that some venue has."""
        return self._holders.get(attribute, {}).keys()

    def having(self, attribute: str, value: str | None) -> int:
        """The venues that meet `attribute=value`, for any item that `Ontology.is_constraint` accepts."""
        if attribute == OPEN and value and (when := read_when(value)):
            return self._open_at(when)  # "Now" moves on, so its venues can't be kept under that word.
        return self._sets(attribute, value)

    def hours_of(self, venue: Venue) -> Hours | None:
        texts = venue.values(self.hours_attribute) if self.hours_attribute else ()
        return read_hours("; ".join(texts)) if texts else None

    def is_open(self, venue: Venue, value: str) -> bool | None:
        """Whether the venue meets `open=value`, or None if that isn't known."""
        hours, when = self.hours_of(venue), read_when(value)
        return when.finds_open(hours) if hours and when else None

    def metres_between(self, venue: Venue, origin: Venue) -> float:
        """NaN unless both positions are known."""
        return self._distances(origin)[self._indices[venue.name]]

    def nearest(self, names: Iterable[str], origin: Venue) -> str:
        """One whose position isn't known counts as the furthest."""
        metres = {name: self.metres_between(self.named(name), origin) for name in names}
        return min(metres, key=lambda name: (math.isnan(metres[name]), metres[name]))

    def streets_of(self, venue: Venue) -> list[str]:
        index, parts = self._indices[venue.name], self.addresses.parts.values()
        return [part.name for part in parts if part.is_street and index in part.venues]

    def is_prose(self, attribute: str) -> bool:
        return attribute in self._prose_attributes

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
    def addresses(self) -> AddressIndex:
        attributes = self.address_attributes
        return AddressIndex([line for key in attributes for line in venue.values(key)] for venue in self)

    @cached_property
    def _prose_attributes(self) -> list[str]:
        return [attribute for attribute in self._unsearchable if is_prose(attribute, self.values(attribute))]

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas([venue.position for venue in self._venues])

    def _metres_from(self, origin: Venue) -> Sequence[float]:
        """Each venue's distance."""
        if origin.position is None:
            return [math.nan] * len(self)
        metres: list[float] = self._atlas.metres_from(origin.position).tolist()
        return metres

    def _opening(self, when: When) -> int:
        """Thousands of venues share a few hundred timetables, and each of those is consulted once."""
        open_groups = (group for hours, group in self._by_hours.items() if when.finds_open(hours))
        return self._set(chain.from_iterable(open_groups))

    @cached_property
    def _by_hours(self) -> dict[Hours, list[int]]:
        groups = defaultdict(list)
        for index, venue in enumerate(self._venues):
            if hours := self.hours_of(venue):
                groups[hours].append(index)
        return groups

    def _having(self, attribute: str, value: str | None) -> int:
        holders = self._holders.get(attribute, {})
        if isinstance(value, Bounds):
            within = [text for text, number in self.numbers(attribute).items() if value.holds(number)]
            return self._set(index for text in within for index in holders[text])
        if value in holders:
            return self._set(holders[value])
        if attribute == MENTIONS and value:
            words, place = words_and_place(value)
            described = self._set(self.text_index.mentioning(words)) if words else self.everything
            return described & self._set(self.addresses.named(place).venues) if place else described
        if attribute == CLOSE_TO and value in self._indices and (position := self.named(value).position):
            nearby = bitsets.of_mask(self._atlas.metres_from(position) <= SHORT_WALK)
            return nearby & ~self.having(NAME, value)
        parts = parts_of_joint(Item(attribute, value))
        return reduce(and_, (self.matching([part]) for part in parts)) if len(parts) > 1 else 0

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
        return bitsets.of_indices(indices, len(self))

    def matching(self, constraints: Iterable[Item]) -> int:
        """The venues that meet the constraints. Several values for one attribute are alternatives."""
        constraints = tuple(constraints)
        found = self._remembered_matches(constraints)
        return self._matching(constraints) if found is None else found

    def _lasting_matches(self, constraints: tuple[Item, ...]) -> int | None:
        """None if they may change with the time of day, and so can't be remembered."""
        return None if OPEN in [item.attribute for item in constraints] else self._matching(constraints)

    def _matching(self, constraints: Iterable[Item]) -> int:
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
        if not (lowest := found & -found):
            raise ValueError("The set has no venues.")
        return self._venues[lowest.bit_length() - 1]

    def among(self, found: int) -> Iterator[Venue]:
        return compress(self._venues, bitsets.as_mask(found, len(self)).tolist())
