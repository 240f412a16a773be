"""Reads comparatives and superlatives, such as "cheaper" and "the most stars", as rankings."""

from collections.abc import Iterable
from functools import cache

from sds.acts import Item
from sds.acts.wider import BEST, Extreme, ranking
from sds.understanding.phrasal.qualities import Quality, Scales, degrees_of, opposite, qualities
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind

_QUANTIFIERS = {
    Tag.MORE_OF: (Tag.COMPARATIVE, Extreme.HIGHEST),
    Tag.LESS_OF: (Tag.COMPARATIVE, Extreme.LOWEST),
    Tag.MOST_OF: (Tag.SUPERLATIVE, Extreme.HIGHEST),
    Tag.LEAST_OF: (Tag.SUPERLATIVE, Extreme.LOWEST),
}
_REVERSING = ("less", "least")
_REACH = 6
"""How many terms lie between two that belong together, at most."""
_ANOTHER = Term((), Kind.ANOTHER)
_MARKED = (
    Tag.AS,
    Tag.COMPARE,
    Tag.OVERPRICED,
    Tag.COMPARATIVE,
    Tag.SUPERLATIVE,
    Tag.TOO,
    Tag.HOW_MUCH,
    Tag.WH,
    Tag.WORD,
    *_QUANTIFIERS,
)


@cache
def adjectives() -> dict[str, tuple[Quality, Extreme]]:
    """The quality that each adjective is of, in each of its degrees, and the end that it points to."""
    return {
        form: (quality, extreme)
        for quality in qualities().values()
        for adjective, extreme in quality.adjectives()
        for form in (adjective, *degrees_of(adjective))
    }


def parts_of(item: Item) -> tuple[Extreme, str]:
    """The end and the attribute of a ranking."""
    extreme, attribute = str(item.value).split()
    return Extreme(extreme), attribute


def with_degrees(terms: list[Term], scales: Scales, has_offer: bool) -> list[Term]:
    """A degree's readings are its rankings, the best first. One that the domain lacks is left over."""
    terms, at = list(terms), 0
    while at < len(terms):
        if terms[at].tag in _MARKED:
            start, end, found = _degree(terms, at, scales, has_offer)
            terms[start:end] = found
            at = start + len(found)
        else:
            at += 1
    return terms


def _degree(terms: list[Term], at: int, scales: Scales, has_offer: bool) -> tuple[int, int, list[Term]]:
    """The run of terms that the one at this index belongs to, and what takes their place."""
    term = terms[at]
    if term.tag in (Tag.HOW_MUCH, Tag.WH):
        is_indirect = term.tag == Tag.WH and term_at(terms, at + 1).is_a(
            Tag.THERE, Tag.I, Tag.TO, Kind.CUE, Kind.WANT
        )
        return at, at + 1, [term if is_indirect else _question(term, scales)]
    if term.tag == Tag.AS:
        return _equality(terms, at, scales)
    if term.tag == Tag.COMPARE:
        return at, at + 1, _comparison(terms, at, scales)
    if term.tag == Tag.OVERPRICED:
        prices = scales.ordered(qualities()["price"])
        cheaper = _ranking(Term(("too",)), Tag.COMPARATIVE, Extreme.LOWEST, prices)
        return at, at + 1, [cheaper if prices else _ANOTHER] if has_offer else []
    if term.tag == Tag.TOO:
        return _excess(terms, at, scales, has_offer)
    if term.tag == Tag.WORD:
        return at, at + 1, [_positive(term, scales)]
    if of_attribute := _of_attribute(terms, at, scales):
        return of_attribute
    if term.tag in _QUANTIFIERS:
        return at, at + 1, _bare_quantifier(terms, at)
    return at, at + 1, _of_adjective(terms, at, scales, has_offer)


def _question(term: Term, scales: Scales) -> Term:
    """ "How big" asks for the size, and "who" for the maker, unless the domain has said otherwise."""
    text = " ".join(term.words)
    asked = [quality for quality in qualities().values() if text in quality.questions]
    asked += [adjectives()[word][0] for word in term.words if word in adjectives()]
    if term.kind == Kind.QUERY or not asked:
        return term
    if attributes := scales.named(asked[0]):
        return term._replace(kind=Kind.QUERY, readings=tuple(map(Item, attributes[:1])))
    return term._replace(words=(asked[0].name,)) if term.tag == Tag.HOW_MUCH else term


