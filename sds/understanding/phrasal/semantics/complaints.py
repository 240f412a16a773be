"""Reads what a caller observes of an offer. Its values say what is wrong, and are no wishes as they stand."""

from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.syntax.clauses import REMARKS, Clause, Mood
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind


def without_complaint(clause: Clause, is_all_that_is_said: bool) -> list[Term]:
    """ "That's not Thai" asks for Thai. "That's a restaurant, I want a pub" asks only for the pub."""
    terms = [term for term in clause.terms if not term.is_a(Tag.COMMA, Tag.BUT, *REMARKS)]
    subject, verb = term_at(terms, 0), term_at(terms, 1)
    is_of_the_offer = subject.words == ("that",) or (subject.tag == Tag.NAME and not is_all_that_is_said)
    is_a_statement = verb.words[:1] == ("is",) and terms[-1].words != ("?",)
    does_more = clause.has(Tag.COMPARATIVE, Kind.WHAT, Kind.OKAY, Kind.ANOTHER)
    if not (is_of_the_offer and is_a_statement) or does_more:
        return clause.terms
    values = [term for term in terms[2:] if term.is_value]
    is_of_a_price = any(attributes_for(Purpose.PRICE, term.attributes) for term in values)
    is_denied = verb.kind == Kind.NOT or term_at(terms, 2).kind == Kind.NOT
    if values and is_denied and not is_of_a_price:
        clause.mood, clause.opener = Mood.WISH, NOTHING
        return values
    is_superseded = values and not (is_denied or is_all_that_is_said)
    return [NOTHING] if is_superseded else clause.terms
