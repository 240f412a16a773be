"""Puts venues in order by a number, a scale or their distance, and compares them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import (
    BEST,
    CLOSE_TO,
    CLOSING,
    COUNT,
    NEAREST,
    OPEN,
    OPENING,
    Extreme,
    end_and_measure,
    ranking,
)
from sds.dialogue.common.facts import Facts, statement
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for
from sds.domain.when import read_when


class Standings(NamedTuple):
    ranking: Item
    attribute: str | None
    """What the venues are ranked by. None for their distance or their hours."""
    costs: Mapping[Venue, float]
    """The best first. A venue whose value isn't known has no place."""
    basis: Item | None = None
    """Without an attribute, the `close_to` or `open` item whose facts bear the order out."""

    def level_with(self, venue: Venue) -> list[Venue]:
        own = self.costs[venue]
        return [other for other, cost in self.costs.items() if cost == own]


def cannot_rank(by: Item) -> Act:
    return Act(ActType.INFORM, (by, Item(COUNT, "0")))


class Ranker:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues, self._facts = domain.ontology, domain.venues, Facts(domain)
        ratings = attributes_for(Purpose.QUALITY, domain.ontology.attributes)
        self._by_quality = [ranking(Extreme.HIGHEST, attribute) for attribute in ratings]

    def standings(
        self, venues: Sequence[Venue], rankings: Sequence[Item], origin: str | None
    ) -> Iterator[Standings]:
        """By each of the rankings that gives some venue a place. `origin` is what to be nearest to."""
        for item in (each for asked in rankings for each in (self._by_quality if asked == BEST else [asked])):
            extreme, attribute = end_and_measure(item)
            basis = None
            if item == NEAREST and origin:
                costs, basis = self._distances(venues, self._venues.named(origin)), Item(CLOSE_TO, origin)
            elif extreme in (OPENING.value, CLOSING.value):
                costs, basis = self._times(venues, attribute, extreme == CLOSING.value), Item(OPEN, attribute)
            else:
                costs = self._costs(venues, attribute, Extreme(extreme)) if extreme in list(Extreme) else {}
            if costs:
                ranked = {venue: costs[venue] for venue in sorted(costs, key=costs.__getitem__)}
                yield Standings(item, None if basis else attribute, ranked, basis)

    def comparison(
        self, venues: Sequence[Venue], rankings: Sequence[Item], origin: str | None, is_yes_no: bool
    ) -> list[Act]:
        """The verdict, `inform(name=A,rank="lowest price",name!=B)`, and the facts that it rests on.

        A yes says that the first venue is ahead. A lone venue is compared with the best of its type.
        """
        venues = [*venues, *self._best_rival(venues[0], rankings, origin)] if len(venues) == 1 else venues
        tables = list(self.standings(venues, rankings, origin))
        whole = next((table for table in tables if len(table.costs) == len(venues) > 1), None)
        if whole is None:
            facts = [self._evidence(venue, table) for table in tables[:1] for venue in venues]
            return [cannot_rank(tables[0].ranking if tables else rankings[0]), *facts]
        ranked = list(whole.costs)
        ahead, kind = whole.level_with(ranked[0]), ActType.INFORM
        if is_yes_no and len(ahead) == 1:
            kind = ActType.AFFIRM if ahead == [venues[0]] else ActType.NEGATE
        behind = [Item(NAME, venue.name, negated=True) for venue in ranked[len(ahead) :]]
        verdict = Act(kind, (*(Item(NAME, venue.name) for venue in ahead), whole.ranking, *behind))
        # The winner comes last, so that it is what "it" refers to.
        return [verdict, *(self._evidence(venue, whole) for venue in reversed(ranked))]

    def _distances(self, venues: Sequence[Venue], origin: Venue) -> dict[Venue, float]:
        between = self._venues.metres_between
        return {venue: metres for venue in venues if not math.isnan(metres := between(venue, origin))}

    def _costs(self, venues: Sequence[Venue], attribute: str, extreme: Extreme) -> dict[Venue, float]:
        order, sign = self._venues.order(attribute), 1 if extreme is Extreme.LOWEST else -1

        @cache  # Thousands of venues share a few values.
        def cost_of(values: tuple[str, ...]) -> float | None:
            return min((sign * order[value] for value in values if value in order), default=None)

        return {venue: cost for venue in venues if (cost := cost_of(venue.values(attribute))) is not None}

    def _times(self, venues: Sequence[Venue], day: str, by_closing: bool) -> dict[Venue, float]:
        when, costs = read_when(day), {}
        for venue in venues:
            periods = hours.on(when.day) if when and (hours := self._venues.hours_of(venue)) else None
            own = [period for period in periods or () if not period.ends_the_night_before]
            ends = [period.closes if by_closing else period.opens for period in own]
            if times := [end for end in ends if isinstance(end, int)]:
                costs[venue] = float(-max(times) if by_closing else min(times))
        return costs

    def _evidence(self, venue: Venue, table: Standings) -> Act:
        if table.basis:
            return statement(venue, self._facts.bearing_on(venue, table.basis))
        return statement(venue, self._facts.values(venue, filter(None, [table.attribute])))

    def _best_rival(self, venue: Venue, rankings: Sequence[Item], origin: str | None) -> list[Venue]:
        kind = self._ontology.type_attribute
        peers = self._venues.matching([Item(kind, venue.values(kind)[0])] if kind else [])
        rivals = [other for other in self._venues.among(peers) if other.name not in (venue.name, origin)]
        table = next(self.standings(rivals, rankings, origin), None)
        return list(table.costs)[:1] if table else []
