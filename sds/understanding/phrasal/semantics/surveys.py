"""Reads the questions about all the matches: lists, counts, rankings and comparisons."""

from sds.acts import NAME, Item
from sds.acts.wider import BEST, COUNT, LIST, NEAREST, REF, Extreme, Position, Relation, described, related
from sds.domain import Ontology
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import REMARKS, Clause, Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_RELATIONS = {Extreme.LOWEST: Relation.LOWER, Extreme.HIGHEST: Relation.HIGHER}
_SAYS_NOTHING = (
    *(Kind.WHAT, Kind.WANT, Tag.ON_OFFER, Tag.LIST, Tag.THERE, Tag.BE, Tag.AUX, Tag.I, Tag.YOU),
    *(Tag.FOR, Tag.ME, Tag.STOP, Tag.COMMA, Tag.IN, Tag.HAVE, Tag.THE, Kind.OR),
    *REMARKS,
)


def read_listing(
    clause: Clause, phrases: list[NounPhrase], frame: SemanticFrame, ontology: Ontology, question: Question
) -> None:
    """ "What kinds of food are there?" and "how many hotels?". Either makes the clause a search."""
    if frame.mood not in (Mood.ASK, Mood.WISH) or clause.has(Tag.SUPERLATIVE, Tag.COMPARATIVE, Tag.NEAREST):
        return
    kind = COUNT if clause.has(Tag.HOW_MANY) else LIST
    first = next((phrase for phrase in phrases if phrase.terms), None)
    if first and (attribute := _listed_attribute(clause, first, ontology, question)):
        first.terms = [term for term in first.terms if term.kind != Kind.ATTRIBUTE]
    elif first and first.head.is_plural and first.has(Tag.THING) and _asks_for_several(clause, first):
        is_open_choice = not clause.has(Kind.VALUE, Kind.ANOTHER) and kind == LIST
        attribute = _open_choice(ontology, question) if is_open_choice else NAME
        if "kinds" in clause.opener.words or "types" in clause.opener.words:
            attribute = attribute if first.has(Kind.VALUE) else ontology.type_attribute or attribute
    elif clause.has(Tag.LIST, Tag.HOW_MANY) and not (first and first.link.is_a(Tag.LIST, Tag.HOW_MANY)):
        if first and not (clause.opener.is_a(Tag.LIST, Tag.HOW_MANY) or first.has(Tag.THING)):
            return
        attribute = NAME
    elif frame.mood is Mood.ASK and _asks_what_there_is(clause):
        attribute = _open_choice(ontology, question)
    else:
        return
    frame.mood = Mood.WISH
    frame.wider.append(Item(kind, attribute))


def _listed_attribute(
    clause: Clause, phrase: NounPhrase, ontology: Ontology, question: Question
) -> str | None:
    """The attribute whose values are asked for, as opposed to one venue's value of it."""
    terms = [term for term in phrase.terms if term.kind == Kind.ATTRIBUTE]
    searchable = [key for term in terms for key in term.attributes if key in ontology.values and key != NAME]
    if not searchable or phrase.has(Kind.VALUE) or not (clause.mood is Mood.ASK or clause.has(Tag.LIST)):
        return None
    rest = clause.terms[clause.terms.index(terms[0]) + 1 :]
    if any(term.is_a(Tag.IT, Kind.IS_IT, Tag.NAME, Tag.THIS, Tag.THEIR) for term in clause.terms):
        return None
    if any(term.tag == Tag.THING and not term.is_plural and not term.is_value for term in rest):
        return None
    exists = any(term.is_a(Kind.WANT, Tag.ON_OFFER, Tag.I) for term in rest) or clause.has(Tag.LIST)
    is_of_all = any(term.tag == Tag.THING and term.is_plural for term in rest)
    is_of_none = not question.has_offer and not clause.has(Tag.THING, Tag.WORD, Tag.THE)
    is_counted = clause.has(Tag.HOW_MANY) and all(map(str.isdigit, ontology.values[searchable[0]]))
    return (
        searchable[0]
        if (exists or is_of_all or is_of_none or clause.has(Kind.ANOTHER)) and not is_counted
        else None
    )


