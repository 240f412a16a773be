"""Reads comparatives and superlatives, such as "cheaper" and "the most stars", as rankings."""

from collections.abc import Iterable
from typing import NamedTuple

from sds.acts.wider import BEST, Extreme, ranking
from sds.understanding.phrasal.qualities import Quality, Scales, adjectives, opposite, qualities
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind

QUANTIFIERS = {
    Tag.MORE_OF: (Tag.COMPARATIVE, Extreme.HIGHEST),
    Tag.LESS_OF: (Tag.COMPARATIVE, Extreme.LOWEST),
    Tag.MOST_OF: (Tag.SUPERLATIVE, Extreme.HIGHEST),
    Tag.LEAST_OF: (Tag.SUPERLATIVE, Extreme.LOWEST),
}
ANOTHER = Term((), Kind.ANOTHER)
_REVERSING = ("less", "least")
_REACH = 6
"""How many terms lie between two that belong together, at most."""


class Rewrite(NamedTuple):
    """The terms that take the place of one, and of so many of its neighbours on either side."""

    terms: list[Term]
    before: int = 0
    after: int = 0
    unread: int = 0
    """How many of the last terms are only kept, and have yet to be read themselves."""


class Site(NamedTuple):
    """A term in its sentence."""

    terms: list[Term]
    at: int
    scales: Scales
    has_offer: bool
    measures: tuple[str, ...]
    """What the system has just ranked by or given a number for."""

    def term(self, offset: int = 0) -> Term:
        return term_at(self.terms, self.at + offset)

    @property
    def earlier(self) -> list[Term]:
        return self.terms[max(self.at - _REACH, 0) : self.at]

    @property
    def later(self) -> list[Term]:
        return self.terms[self.at + 1 : self.at + _REACH]


def read_degree(site: Site) -> Rewrite:
    """A degree's readings are its rankings, the best first. One that the domain lacks is left over."""
    if rewrite := _beside_an_attribute(site):
        return rewrite
    return Rewrite(_bare_quantifier(site) if site.term().tag in QUANTIFIERS else _adjective(site))


def degree_term(words: tuple[str, ...], tag: Tag, extreme: Extreme, attributes: Iterable[str]) -> Term:
    return Term(words, tag=tag, readings=tuple(ranking(extreme, attribute) for attribute in attributes))


def _beside_an_attribute(site: Site) -> Rewrite | None:
    """As in "more stars", "the best price" and "costs the least"."""
    term, scales, price = site.term(), site.scales, qualities()["price"]
    for offset in (1, -1, -2) if site.term(-1).is_a(Tag.THE, Tag.BE) else (1, -1):
        noun = site.term(offset)
        attributes = list(filter(scales.is_ordered, noun.attributes)) if noun.kind == Kind.ATTRIBUTE else []
        if not attributes or site.term(offset - 1).tag == Tag.NUMBER:
            continue
        if term.is_value and term.words[0] in ("low", "high") and term.attributes[0] in attributes:
            return None  # "A low price" is the domain's own value.
        is_price = price.is_named_in(attributes[0])
        if term.tag in QUANTIFIERS:
            tag, extreme = QUANTIFIERS[term.tag]
        else:
            tag, (quality, extreme) = term.tag, _direction(term)
            extreme = opposite(extreme) if is_price and quality.name == "rating" else extreme
        attributes += [key for key in scales.ordered(price) if is_price and key not in attributes]
        attributes.sort(key=lambda attribute: attribute not in scales.numeric)
        degree = degree_term(term.words, tag, extreme, attributes)
        is_positive = term.words in (("high",), ("highly",), ("low",))  # It claims less than "highest" does.
        return Rewrite([degree._replace(weak=is_positive)], max(-offset, 0), max(offset, 0))
    return None


def _bare_quantifier(site: Site) -> list[Term]:
    """ "More than" is kept for the number that follows it, and "more hotels" asks for others."""
    term, before, after = site.term(), site.term(-1), site.term(1)
    if after.tag == Tag.THAN:
        return [Term(term.words, tag=term.tag)]
    tag, extreme = QUANTIFIERS[term.tag]
    is_of_spending = before.tag == Tag.THE and has(site.later, Tag.SPEND)  # "The least I can pay"
    if tag == Tag.SUPERLATIVE and is_of_spending:
        prices = site.scales.ordered(qualities()["price"])
        return [degree_term(term.words, tag, extreme, prices)] if prices else []
    is_last = after.tag == Tag.STOP or not after.words
    measures = list(filter(site.scales.is_ordered, site.measures))
    if tag == Tag.SUPERLATIVE and before.tag == Tag.THE and (is_last or after.words == ("one",)) and measures:
        return [degree_term(term.words, tag, extreme, measures[:1])]  # "And the highest?"
    if after.tag == Tag.WORD and term.words[0] in ("high", "low", "top"):
        return [Term(term.words, tag=Tag.WORD)]  # "A high chair"
    if term.tag == Tag.LESS_OF and after.is_value:
        return [Term(term.words, Kind.NOT)]
    things = [other for other in site.later if other.tag == Tag.THING or other.hint]
    is_object = before.is_a(Kind.WANT, Tag.ME, Tag.STOP) or not before.words
    if term.words == ("more",) and ((things and things[0].is_plural) or (is_object and is_last)):
        return [Term(term.words, Kind.ANOTHER)]
    if term.words == ("top",) and after.is_a(Tag.THING, Tag.NUMBER):
        return [Term(term.words, tag=Tag.SUPERLATIVE, readings=(BEST,))]
    return [term._replace(tag=Tag.NONE)] if term.kind == Kind.VALUE else []


def _adjective(site: Site) -> list[Term]:
    """With nothing to be cheaper than, or no order of prices, "cheaper" is the domain's value for cheap."""
    term, before, after = site.term(), site.term(-1), site.term(1)
    quality, extreme = _direction(term)
    attributes, is_comparative = site.scales.ordered(quality), term.tag == Tag.COMPARATIVE
    is_compared = after.tag == Tag.THAN or has(site.earlier, Kind.WHAT, Kind.QUERY, Kind.IS_IT, Tag.NAME)
    if quality.name == "rating":
        is_before_a_venue = after.is_value or after.tag == Tag.THING or after.hint or after.words == ("one",)
        if not (
            is_compared
            or is_before_a_venue
            or (len(site.terms) == 1 and site.has_offer and not is_comparative)
            or before.is_a(Tag.THE, Tag.MY, Tag.THING, Kind.ANY, Kind.ANY_THERE)
        ):
            return []  # "That would be best."
        if extreme is Extreme.HIGHEST and not (is_comparative and attributes):
            return [Term(term.words, tag=term.tag, readings=(BEST,))]
    lacks_rival = is_comparative and not (site.has_offer or is_compared)
    if term.is_value and (lacks_rival or not attributes):
        return [*[ANOTHER] * is_comparative, term._replace(tag=Tag.NONE)]
    return [
        degree_term(term.words, term.tag, extreme, attributes) if attributes else term._replace(tag=Tag.WORD)
    ]


def _direction(term: Term) -> tuple[Quality, Extreme]:
    quality, extreme = adjectives()[term.words[-1]]
    return quality, opposite(extreme) if term.words[0] in _REVERSING else extreme
