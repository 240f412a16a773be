"""Reads amounts, such as "under 40 pounds" and "two to four stars", as values of the domain's attributes."""

from collections.abc import Iterable

from sds.acts import Bounds, Item
from sds.acts.bounds import Limit
from sds.domain import Domain
from sds.domain.quantities import number_in
from sds.understanding.phrasal.qualities import Scales, qualities
from sds.understanding.phrasal.syntax.amounts import (
    EARLIEST_YEAR,
    EXACTLY,
    RANGE,
    REACH,
    ROUGHLY,
    SIGNS,
    Amount,
)
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_ROUGHNESS = 0.2
"""How far from a number "around" it reaches, as a share of it."""
_ROUGHNESS_IN_YEARS = 2
_LATEST_HOUR = 24
"""A smaller number after "around" may be a time, or a count of people."""
_LEEWAY = 2
"""A bare number may be of an attribute whose values come within this factor of it."""
_LEEWAY_OF_YEARS = 1.05
"""About a century, so that "under 1000" is no date."""
_AROUND_A_REVISION = (
    *(Kind.OKAY, Kind.NO, Kind.SORRY, Kind.OR, Kind.WHAT_ABOUT, Kind.PAUSE),
    *(Tag.DESIRE, Tag.COMMA, Tag.STOP),
)


class BoundReader:
    def __init__(self, domain: Domain, scales: Scales) -> None:
        self._ontology, self._venues, self._scales = domain.ontology, domain.venues, scales

    def read(self, terms: list[Term], question: Question) -> list[Term]:
        """A number that counts something else, as in "for two people", stays a number."""
        done: list[Term] = []
        at = 0
        while at < len(terms):
            earlier = done[-REACH:]
            amount = self._amount(earlier, terms[at : at + REACH])
            if amount and (value := self._value(amount, question)):
                kept = [term for index, term in enumerate(earlier[: amount.start]) if index != amount.topic]
                # In "under 40 or over 80", the lexer has taken "or over" for one phrase.
                link = [Term(("or",), Kind.OR)] if value.words[0] == "or" else []
                done[len(done) - len(earlier) :] = [*kept, *link, value]
                at += amount.end - len(earlier)
                continue
            is_pronoun = terms[at].words == ("one",) and term_at(terms, at + 1).tag != Tag.WORD
            done.append(terms[at]._replace(tag=Tag.THING) if is_pronoun else terms[at])
            at += 1
        return done

    def _amount(self, earlier: list[Term], later: list[Term]) -> Amount | None:
        """The amount round the first of the later terms. After a bound, "12 ounce" is a number too."""
        term, at = later[0], len(earlier)
        number = term.number if term.tag == Tag.NUMBER else None
        attributes: tuple[str, ...] = ()
        if number is None and term.is_value and has(earlier[-1:], Tag.THAN, *SIGNS):
            attribute, value, _ = term.readings[0]
            number, attributes = self._venues.numbers(attribute).get(str(value)), (attribute,)
        if number is None:
            return None
        amount = Amount(earlier + later, self._scales, at, at + 1, [number], attributes)
        amount.grow()
        return amount

    def _value(self, amount: Amount, question: Question) -> Term | None:
        words = tuple(word for term in amount.terms[amount.start : amount.end] for word in term.words)
        if amount.unit and not amount.attributes:
            is_a_walk = not amount.is_money and has(amount.terms[amount.end :], Tag.OF, Tag.FROM)
            return Term(("near",), tag=Tag.NEAR) if is_a_walk else Term(words, tag=Tag.WORD)
        is_bare = not (amount.attributes or amount.counts_something or words == ("one",))
        attributes = self._guessed(amount, question) if is_bare else amount.attributes
        if is_bare and not attributes and _is_all_that_is_said(amount):
            attributes = self._fitting(question.measures, amount)  # "Make that four"
            is_a_budget = amount.sign == EXACTLY and set(attributes) & set(self._scales.measured_in("pound"))
            amount.sign = "<=" if is_a_budget else amount.sign
        if not attributes:
            return None
        attribute = min(
            attributes, key=lambda key: (key not in question.asked, not self._applies(key, amount))
        )
        if _is_a_year(attribute) and amount.numbers[0] < EARLIEST_YEAR:
            return Term(words, tag=Tag.WORD)  # "Two years"
        return Term(words, Kind.VALUE, readings=tuple(self._items(amount, attribute)))

    def _guessed(self, amount: Amount, question: Question) -> tuple[str, ...]:
        """With no word for it, a number is of what the system asked, or of what has numbers of its size."""
        number = amount.numbers[-1]
        is_telling = amount.sign not in (EXACTLY, ROUGHLY) or number >= EARLIEST_YEAR
        is_telling |= amount.sign == ROUGHLY and number > _LATEST_HOUR
        if not is_telling and amount.before.is_a(Tag.FOR, Tag.THE, Tag.IN, Tag.OF):
            return ()
        lead = [term for term in amount.terms[: amount.start] if not term.is_a(Tag.IN, Tag.FROM)]
        if has(lead[-1:], Tag.OPEN, Tag.SHUT) and number <= _LATEST_HOUR:
            return ()  # "Open nine to five"
        others = [key for key in self._scales.numeric if is_telling and self._applies(key, amount)]
        return self._fitting(question.asked or question.checked, amount) or self._fitting(others, amount)

    def _fitting(self, attributes: Iterable[str], amount: Amount) -> tuple[str, ...]:
        """Of the attributes that have numbers of the amount's size, the one whose range is narrowest."""
        widths = {}
        for attribute in filter(self._scales.numeric.__contains__, attributes):
            lowest, highest = self._scales.extent(attribute)
            leeway = _LEEWAY_OF_YEARS if _is_a_year(attribute) else _LEEWAY
            if lowest / leeway <= amount.numbers[-1] <= highest * leeway:
                widths[attribute] = highest - lowest
        return (min(widths, key=widths.__getitem__),) if widths else ()

    def _items(self, amount: Amount, attribute: str) -> list[Item]:
        numbers, sign = amount.numbers, amount.sign
        listed = {number_in(value): value for value in self._ontology.values.get(attribute, ())}
        if sign == ROUGHLY and numbers[0] not in listed:
            margin = _ROUGHNESS_IN_YEARS if _is_a_year(attribute) else _ROUGHNESS * numbers[0]
            numbers, sign = [numbers[0] - margin, numbers[-1] + margin], RANGE
        if sign == RANGE or (sign == EXACTLY and not listed.keys() >= set(numbers)):
            return [Item(attribute, _between(min(numbers), max(numbers)))]
        if sign in (EXACTLY, ROUGHLY):
            return [Item(attribute, listed.get(number) or _between(number, number)) for number in numbers]
        return [Item(attribute, Bounds.of([Limit(sign, numbers[0])]))]

    def _applies(self, attribute: str, amount: Amount) -> bool:
        """Whether some venue of the type that is named near the amount has the attribute, if one is named."""
        readings = [item for term in amount.terms for item in term.readings]
        types = [item for item in readings if item.attribute == self._ontology.type_attribute]
        return not types or bool(self._venues.matching(types) & self._venues.knowing(attribute))


def _is_all_that_is_said(amount: Amount) -> bool:
    others = amount.terms[: amount.start] + amount.terms[amount.end :]
    return all(term.is_a(*_AROUND_A_REVISION) for term in others)


def _is_a_year(attribute: str) -> bool:
    return qualities()["age"].is_named_in(attribute)


def _between(low: float, high: float) -> Bounds:
    return Bounds.of([Limit(">=", round(low, 6)), Limit("<=", round(high, 6))])
