"""Ties what English says of qualities, such as "how big" and "too dear", to the domain's attributes."""

from collections.abc import Callable
from itertools import takewhile

from sds.acts import Bounds, Item
from sds.acts.wider import Extreme
from sds.understanding.phrasal.qualities import Scales, adjectives, opposite, qualities
from sds.understanding.phrasal.syntax.degrees import (
    ANOTHER,
    QUANTIFIERS,
    Rewrite,
    Site,
    degree_term,
    read_degree,
)
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind

TOO = ("too",)
"""The words of a comparative that a complaint has implied."""


def with_judgements(
    terms: list[Term], scales: Scales, has_offer: bool, measures: tuple[str, ...]
) -> list[Term]:
    terms, at = list(terms), 0
    while at < len(terms):
        if read := _READERS.get(terms[at].tag):
            rewrite = read(Site(terms, at, scales, has_offer, measures))
            terms[at - rewrite.before : at + 1 + rewrite.after] = rewrite.terms
            at += len(rewrite.terms) - rewrite.before - rewrite.unread
        else:
            at += 1
    return terms


def _scale(adjective: Term, scales: Scales) -> tuple[tuple[str, ...], Extreme]:
    """The attributes that an adjective is of, if the domain has any, and the end that it points to."""
    quality, extreme = adjectives().get(text_of([adjective]), (None, Extreme.LOWEST))
    return scales.ordered(quality) if quality else (), extreme


def _question(site: Site) -> Rewrite:
    """ "How big" asks for the size, and "who" for the maker, unless the domain has said otherwise."""
    term = site.term()
    asked = [quality for quality in qualities().values() if text_of([term]) in quality.questions]
    asked += [adjectives()[word][0] for word in term.words if word in adjectives()]
    is_indirect = term.tag == Tag.WH and site.term(1).is_a(Tag.THERE, Tag.I, Tag.TO, Kind.CUE, Kind.WANT)
    if term.words == ("any", "good") and site.term(1).tag == Tag.THING:
        return Rewrite([])  # "Any good hotels?"
    if term.kind == Kind.QUERY or is_indirect or not asked:
        return Rewrite([term])
    rest = list(takewhile(lambda other: not other.is_a(Kind.OR, Tag.COMMA, Tag.STOP), site.later))
    if term.words == ("who",) and (noun := _noun_asked_for(rest)):
        return Rewrite([term._replace(kind=Kind.QUERY, readings=noun.readings[:1])])
    if attributes := [attribute for quality in asked for attribute in site.scales.named(quality)]:
        chosen, others = _chosen_by_verb(attributes, rest)
        query = term._replace(kind=Kind.QUERY, readings=(Item(chosen),))
        return Rewrite([query, *others], after=len(rest), unread=len(others))
    return Rewrite([term._replace(words=(asked[0].name,)) if term.tag == Tag.HOW_MUCH else term])


def _noun_asked_for(rest: list[Term]) -> Term | None:
    """The attribute of "who is the owner?"."""
    verb, article, noun = (term_at(rest, at) for at in range(3))
    return noun if verb.tag == Tag.BE and article.tag == Tag.THE and noun.kind == Kind.ATTRIBUTE else None


def _chosen_by_verb(attributes: list[str], rest: list[Term]) -> tuple[str, list[Term]]:
    """Of two times, "when does it land?" asks for the arrival. Gives that, and the terms but the verb."""
    for quality in qualities().values():
        verbs = [term for term in rest if text_of([term]) in quality.verbs]
        if verbs and (own := quality.among(attributes)):
            return own[0], [term for term in rest if term not in verbs]
    return attributes[0], rest


