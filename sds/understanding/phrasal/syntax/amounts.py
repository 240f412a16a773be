"""Reads numbers with their bounds and units, such as "under 40 pounds" and "two to four stars", as values."""

from dataclasses import dataclass, field

from sds.acts import Bounds, Item
from sds.acts.bounds import Limit
from sds.acts.wider import BEST, Extreme
from sds.domain import Domain
from sds.domain.quantities import number_in
from sds.understanding.phrasal.qualities import Scales, qualities
from sds.understanding.phrasal.syntax.degrees import parts_of
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_SIGNS = {
    Tag.ABOVE: ">",
    Tag.BELOW: "<",
    Tag.AT_LEAST: ">=",
    Tag.AT_MOST: "<=",
    Tag.ROUGHLY: "~",
    Tag.ABOUT: "~",
}
_SIGNS_BEFORE_THAN = {Tag.MORE_OF: ">", Tag.LESS_OF: "<"}
_SIGNS_OF_YEARS = {Tag.LATER: ">", Tag.EARLIER: "<", Tag.BECAUSE: ">="}
_BETWEEN_TOPIC_AND_NUMBER = (
    Tag.OF,
    Tag.BE,
    Tag.A,
    Tag.TO,
    Tag.IN,
    Tag.DESIRE,
    Tag.VERDICT,
    Tag.AUX,
    Kind.NOT,
)
_REACH = 5
_ROUGHNESS = 0.2
"""How far from a number "around" it reaches, as a share of it."""


@dataclass
class _Amount:
    start: int
    end: int
    numbers: list[float]
    sign: str = ""
    """One of `Bounds`' comparisons, "~" for roughly, "-" for a range, or nothing for exactly."""
    attributes: tuple[str, ...] = ()
    unit: str = ""
    topics: list[int] = field(default_factory=list)
    """Where the words stand that say, from outside the amount, what it is of."""


