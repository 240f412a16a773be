"""The typed dialogues again, with a synthesised voice saying each turn to the real recognisers."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

import numpy as np
import soundfile

from scoring.items import top_act
from scoring.running import Json, Options, exchange
from scoring.spoken import RATE
from scoring.typed import domain_arguments, passes, read_cases
from sds.audio.voice import load_voice

Case = dict[str, str]

_HANG_UP = {"acts": [["bye()", 1]]}
_MARGIN = RATE // 4
"""Samples of silence on each side of a turn, as a turn detector would leave."""


def voiced(options: Options) -> Json:
    """`kept` is the share of the cases that pass typed which also pass spoken, with no extra turn."""
    by_tables = defaultdict(list)
    for case in read_cases(options.data)[:: options.every]:
        by_tables[case["tables"]].append(case)
    typed = spoken = 0
    with tempfile.TemporaryDirectory() as scratch:
        as_audio = _speaker(options.voice, Path(scratch))
        for cases in by_tables.values():
            domain = domain_arguments(cases[0], options.data.parent, Path(scratch))
            command = ["chat", "--json", *domain, *options.passed_on]
            written = _calls(command, cases, lambda said: {"words": [[said, 1]]})
            passed = [case for case, turns in written if passes(case, turns[-1]["text"])]
            typed += len(passed)
            for case, turns in _calls(command, passed, as_audio):
                if passes(case, turns[-1]["text"]):
                    spoken += 1
                else:
                    print(
                        f"{case['kind']}: {case['said']}", *map(_shown, turns), sep="\n", file=options.errors
                    )
    return {"pass_typed": typed, "pass_spoken": spoken, "kept": round(spoken / max(1, typed), 4)}


def _speaker(voice_name: str, folder: Path) -> Callable[[str], Json]:
    """A function that records a turn in the folder, and gives the line of input that plays it."""
    voice, numbers = load_voice(voice_name), count()

    def as_audio(said: str) -> Json:
        path = folder / f"{next(numbers)}.wav"
        soundfile.write(path, np.pad(voice.speak(said), _MARGIN), RATE)
        return {"audio": str(path)}

    return as_audio


def _calls(
    command: Sequence[object], cases: Sequence[Case], as_line: Callable[[str], Json]
) -> Iterator[tuple[Case, list[Json]]]:
    """Each case with the system's turns. One process takes all the calls, so the models load once."""
    calls = [[as_line(said) for said in case["said"].split(" > ")] for case in cases]
    _greeting, *turns = exchange(command, [line for call in calls for line in (*call, _HANG_UP)])
    for case, call in zip(cases, calls, strict=True):
        yield case, turns[: len(call)]
        del turns[: len(call) + 1]


def _shown(turn: Json) -> str:
    return f"    {turn['words']}\n    {top_act(turn)}\n    {turn['text']}"