def _equality(terms: list[Term], at: int, scales: Scales) -> tuple[int, int, list[Term]]:
    """ "As cheap as the Crown" is "the same price as the Crown"."""
    first, quality, second, other = (term_at(terms, at + offset) for offset in range(4))
    if first.words == second.words == ("as",) and other.is_a(Tag.NAME, Tag.THE):
        of_adjective = (
            scales.ordered(adjectives()[quality.words[0]][0]) if text_of([quality]) in adjectives() else ()
        )
        if attributes := of_adjective or tuple(filter(scales.is_ordered, quality.attributes)):
            noun = Term(quality.words, Kind.ATTRIBUTE, readings=(Item(attributes[0]),))
            return at, at + 2, [Term(("same",), tag=Tag.SAME), noun]
    return at, at + 1, [first]


def _comparison(terms: list[Term], at: int, scales: Scales) -> list[Term]:
    """To compare venues is to ask for the price and the rating of each."""
    attributes = [key for quality in ("price", "rating") for key in scales.named(qualities()[quality])[:1]]
    if not attributes:
        return [terms[at]._replace(tag=Tag.WORD)]
    nearby = terms[max(at - _REACH, 0) : at + _REACH]
    questions = [Term(terms[at].words, Kind.QUERY, readings=(Item(attribute),)) for attribute in attributes]
    if not has(nearby, Tag.NAME):
        return [*questions, Term((), tag=Tag.BOTH)]
    return (
        [*questions, Term(("last", "one"), Kind.LAST)]
        if has(nearby, Tag.IT, Tag.THIS, Kind.IS_IT)
        else questions
    )


def _positive(term: Term, scales: Scales) -> Term:
    """Where prices are only numbers, "a cheap one" is the cheapest."""
    quality, extreme = adjectives().get(term.words[0], (None, Extreme.LOWEST))
    attributes = scales.ordered(quality) if quality else ()
    return _ranking(term, Tag.SUPERLATIVE, extreme, attributes)._replace(weak=True) if attributes else term


def _excess(terms: list[Term], at: int, scales: Scales, has_offer: bool) -> tuple[int, int, list[Term]]:
    """ "Too expensive" asks for a cheaper one than the offer. "Not too expensive" is just "not expensive"."""
    term, after = terms[at], term_at(terms, at + 1)
    if not (after.is_value or after.is_a(Tag.WORD, Tag.HOW_FAR, Kind.CUE)):
        return at, at + 1, []
    if has(terms[max(at - _REACH, 0) : at], Kind.NOT, Kind.NEED_NOT):
        return at, at + 1, []
    if not has_offer or term_at(terms, at - 1).kind == Kind.IS_IT:
        return at, at + 1, [Term(term.words, Kind.NOT)] if not has_offer else []
    quality, extreme = adjectives().get(after.words[0] if after.words else "", (None, Extreme.LOWEST))
    if quality and (attributes := scales.ordered(quality)):
        return at, at + 2, [_ranking(term, Tag.COMPARATIVE, opposite(extreme), attributes)]
    if after.is_value or after.kind == Kind.CUE:
        return at, at + 1, [Term(term.words, Kind.NOT)]
    return at, at + 2, [Term(term.words, Kind.ANOTHER)]


