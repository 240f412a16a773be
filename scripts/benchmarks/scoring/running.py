"""Runs the command under test: `python -m sds`, or whatever the variable SDS names."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

Json = dict[str, Any]


@dataclass(frozen=True)
class Options:
    data: Path
    track: Path | None
    snr: float
    noise: Path | None
    voice: str
    every: int
    errors: TextIO
    """Where the mistakes are listed."""
    passed_on: Sequence[str]
    """Further arguments for `sds`."""


def run(arguments: Iterable[object], text: str = "") -> str:
    program = shlex.split(os.environ["SDS"]) if "SDS" in os.environ else [sys.executable, "-m", "sds"]
    command = [*program, *map(str, arguments)]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def exchange(arguments: Iterable[object], lines: Iterable[Json] = ()) -> list[Json]:
    """Send JSON lines to a command, and read those that it prints."""
    printed = run(arguments, "".join(json.dumps(line) + "\n" for line in lines))
    return [json.loads(line) for line in printed.splitlines()]


def read_lines(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
