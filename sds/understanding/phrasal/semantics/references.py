"""Reads the noun phrases that point to a venue that has come up: "the first one", "the hotel", "both"."""

from sds.acts import NAME, Item
from sds.acts.wider import BOTH, MENTIONS, REF, Position, Relation, described, related
from sds.domain import Venues
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import standard
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.syntax.clauses import REMARKS, Mood
from sds.understanding.phrasal.syntax.nouns import ORDINALS, NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, text_of
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.similar.relations import concepts_of

_INDICES = {Position.FIRST: 0, Position.SECOND: 1, Position.THIRD: 2, Position.FOURTH: 3, Position.FIFTH: 4}
_POSITIONS = (*ORDINALS, Tag.PREVIOUS)
_DEGREES = (Tag.SUPERLATIVE, Tag.COMPARATIVE, Tag.NEAREST, Tag.SAME)
_AROUND_A_REFERENCE = (
    *(Kind.WHAT_ABOUT, Kind.WHAT, Kind.MORE, Kind.OR, Kind.CUE, Tag.THE, Tag.THIS, Tag.ABOUT, Tag.TO),
    *(Tag.FOR, Tag.BUT, Tag.COMMA, Tag.STOP, Tag.YOU, Tag.DESIRE, Tag.AUX, Tag.OF, Tag.BE, *REMARKS),
)


def read_references(clause: ParsedClause) -> None:
    if _is_of_several(clause):
        clause.frame.wider.append(BOTH)
    elif _sets_it_against_another(clause):
        clause.frame.wider.append(Item(REF, Position.LAST))
    for phrase in clause.phrases:
        _read_phrase(phrase, clause)
    may_refer = clause.question.has_offer and clause.mood is not Mood.CHECK
    clause.frame.refers_back = may_refer and _is_bare_reference(clause)


def _read_phrase(phrase: NounPhrase, clause: ParsedClause) -> None:
    if phrase.has(Tag.SAME) or _is_that_value(phrase, clause):
        _read_sameness(phrase, clause)
    elif phrase.head.words[:2] == ("go", "back") and clause.has(Tag.TO):
        phrase.terms = []  # What follows says where to.
    elif phrase.link.words == ("like",) and clause.mood is Mood.CHECK and phrase.is_definite:
        phrase.terms = []  # "Is it halal, like the first one?"
    elif phrase.has(*_POSITIONS):
        _read_position(phrase, clause)
    elif _is_the_callers_own(phrase, clause):
        phrase.drop(Tag.THING)
    elif _is_an_example(phrase, clause):
        clause.frame.add(
            [item._replace(negated=True) for item in phrase.head.readings if item.attribute == NAME]
        )
        phrase.terms = []
    elif _is_described(phrase, clause):
        clause.frame.wider += references_in(phrase.terms)
        phrase.terms = []
    elif _has_idle_head(phrase, clause):
        head = phrase.terms.pop()
        clause.frame.wider += [described(head.readings[0])] if head.is_value else []


def read_as_name(phrase: NounPhrase, venues: Venues) -> None:
    """ "A hostel" is any hotel, but "the hostel" is the one venue that calls itself so, if there is one."""
    noun = phrase.head
    if not (phrase.is_one_venue and noun.is_value and phrase.terms == [noun] and len(noun.words) == 1):
        return
    kind, word = noun.readings[0], noun.words[0]
    if word in standard(str(kind.value)):
        return
    alike = venues.among(venues.matching([kind]) & venues.having(MENTIONS, word))
    names = [venue.name for venue in alike if word in standard(venue.name)]
    if len(names) == 1:
        phrase.terms = [Term(noun.words, Kind.VALUE, Tag.NAME, (Item(NAME, names[0]),))]


def references_in(terms: list[Term]) -> list[Item]:
    """The items by which the dialogue manager can find the venue that a noun phrase stands for."""
    if has(terms, Tag.WORD):
        return []
    if names := [item for term in terms if term.is_value for item in term.readings if item.attribute == NAME]:
        return list(map(described, names))
    positions = [Item(REF, _position(term)) for term in terms if term.is_a(*_POSITIONS)]
    if not (positions or has(terms, Tag.THING)):
        return []
    return positions + [described(term.readings[0]) for term in terms if term.is_value]


