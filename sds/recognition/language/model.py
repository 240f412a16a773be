"""The language model: how likely a caller is to say each word, in this domain and after this question."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from sds.recognition.language.trigrams import START, History, Mixture, Trigrams, count_trigrams, probability

CALLERS = Path(__file__).with_name("callers.npz")
SLOT = "_"
"""In the counts of real callers' words, it stands for each word of a value or a name, and for a rare word."""

_STRANGE_SLOTS = 0.1
"""How often the word in a slot is none of the domain's."""


@dataclass(frozen=True)
class Shares:
    """The say of each source in the mixture."""

    answers: float
    """The grammar's answers to the system's last act."""
    sentences: float
    """All that the grammar expects."""
    callers: float
    """Real callers to other systems, with this domain's phrases in the places of theirs."""


OPEN, NARROW = Shares(0.3, 0.35, 0.35), Shares(0.8, 0.0, 0.2)


@dataclass(frozen=True)
class NextWord:
    """The distribution of the word after one history."""

    mixtures: Sequence[tuple[float, Mixture]]
    strange: float
    """The probability of a word that no source knows."""

    def probability(self, prefix: str) -> float:
        """That it is a known word which starts with `prefix`. With a final space, that is a whole word."""
        return sum([weight * probability(mixture, prefix) for weight, mixture in self.mixtures])


class DomainLanguage:
    """The part of the model that is the same after every question."""

    def __init__(self, sentences: Sequence[str], values: Sequence[str], phrases: Sequence[str]) -> None:
        """`values` are those that callers search by. They count for as much as all other `phrases`, so that
        thousands of names don't drown them."""
        repeats = max(1, len(phrases) // max(1, len(values)))
        self.sentences = Trigrams(count_trigrams(sentences))
        self.phrases = Trigrams(count_trigrams([*phrases, *list(values) * repeats]))


class LanguageModel:
    def __init__(self, domain: DomainLanguage, answers: Sequence[str], shares: Shares) -> None:
        self._domain, self._shares = domain, shares
        self._answers = Trigrams(count_trigrams(answers))
        self.after = lru_cache(512)(self._after)

    def knows(self, words: str) -> bool:
        """Whether every one of the words is in some source."""
        return all(self.after(START).probability(f"{word} ") for word in words.split())

    def terms(self, words: str) -> set[str]:
        """Those of the words that belong to the domain's phrases, and not to everyday talk."""
        return {w for w in words.split() if self._domain.phrases.knows(w) and not _callers().knows(w)}

    def _after(self, history: History) -> NextWord:
        shares, callers, phrases = self._shares, _callers(), self._domain.phrases
        second_last, last = (word if not word or callers.knows(word) else SLOT for word in history)
        callers_next = callers.after((second_last, last))
        slot = shares.callers * probability(callers_next, f"{SLOT} ")
        own_slot = slot * (1 - _STRANGE_SLOTS)
        mixtures = [
            (shares.answers, self._answers.after(history)),
            (shares.sentences, self._domain.sentences.after(history)),
            (shares.callers, callers_next),
            (own_slot / 2, phrases.after(START)),
            (own_slot / 2, phrases.after(history)),
        ]
        return NextWord(mixtures, slot - own_slot)


@cache
def _callers() -> Trigrams:
    """Counted by `scripts/count_callers_words.py`."""
    with np.load(CALLERS) as file:
        trigrams = file["words"][file["trigrams"]].tolist()
        return Trigrams(dict(zip(map(tuple, trigrams), file["counts"].tolist(), strict=True)))
