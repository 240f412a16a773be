"""Time every command and the Python API, on a usual input and on ten times that.

It prints a Markdown table. Inputs are made afresh from a seed,
outside the timing. `sds talk` needs the virtual sound card, so this runs on Linux.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import soundfile

from sds import DialogueSystem
from sds.audio import RATE, Samples, silence
from sds.audio.voice import SystemVoice

ROOT = Path(__file__).parents[2]
SDS = [sys.executable, "-m", "sds"]
SAY = "import sds, sys; call = sds.Conversation(); all(map(call.say, sys.stdin))"
UNTIL_FIRST_LINE = """
import subprocess, sys
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE) as command:
    assert command.stdout.readline()
    command.kill()
"""
SERVE = [sys.executable, Path(__file__).with_name("serve_load.py"), "memory", "--calls"]


class Run(NamedTuple):
    command: list[object]
    lines: Iterable[str] = ()


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder, self._rng, self._voice = folder, Random(0), SystemVoice("en-us", 160)

    @cached_property
    def system(self) -> DialogueSystem:
        return DialogueSystem.load()

    def sentences(self, count: int) -> list[str]:
        """Without goodbyes and restarts, so that they make one long call."""
        parser = self.system.parser
        drawn = parser.sample(self._rng, 2 * count + 20)
        return [text for text in drawn if parser.parse([(text, 1.0)])[0][0].valued][:count]

    def lists(self, count: int, size: int) -> list[str]:
        return [
            json.dumps({"words": [[text, 0.9 / size] for text in self.sentences(size)]}) for _ in range(count)
        ]

    def recording(self, seconds: int, pause: float) -> Path:
        parts: list[Samples] = []
        while sum(map(len, parts)) < seconds * RATE:
            parts += [self._voice.speak(self.sentences(1)[0]), silence(round(pause * RATE))]
        path = self.folder / f"{seconds}-{pause}.wav"
        soundfile.write(path, np.concatenate(parts)[: seconds * RATE], RATE)
        return path

    def labelled(self, turns: int) -> Path:
        folder, rows = self.folder / f"labelled-{turns}", []
        for number, text in enumerate(self.sentences(turns)):
            audio = f"{number % 4}/{number}.wav"
            (folder / audio).parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(folder / audio, self._voice.speak(text), RATE)
            rows.append(json.dumps({"audio": audio, "transcript": text}))
        (folder / "turns.jsonl").write_text("\n".join(rows))
        return folder

    def table(self, venues: int) -> Path:
        path, rng = self.folder / f"{venues}.csv", self._rng
        words = sorted({word for text in self.sentences(2000) for word in text.split() if len(word) > 4})
        columns = {
            key: self.system.domain.ontology.values[key] for key in ("food", "area", "pricerange", "near")
        }
        with path.open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["name", *columns, "phone"])
            for number in rng.sample(range(len(words) ** 2), venues):
                name = f"{words[number // len(words)]} {words[number % len(words)]} house"
                rows.writerow([name, *map(rng.choice, columns.values()), f"01223 {number:06}"])
        return path

    def town(self) -> Path:
        """A copy, for the commands that write to a domain."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        shutil.copy(self.system.domain.folder / "venues.json", folder)
        shutil.copytree(self.system.domain.grammars, folder / "grammars")
        return folder

    def made(self, name: str, run: Callable[[Path], Run]) -> Path:
        """The output of another row, made now if that row was left out."""
        if not (self.folder / name).exists():
            measure(run(self.folder / name))
        return self.folder / name