def _asks_for_several(clause: Clause, phrase: NounPhrase) -> bool:
    is_asked = clause.opener.kind == Kind.WHAT or phrase.link.is_a(Tag.LIST, Tag.HOW_MANY)
    is_shown = phrase.link.words[:1] in (("show",), ("give",)) and not clause.has(Kind.ANOTHER)
    return (is_asked or is_shown) and not clause.has(Kind.QUERY)


def _asks_what_there_is(clause: Clause) -> bool:
    exists = clause.has(Tag.ON_OFFER, Kind.WANT, Tag.THERE) and clause.opener.words[0] == "what"
    recommends = any(word in ("recommend", "suggest") for term in clause.terms for word in term.words)
    return exists and not recommends and all(term.is_a(*_SAYS_NOTHING) for term in clause.terms)


def _open_choice(ontology: Ontology, question: Question) -> str:
    """ "What are my options?" is about what the system has just asked for."""
    return question.attribute or (ontology.type_attribute if question.is_greeting else None) or NAME


def read_ranking(clause: Clause, frame: SemanticFrame, question: Question) -> None:
    """Reads "the cheapest", "which is cheaper?" and "a cheaper one", once the frame has its values."""
    degree = next((term for term in clause.terms if term.is_a(Tag.SUPERLATIVE, Tag.COMPARATIVE)), None)
    if degree is None or (frame.mood is Mood.TELL and degree.words != ("too",)):
        return
    rankings = list(degree.readings)
    is_picked = any(item.attribute == REF for item in frame.wider) or bool(frame.names)
    if degree.weak and frame.mood in (Mood.CHECK, Mood.ASK) and not clause.has(Tag.THING):
        frame.requests.append(str(rankings[0].value).split()[-1])  # "Is it cheap?" is answered by the price.
    elif degree.weak and clause.has(Kind.NOT):
        frame.wider += map(_reversed, rankings)
    elif frame.mood is Mood.CHECK:
        is_unstated = degree.tag == Tag.COMPARATIVE and not clause.has(Tag.THAN) and len(frame.names) < 2
        frame.wider += [*rankings, *[Item(REF, Position.PREVIOUS)] * is_unstated]
        frame.mood = Mood.ASK if clause.has(Kind.OR) and len(frame.names) > 1 else Mood.CHECK
    elif frame.mood is Mood.ASK and _compares(clause, frame, is_picked, question):
        frame.wider += [*rankings, *[Item(REF, Position.BOTH)] * (not is_picked)]
    elif degree.tag == Tag.SUPERLATIVE or rankings == [BEST]:
        is_nearest = NEAREST in frame.wider
        frame.wider += [] if is_nearest else rankings
        frame.mood = Mood.WISH
    else:
        frame.wider += [*map(_relation, rankings), *map(described, frame.names)]
        frame.items = [item for item in frame.items if item not in frame.names]
        frame.remarks.add(Kind.ANOTHER)
        frame.mood = Mood.WISH


def _compares(clause: Clause, frame: SemanticFrame, is_picked: bool, question: Question) -> bool:
    """Whether "which is..." chooses among venues that have come up, and not among all that match."""
    if clause.has(Tag.THAN, Kind.ANOTHER):
        return False
    if clause.has(Tag.COMPARATIVE):
        return is_picked or question.has_offer
    is_bare = clause.opener.words[:1] == ("which",) and not frame.items and not frame.requests
    return is_picked or (is_bare and question.has_offer and not question.has_list)


def _relation(ranking: Item) -> Item:
    extreme, attribute = str(ranking.value).split()
    return related(_RELATIONS[Extreme(extreme)], attribute)


def _reversed(ranking: Item) -> Item:
    extreme, attribute = str(ranking.value).split()
    return ranking._replace(
        value=f"{Extreme.LOWEST if extreme == Extreme.HIGHEST else Extreme.HIGHEST} {attribute}"
    )
