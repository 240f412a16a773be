"""When a turn needs a second look, and whether there were any words to be made out."""

import math
from collections.abc import Sequence

import numpy as np

from sds.recognition.engine import SILENCE, Heard
from sds.recognition.language.model import LanguageModel
from sds.recognition.language.sound_alikes import distances
from sds.recognition.whisper.look import Look

NO_SPEECH = 0.4
"""When Whisper's chance that nobody speaks is greater, there are no words."""
_DOUBTFUL_SPEECH = 0.15
"""When it is greater than this, silence takes a share of the list's probability."""
_RUNNER_UP = 0.2
"""Silence stays this far behind the best words, since a short answer in loud noise is as doubtful."""

_MOST_DOUBT_OF_TERMS, _MOST_DOUBT_OF_WORDS = 0.05, 2.5
_POOR_FIT = -4.0
_LEAST_FIT, _LEAST_FIT_OF_COMMONPLACE = -6.8, -5.6
"""Below these there are no words. What Whisper invents is commonplace, such as "I don't know", and holds no
term of the domain and no strange word."""
_LEAST_FIT_OF_DISPUTED_COMMONPLACE = -5.0
"""Two looks seldom invent the same commonplace, so one that they differ on must fit better."""

# The weights in the fit come from a logistic regression of whether the best act was right.
_LENGTH_WEIGHT, _ENGLISH_WEIGHT, _DISAGREEMENT_WEIGHT, _ASIDE_WEIGHT = 0.4, 1.1, 0.13, 0.35
_LEAST_ENGLISH = 0.03
"""Whisper may take a strong accent for another language, so that alone is never enough to refuse a turn."""
_MOST_DISAGREEMENT = 12
"""In phonemes, between the best words of two looks."""
_USUAL_ASIDE = 0.003
_LEAST_LISTED = -5.0
"""A strange name has many spellings, each unlikely. Two looks that agree tell it from a guess."""


def is_doubtful(look: Look, model: LanguageModel) -> bool:
    """The best hypothesis holds a strange word, fits the sound poorly, or has rivals that differ from it."""
    if not look.best:
        return False
    hypotheses, shares = list(look.scores), look.shares()
    has_other_terms = [model.terms(words) != model.terms(look.best) for words in hypotheses]
    phonemes_likely_wrong = distances(hypotheses)[0] @ shares
    surprise = -look.likelihoods[look.best]
    return bool(
        not model.knows(look.best)
        or _fit(look, look) < _POOR_FIT
        or shares[has_other_terms].sum() > _MOST_DOUBT_OF_TERMS
        or phonemes_likely_wrong * surprise > _MOST_DOUBT_OF_WORDS
    )


def verdict(looks: Sequence[Look], model: LanguageModel) -> Heard:
    """The last look's hypotheses, or silence if it made nothing of the sound."""
    last = looks[-1]
    if not last.best:
        return SILENCE
    fit = _fit(looks[0], last)
    is_commonplace = model.knows(last.best) and not model.terms(last.best)
    looks_agree = looks[0].best == last.best
    least_of_commonplace = _LEAST_FIT_OF_COMMONPLACE if looks_agree else _LEAST_FIT_OF_DISPUTED_COMMONPLACE
    if fit < (least_of_commonplace if is_commonplace else _LEAST_FIT):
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
    if last is not first:
        listed = max(listed, _LEAST_LISTED)
    disagreement = min(distances([first.best, last.best])[0, 1], _MOST_DISAGREEMENT)
    return float(
        listed
        + _LENGTH_WEIGHT * math.log(len(last.best.split()))
        + _ENGLISH_WEIGHT * math.log(max(first.tree.english, _LEAST_ENGLISH))
        - _DISAGREEMENT_WEIGHT * disagreement
        - _ASIDE_WEIGHT * math.log1p(last.tree.aside / _USUAL_ASIDE)
    )
