"""How English words sound, in the phonemes of the CMU Pronouncing Dictionary.

Each letter sounds as the widest context that has a rule for it says. `scripts/fit_phonemes.py` made the rules
from that dictionary, so they give its words nearly as it does, and a fair guess at any name.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

RULES = Path(__file__).with_name("phonemes.npz")
_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
PHONEMES = (*_VOWELS.split(), *_CONSONANTS.split())
WIDEST_CONTEXT = 9
_EDGE = "#" * (WIDEST_CONTEXT // 2)


def contexts(word: str, place: int) -> Iterator[str]:
    """The letter at `place` with its neighbours, the widest context first and the letter alone last."""
    padded, middle = f"{_EDGE}{word}{_EDGE}", place + len(_EDGE)
    for width in range(WIDEST_CONTEXT, 0, -1):
        start = middle - (width - 1) // 2
        yield padded[start : start + width]


def pronounce(word: str, rules: dict[str, str]) -> list[str]:
    """The phonemes of a normalised word. A letter that has no rule is silent."""
    sounds = (
        next((rules[context] for context in contexts(word, place) if context in rules), "")
        for place in range(len(word))
    )
    return " ".join(sounds).split()


@lru_cache(50_000)
def phonemes(word: str) -> tuple[str, ...]:
    return tuple(pronounce(word, _rules()))


@cache
def _rules() -> dict[str, str]:
    with np.load(RULES) as file:
        letters, sounds = (file[name].item().decode().split("\n") for name in ("contexts", "sounds"))
    return dict(zip(letters, sounds, strict=True))
