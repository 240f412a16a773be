"""What a recogniser makes of each phoneme when it gets words wrong: an edit distance with learned costs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field
from rapidfuzz.distance import Levenshtein

from sds.phonemes import PHONEMES, phonemes

LONGEST_STRETCH = 25
"""A stretch of wrong words with more phonemes than this says little of any one of them."""
MOST_UNEVEN = 2.5
"""Nor does one that is this many times as long as what was said, or as short."""
CHANCE_COUNTS, RIGHT_COUNTS = 5.0, 2.0
"""Each phoneme starts as if it had been heard this often as any phoneme at all, and as itself."""
ROUNDS = 6

_NUMBERS = {phoneme: number for number, phoneme in enumerate(PHONEMES)}
_FOR_EACH_PHONEME = Field(min_length=len(PHONEMES), max_length=len(PHONEMES))
_Row = Annotated[list[Annotated[float, Field(ge=0, le=1e6)]], _FOR_EACH_PHONEME]
_Floats = NDArray[np.float64]


class Channel(BaseModel, frozen=True, extra="forbid"):
    """The weights of the three edits, relative to hearing phonemes by chance. Lists follow `PHONEMES`."""

    heard_as: Annotated[list[_Row], _FOR_EACH_PHONEME]
    """For each phoneme that is said, the weight of each that may be heard in its place."""
    dropped: _Row
    added: float = Field(gt=0, lt=1)


def sound(words: Iterable[str]) -> tuple[int, ...]:
    """The places in `PHONEMES` of the words' phonemes."""
    return tuple([_NUMBERS[phoneme] for word in words for phoneme in phonemes(word)])


def fit_channel(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Channel:
    """From pairs of the words said and the words heard, by expectation maximisation over all alignments."""
    stretches = Counter(stretch for said, heard in pairs for stretch in _wrong_stretches(said, heard))
    size = len(PHONEMES)
    chance = 1.0 + np.bincount([phoneme for _, heard in stretches for phoneme in heard], minlength=size)
    chance /= chance.sum()
    assumed = CHANCE_COUNTS * chance + RIGHT_COUNTS * np.eye(size)

    def normalised(swaps: _Floats, drops: _Floats, additions: float) -> tuple[_Floats, _Floats, float]:
        times_said = swaps.sum(1) + drops
        added = additions / (additions + times_said.sum())
        return swaps / times_said[:, None] / chance * (1 - added), drops / times_said, float(added)

    heard_as, dropped, added = normalised(assumed, np.ones(size), size)
    for _ in range(ROUNDS):
        swaps, drops, additions = assumed.copy(), np.ones(size), float(size)
        for (said, heard), count in stretches.items():
            cells = np.ix_(said, heard)
            swapped, lost, extra = _expected_edits(heard_as[cells], dropped[list(said)], added)
            weight = sqrt(count)  # Or else the few commonest mistakes would decide everything.
            np.add.at(swaps, cells, weight * swapped)
            np.add.at(drops, list(said), weight * lost)
            additions += weight * extra
        heard_as, dropped, added = normalised(swaps, drops, additions)
    return Channel(heard_as=heard_as.round(3).tolist(), dropped=dropped.round(3).tolist(), added=added)


def _wrong_stretches(
    said: Sequence[str], heard: Sequence[str]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The sound of what was said and of what was heard, between each two runs of right words."""
    said_from = heard_from = 0
    spelled = [[word.replace("'", "") for word in words] for words in (said, heard)]
    for right in Levenshtein.opcodes(*spelled).as_matching_blocks():
        stretch = sound(said[said_from : right.a]), sound(heard[heard_from : right.b])
        shorter, longer = sorted(map(len, stretch))
        if longer < min(LONGEST_STRETCH, MOST_UNEVEN * shorter):
            yield stretch
        said_from, heard_from = right.a + right.size, right.b + right.size


def _expected_edits(swaps: _Floats, drops: _Floats, added: float) -> tuple[_Floats, _Floats, float]:
    """How often each swap and each drop is made, and how many phonemes are added, given their weights."""
    before = _alignments(swaps, drops, added)
    after = _alignments(swaps[::-1, ::-1], drops[::-1], added)[::-1, ::-1] / before[-1, -1]
    return (
        before[:-1, :-1] * swaps * after[1:, 1:],
        (before[:-1] * after[1:]).sum(1) * drops,
        float((before[:, :-1] * after[:, 1:]).sum() * added),
    )


def _alignments(swaps: _Floats, drops: _Floats, added: float) -> _Floats:
    """The summed weight of all ways to turn the first i phonemes said into the first j heard."""
    places = np.arange(swaps.shape[1] + 1)
    adding = np.triu(added ** abs(places - places[:, None]))
    rows = [adding[0]]
    for swap, drop in zip(swaps, drops, strict=True):
        row = rows[-1] * drop
        row[1:] += rows[-1][:-1] * swap
        rows.append(row @ adding)
    return np.array(rows)
