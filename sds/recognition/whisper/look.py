"""One model's look at an utterance: the transcripts that it has weighed, and its scores for them."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from sds.recognition.language.sound_alikes import PhraseSounds, distances
from sds.recognition.whisper.expectation import Expectation
from sds.recognition.whisper.pieces import Spelling
from sds.recognition.whisper.repairs import repairs
from sds.recognition.whisper.search import Beam, search
from sds.recognition.whisper.speech import Speech
from sds.recognition.whisper.tree import TranscriptTree
from sds.words import normalise

_HYPOTHESES = 30
_REPAIRED, _ROUNDS = 2, 3
"""How many of the best transcripts are repaired at first, and in how many rounds at most."""
_STRAYING_COST = 0.4
"""For each phoneme by which a hypothesis differs from what Whisper heard by itself. So the domain may choose
between words that sound alike, but can't put in words that sound like nothing that was said."""


class Look:
    def __init__(self, tree: TranscriptTree, expectation: Expectation, speech: Speech) -> None:
        self.tree, self._expectation, self.speech = tree, expectation, speech
        self.likelihoods: dict[str, float] = {}
        """The model's own log likelihood of each hypothesis, by its normalised words."""
        self.scores: dict[str, float] = {}
        """The log score that the model and the domain together give each hypothesis, the best first."""
        self._written: dict[str, str] = {}

    @property
    def best(self) -> str:
        return next(iter(self.scores), "")

    def written(self, count: int) -> list[str]:
        """The best hypotheses, as the model would write them."""
        return [self._written[words] for words in list(self.scores)[:count]]

    def search(self, beam: Beam, steps: int) -> None:
        self._weigh(search(self.tree, self._expectation.favour, self.speech, beam, steps)[:_HYPOTHESES])

    def weigh(self, texts: Iterable[str]) -> None:
        self._weigh([self.tree.pieces.spell(text) for text in texts])

    def repair(self, phrases: PhraseSounds) -> None:
        """Weigh repairs of the best hypotheses. One that comes out best is repaired in turn."""
        texts = self.written(_REPAIRED)
        for _ in range(_ROUNDS):
            before = self.best
            self.weigh(repairs(texts, phrases, self._expectation, self.tree.pieces))
            if self.best == before:
                break
            texts = self.written(1)

    def shares(self) -> NDArray[np.float64]:
        """The probability of each of `scores`, if the truth is among them."""
        return _shares(self.scores)

    def _prior(self, words: str) -> float:
        return self._expectation.score(words) - self.speech.cost(words)

    def _weigh(self, spellings: list[Spelling]) -> None:
        for spelling, likelihood in zip(spellings, self.tree.log_likelihoods(spellings), strict=True):
            text = self.tree.pieces.write(spelling)
            words = normalise(text)
            if words and likelihood > self.likelihoods.get(words, -math.inf):
                self.likelihoods[words], self._written[words] = likelihood, text
        if spellings and self.likelihoods:
            strays = (distances(list(self.likelihoods)) @ _shares(self.likelihoods)).tolist()
            scores = {
                words: likelihood + self._prior(words) - _STRAYING_COST * stray
                for (words, likelihood), stray in zip(self.likelihoods.items(), strays, strict=True)
            }
            self.scores = dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def _shares(log_weights: dict[str, float]) -> NDArray[np.float64]:
    weights = np.exp(np.array(list(log_weights.values())) - max(log_weights.values()))
    return np.asarray(weights / weights.sum(), np.float64)