def _is_that_value(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """ "Another in that area" is in the same area."""
    is_in_that = phrase.determiner == Tag.THIS and phrase.link.tag == Tag.IN
    is_an_attribute = phrase.head.kind == Kind.ATTRIBUTE and len(phrase.terms) == 1
    return is_in_that and is_an_attribute and (clause.seeks_a_venue or clause.has(Kind.ANOTHER))


def _is_the_callers_own(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """ "I'm leaving my hotel" seeks none, and asks nothing about it."""
    is_mine = phrase.determiner == Tag.MY and phrase.head.is_value and len(phrase.terms) == 1
    return is_mine and not (clause.mood is Mood.CHECK or _owns_a_fact(phrase))


def _is_an_example(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """ "A bar like the Crown" is any but the Crown."""
    is_after_like = phrase.link.words in (("like",), ("similar", "to")) and phrase.head.tag == Tag.NAME
    return is_after_like and phrase.previous is not None and phrase.previous.is_any_venue


def _owns_a_fact(phrase: NounPhrase) -> bool:
    """As in "my hotel's number" and "the address of my hotel"."""
    after, before = phrase.following or NounPhrase(), phrase.previous or NounPhrase()
    is_after_a_fact = phrase.link.is_a(Tag.OF, Tag.FOR) and before.has(Kind.ATTRIBUTE)
    return is_after_a_fact or has(phrase.lead, Kind.QUERY) or (after.has(Kind.ATTRIBUTE) and not after.lead)


def _position(term: Term) -> Position:
    return Position(term.kind if term.kind in ORDINALS else term.tag)


def _is_of_several(clause: ParsedClause) -> bool:
    """ "Both of them" and "the two", or "they" and "their prices" after a list."""
    if clause.question.options or clause.mood is Mood.TELL:
        return False
    is_plural = any(word in ("they", "their") for term in clause.terms for word in term.words)
    is_counted = any(p.is_definite and [term.tag for term in p.terms] == [Tag.NUMBER] for p in clause.phrases)
    if "of us" in text_of(clause.terms):
        return False
    is_of_list = is_plural and clause.question.has_list and not clause.has(Tag.NAME, Tag.THING)
    return clause.has(Tag.BOTH) or is_counted or is_of_list


def _sets_it_against_another(clause: ParsedClause) -> bool:
    """As "how much more is it than the Crown?" does, which has no comparative to rank by."""
    is_of_it = clause.has(Kind.QUERY) and clause.has(Tag.IT, Tag.THIS, Kind.IS_IT)
    has_rival = any(phrase.link.tag == Tag.THAN and phrase.has(Tag.NAME) for phrase in clause.phrases)
    return is_of_it and has_rival and not clause.has(Tag.COMPARATIVE)


def _read_sameness(phrase: NounPhrase, clause: ParsedClause) -> None:
    """The attribute follows "the same" or, as in "do they cost the same?", comes before it."""
    is_after = phrase.has(Kind.ATTRIBUTE) or clause.mood is not Mood.CHECK
    for named in [phrase] if is_after else phrase.earlier():
        attributes = [term.attributes[-1] for term in named.terms if term.kind == Kind.ATTRIBUTE]
        clause.frame.wider += [related(Relation.SAME, attribute) for attribute in attributes]
        named.drop(Kind.ATTRIBUTE)


def _read_position(phrase: NounPhrase, clause: ParsedClause) -> None:
    """ "My first time" and "first I need a hotel" point to no venue."""
    frame, options = clause.frame, clause.question.options
    ordinal = next(term for term in phrase.terms if term.is_a(*_POSITIONS))
    is_alone = all(term.is_a(*ORDINALS, *REMARKS, Tag.COMMA, Tag.STOP) for term in clause.terms)
    is_adverb = phrase.link.tag == Tag.YOU and clause.has(Tag.THE)  # "The one you mentioned first"
    points = (
        phrase.is_definite or is_adverb or is_alone or ordinal.tag == Tag.PREVIOUS or len(ordinal.words) > 1
    )
    is_told = clause.mood is Mood.TELL and phrase.link.tag == Tag.THAN
    if phrase.has(Tag.SUPERLATIVE, Tag.NEAREST):  # "The second cheapest"
        frame.wider += [Item(REF, _position(ordinal))] if _INDICES.get(_position(ordinal)) else []
    elif options and ordinal.tag != Tag.PREVIOUS:
        index = _INDICES.get(_position(ordinal), -1)
        frame.guesses += [option._replace(negated=clause.has(Kind.NOT)) for option in options[index:][:1]]
    elif points and not (is_told or phrase.has(Tag.WORD, Tag.TIME)):
        frame.wider += references_in(phrase.terms)
        phrase.drop(Kind.VALUE, Tag.THING)
    phrase.drop(*_POSITIONS)


def _is_described(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """In "the hotel's number" the values stay as they are, since the paper's language can say that."""
    is_mine = phrase.determiner == Tag.MY and phrase.has(Tag.THING)
    if not (phrase.is_one_venue or is_mine) or phrase.has(Tag.NAME, Tag.WORD, *_DEGREES):
        return False
    if phrase.link.tag == Tag.THAN:
        return True
    if clause.mood is Mood.CHECK:
        has_subject = phrase.previous or clause.opener.kind == Kind.IS_IT or has(phrase.lead[:-1], Tag.THIS)
        return phrase.link.tag == Tag.IN or not has_subject
    frame = clause.frame
    asks_beyond_facts = not clause.has(Kind.ATTRIBUTE, Kind.QUERY) and clause.has(Tag.WORD, Tag.COMPARATIVE)
    if clause.mood is Mood.ASK and (asks_beyond_facts or phrase.head.words == ("one",)):
        return True
    is_of_a_service = clause.question.has_offer and bool(frame.services)
    return is_of_a_service or (clause.is_question and not frame.is_plain)


def _has_idle_head(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """Whether the noun only stands for the venue: "is it a child-friendly museum?", "at this location"."""
    head = phrase.head
    if clause.mood is not Mood.CHECK or head.tag in (Tag.FEATURE, Tag.NAME):
        return False
    is_a_place = head.kind == Kind.ATTRIBUTE and _means_a_place(head.words[-1])
    if is_a_place and phrase.determiner == Tag.THIS:
        is_an_address = any(attribute not in clause.ontology.values for attribute in head.attributes)
        return is_an_address or clause.has(Tag.FEATURE)  # "Is it in this area?" does ask where it is.
    if phrase.previous or not (is_a_place or _is_a_kind_of_venue(head)):
        return False
    if phrase.is_definite:  # "Is the museum child-friendly?"
        is_subject = clause.opener.kind != Kind.IS_IT and len(phrase.terms) == 1
        return is_subject and not is_a_place and clause.has(Tag.FEATURE)
    is_had = phrase.link.tag == Tag.HAVE or clause.opener.words[-1:] == ("got",)
    is_complement = phrase.determiner == Tag.A and clause.has(Tag.IT, Tag.THIS, Kind.IS_IT) and not is_had
    return is_complement and phrase.has(Tag.FEATURE)


def _is_a_kind_of_venue(term: Term) -> bool:
    """Whether it is a value that is a common noun, as "museum" is, and "Thai" and "2" are not."""
    noun = str(term.readings[0].value).casefold().rpartition(" ")[-1] if term.is_value else ""
    return noun.isalpha() and dictionary.is_ordinary(noun) and dictionary.category(noun).startswith("noun")


def _means_a_place(noun: str) -> bool:
    said, place = concepts_of(noun), concepts_of("location")
    return said.is_kindred(place) or said.is_within(place)


def _is_the_one(phrase: NounPhrase, clause: ParsedClause) -> bool:
    """ "And the hotel's?" has lost its apostrophe, and looks like a plural."""
    is_possessive = phrase.is_definite and phrase.has(Tag.THING) and clause.terms[0].words == ("and",)
    return phrase.is_one_venue or is_possessive


def _is_bare_reference(clause: ParsedClause) -> bool:
    """ "And the hotel?", "tell me about the Chinese one" """
    nouns = [phrase for phrase in clause.phrases if phrase.terms and not phrase.has(Tag.TIME)]
    if (
        len(nouns) != 1
        or not _is_the_one(nouns[0], clause)
        or nouns[0].has(Tag.NAME, Tag.WORD, Kind.ATTRIBUTE, *_DEGREES)
    ):
        return False
    return all(term.is_a(*_AROUND_A_REFERENCE) for phrase in clause.phrases for term in phrase.lead)
