"""Lists, counts and rankings of the venues that match the caller's goal."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from sds.acts import NAME, NO_MATCH, NONE, Act, ActType, Item
from sds.acts.wider import (
    BEST,
    CLOSE_TO,
    COUNT,
    ENDS_LIST,
    LIST,
    NEAREST,
    NEXT,
    PARTLY_KNOWN,
    Extreme,
    ranking,
)
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.whole_turn.extras import Survey
from sds.dialogue.common.whole_turn.resolving import UNCLEAR_ORIGIN
from sds.dialogue.manager import Move
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for

NAMES_AT_A_TIME, VALUES_AT_A_TIME = 3, 6
"""A listener can't hold more. One more is allowed where that ends the list."""


class Yardstick(NamedTuple):
    """One way to rank venues."""

    item: Item
    attribute: str | None
    """None for distance."""
    cost: Callable[[Venue], float]
    """The lowest comes first. It is NaN for a venue that can't be ranked."""


class Surveys:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues, self._answers = domain.ontology, domain.venues, Answers(domain)

    def answer(self, survey: Survey, constraints: Sequence[Item], discourse: Discourse) -> Move:
        if NEAREST in survey.rankings:
            if not survey.origin:
                return Move(UNCLEAR_ORIGIN)
            if not survey.listed or not self._venues.matching(constraints):
                constraints = [item for item in constraints if item.attribute != CLOSE_TO]
        constraints = [item for item in constraints if item.attribute != survey.lacking]
        if survey.listed and survey.listed != NAME:
            return Move(self._values(survey.listed, constraints, survey.heard_of))
        matches = self._venues.matching(constraints) & ~self._venues.having(NAME, survey.origin)
        if not matches:
            return self._answers.find_another(constraints, discourse)
        if survey.lacking:
            return self._lacking(survey.lacking, matches, constraints, discourse)
        return (
            self._listed(survey, matches, constraints)
            if survey.listed
            else self._ranked(survey, matches, constraints, discourse)
        )

    def yardstick(
        self, rankings: Sequence[Item], venues: Sequence[Venue], origin: str | None, least: int = 1
    ) -> Yardstick | None:
        """The first of the rankings by which at least `least` of the venues can be ranked."""
        for item in rankings:
            if item == BEST:
                ratings = attributes_for(Purpose.QUALITY, self._ontology.attributes)
                found = self.yardstick(
                    [ranking(Extreme.HIGHEST, key) for key in ratings], venues, origin, least
                )
            else:
                found = self._measured_by(item, origin)
            if (
                found
                and len(list(islice((v for v in venues if not math.isnan(found.cost(v))), least))) == least
            ):
                return found
        return None

    def _measured_by(self, item: Item, origin: str | None) -> Yardstick | None:
        if item == NEAREST:
            if not origin:
                return None
            metres = self._venues.metres_from(self._venues.named(origin))
            return Yardstick(item, None, lambda venue: metres[venue.name])
        extreme, _, attribute = str(item.value).partition(" ")
        order, sign = self._venues.order(attribute), -1 if extreme == Extreme.HIGHEST else 1

        def cost(venue: Venue) -> float:
            return min(
                [sign * order[value] for value in venue.values(attribute) if value in order], default=math.nan
            )

        return Yardstick(item, attribute, cost) if extreme in list(Extreme) else None

    def _ranked(
        self, survey: Survey, matches: int, constraints: Sequence[Item], discourse: Discourse
    ) -> Move:
        venues = list(self._venues.among(matches))
        yardstick = self.yardstick(survey.rankings, venues, survey.origin)
        if yardstick is None:
            cannot_rank = Act(ActType.INFORM, (survey.rankings[0], Item(COUNT, "0")))
            return self._answers.find(constraints, discourse)._replace(before=(cannot_rank,))
        costs = {venue: cost for venue in venues if not math.isnan(cost := yardstick.cost(venue))}
        left = {venue: cost for venue, cost in costs.items() if venue.name not in survey.heard_of}
        if not left:
            return self._answers.find_another(constraints, discourse)
        best = min(left, key=left.__getitem__)
        ties = sum(cost == left[best] for cost in costs.values())
        claim = [Item(NAME, best.name), yardstick.item, Item(COUNT, str(ties)), *constraints]
        claim += [NEXT] * (left[best] > min(costs.values())) + [PARTLY_KNOWN] * (len(costs) < len(venues))
        if yardstick.attribute:
            offer = self._answers.offer(best, constraints, [yardstick.attribute])
        else:
            offer = self._answers.offer(best, [*constraints, Item(CLOSE_TO, survey.origin)])
        return offer._replace(before=(Act(ActType.INFORM, tuple(claim)),))

    def _listed(self, survey: Survey, matches: int, constraints: Sequence[Item]) -> Move:
        venues = list(self._venues.among(matches))
        if len(venues) == 1 and not survey.heard_of:
            only = Act(ActType.INFORM, (Item(LIST, NAME), Item(COUNT, "1"), *constraints))
            return self._answers.offer(venues[0], constraints)._replace(before=(only,))
        order: list[Item] = []
        if yardstick := self.yardstick(survey.rankings, venues, survey.origin):
            costs = {venue: cost for venue in venues if not math.isnan(cost := yardstick.cost(venue))}
            venues = [
                *sorted(costs, key=costs.__getitem__),
                *(venue for venue in venues if venue not in costs),
            ]
            order = [yardstick.item]
        names = [venue.name for venue in venues]
        return Move(_list(NAME, names, survey.heard_of, NAMES_AT_A_TIME, [*order, *constraints]))

    def _values(self, attribute: str, constraints: Sequence[Item], heard_of: Sequence[str]) -> Act:
        """The commonest first. Where the matches have none, those of the whole table."""
        others = [item for item in constraints if item.attribute != attribute]
        having = self._venues.matching(others) & self._venues.knowing(attribute)
        if not having:
            others, having = [], self._venues.knowing(attribute)
        counts = Counter(value for venue in self._venues.among(having) for value in venue.values(attribute))
        order = self._venues.order(attribute)
        values = sorted(counts, key=lambda value: (order.get(value, math.inf), -counts[value]))
        return _list(attribute, values, heard_of, VALUES_AT_A_TIME, others)

    def _lacking(
        self, attribute: str, matches: int, constraints: Sequence[Item], discourse: Discourse
    ) -> Move:
        """An empty cell isn't a no, so a venue with one is offered with the warning that it isn't known."""
        unlisted = matches & ~self._venues.knowing(attribute)
        if not unlisted:
            return Move(Act(ActType.INFORM, (NO_MATCH, *constraints, Item(attribute, NONE))))
        offer = self._answers.offer(self._answers.best(unlisted, discourse), constraints)
        return offer._replace(before=(Act(ActType.INFORM, (Item(attribute, NONE),)),))


def next_few(entries: Sequence[str], heard_of: Sequence[str], at_a_time: int) -> list[str]:
    left = [entry for entry in entries if entry not in heard_of]
    return left if len(left) <= at_a_time + 1 else left[:at_a_time]


def _list(
    attribute: str, entries: Sequence[str], heard_of: Sequence[str], at_a_time: int, about: Sequence[Item]
) -> Act:
    """What is listed, how many, of what, and the next few: `inform(list=name,count=9,area=east,list=A)`."""
    few = next_few(entries, heard_of, at_a_time)
    marks = [NEXT] * bool(heard_of)
    marks += [ENDS_LIST] * all(entry in few or entry in heard_of for entry in entries)
    heading = (Item(LIST, attribute), Item(COUNT, str(len(entries))), *marks)
    return Act(ActType.INFORM, (*heading, *about, *(Item(LIST, entry) for entry in few)))
