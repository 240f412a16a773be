"""Grid-based Monte Carlo control (figure 9), on rising noise (section 5.3)."""

from collections.abc import Sequence
from random import Random

import numpy as np

from sds.callers.judge import Reward
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.policies.choosing import Arrays, FeatureVector
from sds.dialogue.policies.grid import GridPolicy, distances
from sds.training.episodes import Episode, Explorer

STAGES = ((0.05, 0.0, 200), (0.15, 0.1, 400), (0.3, 0.2, 600), (0.6, 0.3, 800), (1.0, 0.4, 1000))
"""Where each stage ends, its error rate, and how many points the grid may have. Later stages are longer."""
NEAR = 0.15
"""Figure 9's delta: a state this far from every point becomes a point."""
FIRST_EPSILON, LAST_EPSILON = 0.4, 0.1
MEMORY = 0.99
"""Visits fade by this each round, since returns from an older policy and less noise are out of date."""


class MonteCarlo:
    def __init__(self, features: int, actions: int) -> None:
        self.state = {
            "points": np.zeros((1, features), np.float32),
            "values": np.zeros((1, actions), np.float32),
            "visits": np.zeros((1, actions), np.float32),
        }

    @staticmethod
    def error_model(progress: float, rng: Random) -> ErrorModel:
        return ErrorModel(_stage(progress)[0])

    @staticmethod
    def explorer(policy: Arrays, progress: float) -> Explorer:
        greedy, epsilon = GridPolicy(policy), FIRST_EPSILON + (LAST_EPSILON - FIRST_EPSILON) * progress

        def explore(features: FeatureVector, allowed: Sequence[int], rng: Random) -> int:
            return rng.choice(allowed) if rng.random() < epsilon else greedy(features, allowed)

        return explore

    def learn(self, episodes: Sequence[Episode], reward: Reward, progress: float, rng: Random) -> None:
        steps = [step for episode in episodes for step in episode.steps]
        points = self._place([step.features for step in steps], most=_stage(progress)[1])
        cells = np.array([(points[step.features], step.action) for step in steps], int).reshape(-1, 2).T
        visits = self.state["visits"] * MEMORY
        totals = self.state["values"] * visits
        np.add.at(visits, tuple(cells), 1)
        np.add.at(totals, tuple(cells), [value for episode in episodes for value in episode.returns(reward)])
        self.state |= {"values": totals / np.maximum(visits, 1e-9), "visits": visits}

    def policy(self) -> Arrays:
        return self.state

    def _place(self, visited: Sequence[FeatureVector], most: int) -> dict[FeatureVector, int]:
        """The nearest point to each state, once the states far from every point have become points."""
        columns, places = np.ascontiguousarray(self.state["points"].T), {}
        for features in dict.fromkeys(visited):
            gaps = distances(columns, features)
            places[features] = int(gaps.argmin())
            if gaps[places[features]] >= NEAR and len(gaps) < most:
                places[features] = len(gaps)
                columns = np.column_stack([columns, np.array(features, np.float32)])
        new_rows = ((0, columns.shape[1] - len(self.state["points"])), (0, 0))
        self.state = {key: np.pad(array, new_rows) for key, array in self.state.items()} | {
            "points": columns.T
        }
        return places


def _stage(progress: float) -> tuple[float, int]:
    return next((error_rate, most) for end, error_rate, most in STAGES if progress < end)
