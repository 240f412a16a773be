"""System acts that speak of the database. Every manager builds them here, so all are true to it."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from sds.acts import NAME, NO_MATCH, NONE, Act, ActType, Bounds, Item
from sds.acts.wider import SEARCHES, place_in
from sds.dialogue.common.closest import Closest
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.facts import Facts, statement
from sds.dialogue.manager import Move
from sds.domain import Domain, Venue
from sds.domain.purposes import Purpose, attributes_for

MOST_ASKS = 2
"""A caller who has twice not answered a question isn't asked it again."""
FEW_ENOUGH = 5
ENOUGH_QUESTIONS = 2
DESCRIBED = 2
"""An offer gives at least this many facts besides the name and type."""
_FEW_KINDS = 5
_WELL_KNOWN = 0.25
"""A question is about an attribute that is known for at least this share of the venues of its kind."""


class Answers:
    """Constraints are `a=x` and `a!=x` items, surest first, without `dontcare`."""

    def __init__(self, domain: Domain) -> None:
        self._ontology = ontology = domain.ontology
        self._venues = domain.venues
        self._facts, self._closest = Facts(domain), Closest(domain)
        self._telling = lru_cache(maxsize=4096)(self._telling_apart)
        self._outline = lru_cache(maxsize=4096)(self._outline_of)
        self._addresses = attributes_for(Purpose.ADDRESS, ontology.attributes)[:1]
        self._localities = attributes_for(Purpose.LOCALITY, ontology.values)
        self._prices = attributes_for(Purpose.PRICE, ontology.attributes)
        common = [key for key in ontology.members if key not in (NAME, ontology.type_attribute)]
        self._salient: dict[str | None, list[str]] = {None: [key for key in common if key in ontology.values]}
        for name, subtype in ontology.subtypes.items():
            mixed = dict.fromkeys(chain.from_iterable(zip_longest(subtype.members, common)))
            self._salient[name] = [key for key in mixed if key in ontology.values]
        self._questions = {subtype: self._askable(subtype) for subtype in self._salient}
        for attributes in self._salient.values():
            attributes.sort(key=self._facts.is_feature)

    def worth_asking(
        self, constraints: Sequence[Item], settled: Collection[str], discourse: Discourse
    ) -> list[str]:
        """The unsettled attributes that tell the matching venues apart, in the order a person would ask."""
        kind, subtype, settled = self._ontology.type_attribute, None, set(settled)
        for item in constraints:
            attribute, value, negated = item
            if attribute == kind and not negated:
                subtype = subtype or value
            elif place_in(item) and not negated:
                settled.update(self._localities)
            if attribute in self._prices and isinstance(value, Bounds):
                # Any answer about the price range would take the bound back.
                settled.update(self._prices)
        telling = self._telling(subtype, self._venues.matching(constraints))
        return [key for key in telling if key not in settled and discourse.asked.count(key) < MOST_ASKS]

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
        return self._stating(venue, self._facts.answers(venue, requests))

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
        for attribute in filter(None, dict.fromkeys((kind, *described, *cared_for))):
            values = venue.values(attribute) or (NONE,)
            wanted = [value for value in values if (attribute, value, False) in constraints]
            items += [Item(attribute, value) for value in (values if wanted == ["yes"] else wanted or values)]
        return items, wider

    def _askable(self, subtype: str | None) -> list[str]:
        """Nobody is quizzed on wifi, vegan food and the like: a caller who needs a feature says so."""
        venues, kind = self._venues, self._ontology.type_attribute
        peers = venues.having(kind, subtype) if kind and subtype else venues.everything
        return [
            attribute
            for attribute in self._salient[subtype]
            if not self._facts.is_feature(attribute)
            and (venues.knowing(attribute) & peers).bit_count() >= _WELL_KNOWN * peers.bit_count()
        ]

    def _telling_apart(self, subtype: str | None, matches: int) -> list[str]:
        kind = self._ontology.type_attribute
        is_kind_open = kind and not subtype and self._spans_many_kinds(kind, matches)
        order = [kind, *self._questions[None]] if kind and is_kind_open else self._questions[subtype]
        return [attribute for attribute in order if self._tells_apart(attribute, matches)]

    def _spans_many_kinds(self, kind: str, matches: int) -> bool:
        """In a town with a hundred kinds of venue, "a pizza" says well enough which kind is wanted."""
        subtypes = self._ontology.subtypes
        if len(subtypes) <= _FEW_KINDS:
            return True
        return sum(bool(self._venues.having(kind, name) & matches) for name in subtypes) > _FEW_KINDS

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

    def _tells_apart(self, attribute: str, matches: int) -> bool:
        """Whether some of the matches have a value of the attribute, but not all."""
        shares = (
            self._venues.having(attribute, value) & matches for value in self._ontology.values[attribute]
        )
        return any(share not in (0, matches) for share in shares)

    def _set(self, names: Iterable[str]) -> int:
        return sum(self._venues.having(NAME, name) for name in set(names))


def names_a_venue(constraints: Iterable[Item]) -> bool:
    return NAME in [attribute for attribute, _, negated in constraints if not negated]


def too_vague(matches: int, open_attributes: Sequence[str], discourse: Discourse) -> bool:
    """Whether a person would narrow the search before naming a venue.

    A simulated caller doesn't mind being offered the first of fifty, so trained policies must be told.
    """
    return (
        matches.bit_count() > FEW_ENOUGH and bool(open_attributes) and len(discourse.asked) < ENOUGH_QUESTIONS
    )
