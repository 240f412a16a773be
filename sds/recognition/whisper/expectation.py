"""How the domain's language model weighs Whisper's hypotheses."""

import math
from collections.abc import Callable
from functools import lru_cache

from sds.recognition.language.model import LanguageModel
from sds.recognition.language.trigrams import START, History

_STEERING = 0.3
_UNEXPECTED = 1e-4
"""In the search, the probability of a word that the model doesn't know."""
_OFF_TOPIC = 0.02
"""The chance, anywhere in a sentence, of a word from English at large."""
_RAREST_TERM = 1e-4
"""The least probability of a word of a name, however many names there are."""
_WEIGHT = 0.35
_SPECIAL, _SPECIAL_WEIGHT = 6.0, 0.5
"""A word with a greater lift than this is special to the domain, and gains more for the excess."""
_MOST_LIFT = 14.0
_WORD_COST = 0.85
_REPEAT_COST = 2.0


class Expectation:
    """What is expected after one system act. `log_frequency` is that of a word in English at large."""

    def __init__(self, model: LanguageModel, log_frequency: Callable[[str], float]) -> None:
        self.model, self._log_frequency = model, log_frequency
        self._word_score = lru_cache(4096)(self._score_word)

    def favour(self, history: History, prefix: str) -> float:
        """How much the search should like a word that starts so. Only ratios matter."""
        return math.pow(self.model.after(history).probability(prefix) + _UNEXPECTED, _STEERING)

    def score(self, words: str) -> float:
        """What is added to Whisper's log likelihood of a whole hypothesis.

        Three words that come a second time earn nothing, or it would pay to say a likely sentence twice.
        """
        said = [*START, *words.split()]
        trigrams = list(zip(said, said[1:], said[2:], strict=False))
        distinct = dict.fromkeys(trigrams)
        repeats = len(trigrams) - len(distinct)
        return sum([self._word_score(*trigram) for trigram in distinct]) - _REPEAT_COST * repeats

    def _score_word(self, second_last: str, last: str, word: str) -> float:
        """What counts is a word's lift: the log of how much commoner it is here than in English at large.

        Whisper's likelihood already holds the rest. So a value that is rare in English gains the most, and a
        strange word loses little.
        """
        expected = self.model.after((second_last, last))
        in_english = math.exp(self._log_frequency(word))
        here = max(expected.probability(f"{word} "), _RAREST_TERM if self.model.terms(word) else 0.0)
        ratio = here / in_english + expected.strange + _OFF_TOPIC
        lift = min(math.log(ratio), _MOST_LIFT)
        return _WEIGHT * lift + _SPECIAL_WEIGHT * max(0.0, lift - _SPECIAL) - _WORD_COST
