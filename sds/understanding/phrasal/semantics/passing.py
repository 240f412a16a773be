"""Tells an attribute that is asked for from one that is only named in passing."""

from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, has
from sds.understanding.phrasal.tokens import Kind


def mark_passing(phrase: NounPhrase, clause: ParsedClause) -> None:
    """Makes an attribute weak unless it is asked for, as in "the address, please", or had or lacked."""
    link = phrase.link
    is_adverbial = phrase.previous is not None and (link.tag == Tag.IN or link.words == ("with",))
    describes_a_venue = any(has(other.lead, Tag.RELATIVE) for other in (phrase, *phrase.earlier()))
    is_in_question = clause.is_question and not (
        is_adverbial or (describes_a_venue and phrase.determiner == Tag.A)
    )
    if not phrase.has(Kind.ATTRIBUTE):
        return
    if phrase.determiner == Tag.THE and link.tag != Tag.IN and clause.is_question:
        phrase.terms = [
            term for term in phrase.terms if term.kind != Kind.VALUE or term.is_value
        ]  # "The average price"
    if is_in_question and not _is_only_the_subject(phrase, clause):
        return
    is_bare, is_definite = phrase.determiner == Tag.NONE, phrase.determiner in (Tag.THE, Tag.THEIR)
    follows_a_venue = any(other.has(Tag.THING, Kind.VALUE) for other in phrase.earlier())
    is_lacked = has(phrase.lead, Kind.NOT) and link.words not in (("prefer",), ("like",))
    is_had = link.tag == Tag.HAVE and follows_a_venue and not phrase.is_joined
    is_had_or_lacked = is_bare and len(phrase.terms) <= 1 + phrase.has(Tag.LIGHT) and (is_had or is_lacked)
    is_told_of = phrase.following is not None and has(
        phrase.following.lead[:1], Tag.BE, Tag.VERDICT, Tag.DESIRE
    )
    is_denied = link.tag != Tag.BE and has(phrase.lead, Kind.NOT, Kind.NEED_NOT, Kind.DO_NOT_MIND)
    may_be_asked = phrase.determiner != Tag.THIS and not (
        is_told_of or is_denied or clause.is_question or link.is_a(Tag.IN, Tag.AS, Tag.TO)
    )
    if clause.mood is Mood.TELL:  # "I didn't catch the address."
        is_missed = clause.has(Kind.REPEAT, Tag.WORD) or any(
            term.words[:1] == ("did",) for term in clause.terms
        )
        may_be_asked = is_definite and is_missed and not (is_told_of or link.is_a(Tag.IN, Tag.TO, Tag.DESIRE))
    if _is_only_talked_of(phrase, clause):
        phrase.drop(Kind.ATTRIBUTE)
    is_purpose = follows_a_venue and link.is_a(Tag.FOR, Tag.OF)  # "A flat for rent"
    given = {attribute for term in phrase.terms if term.is_value for attribute in term.attributes}
    for at, term in enumerate(phrase.terms):
        if term.kind == Kind.ATTRIBUTE:
            is_asked = may_be_asked and (is_definite or not (clause.is_searchable(term) or is_purpose))
            is_asked &= given.isdisjoint(term.attributes)  # "From the album Home"
            phrase.terms[at] = term._replace(weak=not (is_asked or is_had_or_lacked))


def _is_only_talked_of(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """As the attribute is in "thanks for the address", "I have some time" and "I love that director"."""
    lead = phrase.lead
    is_thanked_for = has(lead, Kind.THANKS) and phrase.link.tag == Tag.FOR
    is_the_callers = phrase.link.words == ("have",) and has(lead, Tag.I) and not has(lead, Tag.AUX, Kind.NOT)
    is_liked = phrase.determiner == Tag.THIS and phrase.link.words in (("like",), ("love",))
    return not (clause.is_question or phrase.has(Kind.VALUE)) and (
        is_thanked_for or (is_the_callers and not phrase.is_definite) or is_liked
    )


def _is_only_the_subject(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """As the menu is in "is the menu pricey?" and "how expensive is their menu?"."""
    noun = next(term for term in phrase.terms if term.kind == Kind.ATTRIBUTE)
    others = [
        term
        for term in clause.terms
        if term.is_a(Kind.QUERY, Kind.VALUE) and not term.is_a(Tag.NAME, Tag.THING)
    ]
    is_of_another = any(set(term.attributes).isdisjoint(noun.attributes) for term in others)
    is_subject = phrase.link.is_a(Tag.BE, Tag.AUX) and phrase.determiner in (Tag.THE, Tag.THEIR)
    is_given = is_subject or (phrase.determiner == Tag.THIS and phrase.previous is not None)
    return (
        is_given
        and not phrase.is_joined
        and (is_of_another or phrase.determiner == Tag.THIS)
        and clause.is_searchable(noun)
    )
