"""Reads a search that leaves its wish unsaid, since the caller has just asked about it: "one that does"."""

from sds.acts.wider import AS_ASKED, NOT_AS_ASKED
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import REMARKS, Mood
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_STAND_IN_VERBS = frozenset({"do", "does", "is", "are", "has", "have", "will", "would", "can"})
_AFTER_THE_VERB = (Tag.STOP, Tag.COMMA, Tag.IT, Tag.THIS, Tag.BUT, Kind.PAUSE, *REMARKS)


def read_ellipsis(terms: list[Term], frame: SemanticFrame, question: Question) -> list[Term]:
    """Marks the frame if the clause ends in a verb that stands for the wish, and gives back the rest."""
    at = len(terms) - 1
    while term_at(terms, at).is_a(*_AFTER_THE_VERB) or term_at(terms, at).words == ("one",):
        at -= 1
    is_denied = term_at(terms, at).kind == Kind.NOT
    at -= term_at(terms, at).words == ("not",)
    verb, subject = term_at(terms, at), term_at(terms, at - 1)
    stands_in = verb.words and verb.words[0] in _STAND_IN_VERBS and verb.tag != Tag.DESIRE
    if not (question.has_offer and stands_in):
        return terms
    is_of_venues = at == 1 or subject.is_a(Tag.THING, Kind.VALUE)  # "Which does?", "which hotel does?"
    is_which = terms[0].words[:1] in (("which",), ("who",)) and is_of_venues
    if verb.is_a(Kind.IS_IT, Kind.WANT) or not (is_which or subject.tag == Tag.RELATIVE):
        return terms
    frame.mood = Mood.WISH
    frame.wider.append(NOT_AS_ASKED if is_denied else AS_ASKED)
    return [term for term in terms[:at] if not (is_which and term.kind == Kind.QUERY)]
