#!/usr/bin/env python3
"""Fit the act type bigram, and write it to sds/dialogue/his/bigram.json.

Real callers, whose counts fit_tracker.py took from DSTC2, say what simulated ones never do, such as
"thanks". Simulated callers answer the prompts that DSTC2's systems seldom gave. Each gives half the turns.
"""

import json
from collections import Counter
from itertools import islice

from dstc2 import FITTED as DSTC2
from dstc2 import Fitted

from sds.callers.habits import TRAINED_KINDS
from sds.callers.noisy_line import Noise
from sds.dialogue.his.bigram import FITTED, Bigram
from sds.dialogue.his.manager import HisManager
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.policies.handcrafted import Handcrafted
from sds.domain import load_domain
from sds.files import read_json, write_text
from sds.training.evaluation import Bench, Condition

ERROR_RATE = 0.25


def simulated(turns: int) -> Bigram:
    domain = load_domain()
    manager = HisManager(domain, Tracker(domain, TrackerParameters(), Bigram({})), Handcrafted(domain))
    condition = Condition(Noise(ERROR_RATE), dialogues=turns, callers=tuple(TRAINED_KINDS), purpose="bigram")
    exchanges = islice(Bench.of(manager, domain).turns(condition), turns)
    return Bigram.fit((exchange.system_act, exchange.said.type) for exchange in exchanges)


def main() -> None:
    real = read_json(DSTC2, Fitted).bigram
    made_up = simulated(sum(sum(row.values()) for row in real.values())).counts
    counts = {key: Counter(real.get(key)) + Counter(made_up.get(key)) for key in (*real, *made_up)}
    write_text(FITTED, json.dumps(counts, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
