"""Tells a turn in the dialogue from other talk that happens to contain one of its words."""

from sds.acts import Act, ActType
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_OVERHEARD = 0.3
"""The chance that a lone value amid unknown words was meant for the system."""

_EMPTY = frozenset({Kind.FILLER, Kind.OR, Kind.PAUSE, Kind.IS})
_ADDRESSED = frozenset({Kind.WANT, Kind.ANY_THERE, Kind.WHAT_ABOUT, Kind.IS_IT})
_FRAGMENTS = frozenset({Kind.SORRY, Kind.WHAT, Kind.NOT, Kind.NEED_NOT})
_ANSWERS = (ActType.AFFIRM, ActType.NEGATE)


def asks_about_a_stranger(act: Act, spans: list[Span]) -> bool:
    """As in "where is the Hilton?", which must not be answered for the venue under discussion."""
    if not act.requested or act.valued:
        return False
    said = [span for span in spans if span.words != ("the",)]
    for before, link, subject in zip([Span((), ()), *said], said, said[1:], strict=False):
        of_attribute = link.words == ("of",) and any(token.readings for token in before.meaning)
        if not subject.meaning and (of_attribute or link.words[:2] == ("where", "is")):
            return True
    return False


def relevance(act: Act, spans: list[Span], question: Question) -> float:
    """The probability that the act was meant. The rest goes to `null()`."""
    unknown = sum(not span.meaning for span in spans)
    if not unknown:
        return 1.0
    kinds = {token.kind for span in spans for token in span.meaning}
    known = sum(len(span.words) for span in spans if span.meaning and span.meaning[0].kind not in _EMPTY)
    if act.type == ActType.ACK or (kinds - _EMPTY <= _FRAGMENTS and not question.checked):
        return 0.0 if 2 * unknown >= known else 1.0
    if unknown < 2 or unknown <= known or len(act.items) > 1:
        return 1.0
    if not act.items:
        return 1.0 if act.type in _ANSWERS and question.checked and spans[0].meaning else 0.0
    is_answer = act.items[0].attribute in question.asked
    return 1.0 if is_answer or kinds & _ADDRESSED else _OVERHEARD
