"""Recognises a turn a second time, from the sound of the recogniser's words.

"Can we get school" sounds like "Swedish food", which callers do say. A hidden Markov model has a state for
each phoneme of each phrase. It moves as callers' words follow each other, and emits what the recogniser makes
of each phoneme. The forward-backward algorithm then gives the chance that each value was said, even one that
no hypothesis has and no labelled call had.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy.sparse import csr_array, eye_array

from sds.acts import Act
from sds.domain import Ontology
from sds.nbest import NBest
from sds.sparse import numbered
from sds.understanding.decoder import Decoder
from sds.understanding.learned.channel import Channel, fit_channel, sound
from sds.understanding.learned.choices import Alternative, is_possible
from sds.understanding.learned.word_pairs import EDGE, Sayable, WordPairs, count_word_pairs, kind_of
from sds.words import normalise

MOST_WORDS = 60
"""The words of a hypothesis past this number are left to the grammar."""
MOST_HYPOTHESES, MOST_PHONEMES = 10, 200
"""No more than this of a list is reheard, which bounds the time that a turn takes."""
ALIGNED_HYPOTHESES = 2
"""The channel is fitted to this many of each list, since the others repeat their mistakes."""

_Floats = NDArray[np.float64]
_TINY = 1e-100
"""With very few words to choose from, a hypothesis may be too short for any of them."""
_ENDED = -1
"""Stands for a phoneme once a hypothesis has run out of them."""


class HeardTurn(NamedTuple):
    words: NBest[str]
    system_act: Act | None
    transcript: str | None


class RehearingModel(BaseModel, frozen=True, extra="forbid"):
    channel: Channel
    word_pairs: WordPairs


def fit_rehearing(turns: Sequence[HeardTurn], ontology: Ontology, grammar: Decoder) -> RehearingModel:
    """Without a transcript, the best hypothesis stands for what was said, and its rivals for mistakes."""
    sentences, pairs = [], []
    for words, system_act, transcript in turns:
        texts = [text for text, _ in words]
        said, *heard = map(words_of, texts if transcript is None else [transcript, *texts])
        sentences.append((said, system_act))
        pairs += [(said, each) for each in heard[:ALIGNED_HYPOTHESES]]
    word_pairs = count_word_pairs(sentences, ontology, grammar)
    return RehearingModel(channel=fit_channel(pairs), word_pairs=word_pairs)


def words_of(text: str) -> list[str]:
    return normalise(text).split()[:MOST_WORDS]


class _Steps(NamedTuple):
    """Each matrix takes a column of weights one step on."""

    within: csr_array
    """From the states of a phrase to its later states."""
    entering: csr_array
    """From tokens to the first states of their phrases."""
    leaving: csr_array
    """From the last states of phrases to their tokens."""


class Rehearer:
    """A state means that its phoneme is the last that was heard, as itself or as another."""

    def __init__(self, model: RehearingModel, ontology: Ontology) -> None:
        channel, word_pairs = model.channel, model.word_pairs
        tokens = numbered(word_pairs.tokens())
        self._edge, self._transitions = tokens[EDGE], word_pairs.transitions()
        phrases = [phrase for phrase in word_pairs.phrases() if sound(phrase.words)]
        said = np.array([phoneme for phrase in phrases for phoneme in sound(phrase.words)], int)
        lengths = np.array([len(sound(phrase.words)) for phrase in phrases], int)
        self._steps = _steps(phrases, lengths, tokens, np.array(channel.dropped)[said])
        self._steps_back = _Steps(*[csr_array(step.T) for step in self._steps])
        self._added = channel.added
        self._heard_as = np.vstack([np.array(channel.heard_as)[said].T, np.zeros(len(said))])
        """For each phoneme that is heard, and last for `_ENDED`, the weight of each state."""
        values = (phrase.means for phrase in phrases if phrase.means and is_possible(phrase.means, ontology))
        self._values = numbered(values)
        no_value = len(self._values)
        places = [
            self._values.get(phrase.means, no_value) if phrase.means else no_value for phrase in phrases
        ]
        self._value_of_state = np.repeat(places, lengths)
        """Each state's place in `_values`, or one past the last."""

    def values(self, texts: Sequence[str], system_act: Act | None) -> dict[Alternative, float]:
        """For each value that can be reheard, its probability, as a mean over the hypotheses."""
        sounds = [sound(words_of(text))[:MOST_PHONEMES] for text in texts[:MOST_HYPOTHESES]]
        if not (any(sounds) and self._values):
            return dict.fromkeys(self._values, 0.0)
        heard = np.array(list(zip_longest(*filter(None, sounds), fillvalue=_ENDED)))
        entries = self._entries(heard, self._transitions[kind_of(system_act)]).sum(1) / len(sounds)
        times_said = np.bincount(self._value_of_state, entries)[: len(self._values)]
        return dict(zip(self._values, np.minimum(times_said, 1).tolist(), strict=True))

    def _entries(self, heard: NDArray[np.int_], transitions: _Floats) -> _Floats:
        """How often a phrase is expected to begin at each state, for each column of phonemes in `heard`."""
        within, entering, leaving = self._steps
        forward = np.zeros((within.shape[0], heard.shape[1]))
        next_tokens = np.repeat(transitions[self._edge][:, None], heard.shape[1], axis=1)
        history = []
        for phonemes in heard:
            emitted, entered = self._heard_as[phonemes].T.copy(), entering @ next_tokens
            stays = np.where(phonemes == _ENDED, 1.0, self._added)
            forward = (within @ forward + entered) * emitted + forward * stays
            total = forward.sum(0) + _TINY
            forward /= total
            next_tokens = transitions.T @ (leaving @ forward)
            history.append((emitted, entered, stays, total))

        within, entering, leaving = self._steps_back
        backward = (leaving @ transitions[:, self._edge])[:, None] / (next_tokens[self._edge] + _TINY)
        entries = np.zeros_like(forward)
        for emitted, entered, stays, total in reversed(history):
            backward /= total
            moved = backward * emitted
            entries += moved * entered
            backward = backward * stays + within @ moved + leaving @ (transitions @ (entering @ moved))
        return entries


def _steps(
    phrases: Sequence[Sayable], lengths: NDArray[np.int_], tokens: Mapping[str, int], dropped: _Floats
) -> _Steps:
    """A step may pass over two phonemes that were dropped, or over one at the start of a phrase."""
    states, ends = len(dropped), np.cumsum(lengths)
    starts, own_tokens = ends - lengths, np.array([tokens[phrase.token] for phrase in phrases], int)
    inner = np.setdiff1d(np.arange(states), starts)
    advancing = csr_array((np.ones(len(inner)), (inner, inner - 1)), (states, states))
    starting = csr_array(([phrase.share for phrase in phrases], (starts, own_tokens)), (states, len(tokens)))
    ending = csr_array((np.ones(len(ends)), (own_tokens, ends - 1)), (len(tokens), states))
    one_dropped = advancing * dropped[:, None]
    passing = eye_array(states) + one_dropped + one_dropped @ one_dropped
    return _Steps(
        within=csr_array(advancing @ passing),
        entering=csr_array(starting + advancing @ (starting * dropped[:, None])),
        leaving=csr_array(ending @ passing),
    )
