"""Answers the questions about particular venues that a manager isn't given."""

from collections.abc import Sequence

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import CLOSING, HOW_FAR, LIST, MENTIONS, OF_IT, OPEN, OPENING, UNKNOWN, Service
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.facts import Facts, statement
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.ranking import Ranker
from sds.dialogue.common.whole_turn.relations import Relations
from sds.dialogue.common.whole_turn.resolving import UNCLEAR_ORIGIN, UNCLEAR_REFERENCE
from sds.dialogue.common.whole_turn.sorting import SortedAct
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for

DETAILS_OFFERED = 3
_SHORTEST_PART = 5
_INSTEAD: dict[str, Purpose] = {
    Service.BOOKING: Purpose.PHONE,
    Service.ORDERING: Purpose.PHONE,
    Service.CALLING: Purpose.PHONE,
    Service.DIRECTIONS: Purpose.ADDRESS,
}
"""What lets a caller do for themselves what the system can't."""
_SIGNS_OF: dict[str, tuple[str, ...]] = {
    Service.BOOKING: ("booking", "reservation", "to book"),
    "opening hours": ("is open", "until"),
}


class Questions:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._relations = domain.venues, Relations(domain)
        self._answers, self._facts, self._ranker = Answers(domain), Facts(domain), Ranker(domain)

    def answer(self, question: SortedAct, discussed: str | None, memory: Memory) -> list[Act]:
        """`discussed` is the venue that the question is about, unless it names one."""
        names = list(question.names)
        if discussed and (not names or (question.rankings and len(names) == 1)):
            names = list(dict.fromkeys([discussed, *names]))
        venues = list(map(self._venues.named, names))
        if question.rankings and venues:
            return self._comparison(venues, question, question.origin or memory.here)
        venue = venues[0] if venues else None
        admissions = [act for words in question.unknown for act in self._unknown(words, question, venue)]
        if admissions and not (question.requested or question.constraints):
            return admissions
        return admissions + (self._of_venue(venue, question, memory) if venue else [UNCLEAR_REFERENCE])

    def what_is_known(self, admission: Act, discussed: str | None) -> Act:
        """What the system can offer in place of what it doesn't know: a venue's details, or a search."""
        name = admission.venue or discussed
        details = self._facts.details(self._venues.named(name)) if name else []
        brief = [Item(LIST, attribute) for attribute in details if not self._venues.is_prose(attribute)]
        if not brief:
            return Act(ActType.HELP, (Item(LIST, NAME),))
        return Act(ActType.HELP, (*brief[:DETAILS_OFFERED], *([OF_IT] if admission.venue else [])))

    def _comparison(self, venues: Sequence[Venue], question: SortedAct, origin: str | None) -> list[Act]:
        """ "The address of the cheaper one" is the verdict, and then that fact of whichever is ahead."""
        said = self._ranker.comparison(venues, question.rankings, origin, question.type is ActType.CONFIRM)
        told = {item.attribute for act in said for item in act.items}
        requests = [attribute for attribute in question.requested if attribute not in told]
        for venue in list(map(self._venues.named, said[0].venues)) or venues:
            said += _stating(venue, self._facts.answers(venue, requests))
        return said

    def _distance(self, venue: Venue, origin: Venue) -> list[Act]:
        """Without coordinates, the part of town that each is in tells the caller something."""
        said = _stating(venue, self._facts.distance(venue, origin))
        if venue.position and origin.position:
            return said
        localities = attributes_for(Purpose.LOCALITY, venue.facts)
        for landmark in filter(None, (self._relations.as_landmark(origin, key) for key in localities)):
            if venue.meets(landmark):
                return _stating(venue, [landmark])
        shared = list(filter(origin.values, localities))[-1:]
        for end in (origin, venue):
            said += _stating(end, self._facts.values(end, shared))
        return said

    def _of_venue(self, venue: Venue, question: SortedAct, memory: Memory) -> list[Act]:
        if HOW_FAR in question.marks:
            if question.origin is None and question.constraints:  # "Is it far from the centre?"
                attributes = [item.attribute for item in question.constraints]
                return [
                    *_stating(venue, self._facts.values(venue, attributes)),
                    *self._serving(Purpose.ADDRESS, venue),
                ]
            if question.origin in (None, venue.name):
                return [*self._serving(Purpose.ADDRESS, venue), UNCLEAR_ORIGIN]
            return self._distance(venue, self._venues.named(str(question.origin)))
        end = next((mark for mark in (OPENING, CLOSING) if mark in question.marks), None)
        days = [str(item.value) for item in question.values(OPEN)]
        if end or (days and question.type is not ActType.CONFIRM):
            hours = [fact for day in days or [memory.day] for fact in self._facts.hours(venue, day, end)]
            others = [
                attribute for attribute in question.requested if attribute != self._venues.hours_attribute
            ]
            return _stating(venue, [*dict.fromkeys(hours), *self._facts.values(venue, others)])
        answer = self._answers.respond(venue, question.plain, question.requested, memory.discourse).acts
        if question.relations and question.origin:  # "Is it in the same area as the Crown?"
            other, compared = self._venues.named(question.origin), [key for _, key in question.relations]
            return [*answer, *_stating(other, self._facts.values(other, compared))]
        return list(answer)

    def _unknown(self, words: str, question: SortedAct, venue: Venue | None) -> list[Act]:
        unknown = Item(UNKNOWN, words)
        admission = Act(ActType.INFORM, (unknown,))
        remarks = self._remarks_on(words, venue) if venue else []
        if venue and words in _INSTEAD:
            return [admission, *remarks, *self._serving(_INSTEAD[words], venue)]
        if words in list(Service):
            return [admission]
        if venue is None:
            # With no venue in question, the only one whose description speaks of it is worth quoting.
            mentioning = self._venues.having(MENTIONS, words)
            only = self._venues.first(mentioning) if mentioning.bit_count() == 1 else None
            return [admission, *(_stating(only, self._facts.quotation(only, words)) if only else [])]
        if quotation := self._facts.quotation(venue, words):
            return _stating(venue, quotation)
        is_of_the_venue = question.type is ActType.CONFIRM or question.names
        return [*(_stating(venue, [unknown]) if is_of_the_venue else [admission]), *remarks]

    def _remarks_on(self, topic: str, venue: Venue) -> list[Act]:
        """What the description says of booking or of opening hours, or else of a part of the topic."""
        quotations = (self._facts.quotation(venue, word) for word in _SIGNS_OF.get(topic, _parts_of(topic)))
        return _stating(venue, next(filter(None, quotations), []))

    def _serving(self, purpose: Purpose, venue: Venue) -> list[Act]:
        return _stating(venue, self._facts.values(venue, attributes_for(purpose, venue.facts)[:1]))


def _parts_of(topic: str) -> list[str]:
    """ "Is breakfast extra?" may be settled by what is said of breakfast."""
    return [word for word in topic.split()[:-1] if len(word) >= _SHORTEST_PART]


def _stating(venue: Venue, facts: Sequence[Item]) -> list[Act]:
    return [statement(venue, facts)] if facts else []
