"""Settles whether a clause is a search or a question about one venue, where its first words leave that open.

"Is there a cheap hotel?" is a search, and "is there a pool?" asks about the hotel that was offered.
"""

from itertools import pairwise

from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.phrasal.syntax.clauses import Clause, Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_SUBJECTS = (Tag.IT, Tag.THIS, Tag.THE, Tag.NAME, Tag.THEIR, Tag.BOTH, Tag.PREVIOUS)
_MODALS = (("can",), ("could",), ("may",))
_NO_FEATURES = ("", "adj.all", "adj.pert", "noun.person", "noun.location", dictionary.COUNTRY)
"""A word of these categories after "what about" proposes something else: "what about Peruvian?"."""
_SEEKING = (Kind.ANOTHER, Tag.NEAR, Tag.NEAREST, Tag.COMPARATIVE, Tag.SUPERLATIVE, Tag.SAME, Tag.LIST)


def mark_tag_questions(clauses: list[Clause]) -> None:
    """A statement is a question before "isn't it?" or "right?", and in "I have a dog. Is that allowed?"."""
    for clause, tag in pairwise(clauses):
        first, *rest = tag.terms
        is_told = clause.mood is Mood.TELL and clause.opener.is_a(Tag.IT, Tag.THIS)
        is_isnt_it = first.kind == Kind.IS_IT and all(term.tag == Tag.STOP for term in rest)
        is_right = first.is_a(Kind.OKAY, Kind.YES) and [term.words for term in rest] == [("?",)]
        is_empty = tag.mood is Mood.CHECK and not tag.has(Kind.VALUE, Kind.ATTRIBUTE, Tag.WORD, Tag.THING)
        asks_of_feature = is_empty and clause.has(Tag.FEATURE) and not clause.has(Tag.THING)
        if asks_of_feature or (is_isnt_it and (is_told or clause.is_fragment)) or (is_right and is_told):
            clause.mood, clause.opener = Mood.CHECK, Term(("is", "it"), Kind.IS_IT)


def settled_mood(clause: Clause, phrases: list[NounPhrase], ontology: Ontology, question: Question) -> Mood:
    mood, opener, subject = clause.mood, clause.opener, term_at(clause.terms, 1)
    seeks = clause.has(*_SEEKING) or any(phrase.is_any_venue for phrase in phrases) or _has_anything(clause)
    if mood is Mood.CHECK and (opener.kind == Kind.IS_IT or subject.is_a(*_SUBJECTS)):
        is_a_plea = bool(question.asked) and opener.words in _MODALS  # "Can it be in the north?"
        is_a_search = is_a_plea or (clause.has(Kind.ANOTHER) and not clause.has(Tag.THAN))
        return Mood.WISH if is_a_search else Mood.CHECK
    if mood is Mood.CHECK and subject.tag != Tag.I:
        has_venue = question.has_offer or clause.has(Tag.NAME) or any(map(_is_at_a_venue, phrases))
        return Mood.CHECK if has_venue and not seeks else Mood.WISH
    if mood is Mood.CHECK or (mood is Mood.WISH and _asks_if_there_is(opener)):
        is_check = not _asks_for_a_fact(clause, ontology) and _is_of_one_venue(
            clause, phrases, question, seeks
        )
        return Mood.CHECK if is_check else Mood.WISH
    if mood is Mood.TELL and _is_left_open(clause):
        return Mood.ASK
    if mood is Mood.TELL:
        is_of_it = opener.is_a(Tag.IT, Tag.THIS) or (clause.is_fragment and clause.has(Tag.FEATURE))
        return Mood.CHECK if is_of_it and not _has_anything(clause) and _is_asked(clause) else mood
    draws_a_conclusion = clause.terms[0].words == ("so",) and clause.is_fragment and _is_asked(clause)
    if not seeks and ((draws_a_conclusion and question.has_offer) or _asks_again(clause, question)):
        return Mood.CHECK
    if seeks or not _has_only_features(clause):
        return mood
    is_asked_about = mood is Mood.ASK and clause.has(Tag.FEATURE)
    return Mood.CHECK if is_asked_about or (question.has_offer and _is_a_nudge(clause)) else mood


