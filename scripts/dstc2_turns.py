#!/usr/bin/env python3
"""Lay out DSTC2's labelled calls for `sds calibrate`: a turns.jsonl, and the Cambridge domain beside it.

Give it the training calls only. docs/results/tracking.md has the commands that follow.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dstc2 import cambridge, corpus_options, exchanges, logs, run

from sds.acts import NULL, Act, ActType, read_act
from sds.domain import Domain
from sds.files import read_json, write_text

_PLEASANTRIES = (ActType.THANKYOU, ActType.ACK)
_NOISES = ("breath", "breathing", "cough", "noise", "sil", "system", "unintelligible")
"""The transcripts name these sounds as if they were words."""


def labelled_act(label: str, domain: Domain) -> Act:
    """The label as the parser would put it: as one act, and without a thanks beside another."""
    parts = [domain.ontology.known(read_act(part, ActType.NULL)) for part in label.split("|") if part]
    parts = [part for part in parts if part.type not in _PLEASANTRIES] or parts or [NULL]
    act = Act(parts[0].type, tuple(dict.fromkeys(item for part in parts for item in part.items)))
    return NULL if act == Act(ActType.INFORM) else act


def lines(path: Path, domain: Domain) -> Iterator[dict[str, Any]]:
    labels = read_json(path.with_name("label.json"), dict[str, Any])
    call, turns = exchanges(path, domain)
    for (_, prompt, words), label in zip(turns, labels["turns"], strict=True):
        yield {
            "call": call,
            "caller": labels["caller-id"],
            "system_act": str(prompt),
            "words": words,
            "transcript": " ".join(word for word in label["transcription"].split() if word not in _NOISES),
            "act": str(labelled_act(label["semantics"]["cam"], domain)),
        }


def main() -> None:
    options = corpus_options(__doc__)
    options.add_argument("--out", type=Path, required=True, metavar="DIR")
    chosen = options.parse_args()
    domain = cambridge(chosen.venues, chosen.ontology, chosen.out / "cambridge")
    turns = [json.dumps(line) + "\n" for path in logs(chosen.calls) for line in lines(path, domain)]
    write_text(chosen.out / "turns.jsonl", "".join(turns))


if __name__ == "__main__":
    run(main)
