"""Dialogues in which a policy explores, and what a learner is told of them."""

import threading
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple, Protocol, TypeAlias

from sds.acts import ActType
from sds.callers.goals import MOST_CONSTRAINTS, MOST_REQUESTS, Twist
from sds.callers.habits import PATIENCE, TRAINED_KINDS
from sds.callers.judge import Reward, Verdict, venue_found
from sds.callers.noisy_line import ErrorModel
from sds.callers.user import MOST_TURNS, User
from sds.dialogue.policies.choosing import Arrays, FeatureVector
from sds.dialogue.registry import TRAINED, for_whole_turns
from sds.domain import Domain, Venues
from sds.training.simulator import Simulator

Explorer: TypeAlias = Callable[[FeatureVector, Sequence[int], Random], int]


class Step(NamedTuple):
    features: FeatureVector
    allowed: Sequence[int]
    action: int
    turn: int
    hidden: FeatureVector
    """What only the simulator knows. It may judge a choice, but never informs one."""
    cost: float = 0.0
    """What the choice costs beyond its turn, for being long to listen to."""


class Episode(NamedTuple):
    steps: list[Step]
    error_rate: float
    outcome: Verdict

    def returns(self, reward: Reward) -> list[float]:
        """What the dialogue earned from each step on: its reward, less the cost of the turns before."""
        unfinished = self.outcome._replace(found=False, success=False, turns=0)
        total = reward(self.outcome) + reward(unfinished)
        costs_to_come = reversed([*accumulate(step.cost for step in reversed(self.steps))])
        return [
            total - reward(unfinished._replace(turns=step.turn)) - costs
            for step, costs in zip(self.steps, costs_to_come, strict=True)
        ]


class Learner(Protocol):
    """`progress` runs from 0 to 1. All that a learner has learned is in `state`, so it can be resumed."""

    state: Arrays

    @staticmethod
    def error_model(progress: float, rng: Random) -> ErrorModel: ...

    @staticmethod
    def explorer(policy: Arrays, progress: float) -> Explorer: ...

    def learn(self, episodes: Sequence[Episode], reward: Reward, progress: float, rng: Random) -> None: ...

    def policy(self) -> Arrays: ...


class HiddenState(NamedTuple):
    """How the call really stands, in numbers from about 0 to 1."""

    error_rate: float
    persistence: float
    turns: float
    near_the_last_turn: float
    constraints: float
    unsaid: float
    unsatisfiable: float
    twist_to_come: float
    venue_unwanted: float
    venue_suits: float
    venue_seems_to_suit: float
    untold: float
    untold_and_trusted: float
    unanswered: float
    has_just_asked: float
    checks: float
    insists: float
    chats: float
    patience: float

    @classmethod
    def of(cls, user: User, error_model: ErrorModel, venues: Venues) -> "HiddenState":
        facts = user.told[user.venue] if user.venue else {}
        untold = [key for key in user.wants if key not in facts]
        return cls(
            error_rate=error_model.error_rate,
            persistence=error_model.persistence,
            turns=user.turns / MOST_TURNS,
            near_the_last_turn=(user.turns / MOST_TURNS) ** 4,
            constraints=len(user.wants) / MOST_CONSTRAINTS,
            unsaid=len(user.agenda.pending) / 3,
            unsatisfiable=not venues.matching(user.goal.constraints),
            twist_to_come=user.twist is not Twist.NONE,
            venue_unwanted=user.venue is not None and user.venue == user.unwanted,
            venue_suits=venue_found(user, venues),
            venue_seems_to_suit=user.venue is not None and not user.faults(user.venue),
            untold=len(untold) / 3,
            untold_and_trusted=len(user.trusted.intersection(untold)) / 3,
            unanswered=sum([key not in facts for key in user.goal.requests]) / MOST_REQUESTS,
            has_just_asked=user.said is not None and user.said.type is ActType.REQUEST,
            checks=user.habits.checks,
            insists=user.habits.insists,
            chats=user.habits.chats,
            patience=user.habits.patience / PATIENCE[1],
        )


class Practice:
    """A manager whose policy explores, and the callers that it may learn from, in one domain."""

    def __init__(self, manager: str, domain: Domain) -> None:
        self._design, self._simulator = TRAINED[manager], Simulator(domain)
        self._this_thread = threading.local()
        """Holds the chooser of the call in hand. One manager serves them all, and so keeps its caches."""
        built = self._design.build(domain, lambda *choice: self._this_thread.choose(*choice))
        self._manager = for_whole_turns(built, domain)

    def play(self, explore: Explorer, error_model: ErrorModel, rng: Random) -> Episode:
        steps: list[Step] = []

        def choose(features: FeatureVector, allowed: Sequence[int]) -> int:
            action = explore(features, allowed, rng)
            hidden = HiddenState.of(call.user, error_model, self._simulator.domain.venues)
            cost = self._design.costs.get(action, 0.0)
            steps.append(Step(features, allowed, action, call.user.turns, tuple(hidden), cost))
            return action

        self._this_thread.choose = choose
        call = self._simulator.call(self._manager, error_model, rng, tuple(TRAINED_KINDS))
        return Episode(steps, error_model.error_rate, call.finish())
