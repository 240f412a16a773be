"""Finds the words that belong to a number: its bound, its unit and what it is of."""

from collections.abc import Iterable
from dataclasses import dataclass

from sds.acts.wider import BEST, Extreme
from sds.understanding import dictionary
from sds.understanding.phrasal.qualities import Scales, parts_of, qualities
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at, text_of
from sds.understanding.phrasal.tokens import Kind

EXACTLY, ROUGHLY, RANGE = "", "~", "-"
SIGNS = {Tag.ABOVE: ">", Tag.BELOW: "<", Tag.AT_LEAST: ">=", Tag.AT_MOST: "<="}
SIGNS |= {Tag.ROUGHLY: ROUGHLY, Tag.ABOUT: ROUGHLY}
EARLIEST_YEAR = 1000
REACH = 10
"""How many terms on either side of a number can belong to it."""

_SIGNS_BEFORE_THAN = {Tag.MORE_OF: ">", Tag.LESS_OF: "<"}
_SIGNS_OF_YEARS = {Tag.LATER: ">", Tag.EARLIER: "<", Tag.BECAUSE: ">="}
_MINUTES_IN = {"minute": 1, "min": 1, "hour": 60}
_PEOPLE = (("people",), ("person",), ("persons",), ("seater",))
_GROUPS = ("noun.group", "noun.tops")
"""The dictionary's categories of "a party of four" and "a group of four"."""
_ENDS = (Tag.STOP, Tag.COMMA)
_AFTER_A_TOPIC = (Tag.OF, Tag.BE, Tag.A, Tag.TO, Tag.IN, Tag.DESIRE, Tag.VERDICT, Tag.AUX, Kind.NOT)


