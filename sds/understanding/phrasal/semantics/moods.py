"""Settles whether a clause is a search or a question about one venue, where its first words leave that open.

"Is there a cheap hotel?" is a search, and "is there a pool?" asks about the hotel that was offered.
"""

from sds.domain import Ontology
from sds.understanding.phrasal.syntax.clauses import Clause, Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import is_yes_no
from sds.understanding.question import Question

_SUBJECTS = (Tag.IT, Tag.THIS, Tag.THE, Tag.NAME, Tag.THEIR, Tag.BOTH, Tag.PREVIOUS)
_SEEKING = (Kind.ANOTHER, Tag.NEAR, Tag.NEAREST, Tag.COMPARATIVE, Tag.SUPERLATIVE, Tag.SAME, Tag.LIST)


def settled_mood(clause: Clause, phrases: list[NounPhrase], ontology: Ontology, question: Question) -> Mood:
    mood, opener = clause.mood, clause.opener
    after_opener = term_at(clause.terms, 1)
    values = [term for term in clause.terms if term.is_value]
    has_only_features = all(is_feature(term, ontology) for term in values)
    seeks = clause.has(*_SEEKING) or any(phrase.is_any_venue for phrase in phrases) or _has_anything(clause)
    is_of_a_venue = any(map(_is_at_a_venue, phrases)) or clause.terms[-1].words == ("there",)
    is_of_a_venue |= (
        clause.terms[-1].tag == Tag.STOP and term_at(clause.terms, len(clause.terms) - 2).tag == Tag.THERE
    )

    if mood is Mood.CHECK and (opener.kind == Kind.IS_IT or after_opener.is_a(*_SUBJECTS)):
        return Mood.WISH if clause.has(Kind.ANOTHER) and not clause.has(Tag.THAN) else Mood.CHECK
    if mood is Mood.CHECK and after_opener.tag != Tag.I:
        return (
            Mood.WISH if seeks or not (question.has_offer or is_of_a_venue or clause.has(Tag.NAME)) else mood
        )
    if mood is Mood.CHECK or (mood is Mood.WISH and _asks_if_there_is(opener)):
        if any(
            term.kind == Kind.ATTRIBUTE and term.attributes[0] not in ontology.values for term in clause.terms
        ):
            return Mood.WISH  # "Do you have the address?"
        is_at_one = any(_is_at_a_venue(phrase) and len(set(phrase.head.attributes)) < 2 for phrase in phrases)
        is_permission = (
            mood is Mood.CHECK and any(phrase.is_verb for phrase in phrases) and question.has_offer
        )
        if is_at_one or (not seeks and (is_permission or (is_of_a_venue and len(clause.terms) > 2))):
            return Mood.CHECK
        is_request = opener.words[-1:] in (("have",), ("get",)) and opener.words[0] != "do" and not values
        return (
            Mood.CHECK
            if question.has_offer and has_only_features and not (seeks or is_request)
            else Mood.WISH
        )
    if mood is Mood.TELL and opener.is_a(Tag.IT, Tag.THIS) and _is_asked(clause):
        return Mood.CHECK
    is_about_features = bool(values) and has_only_features and not seeks
    if is_about_features and (mood is Mood.ASK or (question.has_offer and _is_a_nudge(clause))):
        return Mood.CHECK
    return mood


def is_feature(term: Term, ontology: Ontology) -> bool:
    """Whether it is a value of a yes/no attribute, such as "parking"."""
    return term.kind == Kind.VALUE and is_yes_no(ontology, term.readings[0].attribute)


def _has_anything(clause: Clause) -> bool:
    words = [
        term.words[-1]
        for term in clause.terms
        if term.is_a(Kind.ANY, Kind.ANY_THERE, Kind.NOT) and term.words
    ]
    return any(word.endswith(("thing", "where")) for word in words)


def _asks_if_there_is(opener: Term) -> bool:
    """As "is there", "do you have" and "can I get" do, and "where can I" does not."""
    is_a_question = opener.words[:1] in (
        ("is",),
        ("are",),
        ("do",),
        ("have",),
        ("can",),
        ("could",),
        ("may",),
    )
    return opener.is_a(Kind.WANT, Kind.ANY_THERE) and is_a_question and "know" not in opener.words


def _is_at_a_venue(phrase: NounPhrase) -> bool:
    """Whether it is like "at the Crown" or "in the hotel"."""
    is_one_venue = phrase.has(Tag.THING) and phrase.is_definite and not phrase.head.is_plural
    is_named = phrase.head.tag == Tag.NAME
    return phrase.link.tag == Tag.IN and (is_one_venue or is_named)


def _is_asked(clause: Clause) -> bool:
    return clause.terms[-1].words == ("?",)


def _is_a_nudge(clause: Clause) -> bool:
    """ "And parking?", "what about parking" """
    is_bare = clause.is_fragment and _is_asked(clause) and not clause.has(Tag.HAVE)
    return is_bare or clause.opener.kind == Kind.WHAT_ABOUT
