"""System acts that speak of the database. Every manager builds them here, so all are true to it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from sds.acts import NAME, NO_MATCH, NONE, Act, ActType, Bounds, Item
from sds.acts.wider import SEARCHES
from sds.dialogue.common.asking import salient_attributes
from sds.dialogue.common.closest import Closest
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.facts import Facts, statement
from sds.dialogue.manager import Move
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for

DESCRIBED = 2
"""An offer gives at least this many facts besides the name and type."""


class Answers:
    """Constraints are `a=x` and `a!=x` items, surest first, without `dontcare`."""

    def __init__(self, domain: Domain) -> None:
        self._ontology = ontology = domain.ontology
        self._venues = domain.venues
        self._facts, self._closest = Facts(domain), Closest(domain)
        self._outline = lru_cache(maxsize=4096)(self._outline_of)
        self._addresses = attributes_for(Purpose.ADDRESS, ontology.attributes)[:1]
        self._salient = {
            subtype: sorted(attributes, key=self._facts.is_feature)
            for subtype, attributes in salient_attributes(ontology).items()
        }

    def venue_in_question(self, act: Act, constraints: Sequence[Item], discourse: Discourse) -> Venue | None:
        """The venue that the act would be about, if it is a question."""
        if names_a_venue(constraints):
            return self._venues.first(self._venues.matching(constraints))
        if not (discourse.venue or discourse.offered):
            return None
        if act.type in (ActType.CONFIRM, ActType.REQMORE):
            matches = self._venues.everything
        else:
            # "And the phone number?" is about the last venue named, whatever the goal is believed to be.
            matches = self._venues.matching(act.valued if act.type is ActType.REQUEST else constraints)
        for name in (discourse.venue, *reversed(discourse.offered)):
            if name and matches & self._venues.having(NAME, name):
                return self._venues.named(name)
        return None

    def find(self, constraints: Sequence[Item], discourse: Discourse, requests: Sequence[str] = ()) -> Move:
        """Offer a match, or say that there is none."""
        matches = self._venues.matching(constraints)
        if not matches:
            return self._no_match(constraints, discourse, requests)
        return self.offer(self.best(matches, discourse), constraints, requests)

    def best(self, matches: int, discourse: Discourse) -> Venue:
        """The venue under discussion if it is a match, or else one that the caller hasn't heard of."""
        best = matches & self._venues.having(NAME, discourse.venue) or matches & ~self._set(discourse.offered)
        return self._venues.first(best or matches)

    def find_another(self, constraints: Sequence[Item], discourse: Discourse) -> Move:
        """Offer a match that is new to the caller, or say that there is no other."""
        matches = self._venues.matching(constraints)
        if fresh := matches & ~self._set(discourse.offered):
            return self.offer(self._venues.first(fresh), constraints)
        if not matches & self._venues.having(NAME, discourse.venue):
            return self.find(constraints, discourse)
        return self._no_other(constraints, matches)

    def offer(self, venue: Venue, constraints: Sequence[Item], requests: Sequence[str] = ()) -> Move:
        """Name a venue, and say how it does on each of the caller's constraints, even if that isn't known."""
        asks_for_more = not set(requests) <= {NAME}
        outline, wider = self._outline(venue, tuple(constraints), asks_for_more)
        items = list(outline)
        if (hours := self._venues.hours_of(venue)) and hours.has_shut:
            items += self._facts.values(venue, filter(None, [self._venues.hours_attribute]))
        for constraint in wider:
            items += self._facts.bearing_on(venue, constraint)
        return Move(statement(venue, [*items, *self._facts.answers(venue, requests)]))

    def respond(self, venue: Venue, question: Act, requests: Sequence[str], discourse: Discourse) -> Move:
        """Answer whatever kind of question was put, and any requests that are still open."""
        if question.type is ActType.CONFIRM:
            return self.verify(venue, question.valued, requests)
        if question.type is ActType.REQMORE:
            return self.elaborate(venue, discourse)
        is_new = venue.name != discourse.venue
        if is_new and requests and all(map(self._venues.is_prose, requests)):
            return self.offer(venue, (), requests)  # A description may not say what it describes.
        return self.answer(venue, requests)

    def answer(self, venue: Venue, requests: Sequence[str]) -> Move:
        move = self._stating(venue, self._facts.answers(venue, requests))
        instead = self._facts.in_place_of_a_price(venue, requests)
        return move._replace(after=(statement(venue, instead),)) if instead else move

    def elaborate(self, venue: Venue, discourse: Discourse) -> Move:
        """Answer "tell me more" with a few facts that the caller hasn't heard lately."""
        name = Item(NAME, venue.name)
        told = {item.attribute for _, items in discourse.gists if name in items for item in items}
        return self._stating(venue, self._facts.more(venue, told))

    def verify(self, venue: Venue, question: Sequence[Item], requests: Sequence[str] = ()) -> Move:
        """Answer a yes/no question, and give the true value where the answer is no."""
        act = self._facts.verify(venue, question, requests)
        return Move(act) if len(act.items) > 1 else self.offer(venue, ())

    def _outline_of(
        self, venue: Venue, constraints: tuple[Item, ...], asks_for_more: bool
    ) -> tuple[list[Item], list[Item]]:
        """The values that an offer gives, and the wider searches that it has still to speak of."""
        kind = self._ontology.type_attribute
        wider = [item for item in constraints if item.attribute in SEARCHES and self._ontology.is_wider(item)]
        cared_for = [
            item.attribute for item in constraints if item.attribute not in (NAME, kind) and item not in wider
        ]
        described = dict.fromkeys(attribute for attribute in cared_for if attribute in self._ontology.values)
        for attribute in self._salient[venue.values(kind)[0] if kind else None]:
            if len(described) < DESCRIBED and self._facts.is_a_merit(venue, attribute):
                described[attribute] = None
        if len(described) < DESCRIBED and not wider and not asks_for_more:
            described |= dict.fromkeys(filter(venue.values, self._addresses))
        items = []
        wishes = [part for item in constraints for part in self._ontology.components(item)]
        for attribute in filter(None, dict.fromkeys((kind, *described, *cared_for))):
            values = venue.values(attribute) or (NONE,)
            wanted = [value for value in values if (attribute, value, False) in wishes]
            is_a_feature = wanted == ["yes"]  # Its other values are remarks, such as "on leads".
            items += [Item(attribute, value) for value in (values if is_a_feature or not wanted else wanted)]
        return items, wider

    def _stating(self, venue: Venue, facts: Sequence[Item]) -> Move:
        return Move(statement(venue, facts)) if facts else self.offer(venue, ())

    def _no_match(self, constraints: Sequence[Item], discourse: Discourse, requests: Sequence[str]) -> Move:
        """Blame as few attributes as possible, so that the caller learns what to change."""
        searched = [item for item in constraints if item.attribute != NAME]
        if matches := self._venues.matching(searched):
            return self._no_other(searched, matches)
        blamed = searched
        for attribute in reversed(self._closest.relaxable(searched)):
            fewer = [item for item in blamed if item.attribute != attribute]
            blamed = blamed if self._venues.matching(fewer) else fewer
        claim = tuple(sorted(blamed))
        passed = self._set(discourse.suggested) if claim == discourse.unmatched else 0
        nearest = self._closest.match(constraints, passed) or self._closest.match(constraints, 0)
        if nearest and nearest.name == discourse.venue and any(isinstance(i.value, Bounds) for i in claim):
            nearest = None  # It was the venue that the caller wants to improve on.
        suggestion = self.offer(nearest, searched, requests).act if nearest else None
        return Move(Act(ActType.INFORM, (NO_MATCH, *claim)), suggestion)

    def _no_other(self, constraints: Sequence[Item], matches: int) -> Move:
        known = [Item(NAME, venue.name, negated=True) for venue in self._venues.among(matches)]
        return Move(Act(ActType.INFORM, tuple(dict.fromkeys((NO_MATCH, *constraints, *known)))))

    def _set(self, names: Iterable[str]) -> int:
        return sum(self._venues.having(NAME, name) for name in set(names))


def names_a_venue(constraints: Iterable[Item]) -> bool:
    return NAME in [attribute for attribute, _, negated in constraints if not negated]
