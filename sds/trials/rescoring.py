"""A trial's recorded speech, recognised again in other noise.

Each turn is heard after the question that it really answered. Completion can't be rescored: the caller would
have answered other replies in other words.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sds.audio import RATE, Samples
from sds.audio.level import speech_power
from sds.audio.noise import Mixer, load_noise
from sds.domain import load_domain
from sds.errors import SdsError
from sds.hearing import load_recogniser
from sds.parallel import PerProcess, Workers
from sds.recording import Track
from sds.trials.errors import ErrorCounts, count_errors
from sds.trials.plan import Setup
from sds.trials.result import Utterance
from sds.trials.store import TrialCall
from sds.understanding import Parser

_MARGIN = round(0.3 * RATE)


class Rescorer:
    def __init__(self, setup: Setup) -> None:
        load_noise(setup.noise)
        domain = load_domain(setup.domain)
        self.noise, self._parser = setup.noise, Parser(domain)
        self._recogniser = load_recogniser(domain, self._parser, setup.speech, threads=1)

    def hear(self, utterance: Utterance, audio: Samples) -> Utterance:
        words = self._recogniser.recognise(audio, utterance.context)
        act, _ = self._parser.parse(words, utterance.context)[0]
        return replace(utterance, heard_words=words[0][0] if words else "", heard_act=act)


def rescorable(calls: Sequence[TrialCall]) -> list[TrialCall]:
    known = [call for call in calls if any(utterance.words for utterance in call.result.utterances)]
    if not known:
        raise SdsError(
            "This trial has no turns whose words are known. Make some calls, and transcribe people's."
        )
    return known


def rescore(
    rescorer: PerProcess[Rescorer],
    calls: Sequence[TrialCall],
    snr: float,
    workers: Workers,
    advance: Callable[[int], object],
) -> ErrorCounts:
    """Nothing is stored, so no copy of a subject's data is made."""
    heard: list[Utterance] = []
    for utterances in workers.map(partial(_hear_again, rescorer, snr), calls):
        heard += utterances
        advance(1)
    return count_errors(heard)


def _hear_again(recipe: PerProcess[Rescorer], snr: float, call: TrialCall) -> list[Utterance]:
    rescorer, track = recipe.get(), call.recording().audio(Track.MICROPHONE)
    spoken = [utterance for utterance in call.result.utterances if utterance.words]
    clips = [track[max(0, one.start - _MARGIN) : one.end + _MARGIN] for one in spoken]
    mixer = Mixer(load_noise(rescorer.noise, call.task.seed), snr, speech_power(np.concatenate(clips)))
    return [rescorer.hear(utterance, mixer.mix(clip)) for utterance, clip in zip(spoken, clips, strict=True)]
