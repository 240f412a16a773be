"""Word and semantic errors (table 9)."""

from collections.abc import Iterable
from typing import NamedTuple

import jiwer

from sds.acts import DONTCARE, Act, Item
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
    return ErrorCounts(*map(sum, zip(*map(_errors, utterances), strict=True)))


def _errors(utterance: Utterance) -> ErrorCounts:
    if utterance.words is None or utterance.parsed is None:
        return ErrorCounts()
    words = jiwer.process_words(utterance.words, utterance.heard_words)
    meant = utterance.act or utterance.parsed
    return ErrorCounts(
        len(utterance.words.split()),
        words.substitutions + words.deletions + words.insertions,
        semantic_items(meant),
        _item_errors(meant, utterance.heard_act, utterance.context),
        semantic_items(meant) if utterance.act else 0,
        _item_errors(meant, utterance.parsed, utterance.context),
    )


def _item_errors(said: Act, heard: Act, question: Act) -> int:
    """After `request(area)`, `inform(=dontcare)` and `inform(area=dontcare)` are the same act."""
    asked = (*question.requested, *(item.attribute for item in question.items), "")[0]

    def bound(act: Act) -> Act:
        items = (Item(asked, DONTCARE) if item == Item("", DONTCARE) else item for item in act.items)
        return Act(act.type, tuple(items))

    return semantic_errors(bound(said), bound(heard))
