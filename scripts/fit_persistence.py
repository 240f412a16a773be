#!/usr/bin/env python3
"""Measure in DSTC2's calls how often a value that was misheard is misheard again when the caller repeats it.

The simulator hears a repeated item as it did the last time with a chance P, and otherwise afresh. So if
values are misheard at the rate r when first said and at the rate q after a mishearing, q = P + (1 - P) r.
The result is `FITTED_PERSISTENCE` in sds/callers/noisy_line.py.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sds.errors import SdsError
from sds.files import read_json

FIRST, AFTER_RIGHT, AFTER_WRONG = "said for the first time", "last heard right", "last misheard"


def values_in(acts: list[dict[str, Any]]) -> set[tuple[str, str]]:
    return {(slot, str(value)) for act in acts if act["act"] != "request" for slot, value in act["slots"]}


def hearings(log: Path) -> Iterator[tuple[str, bool]]:
    """For each value said: its past in the call, and whether the live system's top hypothesis lacked it."""
    heard_turns = read_json(log, dict[str, Any])["turns"]
    said_turns = read_json(log.with_name("label.json"), dict[str, Any])["turns"]
    past: dict[tuple[str, str], str] = {}
    for heard, said in zip(heard_turns, said_turns, strict=True):
        top = values_in(heard["input"]["live"]["slu-hyps"][0]["slu-hyp"])
        for value in values_in(said["semantics"]["json"]):
            yield past.get(value, FIRST), value not in top
            past[value] = AFTER_RIGHT if value in top else AFTER_WRONG


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument(
        "--calls", type=Path, required=True, metavar="DIR", help="with log.json and label.json"
    )
    calls = options.parse_args().calls
    counts = Counter(hearing for log in calls.rglob("log.json") for hearing in hearings(log))
    rates = {}
    for past in (FIRST, AFTER_RIGHT, AFTER_WRONG):
        if not (total := counts[past, True] + counts[past, False]):
            raise SdsError(f"No call under {calls} has a value {past}. Unpack DSTC2's training calls there.")
        rates[past] = counts[past, True] / total
        print(f"Of {total} values {past}, {rates[past]:.1%} were misheard.")
    print(f"Persistence: {(rates[AFTER_WRONG] - rates[FIRST]) / (1 - rates[FIRST]):.2f}")


if __name__ == "__main__":
    try:
        main()
    except SdsError as error:
        print(f"fit_persistence.py: {error}", file=sys.stderr)
        sys.exit(2)
