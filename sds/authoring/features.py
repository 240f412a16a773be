"""Reads a column of yes and no, in which "limited" and "only" are answers too."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Final

from sds.acts import NONE
from sds.authoring.columns import Column
from sds.authoring.thesaurus import thesaurus
from sds.understanding.phrasal.vocabulary import NO, YES

LIMITED: Final = "limited"
ONLY: Final = "only"
CROSS_OR_MARK: Final = "x"
"""Beside a written yes, an x could be either answer."""

_TICKS, _CROSSES = "\u2713\u2714\u2611\u2705", "\u2717\u2718\u00d7\u274c"
_ANSWERS = {
    **dict.fromkeys((YES, "y", "true", "1", "available", "full", *_TICKS), YES),
    **dict.fromkeys((NO, "n", "false", "0", NONE, "not available", *_CROSSES), NO),
    **dict.fromkeys((LIMITED, "partial", "partially", "partly", "some"), LIMITED),
    ONLY: ONLY,
}
_WITH_A_REMARK = re.compile(r"(yes|no)\s*[-,;:(\u2013]|(yes)\b")
_A_CONDITION = re.compile(
    r"free$|paid$|pay\b|[£$€]\d|(?!no|near)[\w ]+ only$|(on|off).(a )?(lead|leash)", re.IGNORECASE
)
"""These say on what terms a venue has a feature, and so that it has it."""
_SAID_OF_A_FEATURE = re.compile(r".* (served|allowed|permitted|available|provided)")
_MOST_MANNERS = 8


def as_answers(column: Column) -> Column | None:
    """The column with its answers in one spelling, if two thirds of its cells are answers.

    "Only" is a yes as well. Any other text stays beside the answer that it begins with, if it has one.
    """
    counts = Counter(filter(None, column.texts))
    answers = _answers(counts.keys())
    if _says_how(column, answers):
        return _with_values(column, {text: _manner(text, answers[text]) for text in answers})
    if all(text.isdigit() for text in counts):
        is_feature = counts.keys() == {"0", "1"} or counts.keys() == {"0"}
    else:
        in_words = sum(count for text, count in counts.items() if answers[text] and not text.isdigit())
        is_feature = 3 * in_words >= 2 * counts.total() and any(
            text.casefold() != NONE for text in counts if answers[text]
        )
    if not is_feature:
        return None
    return _with_values(column, {text: _values(text, answer) for text, answer in answers.items()})


def _says_how(column: Column, answers: Mapping[str, str]) -> bool:
    """Under "Parking", beside "None", "Free" and "Pay and display" are ways of saying yes."""
    is_known = any(thesaurus().attributes[entry].is_feature for entry in thesaurus().entries(column.label))
    manners = [text for text, answer in answers.items() if not answer]
    has_a_plain_no = any(text.casefold() == NO for text in answers) and YES not in answers.values()
    is_feature = is_known or has_a_plain_no or _SAID_OF_A_FEATURE.fullmatch(column.label)
    is_worded = all(len(text) > 1 and not text.isdigit() for text in manners)
    return (
        bool(is_feature) and is_worded and 0 < len(manners) <= _MOST_MANNERS and len(manners) < len(answers)
    )


def _manner(text: str, answer: str) -> tuple[str, ...]:
    """A condition, such as "on leads", is a yes. Other words may mean no, as "steps at the door" does."""
    values = _values(text, answer)
    return (YES, *values) if _A_CONDITION.match(text) and not answer else values


def _with_values(column: Column, values: Mapping[str, tuple[str, ...]]) -> Column:
    cells = [values.get(text, ()) for text in column.texts]
    others = dict.fromkeys(value for cell in cells for value in cell)
    return Column(column.heading, column.attribute, cells, values=tuple(dict.fromkeys([YES, NO, *others])))


def _answers(texts: Collection[str]) -> dict[str, str]:
    """Each text's answer, or "". An x is a cross among ticks, and a mark where nothing else says yes."""
    plain = {text: text.casefold().rstrip("\ufe0f.") for text in texts}
    yeses = {text for text in plain.values() if _ANSWERS.get(text) == YES}
    known = _ANSWERS | {CROSS_OR_MARK: NO if yeses & set(_TICKS) else "" if yeses else YES}
    begun = {text: found[1] or found[2] for text in texts if (found := _WITH_A_REMARK.match(plain[text]))}
    return {text: known.get(plain[text]) or begun.get(text, "") for text in texts}


def _values(text: str, answer: str) -> tuple[str, ...]:
    if answer == ONLY:
        return YES, ONLY
    said = " ".join(text.lower().split())
    if not answer:
        return (said,)
    remark = re.sub(r"^\w+\W+?(?=[\w£$€])|\)$", "", said) if _WITH_A_REMARK.match(said) else ""
    return (answer, remark) if remark and remark != said.rstrip(".") and remark != NONE else (answer,)
