"""Measures a manager on the simulated user (section 6.1)."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from sds.callers.errors import HIGHEST_ERROR_RATE
from sds.callers.judge import Reward, Verdict, paper_reward
from sds.dialogue.manager import Manager
from sds.domain import Domain, load_domain
from sds.errors import SdsError
from sds.intervals import mean_interval, proportion_interval
from sds.parallel import PerProcess, Workers
from sds.training.simulator import SimulatedTurn, Simulator

T = TypeVar("T")

BATCH = 50
"""Dialogues in one task: enough to hide the cost of sending it."""


class Bench(NamedTuple):
    """A manager and the simulator that tests it."""

    manager: Manager[Any]
    simulator: Simulator

    def dialogue(
        self, condition: "Condition", number: int, watch: Callable[[SimulatedTurn], object] | None = None
    ) -> Verdict:
        """Dialogue `number` has the same goal for every manager and error rate."""
        rng = Random(f"{condition.purpose} {condition.seed} {number}")
        user = self.simulator.caller(rng)
        return self.simulator.converse(
            self.manager, user, condition.error_rate, rng, hypotheses=condition.hypotheses, watch=watch
        )


@dataclass(frozen=True)
class Condition:
    error_rate: float
    dialogues: int
    seed: int = 0
    hypotheses: int = 2
    purpose: str = "test"
    """Part of every seed, so that no test meets a dialogue that training has used."""

    def __post_init__(self) -> None:
        if not 0 <= self.error_rate <= HIGHEST_ERROR_RATE:
            raise SdsError(
                f"{self.error_rate:g} is not a rate from 0 to {HIGHEST_ERROR_RATE}. Write 25% as 0.25."
            )


@dataclass(frozen=True)
class SimulationResult:
    condition: Condition
    outcomes: list[Verdict]
    cpu_seconds: float

    @property
    def success(self) -> float:
        return fmean(outcome.success for outcome in self.outcomes)

    def reward(self, reward: Reward = paper_reward) -> float:
        return fmean(map(reward, self.outcomes))

    def as_json(self) -> dict[str, Any]:
        _, successes, turns, items, errors = map(sum, zip(*self.outcomes, strict=True))
        count = len(self.outcomes)
        rewards = list(map(paper_reward, self.outcomes))
        return {
            "error_rate": self.condition.error_rate,
            "measured_error_rate": round(errors / items, 4),
            "dialogues": count,
            "success": round(self.success, 4),
            "success_interval": [round(end, 4) for end in proportion_interval(successes, count)],
            "reward": round(self.reward(), 3),
            "reward_interval": [round(end, 3) for end in mean_interval(rewards)],
            "turns": round(turns / count, 3),
            "cpu_seconds": round(self.cpu_seconds, 3),
        }


def for_domain(domain: Domain, load: Callable[[Domain], T]) -> PerProcess[T]:
    """Each worker reads the domain from its folder, which is quicker than sending it with every task."""
    return PerProcess(partial(_load, domain.folder.resolve(), load))


def bench_for(domain: Domain, load_manager: Callable[[Domain], Manager[Any]]) -> PerProcess[Bench]:
    return for_domain(domain, partial(_load_bench, load_manager))


def evaluate(
    bench: PerProcess[Bench],
    condition: Condition,
    workers: Workers,
    advance: Callable[[int], object] | None = None,
) -> SimulationResult:
    """`advance` is told how many more dialogues are done."""
    outcomes: list[Verdict] = []
    cpu_seconds = 0.0
    for batch, seconds in workers.map(partial(_run, bench, condition), batches(range(condition.dialogues))):
        outcomes += batch
        cpu_seconds += seconds
        if advance:
            advance(len(batch))
    return SimulationResult(condition, outcomes, cpu_seconds)


def batches(numbers: range) -> Iterator[range]:
    return (numbers[start : start + BATCH] for start in range(0, len(numbers), BATCH))


def _load(folder: Path, load: Callable[[Domain], T]) -> T:
    return load(load_domain(folder))


def _load_bench(load_manager: Callable[[Domain], Manager[Any]], domain: Domain) -> Bench:
    return Bench(load_manager(domain), Simulator(domain))


def _run(recipe: PerProcess[Bench], condition: Condition, numbers: range) -> tuple[list[Verdict], float]:
    bench = recipe.get()
    start = time.thread_time()
    return [bench.dialogue(condition, number) for number in numbers], time.thread_time() - start
