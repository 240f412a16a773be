"""Some words have two classes, and their neighbours tell which: "that", "no", "do", "number"."""

from collections.abc import Callable
from typing import NamedTuple

from sds.acts import NAME, Item
from sds.domain import Ontology
from sds.understanding.phrasal.qualities import qualities
from sds.understanding.phrasal.syntax.degrees import adjectives
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_NOUNS = (Tag.THING, Tag.WORD, Kind.VALUE, Kind.ATTRIBUTE, Kind.ANY, Kind.ANOTHER)
_RELATIVES = frozenset({"that", "which", "where", "who", "whom", "whose"})
_BEFORE_A_HEADING = (Kind.WHAT, Kind.ANY, Kind.DO_NOT_MIND, Kind.NEED_NOT, Tag.SAME, Tag.THE, Tag.THEIR)
_SAYS_MORE = (Kind.VALUE, Tag.WORD, Tag.COMPARATIVE, Tag.SUPERLATIVE, Tag.NEAREST, Tag.OPEN, Kind.WANT)
_REACH = 6


class _Neighbours(NamedTuple):
    before: Term
    after: list[Term]
    """The next few terms."""
    no_denies: bool
    """Whether "no fish" rules fish out. In speech, after an offer, it is "no, fish" and asks for it."""
    ontology: Ontology

    @property
    def next(self) -> Term:
        return term_at(self.after, 0)


def in_context(terms: list[Term], ontology: Ontology, question: Question) -> list[Term]:
    """The terms in the senses that their neighbours give them, less the words that say nothing."""
    no_denies = question.is_greeting or has(terms, Tag.COMMA)
    kept: list[Term] = []
    for at, term in enumerate(terms):
        senses = [term]
        if rule := _rule_for(term):
            senses = rule(
                term,
                _Neighbours(term_at(kept, len(kept) - 1), terms[at + 1 : at + _REACH], no_denies, ontology),
            )
        if term.kind == Kind.ATTRIBUTE:
            _mark_possessive(kept)
        kept += [sense for sense in senses if not _says_nothing(sense)]
    return kept


def _says_nothing(term: Term) -> bool:
    return (
        term.kind in (Kind.FILLER, Kind.PAUSE)
        and term.tag in (Tag.NONE, Tag.PLAIN, Tag.CHAT)
        and not term.hint
    )


def _rule_for(term: Term) -> Callable[[Term, _Neighbours], list[Term]] | None:
    if term.attributes == (NAME,) and term.kind in (Kind.QUERY, Kind.ATTRIBUTE):
        return _name
    if term.words and term.words[0] in _RELATIVES and term.kind != Kind.VALUE:
        return _relative
    return _BY_WORDS.get(term.words) or _BY_CLASS.get(term.kind) or _BY_CLASS.get(term.tag)


def _relative(term: Term, near: _Neighbours) -> list[Term]:
    """ "A bar where it is quiet" asks for no address, and "a bar, where is it" does."""
    if term.words == ("that",) and not near.before.is_a(*_NOUNS):
        return _demonstrative(term, near)
    if len(term.words) == 1 and near.before.is_a(Tag.COMMA, Tag.IN) and near.next.is_a(Tag.I, Tag.FEATURE):
        return [Term(term.words, tag=Tag.RELATIVE)]
    if len(term.words) == 1:
        may_be = not (term.words == ("that",) and near.next.is_a(Tag.STOP, Tag.THING))
    else:
        may_be = term.words[:2] in (("where", "it"), ("where", "they")) and bool(near.after)
    return [Term(term.words, tag=Tag.RELATIVE) if may_be and near.before.is_a(*_NOUNS) else term]


def _demonstrative(term: Term, near: _Neighbours) -> list[Term]:
    """In "is that Persian food?" it is the subject, and in "is that hotel cheap?" only a part of it."""
    noun = next(
        (other for other in near.after if not other.is_a(Kind.VALUE, Tag.WORD) or other.tag == Tag.THING),
        NOTHING,
    )
    is_subject = (
        near.before.is_a(Tag.BE, Tag.AUX) and noun.tag != Tag.THING and near.next.is_a(Kind.VALUE, Tag.WORD)
    )
    return [term._replace(tag=Tag.IT) if is_subject else term]


