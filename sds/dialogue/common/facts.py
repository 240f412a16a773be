"""What the table says of one venue, as items of a system act. An empty cell means "not known"."""

import math
from collections.abc import Collection, Iterable, Sequence

from sds.acts import DONTCARE, NAME, NONE, Act, ActType, Bounds, Item
from sds.acts.wider import CLOSE_TO, CLOSING, MENTIONS, METRES, OPEN, OPENING, UNKNOWN, words_and_place
from sds.domain import Domain, Venue
from sds.domain.hours import Period, day_in_words
from sds.domain.hours.periods import ALL_DAY
from sds.domain.purposes import DIETS, Purpose, attributes_for
from sds.domain.text_index import passage_about, sentences_of
from sds.domain.when import ALWAYS, read_when

SENTENCES_OF_MORE = 3
"""The longest answer to "tell me more"."""
_YES, _NO = "yes", "no"
_OF_A_PRICE = ("entry", "admission", "fee", "ticket")


class Facts:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        unsearchable = domain.ontology.unsearchable
        useful = (Purpose.ADDRESS, Purpose.HOURS, Purpose.PRICE, Purpose.PHONE)
        first = [key for purpose in useful for key in attributes_for(purpose, unsearchable)[:1]]
        self._details = list(dict.fromkeys([*attributes_for(Purpose.DESCRIPTION, unsearchable), *first]))
        self._prices = attributes_for(Purpose.PRICE, unsearchable)
        self._constants = set(filter(self._is_constant, unsearchable)) - {*self._details, *self._prices}
        self._details += [key for key in unsearchable if key not in (*self._details, *self._constants)]

    def _is_constant(self, attribute: str) -> bool:
        venues = self._venues
        return (
            len(venues.values(attribute)) == 1 < len(venues)
            and venues.knowing(attribute) == venues.everything
        )

    def is_feature(self, attribute: str) -> bool:
        return not {_YES, _NO}.isdisjoint(self._venues.values(attribute))

    def is_a_merit(self, venue: Venue, attribute: str) -> bool:
        """Whether the venue's value is worth saying unasked. That it lacks a feature is not."""
        values = venue.values(attribute)
        return _YES in values if self.is_feature(attribute) else bool(values)

    def answers(self, venue: Venue, requests: Iterable[str]) -> list[Item]:
        """The values asked for. "How much?" is read as the first of several prices, and gets them all."""
        attributes = []
        for asked in requests:
            attributes.append(asked)
            if asked in self._prices[:1]:
                attributes += filter(venue.values, self._prices)
        return self.values(venue, attributes) if attributes else []

    def in_place_of_a_price(self, venue: Venue, requests: Collection[str]) -> list[Item]:
        """If "how much?" has no answer, the price range and what the description says of it."""
        if not any(key in requests for key in self._prices[:1]) or any(map(venue.values, self._prices)):
            return []
        quotations = (self.quotation(venue, word) for word in _OF_A_PRICE)
        ranges = [key for key in attributes_for(Purpose.PRICE, venue.facts) if key not in requests]
        return self.values(venue, ranges) + next(filter(None, quotations), [])

    def values(self, venue: Venue, attributes: Iterable[str]) -> list[Item]:
        """Each attribute's values, or `none` where the table has none."""
        return [
            Item(attribute, value)
            for attribute in dict.fromkeys(attributes)
            if attribute != NAME and attribute in self._ontology.attributes
            for value in venue.values(attribute) or (NONE,)
        ]

    def details(self, venue: Venue) -> list[str]:
        """The venue's known attributes that an offer leaves out, the most useful first."""
        return [attribute for attribute in self._details if venue.values(attribute)]

    def more(self, venue: Venue, told: Collection[str]) -> list[Item]:
        """A few sentences' worth of the facts whose attributes are not among `told`."""
        items, room = [], SENTENCES_OF_MORE
        details = self.details(venue)
        to_write_down = attributes_for(Purpose.REFERENCE, details)
        for attribute in sorted(dict.fromkeys([*details, *venue.facts]), key=to_write_down.__contains__):
            if room <= 0 or attribute in told or attribute == NAME or attribute in self._constants:
                continue
            first, *others = venue.values(attribute)
            sentences = (
                sentences_of(first)[: SENTENCES_OF_MORE - 1] if self._venues.is_prose(attribute) else [first]
            )
            items += [Item(attribute, value) for value in (" ".join(sentences), *others)]
            room -= len(sentences)
        describes = any(item.attribute in self._ontology.values for item in items)
        kind = [self._ontology.type_attribute] if describes and self._ontology.type_attribute else []
        return [*self.values(venue, kind), *items]

    def bearing_on(self, venue: Venue, constraint: Item) -> list[Item]:
        """The facts that show how the venue does on `mentions`, `open` or `close_to`."""
        attribute, value = constraint.attribute, str(constraint.value)
        if attribute == OPEN:
            return self.hours(venue, value)
        if attribute == CLOSE_TO:
            return self.distance(venue, self._venues.named(value))
        words, place = words_and_place(value)
        address = self._address(venue) if place else []
        if not words:
            return address
        return address + ([Item(UNKNOWN, words)] if constraint.negated else self.quotation(venue, words))

    def _address(self, venue: Venue) -> list[Item]:
        attributes = self._venues.address_attributes
        return self.values(venue, list(filter(venue.values, attributes)) or attributes[:1])

    def quotation(self, venue: Venue, words: str) -> list[Item]:
        """What the venue's description says of the words, for or against. A name speaks for itself."""
        for attribute, text in self._venues.free_text(venue):
            if attribute != NAME and (passage := passage_about(words, text)):
                return [Item(MENTIONS, words), Item(attribute, passage)]
        return []

    def distance(self, venue: Venue, origin: Venue) -> list[Item]:
        metres = self._venues.metres_between(venue, origin)
        return [Item(METRES, NONE if math.isnan(metres) else str(round(metres))), Item(CLOSE_TO, origin.name)]

    def hours(self, venue: Venue, when: str, end: Item | None = None) -> list[Item]:
        """One day's hours, or one `end` of them: `open="Monday from 9 a.m."`, or `open!=Monday`."""
        hours, moment = self._venues.hours_of(venue), read_when(when)
        periods = hours.on(moment.day) if hours and moment and when != ALWAYS else None
        if not hours or not moment or periods is None or hours.has_shut:
            attribute = self._venues.hours_attribute
            return self.values(venue, [attribute]) if attribute else [Item(UNKNOWN, "opening hours")]
        if len(periods) == 1 and periods[0] != ALL_DAY and None not in (periods[0].opens, periods[0].closes):
            ends = {OPENING: Period(opens=periods[0].opens), CLOSING: Period(closes=periods[0].closes)}
            periods = (ends[end],) if end else periods
        day = f"{moment.day_name} {day_in_words(periods)}".strip()
        that_day = Item(OPEN, ", ".join(filter(None, [day, hours.remark_on(periods)])), negated=not periods)
        # "When does it open?" is taken to be about today, and "closed" alone would be no answer.
        needs_week = end and not periods and moment.day_name == "today" and hours.in_words()
        return [that_day, *self.values(venue, [self._venues.hours_attribute or ""] if needs_week else [])]

    def verify(self, venue: Venue, question: Sequence[Item], requests: Sequence[str] = ()) -> Act:
        """Answer a yes/no question. Where a yes or a no could mislead, it only states the facts."""
        asked = [item for item in question if item.attribute != NAME and item.value != DONTCARE]
        guesses = [part for item in asked for part in self._ontology.components(item)]
        verdicts = [self._holds(venue, guess) for guess in guesses]
        # "Yes" is ambiguous after "doesn't it...?" and after "is it this or that?", where "no" is neither.
        has_one_of_each = len({item.attribute for item in asked}) == len(asked) > 0
        is_neither = set(verdicts) == {False}
        is_plain = (has_one_of_each or is_neither) and not any(item.negated for item in asked)
        name, requested = Item(NAME, venue.name), self.values(venue, requests)
        if is_plain and False in verdicts:
            wrong = [guess for guess, verdict in zip(guesses, verdicts, strict=True) if verdict is False]
            denied = [guess._replace(negated=True) for guess in wrong if self._is_value(guess)]
            others = [guess for guess in guesses if guess not in wrong]
            return _act(ActType.NEGATE, name, *denied, *self._evidence(venue, wrong + others), *requested)
        if is_plain and all(verdicts):
            stated = [guess for guess in guesses if self._is_value(guess)]
            # A yes may come with a remark, such as "on leads".
            others = [guess for guess in guesses if guess not in stated or guess.value == _YES]
            return _act(ActType.AFFIRM, name, *stated, *self._evidence(venue, others), *requested)
        return _act(ActType.INFORM, name, *self._evidence(venue, guesses), *requested)

    def _is_value(self, guess: Item) -> bool:
        return not (isinstance(guess.value, Bounds) or self._ontology.is_wider(guess))

    def _holds(self, venue: Venue, guess: Item) -> bool | None:
        """None where the table doesn't settle it. A description is quoted, and settles nothing."""
        attribute, value, _ = guess
        if self._ontology.is_wider(guess):
            words, place = words_and_place(str(value))
            if place and not words and any(map(venue.values, self._venues.address_attributes)):
                return self._venues.meets(venue, guess)
            return self._venues.is_open(venue, str(value)) if attribute == OPEN else None
        known = venue.values(attribute)
        if isinstance(value, Bounds):
            known = tuple(text for text in known if text in self._venues.numbers(attribute))
        if not known or value == NONE or str(value).casefold() == _NO:
            return None
        if str(value).casefold() == _YES and known[0].casefold() not in (_YES, _NO):
            return None  # Limited access is neither.
        if str(value).casefold() in DIETS and not self._venues.meets(venue, guess._replace(negated=False)):
            return None
        return self._venues.meets(venue, guess)

    def _evidence(self, venue: Venue, guesses: Iterable[Item]) -> list[Item]:
        items = []
        for guess in guesses:
            if self._ontology.is_wider(guess):
                asked = guess._replace(negated=False)
                items += self.bearing_on(venue, asked) or [Item(UNKNOWN, guess.value)]
            else:
                items += self.values(venue, [guess.attribute])
        return items


def statement(venue: Venue, facts: Iterable[Item]) -> Act:
    return _act(ActType.INFORM, Item(NAME, venue.name), *facts)


def _act(kind: ActType, *items: Item) -> Act:
    return Act(kind, tuple(dict.fromkeys(items)))
