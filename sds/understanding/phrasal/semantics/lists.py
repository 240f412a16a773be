"""Reads the questions that ask for a list or a count, of the matches or of their values."""

from sds.acts import NAME, Item
from sds.acts.wider import COUNT, LIST, NEAR_IT, Extreme, ranking
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.syntax.clauses import REMARKS, Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, has
from sds.understanding.phrasal.tokens import Kind

_SAYS_NOTHING = (
    *(Kind.WHAT, Kind.WANT, Tag.ON_OFFER, Tag.LIST, Tag.THERE, Tag.BE, Tag.AUX, Tag.I, Tag.YOU, Tag.FOR),
    *(Tag.ME, Tag.STOP, Tag.COMMA, Tag.IN, Tag.HAVE, Tag.THE, Tag.TO, Tag.WONDER, Kind.OR, *REMARKS),
)


def read_listing(clause: ParsedClause) -> None:
    """ "What kinds of food are there?" and "how many hotels?". Either makes the clause a search."""
    if clause.mood in (Mood.ASK, Mood.WISH) and (attribute := _listed(clause)):
        clause.frame.mood = Mood.WISH
        clause.frame.wider.append(Item(COUNT if clause.has(Tag.HOW_MANY) else LIST, attribute))


def _listed(clause: ParsedClause) -> str | None:
    """The attribute whose values are asked for. For the venues themselves, it is the name."""
    first = next((phrase for phrase in clause.phrases if phrase.terms), None)
    if first is None:
        if clause.has(Tag.LIST, Tag.HOW_MANY):
            return NAME if not clause.has(Tag.AS) else None
        if NEAR_IT in clause.frame.wider and clause.opener.words[:1] == ("what",):
            return NAME
        return _open_choice(clause) if clause.mood is Mood.ASK and _asks_what_there_is(clause) else None
    if clause.has(Tag.SUPERLATIVE, Tag.COMPARATIVE, Tag.NEAREST):
        is_plural = first.head.is_plural
        is_top_few = is_plural and first.has(Tag.SUPERLATIVE, Tag.NEAREST) and first.has(Tag.NUMBER)
        is_of_several = is_plural or not first.has(Tag.THING)
        is_in_order = clause.opener.tag == Tag.LIST and clause.has(Tag.LIST) and is_of_several
        return NAME if is_top_few or is_in_order else None
    if clause.has(Tag.LIST) and (measures := _sorted_by(clause)):
        clause.frame.wider += measures
        return NAME
    if attribute := _listed_attribute(first, clause):
        first.drop(Kind.ATTRIBUTE)
        return attribute
    noun = _with_the_noun(first)
    had, is_plural = noun.following, noun.has(Tag.THING) and noun.head.is_plural
    if is_plural and had and _is_any_value(had, clause):
        attribute = had.head.attributes[0]  # "Do any bars have music?"
        had.drop(Kind.ATTRIBUTE)
        return attribute
    is_every = first.has(Tag.THING) and any(term.words == ("every",) for term in first.lead)
    if is_every or (is_plural and _asks_for_several(first, clause)):
        if not first.has(Kind.VALUE) and not {"kinds", "types", "sorts"}.isdisjoint(clause.opener.words):
            return clause.ontology.type_attribute or NAME
        return NAME if clause.has(Kind.VALUE, Kind.ANOTHER, Tag.HOW_MANY, Tag.WORD) else _open_choice(clause)
    return NAME if _asks_for_the_matches(first, clause) else None


def _with_the_noun(phrase: NounPhrase) -> NounPhrase:
    """In "Thai or Indian restaurants", the last phrase has the noun of them all."""
    while (
        not phrase.has(Tag.THING) and phrase.head.is_value and phrase.following and phrase.following.is_joined
    ):
        phrase = phrase.following
    return phrase


def _sorted_by(clause: ParsedClause) -> list[Item]:
    """ "By price" begins with the lowest, and "by rating" with the highest."""
    for phrase in clause.phrases:
        if phrase.link.words == ("by",) and phrase.head.kind == Kind.ATTRIBUTE:
            attributes = phrase.head.attributes
            extreme = Extreme.HIGHEST if attributes_for(Purpose.QUALITY, attributes) else Extreme.LOWEST
            phrase.drop(Kind.ATTRIBUTE)
            return [ranking(extreme, attribute) for attribute in attributes]
    return []


