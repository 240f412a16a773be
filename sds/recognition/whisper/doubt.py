"""When a turn needs a second look, and whether there were any words to be made out."""

import math
from collections.abc import Sequence

import numpy as np

from sds.recognition.engine import SILENCE, Heard
from sds.recognition.language.sound_alikes import distances
from sds.recognition.whisper.expectation import Expectation
from sds.recognition.whisper.look import Look

_MOST_DOUBT = 1.2
_WORD_WEIGHT, _ENGLISH_WEIGHT, _DISAGREEMENT_WEIGHT, _ASIDE_WEIGHT = 0.4, 1.1, 0.13, 0.35
_LEAST_ENGLISH = 0.03
"""Whisper may take a strong accent for another language, so that alone is never enough to refuse a turn."""
_MOST_DISAGREEMENT = 12
_USUAL_ASIDE = 0.003
_UNINTELLIGIBLE = -6.5
NO_SPEECH = 0.4
"""When Whisper's chance that nobody speaks is greater, there are no words."""
_DOUBTFUL_SPEECH = 0.15
"""When it is greater than this, silence takes a share of the list's probability."""
_RUNNER_UP = 0.2
"""Silence stays this far behind the best words, since a short answer in loud noise is as doubtful."""


def is_doubtful(look: Look, expectation: Expectation) -> bool:
    """The best hypothesis holds a strange word, or is unlikely and has rivals that sound unlike it."""
    if not look.best:
        return False
    surprise = -look.likelihoods[look.best]
    has_strange_word = not all(map(expectation.knows, look.best.split()))
    return has_strange_word or look.expected_error() * surprise > _MOST_DOUBT


def verdict(looks: Sequence[Look]) -> Heard:
    """The last look's hypotheses, or silence if it made nothing of the sound."""
    last = looks[-1]
    if not last.best or (fit := _fit(looks[0], last)) < _UNINTELLIGIBLE:
        return SILENCE
    best = last.scores[last.best]
    scores = {words: score - best for words, score in last.scores.items()}
    if last.tree.no_speech > _DOUBTFUL_SPEECH:
        scores[""] = min(math.log(last.tree.no_speech) - last.likelihoods[last.best], -_RUNNER_UP)
    return Heard(scores, fit)


def _fit(first: Look, last: Look) -> float:
    """The log probability that Whisper itself gives the whole list, less for each sign that it is guessing.

    On muffled or foreign speech it writes fluent English all the same, but spreads its probability thin.
    """
    listed = float(np.logaddexp.reduce(list(last.likelihoods.values())))
    disagreement = min(distances([first.best, last.best])[0, 1], _MOST_DISAGREEMENT)
    return float(
        listed
        + _WORD_WEIGHT * math.log(len(last.best.split()))
        + _ENGLISH_WEIGHT * math.log(max(first.tree.english, _LEAST_ENGLISH))
        - _DISAGREEMENT_WEIGHT * disagreement
        - _ASIDE_WEIGHT * math.log1p(last.tree.aside / _USUAL_ASIDE)
    )
