"""When a turn needs a second look, and whether there were any words to be made out."""

import math
from collections.abc import Sequence

import numpy as np

from sds.recognition.engine import SILENCE, Heard
from sds.recognition.language.model import LanguageModel
from sds.recognition.language.sound_alikes import distances
from sds.recognition.whisper.look import Look
from sds.recognition.whisper.tree import TranscriptTree

NO_SPEECH = 0.4
"""When Whisper's chance that nobody speaks is greater, there are no words."""
_LEAST_FIT_IN_QUIET, _LEAST_FIT_IN_NOISE = -6.0, -9.0
"""Below these there are no words either. On a quiet line, speech that fits poorly is muffled or foreign, and
the words are invented. In noise it is most often English of which some was lost, and the rest is of use."""
_LEAST_FIT_IF_MUFFLED = -3.0
"""With so little sound to contradict it, what Whisper invents for muffled speech can fit fairly well."""
_CONVINCING_SCORE, _CONVINCING_LIKELIHOOD = 5.0, -1.0
"""A foreign name or a strong accent fits as poorly. But only the domain's rare words score so well, and
Whisper is never so sure of what it invents."""

_MOST_DOUBT_OF_TERMS, _MOST_DOUBT_OF_WORDS = 0.05, 2.5
_POOR_FIT = -3.5

# The weights in the fit come from a logistic regression of whether the list held the right act.
_CLARITY_WEIGHT, _DISAGREEMENT_WEIGHT = 0.6, 0.12
_MOST_DISAGREEMENT = 12
"""In phonemes, between the best words of two looks."""
_LONG_SENTENCE = 10
"""Every word adds some doubt, so a sentence of this many words may have twice as much as the shortest."""
_LEAST_ENGLISH, _USUAL_ASIDE = 0.001, 0.003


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


def verdict(looks: Sequence[Look]) -> Heard:
    """The last look's hypotheses, or silence if it made nothing of the sound."""
    last = looks[-1]
    if not last.best:
        return SILENCE
    fit, best = _fit(looks[0], last), last.scores[last.best]
    least_fit = np.interp(last.speech.noisiness, (0, 1), (_LEAST_FIT_IN_QUIET, _LEAST_FIT_IN_NOISE))
    is_convincing = best > _CONVINCING_SCORE or last.likelihoods[last.best] > _CONVINCING_LIKELIHOOD
    if fit < (_LEAST_FIT_IF_MUFFLED if last.speech.is_muffled else least_fit) and not is_convincing:
        return SILENCE
    return Heard({words: score - best for words, score in last.scores.items()}, fit)


def clarity(first: TranscriptTree, last: TranscriptTree) -> float:
    """How much the sound is like English that can be written down: a log score, of 0 at best.

    Only the first model need know other languages, and the last is the better judge of mumbling.
    """
    return 2 * math.log(max(first.english, _LEAST_ENGLISH)) - math.log1p(last.aside / _USUAL_ASIDE)


def _fit(first: Look, last: Look) -> float:
    """The log probability that Whisper itself gives the whole list, less for each sign that it is guessing.

    On muffled or foreign speech it writes fluent English all the same, but spreads its probability thin, or
    writes too little for the time that the caller spoke.
    """
    listed = np.logaddexp.reduce([own - last.speech.cost(words) for words, own in last.likelihoods.items()])
    length = len(last.best.split()) / _LONG_SENTENCE
    disagreement = min(distances([first.best, last.best])[0, 1], _MOST_DISAGREEMENT)
    return float(
        listed / (1 + length)
        + _CLARITY_WEIGHT * clarity(first.tree, last.tree)
        - _DISAGREEMENT_WEIGHT * disagreement
    )
