"""Answers the questions about particular venues that a manager isn't given."""

import math
from collections.abc import Sequence

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import (
    CLOSE_TO,
    CLOSING,
    COUNT,
    HOW_FAR,
    LIST,
    OF_IT,
    OPEN,
    OPENING,
    RANK,
    UNKNOWN,
    Service,
)
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.facts import Facts
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.resolving import UNCLEAR_ORIGIN, UNCLEAR_REFERENCE
from sds.dialogue.common.whole_turn.surveys import Surveys
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for

DETAILS_OFFERED = 3
_INSTEAD = {
    Service.BOOKING: Purpose.PHONE,
    Service.ORDERING: Purpose.PHONE,
    Service.CALLING: Purpose.PHONE,
    Service.DIRECTIONS: Purpose.ADDRESS,
}
"""What lets a caller do for themselves what the system can't."""


class Questions:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._answers, self._facts, self._surveys = Answers(domain), Facts(domain), Surveys(domain)

    def answer(self, question: Act, discussed: str | None, memory: Memory) -> list[Act]:
        """`discussed` is the venue that the question is about, unless it names one."""
        wider = {item.attribute: item for item in reversed(question.items) if self._ontology.is_wider(item)}
        if RANK in wider:
            return self._comparison(question, discussed, memory.here)
        name = question.venue or discussed
        venue = self._venues.named(name) if name else None
        if UNKNOWN in wider:
            unknown = [item for item in question.valued if item.attribute == UNKNOWN]
            return [act for item in unknown for act in self._unknown(item, question, venue)]
        if venue is None:
            return [UNCLEAR_REFERENCE]
        if HOW_FAR in question.items:
            if CLOSE_TO not in wider or wider[CLOSE_TO].value == venue.name:
                return [*self._stated(venue, self._where(venue)), UNCLEAR_ORIGIN]
            return self._stated(venue, self._facts.bearing_on(venue, wider[CLOSE_TO]))
        end = next((item for item in (OPENING, CLOSING) if item in question.items), None)
        if end or (OPEN in wider and question.type is not ActType.CONFIRM):
            when = str(wider[OPEN].value) if OPEN in wider else "today"
            others = [key for key in question.requested if key != self._venues.hours_attribute]
            return self._stated(
                venue, self._facts.hours(venue, when, end) + self._facts.values(venue, others)
            )
        return [self._answers.respond(venue, question, question.requested, memory.discourse).act]

    def what_is_known(self, admission: Act, discussed: str | None) -> Act:
        """What the system can offer in place of what it doesn't know: a venue's details, or a search."""
        name = admission.venue or discussed
        details = self._facts.details(self._venues.named(name)) if name else []
        brief = [attribute for attribute in details if not self._venues.is_prose(attribute)]
        offered = [Item(LIST, attribute) for attribute in brief[:DETAILS_OFFERED] or [NAME]]
        return Act(ActType.HELP, (*offered, *[OF_IT] * bool(brief and admission.venue)))

    def _unknown(self, item: Item, question: Act, venue: Venue | None) -> list[Act]:
        admission = Act(ActType.INFORM, (item,))
        if venue and item.value in _INSTEAD:
            useful = attributes_for(_INSTEAD[Service(str(item.value))], venue.facts)[:1]
            return [admission, *self._stated(venue, self._facts.values(venue, useful))]
        if venue is None or item.value in list(Service):
            return [admission]
        if quotation := self._facts.quotation(venue, str(item.value)):
            return self._stated(venue, quotation)
        return (
            self._stated(venue, [item]) if question.type is ActType.CONFIRM or question.venue else [admission]
        )

    def _where(self, venue: Venue) -> list[Item]:
        return self._facts.values(venue, attributes_for(Purpose.ADDRESS, venue.facts)[:1])

    def _stated(self, venue: Venue, facts: Sequence[Item]) -> list[Act]:
        return [Act(ActType.INFORM, (Item(NAME, venue.name), *facts))] if facts else []

    def _comparison(self, question: Act, discussed: str | None, here: str | None) -> list[Act]:
        """The verdict, `inform(name=A,rank="lowest price",name!=B)`, and then the facts that it rests on."""
        rankings = [item for item in question.valued if item.attribute == RANK]
        names = [str(item.value) for item in question.valued if item.attribute == NAME and not item.negated]
        if len(names) < 2 and discussed and discussed not in names:
            names.insert(0, discussed)
        venues = [self._venues.named(name) for name in names]
        if len(venues) == 1:
            venues += self._best_rival(venues[0], rankings, here)
        yardstick = self._surveys.yardstick(rankings, venues, here, least=max(2, len(venues)))
        if yardstick is None:
            partial = self._surveys.yardstick(rankings, venues, here)
            cannot_rank = Act(ActType.INFORM, (partial.item if partial else rankings[0], Item(COUNT, "0")))
            shown = [partial.attribute] if partial and partial.attribute else []
            return [
                cannot_rank,
                *(act for v in venues for act in self._stated(v, self._facts.values(v, shown))),
            ]
        ranked = sorted(venues, key=yardstick.cost)
        level = [venue for venue in ranked if yardstick.cost(venue) == yardstick.cost(ranked[0])]
        kind = ActType.INFORM
        if question.type is ActType.CONFIRM and len(level) == 1:
            kind = ActType.AFFIRM if ranked[0] is venues[0] else ActType.NEGATE
        beaten = [Item(NAME, venue.name, negated=True) for venue in ranked if venue not in level]
        verdict = Act(kind, (*(Item(NAME, venue.name) for venue in level), yardstick.item, *beaten))
        shown_item = Item(yardstick.attribute) if yardstick.attribute else Item(CLOSE_TO, here)
        # The winner comes last, so that it is what "it" refers to.
        return [
            verdict,
            *(act for v in reversed(ranked) for act in self._stated(v, self._shown(v, shown_item))),
        ]

    def _shown(self, venue: Venue, item: Item) -> list[Item]:
        return (
            self._facts.bearing_on(venue, item) if item.value else self._facts.values(venue, [item.attribute])
        )

    def _best_rival(self, venue: Venue, rankings: Sequence[Item], here: str | None) -> list[Venue]:
        """ "Is it the cheapest?" compares it with the cheapest of the others of its type."""
        kind = self._ontology.type_attribute
        peers = self._venues.matching([Item(kind, venue.values(kind)[0])] if kind else [])
        rivals = [other for other in self._venues.among(peers) if other is not venue and other.name != here]
        if not (yardstick := self._surveys.yardstick(rankings, rivals, here)):
            return []
        return [min((rival for rival in rivals if not math.isnan(yardstick.cost(rival))), key=yardstick.cost)]