class Amounts:
    def __init__(self, domain: Domain, scales: Scales) -> None:
        self._domain, self._scales = domain, scales

    def read(self, terms: list[Term], question: Question) -> list[Term]:
        """A number that counts something else, as in "for two people", stays a number."""
        done: list[Term] = []
        at = 0
        while at < len(terms):
            if not self._is_number(terms, at):
                done.append(terms[at])
                at += 1
                continue
            window = done[-2 * _REACH :] + terms[at : at + 2 * _REACH]
            first = min(len(done), 2 * _REACH)
            amount = self._amount(window, first)
            replacement = self._values(amount, window, question)
            if replacement is None:
                term = terms[at]
                is_pronoun = term.words == ("one",) and term_at(terms, at + 1).tag != Tag.WORD
                done.append(term._replace(tag=Tag.THING) if is_pronoun else term)
                at += 1
                continue
            kept = [term for index, term in enumerate(window[: amount.start]) if index not in amount.topics]
            done[len(done) - first :] = kept + replacement
            at += amount.end - first
        return done

    def _is_number(self, terms: list[Term], at: int) -> bool:
        """A value such as "12 ounce" is a number where a bound comes before it."""
        term = terms[at]
        is_bounded = term.is_value and term_at(terms, at - 1).is_a(Tag.THAN, *_SIGNS)
        return term.tag == Tag.NUMBER or (is_bounded and self._number_of(term) is not None)

    def _number_of(self, term: Term) -> float | None:
        attribute, value, _ = term.readings[0]
        return self._domain.venues.numbers(attribute).get(value or "")

    def _amount(self, terms: list[Term], at: int) -> _Amount:
        amount = _Amount(at, at + 1, [terms[at].number])
        if terms[at].tag != Tag.NUMBER:
            amount.numbers, amount.attributes = [self._number_of(terms[at]) or 0], terms[at].attributes
        self._read_before(amount, terms)
        self._read_after(amount, terms)
        if not (amount.attributes or amount.unit):
            self._read_topic(amount, terms)
        elif topic := self._topic(amount, terms):
            shared = tuple(attribute for attribute in amount.attributes if attribute in topic[1])
            amount.topics, amount.attributes = [topic[0]] if shared else [], shared or amount.attributes
            amount.sign = amount.sign or ("<=" if terms[topic[0]].tag == Tag.SPEND else "")
        return amount

    def _read_before(self, amount: _Amount, terms: list[Term]) -> None:
        at = amount.start - 1
        at -= term_at(terms, at).is_a(Tag.A, Tag.OF) and term_at(terms, at - 1).is_a(Tag.THAN, *_SIGNS)
        word, before = term_at(terms, at), term_at(terms, at - 1)
        if word.tag == Tag.THAN and before.tag == Tag.COMPARATIVE and BEST not in before.readings:
            rankings = [parts_of(item) for item in before.readings]
            amount.start, amount.sign = at - 1, "<" if rankings[0][0] is Extreme.LOWEST else ">"
            amount.attributes = self._numeric([attribute for _, attribute in rankings])
        elif word.tag == Tag.THAN and before.tag in _SIGNS_BEFORE_THAN:
            amount.start, amount.sign = at - 1, _SIGNS_BEFORE_THAN[before.tag]
        elif word.tag in _SIGNS:
            amount.start, amount.sign = at, _SIGNS[word.tag]
        elif word.tag in _SIGNS_OF_YEARS and amount.numbers[0] > 1000:
            amount.start, amount.sign = at, _SIGNS_OF_YEARS[word.tag]
            amount.attributes = self._numeric(self._scales.ordered(qualities()["age"]))
        elif word.tag == Tag.BETWEEN:
            amount.start, amount.sign = at, "-"
        if term_at(terms, amount.start - 1).kind == Kind.NO and amount.sign in ("<", ">"):
            amount.start, amount.sign = amount.start - 1, ">=" if amount.sign == "<" else "<="

    def _read_after(self, amount: _Amount, terms: list[Term]) -> None:
        is_named = False
        while (term := term_at(terms, amount.end)).words:
            after = term_at(terms, amount.end + 1)
            attributes = self._numeric(term.attributes) if term.kind == Kind.ATTRIBUTE else ()
            if attributes and (not is_named or set(attributes) & set(amount.attributes)):
                amount.attributes, is_named = attributes, True
            elif term.tag == Tag.OF and amount.unit and set(after.attributes) & set(amount.attributes):
                pass  # "16 GB of memory"
            elif self._is_unit(term) and not is_named:
                amount.unit = term.words[0].removesuffix("s")
                amount.attributes = self._scales.measured_in(amount.unit)
            elif term.tag in (Tag.AT_LEAST, Tag.AT_MOST) and (after.tag != Tag.NUMBER or len(term.words) > 1):
                if term.words[0] == "at" and after.tag == Tag.NUMBER:
                    return
                amount.sign = _SIGNS[term.tag]
            elif after.tag == Tag.NUMBER and self._joins(
                term, amount, is_named and term_at(terms, amount.end + 2).kind == Kind.ATTRIBUTE
            ):
                amount.numbers.append(after.number)
                amount.sign = "-" if term.tag == Tag.TO else amount.sign
                amount.end += 1
            else:
                return
            amount.end += 1

    def _is_unit(self, term: Term) -> bool:
        """A unit of English, or one that the table's own values are in."""
        is_own = term.tag == Tag.WORD and self._scales.measured_in(term.words[0].removesuffix("s"))
        return term.tag == Tag.UNIT or bool(is_own)

    def _joins(self, link: Term, amount: _Amount, are_both_named: bool) -> bool:
        """ "Two or three baths" is one amount, and "two beds and three baths" is two."""
        if link.tag == Tag.TO or amount.sign == "-":
            return len(amount.numbers) == 1 and link.is_a(Tag.TO, Kind.OR)
        return link.words == ("or",) and not (are_both_named or amount.sign)

    def _read_topic(self, amount: _Amount, terms: list[Term]) -> None:
        after = term_at(terms, amount.end)
        if not _is_counted(after) and (topic := self._topic(amount, terms)):
            amount.topics, amount.attributes = [topic[0]], topic[1]
            amount.sign = amount.sign or ("<=" if terms[topic[0]].tag == Tag.SPEND else "")

    def _topic(self, amount: _Amount, terms: list[Term]) -> tuple[int, tuple[str, ...]] | None:
        """The word just before an amount that says what it is of: "a rating of", "my budget is"."""
        for at in reversed(range(max(amount.start - _REACH, 0), amount.start)):
            term = terms[at]
            if term.tag == Tag.SPEND:
                return at, self._scales.measured_in("pound")
            if term.kind == Kind.ATTRIBUTE and term_at(terms, at + 1).tag != Tag.FOR:
                return (at, attributes) if (attributes := self._numeric(term.attributes)) else None
            if not (term.is_a(*_BETWEEN_TOPIC_AND_NUMBER) or term.hint):
                break
        return None

    def _values(self, amount: _Amount, terms: list[Term], question: Question) -> list[Term] | None:
        words = tuple(word for term in terms[amount.start : amount.end] for word in term.words)
        before, after = term_at(terms, amount.start - 1), term_at(terms, amount.end)
        attributes = amount.attributes
        if amount.unit and not attributes:
            is_walk = amount.unit not in qualities()["price"].units and has(
                terms[amount.end :], Tag.OF, Tag.FROM
            )
            return [Term(("near",), tag=Tag.NEAR) if is_walk else Term(words, tag=Tag.WORD)]
        if not attributes and not _is_counted(after) and words != ("one",):
            attributes = self._guessed(amount, terms, question)
        if not attributes:
            return None
        if qualities()["age"].is_named_in(attributes[0]) and amount.numbers[0] < 1000:
            return [Term(words, tag=Tag.WORD)]  # "Two years" is no year.
        is_money = amount.unit in qualities()["price"].units
        if is_money and not amount.sign and before.is_a(Tag.FOR, Tag.HAVE):
            amount.sign = "<="
        attribute = min(
            attributes, key=lambda key: (key not in question.asked, not self._applies(key, terms))
        )
        return [Term(words, Kind.VALUE, readings=tuple(self._items(amount, attribute)))]

    def _guessed(self, amount: _Amount, terms: list[Term], question: Question) -> tuple[str, ...]:
        """With no word for it, a number is of what the system asked, or of what has numbers of its size."""
        is_bounded, before = amount.sign not in ("", "~"), term_at(terms, amount.start - 1)
        if not is_bounded and before.is_a(Tag.FOR, Tag.THE, Tag.IN, Tag.OF) and amount.numbers[0] < 1000:
            return ()
        asked = self._numeric(question.asked or question.checked)
        is_telling = is_bounded or amount.numbers[0] > 1000
        others = tuple(key for key in self._scales.numeric if is_telling and self._applies(key, terms))
        for attributes in (asked, others):
            ranges = {key: self._domain.venues.numbers(key).values() for key in attributes}
            spans = {key: (min(numbers), max(numbers)) for key, numbers in ranges.items()}
            fitting = [key for key, (low, high) in spans.items() if low / 2 <= amount.numbers[-1] <= high * 2]
            if fitting:
                return (min(fitting, key=lambda key: spans[key][1] - spans[key][0]),)
        return ()

    def _items(self, amount: _Amount, attribute: str) -> list[Item]:
        numbers, sign = amount.numbers, amount.sign
        listed = {number_in(value): value for value in self._domain.ontology.values.get(attribute, ())}
        if sign == "~" and numbers[0] not in listed:
            margin = 2 if qualities()["age"].is_named_in(attribute) else _ROUGHNESS * numbers[0]
            numbers, sign = [numbers[0] - margin, numbers[-1] + margin], "-"
        if sign == "-":
            return [Item(attribute, _between(min(numbers), max(numbers)))]
        if sign not in ("", "~"):
            return [Item(attribute, Bounds.of([Limit(sign, numbers[0])]))]
        return [Item(attribute, listed.get(number) or _between(number, number)) for number in numbers]

    def _applies(self, attribute: str, terms: list[Term]) -> bool:
        """Whether the type of venue that the terms name has the attribute, if they name one."""
        ontology = self._domain.ontology
        types = [
            item.value
            for term in terms
            for item in term.readings
            if item.attribute == ontology.type_attribute
        ]
        return not types or any(ontology.applies(attribute, one) for one in types)

    def _numeric(self, attributes: tuple[str, ...] | list[str]) -> tuple[str, ...]:
        return tuple(attribute for attribute in attributes if attribute in self._scales.numeric)


def _is_counted(noun: Term) -> bool:
    """Whether a number before this term counts it, as in "three nights" and "two hotels"."""
    return noun.is_a(Tag.WORD, Tag.TIME, Tag.THING, Tag.OF) or noun.is_value or noun.hint is not None


def _between(low: float, high: float) -> Bounds:
    return Bounds.of([Limit(">=", round(low, 6)), Limit("<=", round(high, 6))])
