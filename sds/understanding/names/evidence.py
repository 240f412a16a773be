"""Judges how strongly a place in a sentence calls for a name."""

from enum import IntEnum

from sds.acts import NAME
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.setting import Setting, kinds_of

_INDEFINITE = frozenset(
    {"a", "an", "some", "any", "another", "other", "no", "my", "our", "your", "their", "its"}
)
_BEFORE_A_PLACE = frozenset({"the", "at", "to", "into", "from", "near", "or", "and", "not"})
_BEFORE_A_VENUE = frozenset({"try", "tried", "visit", "visiting", "call", "ring", "contact", "recommended"})
_INFORMATION = frozenset({"information", "info", "something", "anything"})
_LINKS = frozenset({"of", "for", "at", "is", "does", "on"})
_BEFORE_A_SUBJECT = frozenset({"is", "does", "do", "did", "will", "has"})
_AFTER_A_SUBJECT = frozenset(
    {"accept", "allow", "close", "closed", "cost", "do", "got", "have", "offer", "open", "sell", "serve"}
    | {"shut", "still", "take"}
)
_NAMING = frozenset({Kind.QUERY, Kind.MORE, Kind.BESIDES})
_SEEKING = frozenset(
    {Kind.WANT, Kind.WHAT_ABOUT, Kind.WHAT, Kind.IS, Kind.CUE, Kind.YES, Kind.NO, Kind.SORRY}
)


class Likelihood(IntEnum):
    """How strongly a place in a sentence calls for a name."""

    NONE = 0
    """After "a", "some" or "my"."""
    NEUTRAL = 1
    LIKELY = 2
    """After "the", "at" or "I'm looking for", or at the start."""
    EXPECTED = 3
    """After "where is" or "the address of"."""
    STATED = 4
    """After "called", in answer to "which one?", or typed with the name's own capitals."""
    IMPOSSIBLE = 5
    """No place calls so strongly."""


def likelihood_of_name(setting: Setting, context: Context) -> Likelihood:
    before, asked = setting.before, context.question.asked
    if before and before[-1].words == ("the",):
        before = before[:-1]
    cues = (token for span in before[-1:] for token in span.meaning if token.kind == Kind.CUE)
    if NAME in asked or any(NAME in cue.attributes for cue in cues):
        return Likelihood.STATED
    if _expects_name(before) or _is_possessive(setting) or _is_subject(before, setting):
        return Likelihood.EXPECTED
    describes_attribute = asked and Kind.ATTRIBUTE in kinds_of(setting.after[:1])
    if describes_attribute or _is_indefinite(setting.before):
        return Likelihood.NONE
    is_at_start = kinds_of(before) <= {Kind.OKAY, Kind.PAUSE, Kind.HELLO} and all(s.meaning for s in before)
    is_a_topic = any(_ends_with(before, f"{noun} on") for noun in _INFORMATION)
    is_sought = setting.previous_word in _BEFORE_A_PLACE | _BEFORE_A_VENUE or kinds_of(before[-1:]) & _SEEKING
    return Likelihood.LIKELY if is_at_start or is_a_topic or is_sought else Likelihood.NEUTRAL


def _expects_name(before: list[Span]) -> bool:
    if kinds_of(before[-1:]) & _NAMING or _ends_with(before, "far is") or _ends_with(before, "than"):
        return True
    if _ends_with(before, "about"):
        return Kind.WHAT_ABOUT not in kinds_of(before[-1:])
    return _last_word(before) in _LINKS and bool(kinds_of(before[-2:-1]) & {Kind.ATTRIBUTE, *_NAMING})


def _is_subject(before: list[Span], setting: Setting) -> bool:
    """Whether the words are what a question is about, as in "does Graves have..." or "is March open?"."""
    goes_on = any(span.words[0] in _AFTER_A_SUBJECT for span in setting.after[:1])
    is_no_plain_noun = bool(setting.left_over) or len(setting.words) > 2
    return _last_word(before) in _BEFORE_A_SUBJECT and goes_on and is_no_plain_noun


def _is_possessive(setting: Setting) -> bool:
    return setting.words[-1].endswith("s") and Kind.ATTRIBUTE in kinds_of(setting.after[:1])


def _is_indefinite(before: list[Span]) -> bool:
    """It looks past the adjectives in "a cheap noodle bar"."""
    at = len(before)
    while at and (Kind.VALUE in kinds_of([before[at - 1]]) or is_left_over(before[at - 1], "adj")):
        at -= 1
    return bool(at) and _is_article(before[at - 1].words)


def _is_article(words: Words) -> bool:
    """A phrase such as "a good" counts too, but not one that goes on to a place, as "a table at" does."""
    return words[-1] in _INDEFINITE or (words[0] in _INDEFINITE and words[-1] not in _BEFORE_A_PLACE | _LINKS)


def is_left_over(span: Span, *parts_of_speech: str) -> bool:
    return not span.meaning and dictionary.category(span.words[0]).partition(".")[0] in ("", *parts_of_speech)


def _last_word(spans: list[Span]) -> str:
    return spans[-1].words[-1] if spans else ""


def _ends_with(spans: list[Span], phrase: str) -> bool:
    return " ".join(["", *(word for span in spans[-2:] for word in span.words)]).endswith(f" {phrase}")