def _name(term: Term, near: _Neighbours) -> list[Term]:
    """ "Which one" asks for the name only by itself, and "name" is a verb in "name a hotel"."""
    if term.kind == Kind.ATTRIBUTE:
        if near.before.tag == Tag.THING and term.is_plural:
            return [Term(term.words, tag=Tag.THING)]
        return [Term(term.words, Kind.WANT) if near.next.tag == Tag.A else term]
    if has(near.after, *_SAYS_MORE) and term.words[-1] != "called":
        return [Term(term.words[:1], Kind.WHAT), Term(term.words[1:], tag=Tag.THING)]
    return [term]


def _no(term: Term, near: _Neighbours) -> list[Term]:
    before, after = near.before, near.next
    is_inside = before.is_a(Tag.THING, Kind.OR) and after.is_a(Tag.WORD, Kind.ATTRIBUTE, Kind.VALUE)
    is_before_a_value = near.no_denies and after.is_value and not before.is_value
    return [Term(term.words, Kind.NOT) if is_inside or is_before_a_value or before.tag == Tag.BE else term]


def _do(term: Term, near: _Neighbours) -> list[Term]:
    """ "Do they do breakfast?" """
    has_subject = near.before.is_a(Kind.IS_IT, Tag.IT, Tag.THING, Tag.NAME, Tag.RELATIVE)
    is_have = has_subject and not near.next.is_a(Tag.YOU, Tag.I, Tag.IT, Kind.NOT)
    return [Term(term.words, tag=Tag.HAVE) if is_have else term]


def _number(term: Term, near: _Neighbours) -> list[Term]:
    """ "The number of bars" is a count, and "the number of the bar" is not."""
    noun = next(
        (other for other in near.after[1:] if not other.is_value or other.tag == Tag.THING), near.next
    )
    is_count = near.next.tag == Tag.OF and noun.tag == Tag.THING and noun.is_plural
    return [Term(term.words, tag=Tag.HOW_MANY) if is_count else term]


def _next(term: Term, near: _Neighbours) -> list[Term]:
    """ "The next train" asks for no other venue."""
    return [] if near.next.is_a(Tag.WORD, Tag.TIME) else [term]


def _what_kind(term: Term, near: _Neighbours) -> list[Term]:
    """ "What kind of film is it?" asks for the genre."""
    of, noun, verb = (term_at(near.after, at) for at in range(3))
    is_of_one = (
        of.tag == Tag.OF and noun.tag == Tag.THING and verb.is_a(Kind.IS_IT, Tag.BE) and not noun.is_plural
    )
    kinds = qualities()["kind"].among(near.ontology.attributes)
    return [Term(term.words, Kind.QUERY, readings=(Item(kinds[0]),)) if is_of_one and kinds else term]


def _another(term: Term, near: _Neighbours) -> list[Term]:
    """ "Any more help" and "my other friends" ask for no other venue."""
    is_of_help = near.next.kind == Kind.HELP and term.words[-1:] == ("more",)
    return [] if is_of_help or (near.before.tag == Tag.MY and near.next.tag != Tag.THING) else [term]


def _other(term: Term, near: _Neighbours) -> list[Term]:
    """ "The other hotels" are new ones, and "the other hotel" has come up before."""
    is_plural = near.next.is_plural and term_at(near.after, 1).kind != Kind.ATTRIBUTE
    if near.before.tag != Tag.THE or near.next.tag != Tag.THING or is_plural:
        return _another(term, near)
    if near.next.is_value or near.next.hint:
        return [Term(term.words, tag=Tag.PREVIOUS)]
    return [] if term_at(near.after, 1).tag == Tag.BE else [term]  # What follows is a remark.


def _so(term: Term, near: _Neighbours) -> list[Term]:
    """It ends no clause in "not so expensive"."""
    return [] if near.before.is_a(Kind.NOT, Kind.IS_IT, Tag.BE) else [term]


