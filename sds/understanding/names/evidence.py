"""Judges whether words that fit a name were meant as one.

Two things are weighed: how unlike ordinary talk the words are, and how strongly their place in the sentence
calls for a name. The more ordinary the words, the plainer the call must be.
"""

import re
from enum import IntEnum

from sds.acts import NAME
from sds.domain.hours import WEEKDAYS
from sds.understanding import dictionary
from sds.understanding.names.index import Extent, NameMatch
from sds.understanding.names.keys import OPTIONAL, without_branch
from sds.understanding.names.numerals import NUMBER_WORDS
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.setting import Setting, has_own_capitals, kinds_of, words_of

_INDEFINITE = frozenset(
    {"a", "an", "some", "any", "another", "other", "no", "my", "our", "your", "their", "its"}
)
_BEFORE_A_PLACE = frozenset({"the", "at", "to", "from", "near", "or", "and", "not"})
_LINKS = frozenset({"of", "for", "at", "is", "does", "on"})
_BEFORE_A_SUBJECT = frozenset({"is", "does", "do", "did", "will", "has"})
_AFTER_A_SUBJECT = frozenset(
    {
        "accept",
        "allow",
        "close",
        "closed",
        "cost",
        "do",
        "got",
        "have",
        "offer",
        "open",
        "sell",
        "serve",
        "shut",
    }
    | {"still", "take"}
)
_LONG_PART = 3
"""So many words fit a name by chance seldom, even in a city."""
_NAMING = frozenset({Kind.QUERY, Kind.MORE, Kind.BESIDES})
_REMARKS = frozenset({Kind.ANOTHER, Kind.THANKS, Kind.NO, Kind.YES, Kind.BYE, Kind.WANT, Kind.WHAT})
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


def is_meant(match: NameMatch, setting: Setting, context: Context, is_crowded: bool) -> bool:
    """In a crowded town nearly any ordinary word is in some name, so such words need a plainer call."""
    needed = _likelihood_needed(match.extent, setting, is_crowded)
    if _is_capitalised(setting, context.text):
        is_definite = setting.previous_word == "the" and needed != Likelihood.IMPOSSIBLE
        needed = min(needed, Likelihood.LIKELY if is_definite else Likelihood.EXPECTED)
    if needed == Likelihood.IMPOSSIBLE:
        return False
    is_plainly_whole = needed == Likelihood.NONE or len(setting.words) > 1
    if not (match.extent == Extent.WHOLE and is_plainly_whole) and _continues(setting):
        return False
    likelihood = likelihood_of_name(setting, context)
    is_written_as_name = match.extent == Extent.WHOLE and _has_own_capitals(match, setting, context.text)
    return likelihood >= needed or (is_written_as_name and likelihood > Likelihood.NONE)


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
    is_led_up_to = setting.previous_word in _BEFORE_A_PLACE or kinds_of(before[-1:]) & _SEEKING
    return Likelihood.LIKELY if is_at_start or is_led_up_to else Likelihood.NEUTRAL


def _likelihood_needed(extent: Extent, setting: Setting, is_crowded: bool) -> Likelihood:
    """A foreign word is one that the dictionary lacks, and a proper one is there only as a name."""
    words = [word for word in setting.words if word not in OPTIONAL]
    left_over = setting.left_over
    if not left_over and extent != Extent.WHOLE:
        return Likelihood.EXPECTED if _is_a_long_number(setting) else Likelihood.IMPOSSIBLE
    if not left_over:
        return _needed_by_known_words(setting, is_crowded)
    is_foreign = not all(map(dictionary.senses, left_over))
    is_several = len(words) > 1
    if extent == Extent.PART:
        return _needed_by_part(setting, is_foreign, is_several, is_crowded)
    is_proper = not all(map(dictionary.is_ordinary, left_over))
    if is_foreign or (is_proper and is_several):
        return Likelihood.NONE if extent == Extent.WHOLE or is_several else Likelihood.NEUTRAL
    if is_several and not all(map(dictionary.is_familiar, left_over)):
        return Likelihood.NEUTRAL
    if is_several or is_proper:
        may_describe = Kind.VALUE in kinds_of(setting.inside[:1]) and not is_proper  # "Cheap eats"
        return Likelihood.LIKELY if is_crowded or may_describe else Likelihood.NEUTRAL
    is_bare = extent == Extent.WITHOUT_KIND and setting.previous_word != "the"
    return Likelihood.EXPECTED if is_crowded or is_bare else Likelihood.LIKELY