def rows(inputs: Inputs) -> list[tuple[str, int, Callable[[int], Run]]]:
    """What is timed, the usual size (0 if it has none), and how to run it at a size."""

    def new_domain(venues: int, out: Path) -> Run:
        return Run([*SDS, "new-domain", inputs.table(venues), out])

    def big_chat(venues: int) -> Run:
        town = inputs.made(f"town-{venues}", lambda out: new_domain(venues, out))
        return Run([*SDS, "chat", "--domain", town], inputs.sentences(100))

    def trial(calls: int, out: Path) -> Run:
        return Run([*SDS, "trial", "--manager", "his-net", "--snr", 10.2, "--dialogues", calls, "--out", out])

    def report(calls: int) -> Run:
        return Run([*SDS, "report", inputs.made(f"trial-{calls}", lambda out: trial(calls, out))])

    def parse_audio(seconds: int) -> Run:
        return Run([*SDS, "parse", "--json"], [json.dumps({"audio": str(inputs.recording(seconds, 0.3))})])

    def train(dialogues: int) -> Run:
        return Run([*SDS, "train", "--domain", inputs.town(), "--dialogues", dialogues])

    def calibrate(turns: int) -> Run:
        return Run([*SDS, "calibrate", inputs.labelled(turns), "--domain", inputs.town()])

    talk = [ROOT / "tests/with_soundcard", sys.executable, "-c", UNTIL_FIRST_LINE, *SDS, "talk", "--json"]
    # The virtual microphone is silent, so the doctor ends with status 1.
    doctor = [ROOT / "tests/with_soundcard", "sh", "-c", '"$@" || [ $? = 1 ]', "sh", *SDS, "doctor"]
    return [
        ("`chat`: start, greet and end", 0, lambda _: Run([*SDS, "chat"])),
        ("`chat`: turns in one call", 200, lambda n: Run([*SDS, "chat"], inputs.sentences(n))),
        (
            "Python `say`: turns in one call",
            200,
            lambda n: Run([sys.executable, "-c", SAY], inputs.sentences(n)),
        ),
        ("`chat`: N-best size, 100 turns", 10, lambda n: Run([*SDS, "chat", "--json"], inputs.lists(100, n))),
        ("`parse`: lines", 1000, lambda n: Run([*SDS, "parse"], inputs.sentences(n))),
        (
            "`parse`: sentences on one line",
            100,
            lambda n: Run([*SDS, "parse"], [" ".join(inputs.sentences(n))]),
        ),
        ("`parse`: seconds of speech", 6, parse_audio),
        ("`new-domain`: venues", 1000, lambda n: new_domain(n, inputs.folder / f"town-{n}")),
        ("`chat`: venues, 100 turns", 1000, big_chat),
        ("`replay`: seconds of audio", 60, lambda n: Run([*SDS, "replay", inputs.recording(n, 6)])),
        ("`demo --silent`", 0, lambda _: Run([*SDS, "demo", "--silent"])),
        ("`talk`: start and greet", 0, lambda _: Run(talk)),
        ("`serve`: calls, typed or dropped", 20, lambda n: Run([*SERVE, n])),
        ("`simulate`: dialogues", 1000, lambda n: Run([*SDS, "simulate", "--dialogues", n])),
        ("`train`: dialogues", 1000, train),
        (
            "`figures`: dialogues a point",
            10,
            lambda n: Run([*SDS, "figures", inputs.town(), "--dialogues", n]),
        ),
        ("`trial`: calls", 4, lambda n: trial(n, inputs.folder / f"trial-{n}")),
        ("`report`: calls", 4, report),
        ("`calibrate`: turns", 20, calibrate),
        ("`doctor`", 0, lambda _: Run(doctor)),
    ]


def measure(run: Run) -> str:
    """Seconds on the clock, and the peak memory of the largest process."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as errors:
        given.writelines(f"{line}\n" for line in run.lines)
        given.seek(0)
        command, began = list(map(str, run.command)), time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
    return f"{seconds:.2f} s, {usage.ru_maxrss // 1024} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="keep only the rows that hold one of these")
    words = parser.parse_args().words
    print("| What | Usual size | Time, memory | At ten times the size |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for what, size, run in rows(Inputs(Path(folder))):
            if any(word in what for word in words or [""]):
                larger = (
                    (f"{size:,}", measure(run(size)), measure(run(10 * size)))
                    if size
                    else ("", measure(run(0)), "")
                )
                print("|", " | ".join([what, *larger]), "|", flush=True)


if __name__ == "__main__":
    main()
