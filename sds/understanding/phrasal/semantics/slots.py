"""Tells from the slot that left-over words fill whether they are a wish, a question's subject or chat."""

from collections.abc import Callable
from enum import Enum, auto

from sds.acts.wider import MENTIONS
from sds.understanding import dictionary
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.similar.relations import concepts_of

_USES_OF_A_PLAIN_VERB = 100
"""A verb that WordNet's texts have more often than this, such as "move", names no activity to look for."""
_PLACES = ("noun.location", dictionary.COUNTRY)
_STAFF = ("entertainer", "broadcaster", "professional", "skilled worker", "employee", "attendant", "trainer")
_BEFORE_A_PLACE = (Tag.NEAR, Kind.CUE, Tag.IN, Tag.FROM, Tag.HOW_FAR)
_BEFORE_A_SUBJECT = (Tag.OF, Tag.FOR, Tag.ABOUT, Tag.IN, Tag.BE, Tag.AUX, Kind.QUERY, Tag.THAN)


class Slot(Enum):
    ASIDE = auto()
    """No part of a wish or a question: "for my birthday"."""
    FEATURE = auto()
    """What a description may mention: "with a pool", "is it quiet?"."""
    TOPIC = auto()
    """What no description could settle: "what's the weather like?", "near the airport"."""
    SUBJECT = auto()
    """What a question is about: "the number of the hospital", "is the Hilton cheap?"."""
    QUALIFIER = auto()
    """What narrows a question that is otherwise known: "the fax number", "can I bring wine?"."""


def slot_of(
    phrase: NounPhrase, words: list[Term], clause: ParsedClause, is_mentioned: Callable[[], bool]
) -> Slot:
    """`words` are the phrase's left-over terms, and `is_mentioned` says whether a description has them."""
    if clause.mood is Mood.TELL:
        return Slot.TOPIC if _is_where_i_am(phrase, words, clause) else Slot.ASIDE
    if clause.frame.services or _is_of_the_venue(phrase, clause) or _follows_a_verdict(phrase, clause):
        return Slot.ASIDE
    if phrase.is_verb and _is_idle_verb(phrase, clause, is_mentioned):
        return Slot.ASIDE
    if _category(words[-1]) == "noun.time" and (
        phrase.link.is_a(Tag.FOR, Tag.IN, Tag.AS) or not is_mentioned()
    ):
        return Slot.ASIDE
    if clause.mood is Mood.CHECK:
        return _in_yes_no_question(phrase, words, clause)
    is_exclaimed = not phrase.previous and clause.opener is NOTHING and all(map(_is_plain_verb, words))
    if is_exclaimed or _is_who_wants(phrase, clause) or _is_circumstance(phrase, words, clause):
        return Slot.ASIDE
    describes_a_venue = phrase.is_one_venue and phrase.head.tag == Tag.THING  # "The ice cream place"
    if (describes_a_venue or _asks_where_to_find(phrase, words, clause)) and is_mentioned():
        return Slot.FEATURE
    if clause.asks_for_facts and not phrase.link.is_a(Tag.HAVE, Tag.RELATIVE):
        return _beside_a_request(phrase, words)
    asks_who_has_it = clause.opener.words in (("who",), ("where",)) and not clause.has(
        Tag.IT, Kind.IS_IT, Tag.NAME
    )
    seeks = clause.mood is Mood.WISH or clause.seeks_a_venue or clause.has(Tag.THING) or asks_who_has_it
    is_named = phrase.determiner == Tag.THE and phrase.link.tag == Tag.ABOUT
    return Slot.FEATURE if seeks and not (is_named or phrase.link.is_a(*_BEFORE_A_PLACE)) else Slot.TOPIC


def conjunct(phrase: NounPhrase) -> list[Term]:
    """The terms of the noun phrases round this one, as far as an "and" or a comma on either side."""
    while phrase.previous and not phrase.is_joined:
        phrase = phrase.previous
    terms = list(phrase.terms)
    while phrase.following and not phrase.following.is_joined:
        phrase = phrase.following
        terms += phrase.terms
    return terms


