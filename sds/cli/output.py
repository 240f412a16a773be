"""What commands print, and the streams that they read and print on."""

import io
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path


def print_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def prepare_streams() -> None:
    """A closed standard stream counts as an empty one, and what the output can't encode is escaped."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
