#!/usr/bin/env python3
"""Fit the weights that decide how long to wait at a pause, sds/call/endpointing.json.

It first prints a JSON line for each noise level, in which every caller is judged by weights that were fitted
to the other callers. Fixed waits follow, for comparison.
"""

import argparse
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import joblib
import numpy as np
from dstc2 import run
from fit_completeness import Example, fit_logistic
from real_pauses import HeardTurn, Rule, figures, hear, recordings, waits

from sds.audio import RATE, Samples
from sds.audio.activity import FRAME
from sds.audio.files import read_audio
from sds.call.endpointing import SHORTEST_WAIT, WEIGHTS, cues, has_finished
from sds.conversation import Conversation
from sds.files import write_text
from sds.hearing import Asr, SpeechChoice, load_recogniser
from sds.nbest import NBest

QUIET, LEVELS = 35.3, (35.3, 10.2, 3.3)
"""The SNRs of Young et al. 2010, in dB."""
FITTED_LULLS = (0.28, 0.4)
"""In seconds. No reply is ready sooner. The recordings end soon after, and the rest is only padding."""
TAIL = 0.3 * RATE
"""A pause that is seen this long before the end of speech still counts as the end of the turn."""
PENALTY = 1.0
STEEPNESS = 2.0
"""The wait grows with this power of the odds that the caller goes on."""
USUAL_WAIT = 0.32
"""What the rule is to ask of the median turn in quiet, in seconds."""
FIXED_WAITS = (0.4, 0.6, 0.8)

Heard = Mapping[float, Sequence[HeardTurn]]
"""The turns at each SNR."""


def examples_of(turns: Sequence[HeardTurn]) -> Iterator[Example]:
    """A pause that lasts through all of the fitted lulls, at every noise level, weighs one."""
    earliest, latest = FITTED_LULLS
    weight = 1 / len(LEVELS) / ((latest - earliest) * RATE / FRAME)
    for recording, pauses in turns:
        for pause in pauses:
            is_finished = recording.is_whole and pause.seen >= recording.ends - TAIL
            for lull in pause.lulls:
                if earliest <= lull.seconds < latest and not lull.is_stirring:
                    yield Example(cues(pause.draft, pause.voiced, lull), is_finished, weight)


def fit(heard: Heard) -> dict[str, float]:
    examples = [example for turns in heard.values() for example in examples_of(turns)]
    fitted = fit_logistic(examples, list(examples[0].features), PENALTY)
    weights = {name: STEEPNESS * weight for name, weight in fitted.items()}
    usual = np.median(
        [example.score(weights) for example in examples_of(heard[QUIET]) if example.is_finished]
    )
    weights["always"] -= float(usual) + math.log(USUAL_WAIT - SHORTEST_WAIT)
    return {name: round(weight, 3) for name, weight in weights.items()}


def rules_without_each_caller(heard: Heard) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for caller in {turn.recording.caller for turn in heard[QUIET]}:
        others = {snr: [t for t in turns if t.recording.caller != caller] for snr, turns in heard.items()}
        rules[caller] = partial(has_finished, weights=fit(others))
    return rules


def scored(turns: Sequence[HeardTurn], rules: Mapping[str, Rule], computing: float) -> Mapping[str, float]:
    whole = [turn for turn in turns if turn.recording.is_whole]
    return figures([waits(turn, rules[turn.recording.caller], computing) for turn in whole])


def fixed(seconds: float) -> Rule:
    return lambda draft, voiced, lull: lull.seconds >= seconds


def hear_all(calls: Path, noise: Samples, cache: Path | None) -> Heard:
    """Each turn is heard as the answer to a greeting."""
    conversation = Conversation()
    system = conversation.system
    recogniser = load_recogniser(system.domain, system.parser, SpeechChoice(Asr.WHISPER))

    @joblib.Memory(cache, verbose=0).cache  # type: ignore[untyped-decorator]
    def recognise(audio: Samples) -> NBest[str]:
        return recogniser.recognise(audio, conversation.system_act)

    return {
        snr: [hear(each, conversation, recognise) for each in recordings(calls, noise, snr)] for snr in LEVELS
    }


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("calls", type=Path, help="the folder with turns.jsonl")
    options.add_argument("--noise", type=Path, required=True)
    options.add_argument("--computing", type=float, default=0.2, help="seconds from a pause to a ready reply")
    options.add_argument(
        "--cache", type=Path, help="keep the recognised words in this folder for the next run"
    )
    options.add_argument("--out", type=Path, default=WEIGHTS)
    chosen = options.parse_args()
    heard = hear_all(chosen.calls, read_audio(chosen.noise), chosen.cache)
    learned = rules_without_each_caller(heard)
    compared = {"learned": learned} | {
        f"{wait} s": dict.fromkeys(learned, fixed(wait)) for wait in FIXED_WAITS
    }
    for name, rules in compared.items():
        for snr, turns in heard.items():
            print(json.dumps({"rule": name, "snr": snr, **scored(turns, rules, chosen.computing)}))
    write_text(chosen.out, json.dumps(fit(heard), indent=1) + "\n")


if __name__ == "__main__":
    run(main)
