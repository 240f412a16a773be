"""Proposes transcripts in which some words give way to a phrase of the domain that sounds like them.

The search alone misses these: it drops a name whose first piece is unlikely before it hears the rest.
"""

import re
import string
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sds.recognition.language.sound_alikes import PhraseSounds
from sds.recognition.whisper.expectation import Expectation
from sds.recognition.whisper.pieces import Pieces
from sds.words import normalise

_WORD = re.compile(r"[\w']+")
_LONGEST_RUN = 5
_COST_OF_A_PHONEME = 1.3
"""About how much log likelihood Whisper takes off for each phoneme that a repair adds or drops."""
_LEAST_PROMISE = -1.5
_REPAIRS = 6


class _Run(NamedTuple):
    """A few words of a transcript, as they are written, with the text on either side."""

    before: str
    text: str
    after: str


def repairs(
    texts: Sequence[str], phrases: PhraseSounds, expectation: Expectation, pieces: Pieces
) -> list[str]:
    """The most promising repairs of `texts`, as Whisper wrote them. Each changes one run of words."""
    words_of = cache(normalise)
    runs = {words_of(run.text): run for text in reversed(texts) for run in _runs(text)}

    @cache
    def score(run: _Run) -> float:
        return expectation.score(" ".join(map(words_of, run)))

    promises = []
    for heard, phrase, distance in phrases.alike(list(runs)):
        repaired = runs[heard]._replace(text=phrase)
        promise = score(repaired) - score(runs[heard]) - _COST_OF_A_PHONEME * distance
        if promise > _LEAST_PROMISE:
            promises.append((promise, repaired))
    distinct: dict[str, _Run] = {}
    for _, run in sorted(promises, reverse=True):
        distinct.setdefault(" ".join(map(words_of, run)), run)
    best = list(distinct.values())[:_REPAIRS]
    return [run.before + written + run.after for run in best for written in _cases(run.text, pieces)]


def _runs(text: str) -> Iterator[_Run]:
    words = list(_WORD.finditer(text))
    for place, first in enumerate(words):
        for last in words[place : place + _LONGEST_RUN]:
            yield _Run(text[: first.start()], text[first.start() : last.end()], text[last.end() :])


def _cases(phrase: str, pieces: Pieces) -> list[str]:
    """The phrase in lower case and, if Whisper cuts it into other pieces then, as a name."""
    by_cuts = {
        tuple(pieces.spoken[piece].lower() for piece in pieces.spell(f" {written}")): written
        for written in (string.capwords(phrase), phrase)
    }
    return list(by_cuts.values())