def _budget(term: Term, near: _Neighbours) -> list[Term]:
    """ "What's the budget?" asks for the price."""
    prices = qualities()["price"].among(near.ontology.attributes)
    is_asked = (
        near.before.tag == Tag.THE and prices and not has(near.after, Tag.NUMBER, Tag.THING, Kind.ATTRIBUTE)
    )
    return [Term(term.words, Kind.ATTRIBUTE, readings=(Item(prices[0]),)) if is_asked else term]


def _outside(term: Term, near: _Neighbours) -> list[Term]:
    """ "Outside the centre" rules it out, and "can we sit outside?" does not."""
    return [term if near.next.is_a(Tag.THE, Tag.OF, Kind.VALUE) else Term(term.words, tag=Tag.LIGHT)]


def _what_was_that(term: Term, near: _Neighbours) -> list[Term]:
    """Before a noun it asks for no repetition: "what was that hotel called?"."""
    is_before_a_noun = near.next.is_a(Tag.THING, Kind.VALUE, Kind.ATTRIBUTE)
    return (
        [Term(term.words[:2], Kind.WHAT), Term(term.words[2:], tag=Tag.THIS)] if is_before_a_noun else [term]
    )


def _help(term: Term, near: _Neighbours) -> list[Term]:
    return [] if near.before.is_a(Tag.MY, Kind.ANOTHER) else [term]


def _praise(term: Term, near: _Neighbours) -> list[Term]:
    """ "Great" is a remark by itself, and nothing in "the great hotel"."""
    if question := _question_of_degree(term, near):
        return question
    return [] if near.before.is_a(Tag.A, Tag.THE, Tag.THING, Kind.ANY, Tag.HAVE) else [term]


def _filler(term: Term, near: _Neighbours) -> list[Term]:
    """A plain word may be a column's heading, as in "which city?"."""
    first = term.words[0]
    if question := _question_of_degree(term, near):
        return question
    if first in near.ontology.attributes and near.before.is_a(*_BEFORE_A_HEADING) and near.next.tag != Tag.OF:
        return [Term(term.words, Kind.ATTRIBUTE, readings=(Item(first),))]
    return [term._replace(tag=Tag.A) if term.tag == Tag.PLAIN and first in ("a", "some") else term]


def _question_of_degree(adjective: Term, near: _Neighbours) -> list[Term]:
    """ "Is it good?" asks how good it is."""
    is_asked = near.before.kind == Kind.IS_IT and (near.next.tag == Tag.STOP or not near.after)
    question = ("how", *adjective.words)
    return [Term(question, tag=Tag.HOW_MUCH)] if is_asked and text_of([adjective]) in adjectives() else []


def _mark_possessive(terms: list[Term]) -> None:
    """Before an attribute, "hotels" is "hotel's" and "it is" is "its", since apostrophes have gone by now."""
    last, earlier = term_at(terms, len(terms) - 1), term_at(terms, len(terms) - 2)
    if last.tag == Tag.THING and last.is_plural:
        terms[-1] = last._replace(words=(*last.words[:-1], last.words[-1].removesuffix("s")))
    elif last.words == ("is",) and earlier.words[-1:] == ("it",):
        verb = [Term(("is",), tag=Tag.BE)] if earlier.kind == Kind.IS_IT else []
        terms[-2:] = [*verb, Term(("its",), tag=Tag.THEIR)]


_Rule = Callable[[Term, _Neighbours], list[Term]]
_BY_WORDS: dict[tuple[str, ...], _Rule] = {("no",): _no, ("do",): _do, ("does",): _do, ("number",): _number}
_BY_WORDS |= {
    ("next",): _next,
    ("help",): _help,
    ("budget",): _budget,
    ("so",): _so,
    ("other",): _other,
    ("this",): _demonstrative,
    ("outside",): _outside,
    ("what", "was", "that"): _what_was_that,
} | {("what", word): _what_kind for word in ("kind", "type", "sort")}
_BY_CLASS: dict[Kind | Tag, _Rule] = {
    Kind.OKAY: _praise,
    Kind.ANOTHER: _another,
    Tag.PLAIN: _filler,
    Tag.CHAT: _filler,
}
