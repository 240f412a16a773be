"""One training run: rounds of exploring and learning, with a checkpoint after each."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean

from sds.callers.habits import TRAINED_KINDS
from sds.callers.judge import Reward, paper_reward
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.policies.choosing import Arrays
from sds.dialogue.policies.store import CurvePoint, PolicyHeader, read_arrays, write_arrays
from sds.dialogue.registry import DEFAULT, SHIPPED, TRAINED, assemble, load_manager, policy_path, read_policy
from sds.domain import Domain
from sds.errors import SdsError
from sds.parallel import PerProcess, Workers
from sds.training.episodes import Episode, Learner, Practice
from sds.training.evaluation import Condition, batches, bench_for, evaluate, for_domain
from sds.training.generated_domains import generated_domain
from sds.training.monte_carlo import MonteCarlo
from sds.training.ppo import Ppo

ROUND = 500
"""Dialogues between updates of the policy."""
_IN_A_ROW = 10
VALIDATION_ERROR_RATES = (0.1, 0.25, 0.4)
VALIDATION_DIALOGUES = 1000

FINE_TUNING_DIALOGUES, GRID_DIALOGUES = 30_000, 100_000


class Training:
    """Picks up the checkpoint of an earlier run with the same settings, and ends as that run would have.

    `reward_name` tells runs with different rewards apart. `his-net` starts from the shipped policy, unless it
    is to learn afresh in a number of `generated` domains, as the shipped one did.
    """

    def __init__(
        self,
        domain: Domain,
        manager: str,
        dialogues: int | None = None,
        seed: int = 0,
        reward: Reward = paper_reward,
        reward_name: str = "paper",
        generated: int = 0,
    ) -> None:
        if manager not in TRAINED:
            raise SdsError(f"{manager} can't be trained. Use {', '.join(TRAINED)}.")
        self._domain, self._reward, self._generated = domain, reward, generated
        design = TRAINED[manager]
        sizes = len(design.features), len(design.actions)
        self._learner: Learner
        if manager == DEFAULT:
            start = None if generated else read_policy(manager, domain, SHIPPED)[1]
            self._learner = Ppo(*sizes, Random(f"starting {seed}"), start)
        else:
            self._learner = MonteCarlo(*sizes)
        self.header = PolicyHeader(
            manager,
            f"{generated} generated domains" if generated else domain.ontology.fingerprint,
            seed,
            dialogues or (FINE_TUNING_DIALOGUES if manager == DEFAULT else GRID_DIALOGUES),
            reward_name,
            features=design.features,
            actions=design.actions,
        )
        settings = hashlib.sha256(repr(self.header).encode()).hexdigest()[:8]
        self.checkpoint = domain.models / f"{manager}-{settings}.checkpoint.npz"
        self.path = SHIPPED if generated else policy_path(manager, domain)
        if self.checkpoint.exists():
            self.header, self._learner.state = read_arrays(self.checkpoint, "Delete it to start afresh.")

    @property
    def done(self) -> int:
        return self.header.curve[-1].dialogues if self.header.curve else 0

    def rounds(self, workers: Workers) -> Iterator[CurvePoint]:
        """Train to the end, and yield each point of the learning curve once it is safely stored."""
        practices = for_domain(self._domain, partial(_practices, self.header.manager, self._generated))
        total = self.header.dialogues
        while (start := self.done) < total:
            learner, numbers = self._learner, range(start, min(start + ROUND, total))
            play = partial(_play, practices, type(learner), learner.policy(), start / total, self.header.seed)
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
        """The manager's name if it has a working policy now, which the new one would replace."""
        try:
            load_manager(self.header.manager, self._domain)
        except SdsError:
            return None
        return self.header.manager

    def validate(self, workers: Workers, rival: str | None = None) -> float:
        """The mean reward of the new policy, or of a rival, on dialogues that training never sees."""
        new = partial(assemble, self.header.manager, self._learner.policy())
        bench = bench_for(self._domain, partial(load_manager, rival) if rival else new)
        count = min(VALIDATION_DIALOGUES, self.header.dialogues)
        conditions = [
            Condition(ErrorModel(rate), count, callers=tuple(TRAINED_KINDS), purpose=f"validation {rate}")
            for rate in VALIDATION_ERROR_RATES
        ]
        return fmean(evaluate(bench, condition, workers).reward(self._reward) for condition in conditions)

    def install(self) -> None:
        write_arrays(self.path, self.header, self._learner.policy())
        self.checkpoint.unlink(missing_ok=True)

    def _rng(self, step: object) -> Random:
        return Random(f"learning {self.header.seed} {step}")


def _practices(manager: str, generated: int, domain: Domain) -> list[Practice]:
    domains = [generated_domain(Random(f"domain {number}")) for number in range(generated)]
    return [Practice(manager, each) for each in domains or [domain]]


def _play(
    practices: PerProcess[list[Practice]],
    learner: type[Learner],
    policy: Arrays,
    progress: float,
    seed: int,
    numbers: range,
) -> list[Episode]:
    """The domains take turns, a few dialogues at a time."""
    explore, loaded, episodes = learner.explorer(policy, progress), practices.get(), []
    for number in numbers:
        rng, practice = Random(f"training {seed} {number}"), loaded[number // _IN_A_ROW % len(loaded)]
        episodes.append(practice.play(explore, learner.error_model(progress, rng), rng))
    return episodes
