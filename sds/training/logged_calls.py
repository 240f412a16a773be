"""Learns a policy from the exploring manager's calls, as NJFun did: estimate the MDP, then solve it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import BeforeValidator

from sds.call import events
from sds.callers.judge import Reward, Verdict
from sds.dialogue.mdp.exploring import EXPLORING, LEARNED, Choice, Situation
from sds.dialogue.policies.choosing import Arrays, FeatureVector
from sds.dialogue.policies.grid import GridPolicy
from sds.domain import Domain
from sds.errors import SdsError
from sds.files import validate
from sds.training.episodes import Episode, Step
from sds.training.value_iteration import estimate, value_iteration
from sds.trials.errors import count_errors
from sds.trials.store import Trial, TrialCall

_END: FeatureVector = ()


@dataclass(frozen=True)
class _Note:
    situation: Situation
    choice: Annotated[Choice, BeforeValidator(lambda name: Choice.__members__.get(str(name).upper()))]


def read_episodes(trials: Sequence[Trial], domain: Domain) -> list[Episode]:
    """Only a trial knows whether a call succeeded, so other recordings won't do."""
    episodes = []
    for folder, trial in {trial.folder.resolve(): trial for trial in trials}.items():
        if trial.domain.ontology.fingerprint != domain.ontology.fingerprint:
            raise SdsError(f"{folder} is a trial of another domain. Train each domain on its own trials.")
        found = [_episode(call) for call in trial.calls() if call.manager in (EXPLORING, LEARNED)]
        if not any(episode.steps for episode in found):
            raise SdsError(
                f"{folder} has no call that explores. Make some with `sds trial --manager {EXPLORING}`."
            )
        episodes += found
    return episodes


@dataclass(frozen=True)
class Solution:
    values: dict[FeatureVector, dict[int, float]]
    visits: Counter[tuple[FeatureVector, int]]

    @classmethod
    def of(cls, episodes: Sequence[Episode], reward: Reward) -> Self:
        transitions = [step for episode in episodes for step in _transitions(episode, reward)]
        return cls(value_iteration(estimate(transitions)), Counter(step[:2] for step in transitions))

    def best(self, situation: FeatureVector) -> Choice:
        """What the policy does there: a choice that was seldom tried has more to prove."""
        return Choice(self._grid(situation, sorted(self.values[situation])))

    @cached_property
    def _grid(self) -> GridPolicy:
        return GridPolicy(self.policy())

    def policy(self) -> Arrays:
        """As a grid, where a situation that was never met takes after the nearest one that was."""
        points = sorted(self.values)
        tables = {
            "points": points,
            "values": [[self.values[point].get(choice, 0.0) for choice in Choice] for point in points],
            "visits": [[self.visits[point, choice] for choice in Choice] for point in points],
        }
        return {name: np.array(table, np.float32) for name, table in tables.items()}


def _transitions(
    episode: Episode, reward: Reward
) -> Iterator[tuple[FeatureVector, int, float, FeatureVector]]:
    """From one choice to the next, across the turns that offered none."""
    returns = [*episode.returns(reward), 0.0]
    states = [*(step.features for step in episode.steps), _END]
    for at, step in enumerate(episode.steps):
        yield step.features, step.action, returns[at] - returns[at + 1], states[at + 1]


def _episode(call: TrialCall) -> Episode:
    result, errors = call.result, count_errors(call.result.utterances)
    spoken = [utterance.start for utterance in result.utterances if utterance.words != ""]
    steps = []
    for turn in call.recording().turns:
        if "note" in turn.line and turn.outcome is not events.Outcome.TAKEN_BACK:
            note = validate(turn.line["note"], _Note, str(call.folder))
            steps.append(Step(note.situation, (), note.choice, sum(at < turn.at for at in spoken), ()))
    outcome = Verdict(result.partial.done, result.full.done, result.turns, errors.items, errors.item_errors)
    return Episode(steps, errors.ser or 0.0, outcome)