def _asks_for_the_matches(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """Where the first noun only narrows them: "how many are cheap?", "what is there in the west?"."""
    if clause.has(Kind.IS_IT, Kind.ATTRIBUTE, Tag.WORD):
        return False
    is_asked = has(phrase.lead, Tag.LIST, Tag.HOW_MANY) and not phrase.link.is_a(Tag.LIST, Tag.HOW_MANY)
    if clause.opener.words == ("which",) and has(phrase.lead, Tag.BOTH):
        return phrase.has(Kind.VALUE) and not clause.has(Tag.NEAR)  # "Which of them is a bar?"
    exists = has(phrase.lead, Kind.WANT, Tag.ON_OFFER) or clause.opener.words == ("what", "is")
    is_placed = phrase.link.is_a(Tag.IN, Tag.NEAR, Tag.FOR) and phrase.has(Kind.VALUE)
    is_placed &= phrase.link.words != ("at",) or not phrase.has(Tag.NAME)
    return is_asked or (clause.opener.kind == Kind.WHAT and exists and is_placed)


def _listed_attribute(phrase: NounPhrase, clause: ParsedClause) -> str | None:
    """ "What food is there?" asks for all the values, and "what food do they serve?" for one venue's."""
    noun = next(filter(clause.is_searchable, phrase.terms), None)
    is_of_others = clause.has(Kind.ANOTHER) and (phrase.head.is_plural or phrase.link.tag == Tag.OF)
    if (
        noun is None
        or any(term.kind == Kind.VALUE and not _narrows(term, noun, clause) for term in phrase.terms)
        or not (clause.mood is Mood.ASK or clause.has(Tag.LIST) or is_of_others)
    ):
        return None
    attribute = next(key for key in noun.attributes if key in clause.ontology.values)
    after = clause.terms[clause.terms.index(noun) + 1 :]
    is_of_many = any(term.tag == Tag.THING and term.is_plural for term in after)
    if attribute == NAME:
        return NAME if is_of_many else None
    is_of_one = any(other.is_one_venue or other.has(Tag.NAME) for other in clause.phrases)
    is_a_number = clause.has(Tag.HOW_MANY) and clause.ontology.values[attribute][0][0].isdigit()
    if is_of_one or is_a_number or clause.has(Tag.IT, Kind.IS_IT, Tag.THIS, Tag.THEIR):
        return None
    is_on_offer = has(after, Kind.WANT, Tag.ON_OFFER, Tag.I) or clause.has(Tag.LIST, Kind.ANOTHER)
    is_of_none = not clause.question.has_offer and not clause.has(Tag.THING, Tag.WORD, Tag.THE)
    return attribute if is_of_many or is_of_none or (is_on_offer and not phrase.is_definite) else None


def _narrows(value: Term, noun: Term, clause: ParsedClause) -> bool:
    """As "cheap" does in "what cheap food is there?"."""
    return clause.has(Kind.WANT) and set(value.attributes).isdisjoint(noun.attributes)


def _is_any_value(phrase: NounPhrase, clause: ParsedClause) -> bool:
    is_had = phrase.link.tag == Tag.HAVE and not has(phrase.lead, Kind.NOT, Kind.ANY)
    return is_had and clause.is_searchable(phrase.head) and not phrase.has(Kind.VALUE, Tag.WORD)


def _asks_for_several(phrase: NounPhrase, clause: ParsedClause) -> bool:
    is_asked = clause.opener.kind == Kind.WHAT or has(phrase.lead, Tag.LIST, Tag.HOW_MANY)
    is_shown = phrase.link.words[:1] in (("show",), ("give",)) and not clause.has(Kind.ANOTHER)
    is_asked_again = clause.question.has_list and not clause.opener.is_a(Kind.WANT, Tag.DESIRE)  # "And bars?"
    says_list = clause.opener.tag == Tag.LIST
    is_counted = phrase.has(Tag.NUMBER) and clause.mood is Mood.WISH and not clause.has(Kind.ANOTHER)
    return (is_asked or is_shown or is_asked_again or says_list or is_counted) and not clause.has(Kind.QUERY)


def _asks_what_there_is(clause: ParsedClause) -> bool:
    exists = clause.has(Tag.ON_OFFER, Kind.WANT, Tag.THERE) and clause.opener.words[:1] == ("what",)
    return exists and not clause.asks_for_advice and all(term.is_a(*_SAYS_NOTHING) for term in clause.terms)


def _open_choice(clause: ParsedClause) -> str:
    """ "What are my options?" is about what the system has just asked for, or has found none of."""
    question = clause.question
    if len(question.blamed) == 1:
        return question.blamed[0]
    return question.attribute or (clause.ontology.type_attribute if question.is_greeting else None) or NAME