def _positive(site: Site) -> Rewrite:
    """Where prices are only numbers, "a cheap one" is the cheapest. Its term is weak, as it claims less."""
    term = site.term()
    if term.words == ("free",) and not site.term(1).is_a(Tag.WORD, Tag.FEATURE, Tag.LIGHT, Kind.ATTRIBUTE):
        prices = [key for key in site.scales.measured_in("pound") if site.scales.extent(key)[0] == 0]
        return Rewrite(
            [Term(term.words, Kind.VALUE, readings=(Item(prices[0], Bounds("<=0")),)) if prices else term]
        )
    attributes, extreme = _scale(term, site.scales)
    superlative = degree_term(term.words, Tag.SUPERLATIVE, extreme, attributes)._replace(weak=True)
    return Rewrite([superlative if attributes else term])


def _equality(site: Site) -> Rewrite:
    """ "As cheap as the Crown" is "the same price as the Crown"."""
    first, quality, second, other = map(site.term, range(4))
    if first.words == second.words == ("as",) and other.is_a(Tag.NAME, Tag.THE):
        attributes = [*_scale(quality, site.scales)[0], *filter(site.scales.is_ordered, quality.attributes)]
        if attributes:
            noun = Term(quality.words, Kind.ATTRIBUTE, readings=(Item(attributes[0]),))
            return Rewrite([Term(("same",), tag=Tag.SAME), noun], after=1)
    return Rewrite([first])


def _comparison(site: Site) -> Rewrite:
    """To compare venues is to ask for the price and the rating of each."""
    term, nearby = site.term(), site.earlier + site.later
    if site.term(-1).tag == Tag.TO and has(site.earlier, Kind.ANOTHER):
        return Rewrite([])  # "One more to compare with" only asks for another.
    attributes = [key for name in ("price", "rating") for key in site.scales.named(qualities()[name])[:1]]
    terms = [Term(term.words, Kind.QUERY, readings=(Item(attribute),)) for attribute in attributes]
    if not has(nearby, Tag.NAME):
        terms.append(Term((), tag=Tag.BOTH))
    elif has(nearby, Tag.IT, Tag.THIS, Kind.IS_IT):
        terms.append(Term(("last", "one"), Kind.LAST))
    return Rewrite(terms if attributes else [term._replace(tag=Tag.WORD)])


def _overpriced(site: Site) -> Rewrite:
    if site.term(1).is_a(Tag.OF, Tag.COMPARATIVE, *QUANTIFIERS):
        return Rewrite([])  # "That's a lot better."
    prices = site.scales.ordered(qualities()["price"])
    instead = degree_term(TOO, Tag.COMPARATIVE, Extreme.LOWEST, prices) if prices else ANOTHER
    return Rewrite([instead] if site.has_offer else [])


def _excess(site: Site) -> Rewrite:
    """ "Too expensive" asks for a cheaper one than the offer. "Not too expensive" is just "not expensive"."""
    after, denial = site.term(1), Term(TOO, Kind.NOT)
    is_deniable = after.is_value or after.kind == Kind.CUE
    is_complaint = not has(site.earlier, Kind.NOT, Kind.NEED_NOT) and site.term(-1).kind != Kind.IS_IT
    if not (is_complaint and (is_deniable or after.is_a(Tag.WORD, Tag.HOW_FAR))):
        return Rewrite([])
    attributes, extreme = _scale(after, site.scales)
    if site.has_offer and attributes:
        return Rewrite([degree_term(TOO, Tag.COMPARATIVE, opposite(extreme), attributes)], after=1)
    return Rewrite([denial]) if is_deniable or not site.has_offer else Rewrite([ANOTHER], after=1)


_READERS: dict[Tag, Callable[[Site], Rewrite]] = {
    **dict.fromkeys((Tag.COMPARATIVE, Tag.SUPERLATIVE, *QUANTIFIERS), read_degree),
    **dict.fromkeys((Tag.HOW_MUCH, Tag.WH), _question),
    Tag.WORD: _positive,
    Tag.AS: _equality,
    Tag.COMPARE: _comparison,
    Tag.OVERPRICED: _overpriced,
    Tag.TOO: _excess,
}