def _needed_by_known_words(setting: Setting, is_crowded: bool) -> Likelihood:
    """The grammar has another reading of every word, as it has of North Bar and The Place."""
    meant = [span for span in setting.inside if kinds_of([span]) != {Kind.FILLER}]
    is_a_code = len(setting.words[0]) == 1 and setting.words[-1] in NUMBER_WORDS  # As K2 is
    if is_a_code or _is_a_long_number(setting):
        return Likelihood.EXPECTED
    if kinds_of(meant) <= _REMARKS:
        return Likelihood.STATED  # A play may be called Something Else.
    if len(setting.inside) == 1:
        return Likelihood.STATED if len(setting.words) == 1 else Likelihood.EXPECTED
    has_values = Kind.HINT in kinds_of(meant[-1:]) or kinds_of(meant) & {
        Kind.VALUE,
        Kind.OKAY,
        Kind.YES,
        Kind.THANKS,
    }
    # A description puts its noun last, so "Hotel Central" and "Size Nine" are none.
    begins_with_a_place = dictionary.category(meant[0].words[0]) == "noun.artifact"
    is_description = has_values and not (begins_with_a_place or Kind.ATTRIBUTE in kinds_of(meant[:1]))
    return Likelihood.EXPECTED if is_crowded or is_description else Likelihood.LIKELY


def _needed_by_part(setting: Setting, is_foreign: bool, is_several: bool, is_crowded: bool) -> Likelihood:
    ends = (setting.words[0], setting.words[-1])
    if any(dictionary.category(word) == dictionary.FUNCTION_WORD for word in ends):
        return Likelihood.IMPOSSIBLE
    if is_foreign:
        return Likelihood.NEUTRAL if is_several else Likelihood.LIKELY
    if is_several:
        return Likelihood.EXPECTED if is_crowded and len(setting.words) < _LONG_PART else Likelihood.LIKELY
    if setting.previous_word == "the" and not dictionary.is_familiar(setting.words[0]):
        return Likelihood.LIKELY
    is_like_a_name = setting.previous_word == "the" or not dictionary.is_ordinary(setting.words[0])
    return Likelihood.EXPECTED if is_like_a_name or setting.words[0].endswith("s") else Likelihood.STATED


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


def _is_a_long_number(setting: Setting) -> bool:
    return len(setting.words) > 1 and all(word in NUMBER_WORDS for word in setting.words)


def _is_capitalised(setting: Setting, text: str) -> bool:
    """Whether a word has a capital in mid-sentence that only its being in a name explains."""
    plain = words_of(span for span in setting.inside if not any(token.readings for token in span.meaning))
    written = {word.title() for word in plain if len(word) > 1 and word in setting.words} - set(WEEKDAYS)
    return not text.istitle() and not written.isdisjoint(re.findall(r"(?<=\w )\w+", text.replace("'", "")))


def _is_possessive(setting: Setting) -> bool:
    return setting.words[-1].endswith("s") and Kind.ATTRIBUTE in kinds_of(setting.after[:1])


def _is_indefinite(before: list[Span]) -> bool:
    """It looks past the adjectives in "a cheap noodle bar"."""
    at = len(before)
    while at and (Kind.VALUE in kinds_of([before[at - 1]]) or _is_left_over(before[at - 1], "adj")):
        at -= 1
    return bool(at) and _is_article(before[at - 1].words)


def _is_article(words: Words) -> bool:
    """A phrase such as "a good" counts too, but not one that goes on to a place, as "a table at" does."""
    return words[-1] in _INDEFINITE or (words[0] in _INDEFINITE and words[-1] not in _BEFORE_A_PLACE | _LINKS)


def _continues(setting: Setting) -> bool:
    """Whether the words are a piece of something longer, as "king" is of "Burger King"."""
    for span in setting.before[-1:]:
        if Kind.VALUE in kinds_of([span]) or _is_left_over(span, "noun", "adj"):
            return True
    return any(_is_left_over(span, "noun") or span.words[0] in NUMBER_WORDS for span in setting.after[:1])


def _is_left_over(span: Span, *parts_of_speech: str) -> bool:
    return not span.meaning and dictionary.category(span.words[0]).partition(".")[0] in ("", *parts_of_speech)


def _has_own_capitals(match: NameMatch, setting: Setting, text: str) -> bool:
    """A capital says nothing at the start of a sentence, or on a value such as "Thai"."""
    if len(setting.inside) == 1 and any(token.readings for token in setting.inside[0].meaning):
        return False
    return has_own_capitals(without_branch(match.names[0])[0].removeprefix("The "), text)


def _last_word(spans: list[Span]) -> str:
    return spans[-1].words[-1] if spans else ""


def _ends_with(spans: list[Span], phrase: str) -> bool:
    return " ".join(["", *(word for span in spans[-2:] for word in span.words)]).endswith(f" {phrase}")
