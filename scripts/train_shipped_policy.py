#!/usr/bin/env python3
"""Train the his-net that comes with the package, over generated domains, and replace the shipped file.

It reads no data. An interrupted run resumes from its checkpoint in models/.
"""

import argparse

from sds.callers.judge import Verdict
from sds.dialogue.registry import DEFAULT
from sds.domain import load_domain
from sds.parallel import start_workers
from sds.training.session import Training

SUCCESS_REWARD = 40
"""Twice the paper's. Callers unlike ours are less forgiving, so care is worth more than our own show."""


def careful_reward(verdict: Verdict) -> float:
    return SUCCESS_REWARD * verdict.success - verdict.turns


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--dialogues", type=int, default=60_000)
    options.add_argument("--domains", type=int, default=100, help="how many to generate")
    options.add_argument("--seed", type=int, default=0)
    options.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    chosen = options.parse_args()
    name = f"{SUCCESS_REWARD} for success, less turns"
    training = Training(
        load_domain(), DEFAULT, chosen.dialogues, chosen.seed, careful_reward, name, generated=chosen.domains
    )
    with start_workers(chosen.jobs, simulating=True) as workers:
        for point in training.rounds(workers):
            print(f"{point.dialogues:8}  {point.success:6.1%}  {point.reward:6.2f}", flush=True)
    training.install()
    print(f"Wrote {training.path}.")


if __name__ == "__main__":
    main()
