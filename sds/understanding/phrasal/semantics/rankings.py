"""Reads rankings and comparisons: "the cheapest", "which has more stars?"."""

from sds.acts import Item
from sds.acts.wider import BEST, BOTH, NEAREST, REF, Extreme, Position, Relation, described, ranking, related
from sds.understanding.phrasal.qualities import opposite, parts_of
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.judgements import TOO
from sds.understanding.phrasal.syntax.nouns import ORDINALS, noun_phrases
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind

_RELATIONS = {Extreme.LOWEST: Relation.LOWER, Extreme.HIGHEST: Relation.HIGHER}


def read_ranking(clause: ParsedClause) -> None:
    """Reads "the cheapest", "which is cheaper?" and "a cheaper one", once the frame has its values."""
    frame = clause.frame
    degrees = [term for term in clause.terms if term.is_a(Tag.SUPERLATIVE, Tag.COMPARATIVE)]
    degree = min(degrees, key=lambda term: term.words == ("top",), default=None)  # "The top three cheapest"
    if degree is None or (clause.mood is Mood.TELL and not _is_a_choice(degree, clause)):
        return
    rankings = list(degree.readings)
    picks_a_venue = any(phrase.is_one_venue and degree in phrase.terms for phrase in clause.phrases)
    if degree.weak and picks_a_venue and clause.mood is Mood.ASK and clause.question.has_offer:
        frame.wider += [*rankings, BOTH]  # "Where is the big one?" asks about the biggest that has come up.
    elif degree.weak and clause.is_question and not clause.seeks_a_venue:
        frame.requests.append(parts_of(rankings[0])[1])  # "Is it cheap?" is answered by the price.
    elif degree.weak and clause.has(Kind.NOT):
        frame.wider += [ranking(opposite(extreme), key) for extreme, key in map(parts_of, rankings)]
    elif clause.mood is Mood.CHECK:
        _read_yes_no_comparison(degree, clause)
    elif _compares(degree, clause):
        frame.mood = Mood.ASK
        frame.wider += rankings if _picks_venues(clause) else [*rankings, BOTH]
    elif degree.tag == Tag.SUPERLATIVE or rankings == [BEST]:
        frame.wider += [] if NEAREST in frame.wider else rankings
        frame.remarks |= (
            {Kind.ANOTHER} if degree.tag == Tag.COMPARATIVE and clause.question.has_offer else set()
        )
        frame.mood = Mood.WISH
    else:
        frame.wider += [related(_RELATIONS[extreme], key) for extreme, key in map(parts_of, rankings)]
        frame.wider += map(described, frame.names)
        frame.items = [item for item in frame.items if item not in frame.names]
        frame.remarks.add(Kind.ANOTHER)
        frame.mood = Mood.WISH


def _is_a_choice(degree: Term, clause: ParsedClause) -> bool:
    """Most statements with a degree only comment. "That's too dear" and "I'll take the cheaper one" don't."""
    is_taken = any(p.is_definite and p.link.tag == Tag.HAVE and degree in p.terms for p in clause.phrases)
    return degree.words == TOO or (is_taken and clause.opener.tag == Tag.I and not clause.has(Tag.PAST))


def _read_yes_no_comparison(degree: Term, clause: ParsedClause) -> None:
    """A yes or a no needs to know which venue is said to be ahead. Otherwise they are just compared."""
    frame = clause.frame
    frame.wider += degree.readings
    is_of_it = clause.opener.kind == Kind.IS_IT or term_at(clause.terms, 1).is_a(Tag.THIS, Tag.IT)
    is_in_order = len(frame.names) == 2 and clause.has(Tag.THAN)
    if degree.tag == Tag.COMPARATIVE and not (is_of_it or is_in_order):
        frame.mood = Mood.ASK
    elif degree.tag == Tag.COMPARATIVE and not _picks_venues(clause):
        frame.wider.append(Item(REF, Position.PREVIOUS))


def _picks_venues(clause: ParsedClause) -> bool:
    return bool(clause.frame.names) or any(item.attribute == REF for item in clause.frame.wider)


def _compares(degree: Term, clause: ParsedClause) -> bool:
    """Whether "which is..." chooses among venues that have come up, and not among all that match."""
    frame, question = clause.frame, clause.question
    named = [phrase for phrase in clause.phrases if phrase.has(Tag.NAME)]
    if len(named) == 2 and named[1].link.tag == Tag.THAN and clause.is_question:
        return True  # "How much cheaper is the Crown than the Swan?"
    is_a_place = any(
        phrase.has(*ORDINALS) and degree in phrase.terms for phrase in noun_phrases(clause.terms)
    )
    if is_a_place or clause.has(Tag.THAN, Kind.ANOTHER) or Kind.ANOTHER in frame.remarks:
        return False
    if clause.mood is not Mood.ASK:  # "The cheaper one"
        is_definite = any(phrase.is_definite and degree in phrase.terms for phrase in clause.phrases)
        return is_definite and degree.tag == Tag.COMPARATIVE and degree.words != TOO and question.has_offer
    if _picks_venues(clause):
        return not clause.has(Tag.NEAR, Tag.SAME)
    if degree.tag == Tag.COMPARATIVE:
        return question.has_offer
    is_bare = clause.opener.words[:1] == ("which",) and not frame.items and not frame.requests
    return is_bare and question.has_offer and not question.has_list
