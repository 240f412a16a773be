"""Judges from the words alone whether a caller who has paused has finished."""

from sds.acts import Act, ActType
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.question import Question

_DANGLING = frozenset(
    {"a", "an", "the", "some", "my", "its", "their", "your", "i", "we", "you", "am", "is", "are", "does"}
    | {"would", "could", "can", "to", "of", "for", "with", "at", "in", "on", "from", "about", "which"}
    | {"has", "have", "serve", "serves", "serving", "sells", "play", "plays", "playing", "like", "want"}
    | {"need", "looking", "nice", "something", "somewhere", "maybe", "also", "just", "really", "very"}
    | {"be", "me", "do", "give", "tell", "get", "part", "kind", "sort", "that", "they"}
)
_ENDS_A_QUESTION = frozenset({"in", "on", "have", "serve", "play", "like", "that", "they", "for", "it"})
"""As in "what area is it in?"."""
_ENDS_A_REMARK = frozenset({"that", "really", "necessarily", "not", "neither", "none"})
_LEADING = frozenset(
    {Kind.WANT, Kind.ANY_THERE, Kind.WHAT, Kind.IS_IT, Kind.IS, Kind.WHAT_ABOUT, Kind.CUE, Kind.BESIDES}
    | {Kind.NOT, Kind.NEED_NOT, Kind.OR, Kind.PAUSE}
)
_WHOLE = frozenset(
    {Kind.QUERY, Kind.DO_NOT_MIND, Kind.ANOTHER, Kind.MORE, Kind.HELP, Kind.REPEAT, Kind.THANKS}
)


def completeness(spans: list[Span], act: Act, question: Question, noun_attribute: str | None) -> float:
    if not spans:
        return 0.0
    if act.type == ActType.BYE or (spans[-1].words[-1] == "please" and act.type != ActType.NULL):
        return 0.97
    if spans[-1].meaning == (Token(Kind.SORRY),):
        return 0.3
    if _breaks_off(spans, act):
        return 0.05
    if _awaits_noun(spans, noun_attribute):
        return 0.15
    if any(item.attribute in (*question.asked, "") for item in act.items):
        return 0.9
    if act.items:
        return 0.8 if act.requested else 0.7
    return _of_remark(spans, act, question)


def _of_remark(spans: list[Span], act: Act, question: Question) -> float:
    """A lone "okay", "hello" or unasked "yes" mostly leads into something else. "That's right" does not."""
    is_one_word = len(spans) == len(spans[0].words) == 1
    if act.type in (ActType.AFFIRM, ActType.NEGATE):
        if is_one_word and not question.checked:
            return 0.45
        return 0.85 if act.type == ActType.AFFIRM else 0.7
    if act.type in (ActType.ACK, ActType.THANKYOU):
        trails_off = all(token.kind == Kind.FILLER for token in spans[-1].meaning)
        return 0.3 if trails_off or (is_one_word and act.type == ActType.ACK) else 0.72
    return {ActType.NULL: 0.2, ActType.HELLO: 0.3}.get(act.type, 0.85)


def _breaks_off(spans: list[Span], act: Act) -> bool:
    words, meaning = spans[-1]
    kinds = {token.kind for span in spans for token in span.meaning}
    if any(token.kind in _WHOLE for token in meaning):
        return words[-2:] == ("where", "is") or words[-1] in ("the", "to")
    if act.requested and words[-1] in _ENDS_A_QUESTION and kinds & {Kind.IS_IT, Kind.QUERY}:
        return False
    if not act.items and act.type != ActType.NULL and words[-1] in _ENDS_A_REMARK:
        return False
    return words[-1] in _DANGLING or any(token.kind in _LEADING for token in meaning)


def _awaits_noun(spans: list[Span], noun_attribute: str | None) -> bool:
    """Whether the words end as "a big red" does."""
    for at, span in reversed(list(enumerate(spans))):
        if span.words in (("a",), ("an",)):
            return not any(token.kind == Kind.CUE for before in spans[:at][-1:] for token in before.meaning)
        if (
            not span.meaning
            or span.meaning[0].kind != Kind.VALUE
            or noun_attribute in span.meaning[0].attributes
        ):
            return False
    return False
