"""One training run: rounds of exploring and learning, with a checkpoint after each."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean

from sds.callers.judge import Reward, paper_reward
from sds.dialogue.policies.choosing import Arrays
from sds.dialogue.policies.grid import GridPolicy
from sds.dialogue.policies.network import NetworkPolicy
from sds.dialogue.policies.store import CurvePoint, PolicyHeader, read_arrays, write_arrays
from sds.dialogue.registry import BEST_FIRST, TRAINED, assemble, load_manager, policy_path
from sds.domain import Domain
from sds.errors import SdsError
from sds.parallel import PerProcess, Workers
from sds.training.episodes import Episode, Learner, Practice
from sds.training.evaluation import Condition, batches, bench_for, evaluate, for_domain
from sds.training.monte_carlo import MonteCarlo
from sds.training.ppo import Ppo

ROUND = 500
"""Dialogues between updates of the policy."""
VALIDATION_ERROR_RATES = (0.1, 0.25, 0.4)
VALIDATION_DIALOGUES = 1000

_LEARNERS: Mapping[type, type[Learner]] = {GridPolicy: MonteCarlo, NetworkPolicy: Ppo}


class Training:
    """Picks up the checkpoint of an earlier run with the same settings, and ends as that run would have.

    `reward_name` tells runs with different rewards apart.
    """

    def __init__(
        self,
        domain: Domain,
        manager: str,
        dialogues: int | None = None,
        seed: int = 0,
        reward: Reward = paper_reward,
        reward_name: str = "paper",
    ) -> None:
        if manager not in TRAINED:
            raise SdsError(f"{manager} can't be trained. Use {', '.join(TRAINED)}.")
        self._domain, self._reward = domain, reward
        design = TRAINED[manager]
        learner = _LEARNERS[design.form]
        dialogues = dialogues or learner.enough_dialogues
        self.header = PolicyHeader(manager, domain.ontology.fingerprint, seed, dialogues, reward_name)
        self._learner = learner(design.features, design.actions, self._rng("start"))
        settings = hashlib.sha256(repr(self.header).encode()).hexdigest()[:8]
        self.checkpoint = domain.models / f"{manager}-{settings}.checkpoint.npz"
        self.path = policy_path(manager, domain)
        if self.checkpoint.exists():
            self.header, self._learner.state = read_arrays(self.checkpoint, "Delete it to start afresh.")

    @property
    def done(self) -> int:
        return self.header.curve[-1].dialogues if self.header.curve else 0

    def rounds(self, workers: Workers) -> Iterator[CurvePoint]:
        """Train to the end, and yield each point of the learning curve once it is safely stored."""
        practice, total = (
            for_domain(self._domain, partial(Practice.load, self.header.manager)),
            self.header.dialogues,
        )
        while (start := self.done) < total:
            learner, numbers = self._learner, range(start, min(start + ROUND, total))
            play = partial(_play, practice, type(learner), learner.policy(), start / total, self.header.seed)
            episodes = [episode for batch in workers.map(play, batches(numbers)) for episode in batch]
            learner.learn(episodes, self._reward, start / total, self._rng(start))
            point = CurvePoint(
                numbers.stop,
                round(fmean(episode.error_rate for episode in episodes), 4),
                round(fmean(episode.outcome.success for episode in episodes), 4),
                round(fmean(self._reward(episode.outcome) for episode in episodes), 3),
            )
            self.header = replace(self.header, curve=(*self.header.curve, point))
            write_arrays(self.checkpoint, self.header, learner.state)
            yield point

    def rival(self) -> str | None:
        """The manager that callers would no longer get if the new policy were installed."""
        name = self.header.manager
        for candidate in BEST_FIRST[BEST_FIRST.index(name) :] if name in BEST_FIRST else (name,):
            try:
                load_manager(candidate, self._domain)
            except SdsError:
                continue
            return candidate
        return None

    def validate(self, workers: Workers, rival: str | None = None) -> float:
        """The mean reward of the new policy, or of a rival, on dialogues that training never sees."""
        new = partial(assemble, self.header.manager, self._learner.policy())
        bench = bench_for(self._domain, partial(load_manager, rival) if rival else new)
        count = min(VALIDATION_DIALOGUES, self.header.dialogues)
        conditions = [Condition(rate, count, purpose=f"validation {rate}") for rate in VALIDATION_ERROR_RATES]
        return fmean(evaluate(bench, condition, workers).reward(self._reward) for condition in conditions)

    def install(self) -> None:
        write_arrays(self.path, self.header, self._learner.policy())
        self.checkpoint.unlink(missing_ok=True)

    def _rng(self, step: object) -> Random:
        return Random(f"learning {self.header.seed} {step}")


def _play(
    practice: PerProcess[Practice],
    learner: type[Learner],
    policy: Arrays,
    progress: float,
    seed: int,
    numbers: range,
) -> list[Episode]:
    explore = learner.explorer(policy, progress)
    generators = (Random(f"training {seed} {number}") for number in numbers)
    return [practice.get().play(explore, learner.error_rate(progress, rng), rng) for rng in generators]
