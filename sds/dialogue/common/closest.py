"""Finds the venue to suggest when nothing matches."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import combinations, islice
from operator import and_

from sds.acts import NAME, Bounds, Item
from sds.acts.wider import CLOSE_TO, OPEN
from sds.domain import Domain, Venue
from sds.domain.when import read_when

_MOST_SUBSETS = 512
"""With many constraints there are too many subsets to try them all."""


class Closest:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues

    def relaxable(self, constraints: Sequence[Item]) -> list[str]:
        """The attributes on which a suggestion may differ from what was asked for."""
        fixed = (NAME, self._ontology.type_attribute)
        return list(dict.fromkeys(item.attribute for item in constraints if item.attribute not in fixed))

    def match(self, constraints: Sequence[Item], passed_over: int) -> Venue | None:
        """A venue of the right type that misses the fewest attributes, and the least distinctive ones."""
        relaxable = self.relaxable(constraints)
        meeting = [
            self._venues.matching(item for item in constraints if item.attribute == key) for key in relaxable
        ]
        joints = (parts for parts in map(self._ontology.components, constraints) if len(parts) > 1)
        meeting += [self._venues.matching([part]) for parts in joints for part in parts]
        allowed = self._venues.matching(item for item in constraints if item.attribute not in relaxable)
        found = _meeting_most(allowed & ~passed_over, sorted(filter(None, meeting), key=int.bit_count))
        measurable = [
            item
            for item in constraints
            if self._is_measurable(item) and not self._venues.matching([item]) & found
        ]
        if found and measurable:
            return min(self._venues.among(found), key=lambda venue: self._shortfall(venue, measurable[0]))
        return self._venues.first(self._with_alternatives(found, constraints)) if found else None

    def _with_alternatives(self, found: int, constraints: Sequence[Item]) -> int:
        """Where each venue has a value that was ruled out, those that have another value too come first."""
        excluded = [item for item in constraints if item.negated and item.attribute != NAME]
        for attribute in dict.fromkeys(item.attribute for item in excluded):
            values = [Item(attribute, value) for value in self._ontology.values.get(attribute, ())]
            allowed = [item for item in values if item._replace(negated=True) not in excluded]
            found = found & self._venues.matching(allowed) or found
        return found

    def _is_measurable(self, item: Item) -> bool:
        is_place_or_time = item.attribute in (CLOSE_TO, OPEN) and self._ontology.is_wider(item)
        return not item.negated and (is_place_or_time or isinstance(item.value, Bounds))

    def _shortfall(self, venue: Venue, missed: Item) -> float:
        """How far the venue lies outside the bounds, or from the place or the time that was wanted."""
        if isinstance(missed.value, Bounds):
            numbers = self._venues.numbers(missed.attribute)
            own = [numbers[value] for value in venue.values(missed.attribute) if value in numbers]
            return min(
                (abs(number - limit.number) for number in own for limit in missed.value.limits),
                default=math.inf,
            )
        if missed.attribute == OPEN:
            hours, when = self._venues.hours_of(venue), read_when(str(missed.value))
            return when.minutes_from_open(hours) if hours and when else math.inf
        metres = self._venues.metres_between(venue, self._venues.named(str(missed.value)))
        return math.inf if math.isnan(metres) or venue.name == missed.value else metres


def _meeting_most(allowed: int, rarest_first: Sequence[int]) -> int:
    """The allowed venues that lie in the most of the sets."""
    sizes = range(len(rarest_first), -1, -1)
    for kept in islice((kept for size in sizes for kept in combinations(rarest_first, size)), _MOST_SUBSETS):
        if found := reduce(and_, kept, allowed):
            return found
    for meeting in rarest_first:
        allowed = allowed & meeting or allowed
    return allowed
