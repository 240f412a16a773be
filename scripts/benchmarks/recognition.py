"""Measure the recognisers that SDS_ASR and SDS_WHISPER_MODEL choose, and print JSON lines.

recognition.py time CALLS [--threads N]             how long each takes over a turn
recognition.py live CALLS [--every N]               what a turn costs when each pause is recognised
recognition.py names DOMAIN STRANGERS [--voice V]   how synthesised names are heard
"""

import argparse
import json
import random
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

import numpy as np

from sds.acts import NAME, Act, ActType, read_act
from sds.audio import RATE, Samples
from sds.audio.activity import FRAME, ActivityDetector
from sds.audio.files import read_audio
from sds.audio.level import speech_power
from sds.audio.noise import Mixer, load_noise
from sds.audio.pauses import PauseDetector
from sds.audio.voice import load_voice
from sds.call.ear import LEAD_IN
from sds.domain import Domain, load_domain
from sds.hearing import load_recogniser
from sds.understanding import Parser
from sds.words import normalise

QUIET_SNR = 35.3
QUESTIONS = ("What is the phone number of {}?", "Tell me about {}.", "Where is {}?")


def time_turns(options: argparse.Namespace) -> None:
    turns = _turns(options.calls)
    domain, started = load_domain(), time.perf_counter()
    recogniser = load_recogniser(domain, Parser(domain), threads=options.threads)
    length = statistics.fmean(len(audio) for audio, _ in turns) / RATE
    _print(turns=len(turns), mean_length_s=length, load_s=time.perf_counter() - started)
    for engine in recogniser.engines:
        waits, cpu_before = [], time.process_time()
        for audio, system_act in turns:
            started = time.perf_counter()
            engine.decoder(system_act, False).final(audio)
            waits.append(time.perf_counter() - started)
        cpu = (time.process_time() - cpu_before) / len(turns)
        deciles = statistics.quantiles(waits, n=10)
        _print(model=engine.name, median_s=deciles[4], p90_s=deciles[8], cpu_s=cpu)


class _Resumption(threading.Event):
    """Stands for a caller who goes on after `seconds`, counted in CPU time so that load doesn't matter."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._due = time.process_time() + seconds

    def is_set(self) -> bool:
        return time.process_time() > self._due


def time_pauses(options: argparse.Namespace) -> None:
    """As in a call, recognition begins at each pause and is abandoned if the caller goes on."""
    domain = load_domain()
    recogniser = load_recogniser(domain, Parser(domain), threads=1)
    turns = _turns(options.calls)[:: options.every]
    pauses, cpu, cpu_of_last = 0, 0.0, 0.0
    for clip, system_act in turns:
        audio = Mixer(load_noise("white"), QUIET_SNR, speech_power(clip)).mix(np.pad(clip, RATE))
        changes = list(_changes(audio))
        if not changes:
            continue
        start = max(0, changes[0] - LEAD_IN)
        stream = recogniser.stream(system_act)
        stream.feed(audio[start:])
        stream.partial()
        for pause, onset in zip_longest(changes[1::2], changes[2::2]):
            began = time.process_time()
            is_abandoned = onset and not options.to_the_end
            with suppress(CancelledError):
                stream.result(pause - start, _Resumption((onset - pause) / RATE) if is_abandoned else None)
            took = time.process_time() - began
            pauses, cpu, cpu_of_last = pauses + 1, cpu + took, cpu_of_last + (0 if onset else took)
    _print(pauses=pauses / len(turns), cpu_s=cpu / len(turns), last_pause_cpu_s=cpu_of_last / len(turns))


def _changes(audio: Samples) -> Iterator[int]:
    """The samples at which the caller is found to start and to pause, by turns."""
    activity, detector = ActivityDetector(), PauseDetector()
    for now in range(FRAME, len(audio), FRAME):
        was_speaking = detector.speaking
        detector.hear(activity.hear(audio[now - FRAME : now]), now)
        if detector.speaking != was_speaking:
            yield now


def hear_names(options: argparse.Namespace) -> None:
    """`spelled` is the share of names that are in the best words, `found` the share that the best act names,
    and `mistaken` the share for which it names another venue."""
    domain, voice = load_domain(options.domain), load_voice(options.voice)
    parser = Parser(domain)
    recogniser = load_recogniser(domain, parser, threads=1)
    own = _names(domain)
    for kind, names in (("own", own), ("strangers", _names(load_domain(options.strangers)) - own)):
        spelled, found, mistaken = [], [], []
        for number, name in enumerate(random.Random(0).sample(sorted(names), min(options.count, len(names)))):
            words = recogniser.recognise(voice.speak(QUESTIONS[number % len(QUESTIONS)].format(name)))
            venue = parser.parse(words)[0][0].venue
            spelled.append(bool(words) and normalise(name).removeprefix("the ") in words[0][0])
            found.append(venue == name)
            mistaken.append(venue not in (name, None))
        shares = {"spelled": spelled, "found": found, "mistaken": mistaken}
        _print(
            names=kind, count=len(found), **{key: statistics.fmean(is_so) for key, is_so in shares.items()}
        )


def _turns(calls: Path) -> list[tuple[Samples, Act]]:
    rows = map(json.loads, (calls / "turns.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        (read_audio(calls / row["audio"]), read_act(row["system_act"], ActType.NULL))
        for row in rows
        if row["transcript"]
    ]


def _names(domain: Domain) -> set[str]:
    return set(domain.ontology.values[NAME])


def _print(**figures: float | str) -> None:
    print(json.dumps({key: round(v, 3) if isinstance(v, float) else v for key, v in figures.items()}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    measures = parser.add_subparsers(required=True)
    timing = measures.add_parser("time")
    timing.add_argument("calls", type=Path, help="a folder with turns.jsonl and its audio")
    timing.add_argument("--threads", type=int, default=1)
    timing.set_defaults(measure=time_turns)
    live = measures.add_parser("live")
    live.add_argument("calls", type=Path, help="a folder with turns.jsonl and its audio")
    live.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth turn")
    live.add_argument("--to-the-end", action="store_true", help="abandon nothing, for comparison")
    live.set_defaults(measure=time_pauses)
    naming = measures.add_parser("names")
    naming.add_argument("domain", type=Path)
    naming.add_argument("strangers", type=Path, help="another domain, whose names this one lacks")
    naming.add_argument("--voice", help="as for `sds talk`")
    naming.add_argument("--count", type=int, default=60, help="how many names of each kind")
    naming.set_defaults(measure=hear_names)
    options = parser.parse_args()
    options.measure(options)


if __name__ == "__main__":
    main()
