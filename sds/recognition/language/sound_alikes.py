"""Finds the domain's phrases that sound like some words, among thousands."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from sds.phonemes import phonemes

_FAMILIES = (
    ("IY IH EY", "EH AE AY", "AH ER AA", "AO OW OY AW", "UH UW"),
    ("P B", "T D", "K G"),
    ("F V TH DH HH", "S Z", "SH ZH CH JH"),
    ("M N NG", "L W", "R", "Y"),
)
"""Vowels, stops, fricatives and the other consonants, each in groups whose members are easily confused."""
_MARKS_PER_PHONEME = 3
_LEAST_LIKENESS = 0.58
_NEAREST = 3
_SHORTEST_WORD = 4


class SoundAlike(NamedTuple):
    heard: str
    phrase: str
    distance: float
    """In phonemes added or dropped. A change within a group counts 2/3, and within a family 4/3."""


class PhraseSounds:
    def __init__(self, phrases: Sequence[str]) -> None:
        """A long word of a phrase counts as a phrase too, since callers shorten names."""
        words = (word for phrase in phrases for word in phrase.split() if len(word) >= _SHORTEST_WORD)
        self._phrases = list(dict.fromkeys([*phrases, *words]))
        self._sounds = [_sound(phrase) for phrase in self._phrases]

    def alike(self, heard: Sequence[str]) -> Iterator[SoundAlike]:
        """The few phrases nearest to each run of words in `heard`, other than the run itself."""
        sounds = [_sound(words) for words in heard]
        likeness = process.cdist(
            sounds, self._sounds, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS
        )
        for words, sound, row in zip(heard, sounds, likeness, strict=True):
            near = np.flatnonzero(row)
            for index in near[np.argsort(-row[near], kind="stable")[:_NEAREST]]:
                if self._phrases[index] != words:
                    distance = Indel.distance(sound, self._sounds[index]) / _MARKS_PER_PHONEME
                    yield SoundAlike(words, self._phrases[index], distance)


def distances(sentences: Sequence[str]) -> NDArray[np.float64]:
    """How far apart each two sentences sound, in the unit of `SoundAlike.distance`."""
    sounds = [_sound(sentence) for sentence in sentences]
    marks = process.cdist(sounds, sounds, scorer=Indel.distance)
    return np.asarray(marks / _MARKS_PER_PHONEME, np.float64)


def _marks() -> Iterator[tuple[str, str]]:
    """Each phoneme as three characters: for its family, its group and itself.

    A plain edit distance between such strings then charges less for a phoneme that is nearly right.
    """
    characters = map(chr, count(ord("0")))
    for family in _FAMILIES:
        family_mark = next(characters)
        for group in family:
            group_mark = next(characters)
            yield from ((phoneme, family_mark + group_mark + next(characters)) for phoneme in group.split())


_MARKS = dict(_marks())


@lru_cache(4096)
def _sound(words: str) -> str:
    return "".join(_MARKS[phoneme] for word in words.split() for phoneme in phonemes(word))
