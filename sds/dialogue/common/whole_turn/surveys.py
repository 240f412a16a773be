"""Lists, counts and rankings of the venues that match the caller's goal."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_

from sds.acts import NAME, NO_MATCH, NONE, Act, ActType, Item
from sds.acts.wider import CLOSE_TO, COUNT, ENDS_LIST, LIST, NEAREST, NEXT, PARTLY_KNOWN, REF
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.whole_turn.extras import Survey
from sds.dialogue.common.whole_turn.ranking import Ranker, cannot_rank
from sds.dialogue.common.whole_turn.references import at_index
from sds.dialogue.common.whole_turn.resolving import UNCLEAR_ORIGIN
from sds.dialogue.manager import Move
from sds.domain import Domain, Venue
from sds.domain.hours import says_shut

NAMES_AT_A_TIME, VALUES_AT_A_TIME = 3, 6
"""A listener can't hold more. One more is allowed where that ends the list."""


class Surveys:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._answers, self._ranker = domain.venues, Answers(domain), Ranker(domain)

    def answer(self, survey: Survey, constraints: Sequence[Item], discourse: Discourse) -> Move:
        if NEAREST in survey.rankings and not survey.origin:
            return Move(UNCLEAR_ORIGIN)
        if NEAREST in survey.rankings and not (survey.listed and self._venues.matching(constraints)):
            # The nearest is worth knowing of even if it is more than a short walk away.
            constraints = [item for item in constraints if item.attribute != CLOSE_TO]
        constraints = [item for item in constraints if item.attribute != survey.lacking]
        if survey.listed and survey.listed != NAME:
            return Move(self._values(survey.listed, constraints, survey.heard_of))
        matches = self._venues.matching(constraints)
        if not matches:
            return self._answers.find(constraints, discourse)
        if survey.lacking:
            return self._lacking(survey.lacking, matches, constraints, discourse)
        venues = list(self._venues.among(matches & ~self._shut or matches))
        if survey.listed:
            return self._listed(survey, venues, constraints)
        return self._ranked(survey, venues, constraints, discourse)

    @cached_property
    def _shut(self) -> int:
        """The venues that have closed down, which are neither counted nor ranked among the others."""
        attribute = self._venues.hours_attribute
        if not attribute:
            return 0
        closures = filter(says_shut, self._venues.values(attribute))
        return reduce(or_, (self._venues.having(attribute, text) for text in closures), 0)

    def _ranked(
        self, survey: Survey, venues: Sequence[Venue], constraints: Sequence[Item], discourse: Discourse
    ) -> Move:
        """An offer, after the claim that is made for it: `inform(name=A,rank=nearest,count=1,type=bar)`."""
        if NEAREST in survey.rankings:
            venues = [venue for venue in venues if venue.name != survey.origin]
        table = next(self._ranker.standings(venues, survey.rankings, survey.origin), None)
        if table is None:
            return self._answers.find(constraints, discourse)._replace(
                before=(cannot_rank(survey.rankings[0]),)
            )
        ranked = list(table.costs)
        start = ranked.index(at[0]) if survey.place and (at := at_index(survey.place, ranked)) else 0
        best = next((venue for venue in ranked[start:] if venue.name not in survey.heard_of), None)
        if best is None:
            return self._answers.find_another(constraints, discourse)
        claim = [
            Item(NAME, best.name),
            table.ranking,
            Item(COUNT, str(len(table.level_with(best)))),
            *constraints,
        ]
        if table.costs[best] > min(table.costs.values()):
            claim.append(Item(REF, survey.place) if start and best is ranked[start] else NEXT)
        claim += [PARTLY_KNOWN] if len(table.costs) < len(venues) else []
        if table.basis:
            offer = self._answers.offer(best, [*constraints, table.basis])
        else:
            offer = self._answers.offer(best, constraints, [str(table.attribute)])
        return offer._replace(before=(Act(ActType.INFORM, tuple(claim)),))

    def _listed(self, survey: Survey, venues: Sequence[Venue], constraints: Sequence[Item]) -> Move:
        if len(venues) == 1 and not survey.heard_of:
            only = Act(ActType.INFORM, (Item(LIST, NAME), Item(COUNT, "1"), *constraints))
            return self._answers.offer(venues[0], constraints)._replace(before=(only,))
        table = next(self._ranker.standings(venues, survey.rankings, survey.origin), None)
        names = [venue.name for venue in dict.fromkeys([*(table.costs if table else ()), *venues])]
        if table and set(next_few(names, (), NAMES_AT_A_TIME)) <= {venue.name for venue in table.costs}:
            constraints = [*constraints, table.ranking]
        return Move(_list(NAME, names, survey.heard_of, constraints))

    def _values(self, attribute: str, constraints: Sequence[Item], heard_of: Sequence[str]) -> Act:
        """In their own order, or the commonest first. Where the matches have none, the whole table's."""
        others = [item for item in constraints if item.attribute != attribute]
        having = self._venues.matching(others) & self._venues.knowing(attribute)
        if not having:
            others, having = [], self._venues.knowing(attribute)
        counts = Counter(value for venue in self._venues.among(having) for value in venue.values(attribute))
        order = self._venues.order(attribute)
        values = sorted(counts, key=lambda value: (order.get(value, math.inf), -counts[value]))
        return _list(attribute, values, heard_of, others)

    def _lacking(
        self, attribute: str, matches: int, constraints: Sequence[Item], discourse: Discourse
    ) -> Move:
        """An empty cell isn't a no, so a venue with one is offered with the warning that it isn't known."""
        lack = Item(attribute, NONE)
        if not (unlisted := matches & ~self._venues.knowing(attribute)):
            return Move(Act(ActType.INFORM, (NO_MATCH, *constraints, lack)))
        offer = self._answers.offer(self._answers.best(unlisted, discourse), constraints)
        return offer._replace(before=(Act(ActType.INFORM, (lack,)),))


def next_few(entries: Sequence[str], heard_of: Sequence[str], at_a_time: int) -> list[str]:
    left = [entry for entry in entries if entry not in heard_of]
    return left if len(left) <= at_a_time + 1 else left[:at_a_time]


def _list(attribute: str, entries: Sequence[str], heard_of: Sequence[str], about: Sequence[Item]) -> Act:
    """What is listed, how many, of what, and the next few: `inform(list=name,count=9,area=east,list=A)`."""
    few = next_few(entries, heard_of, NAMES_AT_A_TIME if attribute == NAME else VALUES_AT_A_TIME)
    marks = [NEXT] if heard_of else []
    marks += [ENDS_LIST] if set(entries) <= {*few, *heard_of} else []
    heading = (Item(LIST, attribute), Item(COUNT, str(len(entries))), *marks)
    return Act(ActType.INFORM, (*heading, *about, *(Item(LIST, entry) for entry in few)))
