#!/usr/bin/env python3
"""Fit the act type bigram, and write it to sds/dialogue/his/bigram.json.

Real callers, from DSTC2's training calls, say what simulated ones never do, such as
"thanks". Simulated callers answer the prompts that DSTC2's systems seldom gave. Each gives half the turns.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from dstc2 import logs, run, system_act

from sds.acts import Act, ActType, read_act
from sds.callers.habits import TRAINED_KINDS
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.bigram import FITTED, Bigram
from sds.dialogue.his.manager import HisManager
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import Move
from sds.dialogue.policies.handcrafted import Handcrafted
from sds.domain import load_domain
from sds.files import read_json, write_text
from sds.training.evaluation import Bench, Condition

ERROR_RATE = 0.25


def simulated(turns: int) -> Bigram:
    domain = load_domain()
    manager = HisManager(domain, Tracker(domain, TrackerParameters(), Bigram({})), Handcrafted(domain))
    condition = Condition(
        ErrorModel(ERROR_RATE), dialogues=turns, callers=tuple(TRAINED_KINDS), purpose="bigram"
    )
    exchanges = islice(Bench.of(manager, domain).turns(condition), turns)
    return Bigram.fit((exchange.system_act, exchange.said.type) for exchange in exchanges)


def recorded(log: Path) -> Iterator[tuple[Act, ActType]]:
    """Each system act that a DSTC2 caller answered, with the labelled type of the answer."""
    turns = read_json(log, dict[str, Any])["turns"]
    labels = read_json(log.with_name("label.json"), dict[str, Any])["turns"]
    discourse = Discourse()
    for turn, label in zip(turns, labels, strict=True):
        discourse = discourse.after(Move(system_act(turn["output"]["dialog-acts"])))
        answer = label["semantics"]["cam"].partition("(")[0] or "null"
        yield discourse.act, read_act(f"{answer}()", unknown_type=ActType.NULL).type


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--calls", type=Path, required=True, metavar="DIR", help="DSTC2's training calls")
    real = Bigram.fit(
        exchange for log in logs(options.parse_args().calls) for exchange in recorded(log)
    ).counts
    made_up = simulated(sum(sum(row.values()) for row in real.values())).counts
    counts = {key: Counter(real.get(key)) + Counter(made_up.get(key)) for key in (*real, *made_up)}
    write_text(FITTED, json.dumps(counts, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    run(main)