def _is_of_the_venue(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """ "This condo" and "where is their office?" mean the venue itself, whatever the noun."""
    is_theirs = phrase.determiner == Tag.THEIR and clause.has(Kind.QUERY) and not phrase.has(Kind.ATTRIBUTE)
    return phrase.determiner == Tag.THIS or (is_theirs and clause.opener.words[:1] == ("where",))


def _asks_where_to_find(phrase: NounPhrase, words: list[Term], clause: ParsedClause) -> bool:
    """ "Where do students go?" seeks a venue, and "where is the bank?" names one."""
    is_open_question = clause.opener.words[:1] == ("where",) and not clause.has(Tag.NAME, Tag.IT, Kind.IS_IT)
    return is_open_question and phrase.determiner != Tag.THE and _are_ordinary(words)


def _is_where_i_am(phrase: NounPhrase, words: list[Term], clause: ParsedClause) -> bool:
    """ "I'm staying at the Hilton." """
    is_at = clause.opener.tag == Tag.I and phrase.link.words == ("at",) and phrase.determiner == Tag.THE
    return is_at and not clause.has(Tag.PAST) and not _are_ordinary(words)


def _follows_a_verdict(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """ "A gym would be swell" is no wish for anything swell, though "it should be quiet" is for quiet."""
    if phrase.link.tag != Tag.VERDICT or phrase.link.words[0] == "should":
        return False
    return phrase.previous is not None or clause.opener.is_a(Tag.THIS, Tag.IT)


def _is_idle_verb(verb: NounPhrase, clause: ParsedClause, is_mentioned: Callable[[], bool]) -> bool:
    """ "Somewhere to ski" seeks skiing. In "to rent a flat" or "a flat to rent", it is the flat."""
    after = verb.following or NounPhrase()
    is_adverbial = after.has(Tag.TIME) or after.link.is_a(Tag.IN, Tag.NEAR, Kind.CUE, Tag.FOR)
    has_object = bool(after.terms) and not is_adverbial
    if after.determiner == Tag.MY and is_mentioned():
        return False
    if clause.mood is Mood.CHECK:
        return clause.has(Tag.FEATURE) or (has_object and after.has(Tag.WORD, Tag.LIGHT))
    if clause.opener.words == ("who",) and after.has(Tag.NAME):
        return False  # "Who owns the Crown?"
    if has_object or clause.asks_for_facts:
        return True
    if is_mentioned() or has(verb.lead, Tag.RELATIVE):
        return False
    names_a_venue = any(term.tag == Tag.THING and (term.is_value or term.hint) for term in clause.terms)
    return names_a_venue or _is_plain_verb(verb.head)


def _is_plain_verb(term: Term) -> bool:
    senses = dictionary.senses(term.words[0])
    return sum(sense.uses for sense in senses if sense.part_of_speech == "verb") > _USES_OF_A_PLAIN_VERB


def _is_circumstance(phrase: NounPhrase, words: list[Term], clause: ParsedClause) -> bool:
    """With whom, for what or how many of them the caller is searching."""
    link, previous = phrase.link, phrase.previous or NounPhrase()
    is_mine = phrase.determiner == Tag.MY and not previous.is_verb
    is_manner = link.is_a(Tag.AS, Tag.THAN) and link.words != ("by",) and not clause.has(Tag.COMPARATIVE)
    is_company = link.words == ("with",) and _is_a_companion(words[-1])
    is_occasion = link.tag == Tag.FOR and phrase.determiner != Tag.NONE and not clause.asks_for_facts
    follows_a_value = previous.head.is_value and [term.tag for term in phrase.lead] == [Tag.COMMA]
    is_region = follows_a_value and (_category(words[0]) in _PLACES or len(words[0].words[0]) == 2)
    after = phrase.following or NounPhrase()
    is_measure = (
        phrase.determiner == Tag.A and after.link.tag == Tag.OF and after.determiner == Tag.NONE
    )  # "A glass of wine"
    return (
        phrase.has(Tag.NUMBER) or is_measure or is_mine or is_manner or is_company or is_occasion or is_region
    )


def _is_who_wants(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """As in "the kids want ice cream"."""
    after = phrase.following or NounPhrase()
    is_subject = clause.mood is Mood.WISH and phrase.previous is None
    return is_subject and bool(after.terms) and has(after.lead[:1], Tag.DESIRE)


def _is_a_companion(term: Term) -> bool:
    """A caller goes to a bar with a friend, but "a bar with a pianist" has one."""
    if _category(term) != "noun.person":
        return False
    person = concepts_of(term.words[-1])
    return not any(person.is_within(concepts_of(kind)) for kind in _STAFF)


def _beside_a_request(phrase: NounPhrase, words: list[Term]) -> Slot:
    if any(term.kind == Kind.ATTRIBUTE and term not in words for term in phrase.terms):
        is_a_gerund = words[-1].words[-1].endswith("ing")  # "The parking fee"
        is_noun = is_a_gerund or not _category(words[-1]).startswith(("adj", "verb"))
        return Slot.QUALIFIER if is_noun and not phrase.has(Kind.VALUE) else Slot.ASIDE
    if phrase.is_joined or phrase.link.words == ("how",):
        return Slot.TOPIC
    follows_request = (
        not phrase.previous or phrase.previous.has(Kind.ATTRIBUTE) or has(phrase.lead, Kind.QUERY)
    )
    is_owner = phrase.following is not None and not phrase.following.lead
    if phrase.link.tag == Tag.OF or is_owner or (follows_request and phrase.link.is_a(*_BEFORE_A_SUBJECT)):
        return Slot.SUBJECT
    return Slot.TOPIC if not phrase.previous and phrase.determiner != Tag.NONE else Slot.ASIDE


def _in_yes_no_question(phrase: NounPhrase, words: list[Term], clause: ParsedClause) -> Slot:
    known = [
        term
        for term in conjunct(phrase)
        if term.is_a(Kind.VALUE, Kind.ATTRIBUTE) and not term.is_a(Tag.NAME, Tag.THING)
        if term not in words and MENTIONS not in term.attributes
    ]
    is_subject = not phrase.previous and phrase.is_definite and clause.opener.kind != Kind.IS_IT
    if is_subject and phrase.terms[0] in words and (known or clause.has(Kind.QUERY)):
        # In "is the unit furnished?", where all are of one type, any noun stands for the one offered.
        return Slot.ASIDE if not clause.ontology.subtypes and _are_ordinary(words) else Slot.SUBJECT
    if has(known, Kind.VALUE):
        return Slot.QUALIFIER
    return Slot.TOPIC if known or phrase.link.is_a(*_BEFORE_A_PLACE) else Slot.FEATURE


def _category(term: Term) -> str:
    return dictionary.category(term.words[-1]) if term.tag == Tag.WORD else ""


def _are_ordinary(terms: list[Term]) -> bool:
    return all(dictionary.is_ordinary(word) for term in terms for word in term.words)