def _is_of_one_venue(clause: Clause, phrases: list[NounPhrase], question: Question, seeks: bool) -> bool:
    """For a clause that begins as "is there" or "can I" does. "At the station" may be where to look."""
    places = list(filter(_is_at_a_venue, phrases))
    if any(len(set(place.head.attributes)) < 2 for place in places) and not clause.has(Kind.ANOTHER):
        return True
    last = next(term for term in reversed(clause.terms) if term.tag != Tag.STOP)
    is_there = question.has_offer and last.words == ("there",) and clause.has(Tag.FEATURE)
    if seeks:
        return is_there and not clause.has(*_SEEKING)  # "Can I get something vegan there?"
    is_permission = clause.mood is Mood.CHECK and any(phrase.is_verb for phrase in phrases)
    is_order = clause.opener.words[:1] in _MODALS and clause.mood is Mood.WISH and not clause.has(Tag.FEATURE)
    is_of_features = (_has_only_features(clause) or _is_one_bare_value(clause)) and not is_order
    return (
        bool(places) or last.words == ("there",) or (question.has_offer and (is_permission or is_of_features))
    )


def _is_one_bare_value(clause: Clause) -> bool:
    """ "Is there wine?", unlike "is there any wine?" or "is there wine in the north?"."""
    is_bare = not clause.has(Tag.A, Tag.IN, Tag.NAME, Kind.CUE) and clause.opener.kind == Kind.WANT
    return is_bare and clause.opener.words[-1] == "there" and sum(term.is_value for term in clause.terms) == 1


def _asks_for_a_fact(clause: Clause, ontology: Ontology) -> bool:
    """ "Do you have the address?" """
    return any(
        term.kind == Kind.ATTRIBUTE and term.attributes[0] not in ontology.values for term in clause.terms
    )


def _has_only_features(clause: Clause) -> bool:
    """Whether its values, if it has any, are the sort that a venue has or lacks."""
    return all(term.tag == Tag.FEATURE or term.is_mention for term in clause.terms if term.is_value)


def _has_anything(clause: Clause) -> bool:
    words = [
        term.words[-1]
        for term in clause.terms
        if term.is_a(Kind.ANY, Kind.ANY_THERE, Kind.NOT) and term.words
    ]
    is_pronoun = any(
        term.words[-1:] == ("any",) and after.words in (("that",), ("which",), ("with",), ("in",))
        for term, after in pairwise(clause.terms)
    )  # "Are there any with a garden?"
    return is_pronoun or any(word.endswith(("thing", "where")) for word in words)


def _asks_if_there_is(opener: Term) -> bool:
    """As "is there", "do you have" and "can I get" do, and "where can I" does not."""
    is_a_question = opener.words[:1] in (("is",), ("are",), ("do",), ("have",), *_MODALS)
    return opener.is_a(Kind.WANT, Kind.ANY_THERE) and is_a_question and "know" not in opener.words


def _is_at_a_venue(phrase: NounPhrase) -> bool:
    return phrase.link.tag == Tag.IN and (phrase.is_one_venue or phrase.head.tag == Tag.NAME)


def _is_left_open(clause: Clause) -> bool:
    """ "The address is?" and "the address is what?" leave the rest for the system to say."""
    ending = [term for term in clause.terms if term.tag != Tag.STOP][-2:]
    return (
        clause.is_fragment and term_at(ending, 0).kind == Kind.ATTRIBUTE and term_at(ending, 1).tag == Tag.BE
    )


def _is_asked(clause: Clause) -> bool:
    return clause.terms[-1].words == ("?",)


def _asks_again(clause: Clause, question: Question) -> bool:
    """After "do they serve wine?", "and beer?" is the same question."""
    values = [term for term in clause.terms if term.is_value]
    is_bare = clause.is_fragment and clause.terms[0].words == ("and",) and not clause.has(Tag.IN, Kind.CUE)
    return is_bare and bool(values) and all(term.attributes[0] in question.settled for term in values)


def _is_a_nudge(clause: Clause) -> bool:
    """ "And parking?" and "what about parking" ask whether the venue has it."""
    is_bare = clause.is_fragment and _is_asked(clause) and not clause.has(Tag.HAVE)
    if not (is_bare or clause.opener.kind == Kind.WHAT_ABOUT):
        return False
    categories = [dictionary.category(term.words[-1]) for term in clause.terms if term.tag == Tag.WORD]
    is_a_thing = bool(categories) and categories[-1] not in _NO_FEATURES and not clause.has(Tag.THE)
    return clause.has(Kind.VALUE) or (is_a_thing and not clause.has(Kind.ATTRIBUTE))
