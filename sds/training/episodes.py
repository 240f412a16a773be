"""Dialogues in which a policy explores, and what a learner is told of them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import ClassVar, NamedTuple, Protocol, TypeAlias

from sds.callers.judge import Reward, Verdict
from sds.dialogue.policies.choosing import Arrays, Features
from sds.dialogue.registry import TRAINED, Assemble
from sds.domain import Domain
from sds.training.simulator import Simulator

Explorer: TypeAlias = Callable[[Features, Sequence[int], Random], int]


class Step(NamedTuple):
    features: Features
    allowed: Sequence[int]
    action: int
    turn: int
    hidden: Features
    """What only the simulator knows. It may judge a choice, but never informs one."""


class Episode(NamedTuple):
    steps: list[Step]
    error_rate: float
    outcome: Verdict

    def returns(self, reward: Reward) -> list[float]:
        """What the dialogue earned from each step on: its reward, less the cost of the turns before."""
        unfinished = self.outcome._replace(found=False, success=False, turns=0)
        total = reward(self.outcome) + reward(unfinished)
        return [total - reward(unfinished._replace(turns=step.turn)) for step in self.steps]


class Learner(Protocol):
    """`progress` runs from 0 to 1. All that a learner has learned is in `state`, so it can be resumed."""

    enough_dialogues: ClassVar[int]
    state: Arrays

    def __init__(self, features: int, actions: int, rng: Random) -> None: ...

    @staticmethod
    def error_rate(progress: float, rng: Random) -> float: ...

    @staticmethod
    def explorer(policy: Arrays, progress: float) -> Explorer: ...

    def learn(self, episodes: Sequence[Episode], reward: Reward, progress: float, rng: Random) -> None: ...

    def policy(self) -> Arrays: ...


class Practice(NamedTuple):
    assemble: Assemble
    simulator: Simulator

    @classmethod
    def load(cls, manager: str, domain: Domain) -> "Practice":
        return cls(TRAINED[manager].prepare(domain), Simulator(domain))

    def play(self, explore: Explorer, error_rate: float, rng: Random) -> Episode:
        user, steps = self.simulator.caller(rng), []

        def choose(features: Features, allowed: Sequence[int]) -> int:
            action = explore(features, allowed, rng)
            steps.append(Step(features, allowed, action, user.turns, (error_rate, *user.progress())))
            return action

        outcome = self.simulator.converse(self.assemble(choose), user, error_rate, rng)
        return Episode(steps, error_rate, outcome)
