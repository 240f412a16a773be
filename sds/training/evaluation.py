"""Measures a manager on the simulated user (section 6.1)."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from sds.callers.habits import KINDS
from sds.callers.judge import Reward, Verdict, paper_reward
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.common.whole_turn import WholeTurnManager
from sds.dialogue.manager import Manager
from sds.dialogue.registry import for_whole_turns
from sds.domain import Domain, load_domain
from sds.intervals import mean_interval, proportion_interval
from sds.parallel import PerProcess, Workers
from sds.training.simulator import SimulatedCall, SimulatedTurn, Simulator

T = TypeVar("T")

BATCH = 50
"""Dialogues in one task: enough to hide the cost of sending it."""


class Bench(NamedTuple):
    """A manager and the simulator that tests it."""

    manager: WholeTurnManager
    simulator: Simulator

    @classmethod
    def of(cls, manager: Manager[Any], domain: Domain) -> "Bench":
        return cls(for_whole_turns(manager, domain), Simulator(domain))

    def call(self, condition: "Condition", number: int) -> SimulatedCall:
        """Call `number` has the same caller and goal for every manager and all noise."""
        rng = Random(f"{condition.purpose} {condition.seed} {number}")
        return self.simulator.call(
            self.manager, condition.error_model, rng, condition.callers, condition.hypotheses
        )

    def turns(self, condition: "Condition") -> Iterator[SimulatedTurn]:
        """The turns of all the condition's calls."""
        for number in range(condition.dialogues):
            call = self.call(condition, number)
            call.finish()
            yield from call.turns


@dataclass(frozen=True)
class Condition:
    error_model: ErrorModel
    dialogues: int
    seed: int = 0
    hypotheses: int = 2
    callers: tuple[str, ...] = tuple(KINDS)
    """The kinds that the callers are drawn from."""
    purpose: str = "test"
    """Part of every seed, so that no test meets a dialogue that training has used."""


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
            "error_rate": self.condition.error_model.error_rate,
            "persistence": self.condition.error_model.persistence,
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
    return Bench.of(load_manager(domain), domain)


def _run(recipe: PerProcess[Bench], condition: Condition, numbers: range) -> tuple[list[Verdict], float]:
    bench = recipe.get()
    start = time.thread_time()
    return [bench.call(condition, number).finish() for number in numbers], time.thread_time() - start
