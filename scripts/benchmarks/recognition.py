"""Measure the recognisers that SDS_ASR and SDS_WHISPER_MODEL choose, and print JSON lines.

recognition.py time CALLS [--threads N]             how long each takes over a turn
recognition.py names DOMAIN STRANGERS [--voice V]   how synthesised names are heard
"""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

from sds.acts import NAME, ActType, read_act
from sds.audio import RATE
from sds.audio.files import read_audio
from sds.audio.voice import load_voice
from sds.domain import Domain, load_domain
from sds.hearing import load_recogniser
from sds.understanding import Parser
from sds.words import normalise

QUESTIONS = ("What is the phone number of {}?", "Tell me about {}.", "Where is {}?")


def time_turns(options: argparse.Namespace) -> None:
    rows = map(json.loads, (options.calls / "turns.jsonl").read_text(encoding="utf-8").splitlines())
    turns = [
        (read_audio(options.calls / row["audio"]), read_act(row["system_act"], ActType.NULL))
        for row in rows
        if row["transcript"]
    ]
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
