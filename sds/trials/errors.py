"""Word and semantic errors (table 9)."""

from collections.abc import Iterable
from typing import NamedTuple

import jiwer
from scipy.optimize import linear_sum_assignment

from sds.acts import DONTCARE, NULL, Act, Item
from sds.callers.errors import semantic_errors, semantic_items
from sds.trials.result import Utterance


class ErrorCounts(NamedTuple):
    """A rate is None where there is nothing to measure it on."""

    words: int = 0
    word_errors: int = 0
    items: int = 0
    item_errors: int = 0
    labelled_items: int = 0
    parser_errors: int = 0

    @property
    def wer(self) -> float | None:
        return self.word_errors / self.words if self.words else None

    @property
    def ser(self) -> float | None:
        return self.item_errors / self.items if self.items else None

    @property
    def transcript_ser(self) -> float | None:
        """The parser's own errors, on the true words."""
        return self.parser_errors / self.labelled_items if self.labelled_items else None


def count_errors(utterances: Iterable[Utterance]) -> ErrorCounts:
    """Untranscribed turns are left out. Where nobody gave the true act, the transcript's parse stands in."""
    return total(map(_errors, utterances))


def total(counts: Iterable[ErrorCounts]) -> ErrorCounts:
    return ErrorCounts(*(sum(field) for field in zip(*counts, strict=True)))


def _errors(utterance: Utterance) -> ErrorCounts:
    if utterance.words is None or utterance.parsed is None:
        return ErrorCounts()
    words = jiwer.process_words(utterance.words, utterance.heard_words)
    meant = utterance.act or utterance.parsed
    items = sum(map(semantic_items, meant.parts))
    return ErrorCounts(
        words=len(utterance.words.split()),
        word_errors=words.substitutions + words.deletions + words.insertions,
        items=items,
        item_errors=_item_errors(meant, utterance.heard_act, utterance.context),
        labelled_items=items if utterance.act else 0,
        parser_errors=_item_errors(meant, utterance.parsed, utterance.context),
    )


def _item_errors(said: Act, heard: Act, question: Act) -> int:
    """The acts of the two turns are paired so as to give the fewest errors, whatever their order."""
    count = max(len(said.parts), len(heard.parts))
    truths, guesses = (_comparable_parts(turn, question, count) for turn in (said, heard))
    errors = [[semantic_errors(truth, guess) for guess in guesses] for truth in truths]
    return sum(errors[truth][guess] for truth, guess in zip(*linear_sum_assignment(errors), strict=True))


def _comparable_parts(turn: Act, question: Act, count: int) -> list[Act]:
    """The turn's acts, filled up to `count` with `null()`.

    After `request(area)`, `inform(=dontcare)` and `inform(area=dontcare)` are the same act.
    """
    subjects = [*question.requested, *(item.attribute for item in question.items)]
    meaning = {Item("", DONTCARE): Item(subjects[0], DONTCARE)} if subjects else {}
    parts = [Act(part.type, tuple(meaning.get(item, item) for item in part.items)) for part in turn.parts]
    return parts + [NULL] * (count - len(parts))