@dataclass
class Amount:
    """It grows outwards from its number, until it runs from `start` up to `end` of `terms`."""

    terms: list[Term]
    scales: Scales
    start: int
    end: int
    numbers: list[float]
    attributes: tuple[str, ...] = ()
    """Those that it may be of, if the words say."""
    sign: str = EXACTLY
    """One of `Bounds`' comparisons, or `EXACTLY`, `ROUGHLY` or `RANGE`."""
    unit: str = ""
    topic: int | None = None
    """Where a word before it stands that says what it is of: "a rating of", "my budget is"."""

    @property
    def before(self) -> Term:
        return term_at(self.terms, self.start - 1)

    @property
    def after(self) -> Term:
        return term_at(self.terms, self.end)

    @property
    def counts_something(self) -> bool:
        """As in "three nights" and "two hotels"."""
        noun = self.after
        return noun.is_a(Tag.WORD, Tag.TIME, Tag.THING, Tag.OF) or noun.is_value or noun.hint is not None

    @property
    def is_money(self) -> bool:
        return self.unit in qualities()["price"].units

    def grow(self) -> None:
        self._read_bound()
        while self._read_next():
            self.end += 1
        if self.attributes or self.unit or not (self.counts_something or self._follows_a_group()):
            self._read_topic()
        if not (self.attributes or self.unit):
            self._read_party()
        is_spent = self.is_money or self.unit in _MINUTES_IN
        if is_spent and self.sign == EXACTLY and self.before.is_a(Tag.FOR, Tag.HAVE):
            self.sign = "<="

    def _read_bound(self) -> None:
        at = self.start - 1
        if self.before.is_a(Tag.A, Tag.OF) and term_at(self.terms, at - 1).is_a(Tag.THAN, *SIGNS):
            at -= 1  # "At least a four", "a minimum of four"
        word, degree = term_at(self.terms, at), term_at(self.terms, at - 1)
        if word.tag == Tag.THAN and degree.tag == Tag.COMPARATIVE and BEST not in degree.readings:
            rankings = [parts_of(item) for item in degree.readings]
            self.start, self.sign = at - 1, "<" if rankings[0][0] is Extreme.LOWEST else ">"
            self.attributes = self._numeric(attribute for _, attribute in rankings)
        elif word.tag == Tag.THAN and degree.tag in _SIGNS_BEFORE_THAN:
            self.start, self.sign = at - 1, _SIGNS_BEFORE_THAN[degree.tag]
        elif word.tag in SIGNS:
            # "And above" is "at least" only after its number. In "and above four" it is two words.
            is_joined = word.words[0] in ("and", "or")
            self.start, self.sign = at, SIGNS[word.tag].removesuffix("=" if is_joined else "")
        elif word.words == ("within",):
            self.start, self.sign = at, "<="
        elif word.tag in _SIGNS_OF_YEARS and self.numbers[0] >= EARLIEST_YEAR:
            self.start, self.sign = at, _SIGNS_OF_YEARS[word.tag]
            self.attributes = self._numeric(self.scales.ordered(qualities()["age"]))
        elif word.tag == Tag.BETWEEN:
            self.start, self.sign = at, RANGE
        if self.before.kind == Kind.NO and self.sign in ("<", ">"):
            self.start, self.sign = self.start - 1, ">=" if self.sign == "<" else "<="

    def _read_next(self) -> bool:
        """Whether the term after the amount is a part of it."""
        term, following = self.after, term_at(self.terms, self.end + 1)
        is_named = any(own.kind == Kind.ATTRIBUTE for own in self.terms[self.start : self.end])
        if term.kind == Kind.ATTRIBUTE:
            named = self._numeric(key for key in term.attributes if not is_named or key in self.attributes)
            self.attributes = named or self.attributes
            return bool(named)
        if term.tag == Tag.FOR and not is_named and (named := self._priced()):  # "70 for a double"
            self.attributes, self.end = named, self.end + 2
            return True
        if term.is_a(Tag.OF, Tag.FROM, Tag.THE):  # "16 GB of memory", "a mile from the beach"
            noun = term_at(self.terms, self.end + 2) if following.tag == Tag.THE else following
            return bool(self.unit) and not set(noun.attributes).isdisjoint(self.attributes)
        is_from_now = self.before.words == ("in",) and self.sign == EXACTLY
        if not (is_named or is_from_now) and self._read_duration(term):
            return True
        unit = term.words[0].removesuffix("s") if term.is_a(Tag.UNIT, Tag.WORD) and not is_named else ""
        if unit and (term.tag == Tag.UNIT or self.scales.measured_in(unit)):
            self.unit, self.attributes = unit, self.scales.measured_in(unit)
            return True
        is_or_more = term.words[:1] == ("or",) and self.sign == EXACTLY
        if term.is_a(Tag.AT_LEAST, Tag.AT_MOST) and (following.tag != Tag.NUMBER or is_or_more):
            self.sign = SIGNS[term.tag]
            return True
        if following.tag == Tag.NUMBER and self._is_linked_by(term, is_named):
            self.numbers.append(following.number)
            self.sign = RANGE if term.tag == Tag.TO else self.sign
            self.end += 1
            return True
        return False

    def _read_duration(self, term: Term) -> bool:
        """Whether the term is a unit of time, and the table has times. The numbers then take its unit."""
        said = text_of([term]).removesuffix("s")
        for unit in (said, *_MINUTES_IN) if said in _MINUTES_IN else ():
            if attributes := self.scales.measured_in(unit):
                self.numbers = [number * _MINUTES_IN[said] / _MINUTES_IN[unit] for number in self.numbers]
                self.unit, self.attributes = unit, attributes
                return True
        return False

    def _priced(self) -> tuple[str, ...]:
        """The prices that are named after "for" and an article."""
        article, noun = (term_at(self.terms, self.end + offset) for offset in (1, 2))
        is_named = article.is_a(Tag.A, Tag.THE) and noun.kind == Kind.ATTRIBUTE
        return tuple(key for key in noun.attributes if is_named and key in self.scales.measured_in("pound"))

    def _is_linked_by(self, link: Term, is_named: bool) -> bool:
        """ "Two or three baths" is one amount, and "two beds or three baths" is two."""
        if link.tag == Tag.TO or self.sign == RANGE:
            return len(self.numbers) == 1 and link.is_a(Tag.TO, Kind.OR)
        are_both_named = is_named and term_at(self.terms, self.end + 2).kind == Kind.ATTRIBUTE
        return link.words == ("or",) and self.sign in (EXACTLY, ROUGHLY) and not are_both_named

    def _read_topic(self) -> None:
        at = self.start - 1
        while (word := term_at(self.terms, at)).kind != Kind.ATTRIBUTE and (
            word.is_a(*_AFTER_A_TOPIC) or word.hint
        ):
            at -= 1
        is_budget = word.tag == Tag.SPEND
        if not (is_budget or word.kind == Kind.ATTRIBUTE):
            return
        named = self.scales.measured_in("pound") if is_budget else self._numeric(word.attributes)
        is_open = not (self.attributes or self.unit)
        if shared := tuple(key for key in named if is_open or key in self.attributes):
            self.topic, self.attributes = at, shared
            self.sign = "<=" if is_budget and self.sign == EXACTLY else self.sign

    def _read_party(self) -> None:
        """ "For four", "four people" and "four of us" need room for at least so many."""
        noun, following = self.after, term_at(self.terms, self.end + 1)
        is_of_people = noun.words in _PEOPLE or dictionary.category(text_of([noun])) == "noun.person"
        is_of_us = noun.tag == Tag.OF and following.tag == Tag.ME
        is_led = self.before.tag == Tag.FOR or self._follows_a_group()
        is_bare = is_led and not self.counts_something and (self.numbers != [1] or self.after.tag in _ENDS)
        if self.sign == EXACTLY and self.before.tag != Tag.THE and (is_of_people or is_of_us or is_bare):
            self.attributes = self._numeric(self.scales.named(qualities()["party"]))[:1]
            if self.attributes:
                self.sign, self.end = ">=", self.end + is_of_people + 2 * is_of_us
                self.topic = self.start - 2 if self._follows_a_group() else None

    def _follows_a_group(self) -> bool:
        noun = term_at(self.terms, self.start - 2)
        return self.before.tag == Tag.OF and dictionary.category(text_of([noun])) in _GROUPS

    def _numeric(self, attributes: Iterable[str]) -> tuple[str, ...]:
        return tuple(attribute for attribute in attributes if attribute in self.scales.numeric)
