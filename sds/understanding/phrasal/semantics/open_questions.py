"""Settles what an open question is after, when it names no attribute."""

from sds.acts import NAME
from sds.acts.wider import BEST, BOTH, HOW_FAR, NEAREST, RANK
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, term_at, text_of
from sds.understanding.phrasal.tokens import Kind


def settle_open_question(clause: ParsedClause) -> None:
    """Unless it is one of a few set questions, it is a search: "which hotel has a pool?"."""
    frame = clause.frame
    compares = clause.has(Tag.COMPARATIVE, Tag.SUPERLATIVE) and any(i.attribute == RANK for i in frame.wider)
    if compares or HOW_FAR in frame.wider or {NEAREST, BOTH} <= set(frame.wider):
        return
    if attribute := _implied_attribute(clause):
        frame.requests = [attribute]
        frame.items = frame.names if _asks_what_it_is_like(clause) else frame.items
    elif topic := _unknown_topic(clause):
        frame.unknowns.append(topic)
    elif _asks_what_it_has(clause):
        frame.remarks.add(Kind.MORE)
    elif _asks_which_to_pick(clause):
        frame.wider = [BEST, BOTH]
        frame.remarks.discard(Kind.DO_NOT_MIND)
    elif clause.asks_for_advice and frame.is_empty and not frame.hints:
        frame.remarks.add(Kind.DO_NOT_MIND)  # "What do you recommend?" leaves the choice to the system.
    elif not frame.unknowns or clause.has(Tag.NEAREST) or clause.seeks_a_venue:
        frame.mood = Mood.WISH


def _implied_attribute(clause: ParsedClause) -> str | None:
    """ "What wines do they have?" asks for the drinks, and "what is it?" for the venue to be named again."""
    if _asks_what_it_is_like(clause):
        return next(iter(attributes_for(Purpose.DESCRIPTION, clause.ontology.attributes)), NAME)
    if clause.opener.is_a(Kind.WHAT, Tag.WH) and clause.has(Kind.IS_IT) and not clause.has(Tag.THING):
        searchable = clause.ontology.values.keys() - {NAME}
        return next((item.attribute for item in clause.frame.items if item.attribute in searchable), None)
    words = text_of(term for term in clause.terms if term.tag != Tag.STOP)
    if words in ("what time", "when") and clause.question.has_offer:
        return next(iter(attributes_for(Purpose.HOURS, clause.ontology.attributes)), None)
    return NAME if words == "what is it" and clause.question.has_offer else None


def _unknown_topic(clause: ParsedClause) -> str | None:
    """What the question words themselves ask about, where the domain has no attribute for it."""
    opener, frame = clause.opener, clause.frame
    if _asks_what_is_on(clause):
        return "events"
    if opener.words == ("what", "time") and frame.is_empty:
        return "the time"
    return text_of([opener]) if opener.tag == Tag.HOW_MUCH and not frame.unknowns else None


def _asks_what_it_is_like(clause: ParsedClause) -> bool:
    """ "What's the Crown like?" and "what's special about it?" ask for a description."""
    terms = [term for term in clause.terms if term.tag != Tag.STOP]
    if clause.opener.words != ("what", "is") or len(terms) < 2:
        return False
    *earlier, last = terms
    if last.words == ("like",):
        return earlier[-1].tag == Tag.NAME
    return last.is_a(Tag.IT, Tag.NAME) and earlier[-1].tag == Tag.ABOUT and not clause.frame.unknowns


def _asks_what_it_has(clause: ParsedClause) -> bool:
    """As "what do they have there?" does."""
    is_of_having = clause.has(Kind.IS_IT) and clause.has(Tag.HAVE)
    return clause.opener.kind == Kind.WHAT and is_of_having and clause.frame.is_empty


def _asks_which_to_pick(clause: ParsedClause) -> bool:
    """ "Which would you pick?" and "which do you recommend?" ask for the best of those named."""
    is_advice = clause.asks_for_advice or clause.has(Kind.DO_NOT_MIND)
    says_no_more = not clause.frame.items and set(clause.frame.wider) <= {BOTH}
    return clause.opener.words[:1] == ("which",) and is_advice and says_no_more and clause.question.has_offer


def _asks_what_is_on(clause: ParsedClause) -> bool:
    """As "what's on tonight?" does, and "what's on the menu?" does not."""
    on, after = term_at(clause.terms, 1), term_at(clause.terms, 2)
    is_bare = after is NOTHING or after.is_a(Tag.TIME, Tag.IN, Tag.STOP, Tag.THERE, Tag.THIS)
    return clause.opener.words == ("what", "is") and on.words == ("on",) and is_bare