def _of_attribute(terms: list[Term], at: int, scales: Scales) -> tuple[int, int, list[Term]] | None:
    """A degree beside the attribute that it is of: "more stars", "the best price", "costs the least"."""
    term = terms[at]
    neighbours = (
        (at + 1, at - 1, at - 2) if term_at(terms, at - 1).is_a(Tag.THE, Tag.BE) else (at + 1, at - 1)
    )
    for index in neighbours:
        noun = term_at(terms, index)
        attributes = list(filter(scales.is_ordered, noun.attributes)) if noun.kind == Kind.ATTRIBUTE else []
        if not attributes or term_at(terms, index - 1).tag == Tag.NUMBER:
            continue
        if term.is_value and term.words[0] in ("low", "high") and term.readings[0].attribute in attributes:
            return None
        if term.tag in _QUANTIFIERS:
            tag, extreme = _QUANTIFIERS[term.tag]
        else:
            tag, (quality, extreme) = term.tag, _direction(term)
            if quality.name == "rating" and qualities()["price"].is_named_in(attributes[0]):
                extreme = opposite(extreme)
        if qualities()["price"].is_named_in(attributes[0]):
            attributes += [key for key in scales.ordered(qualities()["price"]) if key not in attributes]
        attributes.sort(key=lambda attribute: attribute not in scales.numeric)
        return min(at, index), max(at, index) + 1, [_ranking(term, tag, extreme, attributes)]
    return None


def _bare_quantifier(terms: list[Term], at: int) -> list[Term]:
    """ "More than" is kept for the number that follows it, and "more hotels" asks for others."""
    term, before, after = terms[at], term_at(terms, at - 1), term_at(terms, at + 1)
    if after.tag == Tag.THAN:
        return [Term(term.words, tag=term.tag)]
    if after.tag == Tag.WORD and term.words[0] in ("high", "low", "top"):
        return [Term(term.words, tag=Tag.WORD)]  # "A high chair"
    if term.tag == Tag.LESS_OF and after.is_value:
        return [Term(term.words, Kind.NOT)]
    things = [other for other in terms[at + 1 : at + _REACH] if other.tag == Tag.THING or other.hint]
    is_object = before.is_a(Kind.WANT, Tag.ME, Tag.STOP) or not before.words
    is_last = after.tag == Tag.STOP or not after.words
    if term.words == ("more",) and ((things and things[0].is_plural) or (is_object and is_last)):
        return [Term(term.words, Kind.ANOTHER)]
    if term.words == ("top",) and after.is_a(Tag.THING, Tag.NUMBER):
        return [Term(term.words, tag=Tag.SUPERLATIVE, readings=(BEST,))]
    return [term._replace(tag=Tag.NONE)] if term.kind == Kind.VALUE else []


def _of_adjective(terms: list[Term], at: int, scales: Scales, has_offer: bool) -> list[Term]:
    term, before, after = terms[at], term_at(terms, at - 1), term_at(terms, at + 1)
    quality, extreme = _direction(term)
    is_compared = after.tag == Tag.THAN or has(
        terms[max(at - _REACH, 0) : at], Kind.WHAT, Kind.QUERY, Kind.IS_IT, Tag.NAME
    )
    if quality.name == "rating":
        is_of_venue = before.is_a(Tag.THE, Tag.MY, Tag.THING, Kind.ANY, Kind.ANY_THERE) or after.is_value
        if not (
            is_compared or is_of_venue or after.tag == Tag.THING or after.hint or after.words == ("one",)
        ):
            return []  # "That would be best."
        if extreme is Extreme.HIGHEST and (term.tag == Tag.SUPERLATIVE or not scales.ordered(quality)):
            return [Term(term.words, tag=term.tag, readings=(BEST,))]
    if term.is_value and term.tag == Tag.COMPARATIVE and not (has_offer or is_compared):
        return [
            _ANOTHER,
            term._replace(tag=Tag.NONE),
        ]  # There is nothing to be cheaper than, so it means cheap.
    if attributes := scales.ordered(quality):
        return [_ranking(term, term.tag, extreme, attributes)]
    if not term.is_value:
        return [term._replace(tag=Tag.WORD)]
    return [_ANOTHER] * (term.tag == Tag.COMPARATIVE) + [term._replace(tag=Tag.NONE)]


def _direction(term: Term) -> tuple[Quality, Extreme]:
    quality, extreme = adjectives()[term.words[-1]]
    return quality, opposite(extreme) if term.words[0] in _REVERSING else extreme


def _ranking(term: Term, tag: Tag, extreme: Extreme, attributes: Iterable[str]) -> Term:
    return Term(term.words, tag=tag, readings=tuple(ranking(extreme, attribute) for attribute in attributes))
