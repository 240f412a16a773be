"""Puts two kinds of denial into the plain form "not this or that", which the patterns read."""

from functools import cache

from sds.acts import Item
from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.syntax.tagger import class_rules
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.similar.relations import concepts_of

_REACH = 8
"""No denial is more terms long."""
_BEFORE_AN_OBJECT = (Tag.DESIRE, Tag.HAVE, Tag.TO, Tag.PLAIN, Kind.ANY)
_AFTER_A_CLAUSE = (
    *(Tag.STOP, Tag.COMMA, Tag.BUT, Tag.BECAUSE, Tag.I, Tag.PLAIN, Tag.CHAT),
    *(Kind.OR, Kind.WANT, Kind.WHAT_ABOUT, Kind.ANOTHER, Kind.THANKS, Kind.SORRY),
)
_MOST_VALUES = 200
"""An attribute with more values than this holds names, which are no kinds of anything."""


def with_plain_denials(terms: list[Term], ontology: Ontology) -> list[Term]:
    """ "Thai is not for me" becomes "not Thai", and "no alcohol" becomes "no beer or wine"."""
    kept: list[Term] = []
    at = 0
    while at < len(terms):
        term, start = terms[at], _subject_start(kept)
        if start is not None and (end := _rejection_end(terms, at)):
            kept[start:] = [Term(("not",), Kind.NOT), *kept[start:]]
            at = end
            continue
        kinds = _kinds_of(term, ontology) if term.kind == Kind.ATTRIBUTE and _ends_in_a_denial(kept) else ()
        kept.append(Term(term.words, Kind.VALUE, readings=kinds) if kinds else term)
        at += 1
    return kept


def _ends_in_a_denial(terms: list[Term]) -> bool:
    """As "without", "I don't want any" and "nothing with" do."""
    earlier = (
        term
        for term in reversed(terms[-_REACH:])
        if term.kind == Kind.NOT or not term.is_a(*_BEFORE_AN_OBJECT)
    )
    return next(earlier, NOTHING).is_a(Kind.NOT, Kind.BESIDES)


def _subject_start(terms: list[Term]) -> int | None:
    """Where the values begin that the terms end with, as in "the north" or "Thai or Indian food"."""
    at = len(terms) - 1
    if term_at(terms, at).is_a(Kind.ATTRIBUTE, Tag.THING) and term_at(terms, at - 1).is_value:
        at -= 1
    value = term_at(terms, at)
    if not value.is_value:
        return None
    while term_at(terms, at - 1).kind == Kind.OR and term_at(terms, at - 2).attributes == value.attributes:
        at -= 2
    is_of_the_offer = term_at(terms, at - 1).is_a(Tag.THE, Tag.THIS) and value.is_a(Tag.THING, Tag.FEATURE)
    return None if is_of_the_offer else at


def _rejection_end(terms: list[Term], start: int) -> int | None:
    """The end of a predicate such as "is out", if one begins here and ends its clause."""
    words: Words = ()
    found = None
    for end, term in enumerate(terms[start : start + _REACH], start + 1):
        words, after = words + term.words, term_at(terms, end)
        ends_a_statement = after is NOTHING or (after.is_a(*_AFTER_A_CLAUSE) and after.words != ("?",))
        if ends_a_statement and words in _rejections():
            found = end
    return found


@cache
def _rejections() -> frozenset[Words]:
    return frozenset(map(standard, class_rules()["rejection"]))


def _kinds_of(noun: Term, ontology: Ontology) -> tuple[Item, ...]:
    """The values that a word for their attribute covers, if it is not the heading and leaves some out."""
    attribute, word = noun.attributes[0], noun.words[-1]
    values = ontology.values.get(attribute, ())
    headings = {base for own in standard(attribute) for base in dictionary.base_forms(own)}
    if len(values) > _MOST_VALUES or not headings.isdisjoint(dictionary.base_forms(word)):
        return ()
    kinds = [value for value in values if concepts_of(value.casefold()).is_within(concepts_of(word))]
    return tuple(Item(attribute, value) for value in kinds) if len(kinds) < len(values) else ()
