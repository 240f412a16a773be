"""Proximal policy optimisation (Schulman et al. 2017) of the network policy.

Two moves often differ by a tenth of a turn, while returns differ by many turns from luck alone. So a second
network, the critic, estimates each state's value from what only the simulator knows, and takes most of
the luck out.
"""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sds.callers.judge import Reward
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.policies.choosing import Arrays, FeatureVector
from sds.dialogue.policies.network import LAYERS, NetworkPolicy, forward
from sds.training.episodes import Episode, Explorer, HiddenState

Float32s: TypeAlias = NDArray[np.float32]

TYPED_SHARE = 0.06
USUAL_NOISE, HIGHEST_NOISE = 0.25, 0.65
HIGHEST_PERSISTENCE = 0.8
TRAINED_STYLES = ("usual", "erratic", "faint")
EPOCHS, MINIBATCH = 4, 256
LEARNING_RATE = 2e-3
CLIP = 0.2
ENTROPY_BONUS = 0.03
LAMBDA = 0.7
"""How far an advantage trusts the rewards that really followed, against the critic's estimates."""
VALUE_SCALE = 10.0
FINE_TUNING_PACE = 0.2
CRITIC_ALONE = 0.15
"""The share of fine-tuning in which the policy stays as it is."""


class Ppo:
    """Given a policy to `start` from, it fine-tunes: with smaller steps, once the critic has caught up."""

    def __init__(self, features: int, actions: int, rng: Random, start: Arrays | None = None) -> None:
        self._fine_tuning = start is not None
        generator = np.random.default_rng(rng.getrandbits(64))
        self.state: Arrays = {}
        for role, inputs, outputs in (
            ("actor", features, actions),
            ("critic", features + len(HiddenState._fields), 1),
        ):
            self.state[f"{role} updates"] = np.zeros(1, np.float32)
            for name, shape in NetworkPolicy.shapes(inputs, outputs, {}).items():
                scale = 0 if len(shape) == 1 or name.endswith(str(LAYERS - 1)) else shape[0] ** -0.5
                self.state[f"{role}.{name}"] = generator.normal(0, scale, shape).astype(np.float32)
                self.state[f"{role} moments.{name}"] = np.zeros((2, *shape), np.float32)
        self.state |= {f"actor.{name}": array.copy() for name, array in (start or {}).items()}

    @staticmethod
    def error_model(progress: float, rng: Random) -> ErrorModel:
        """Lines of all kinds at once, since the policy must tell how good one is. Some calls are typed."""
        error_rate = 0.0 if rng.random() < TYPED_SHARE else rng.triangular(0, HIGHEST_NOISE, USUAL_NOISE)
        return ErrorModel(error_rate, rng.uniform(0, HIGHEST_PERSISTENCE), rng.choice(TRAINED_STYLES))

    @staticmethod
    def explorer(policy: Arrays, progress: float) -> Explorer:
        network = NetworkPolicy(policy)

        def explore(features: FeatureVector, allowed: Sequence[int], rng: Random) -> int:
            scores = network.scores(features)
            best = max([scores[action] for action in allowed])
            return rng.choices(allowed, [exp(scores[action] - best) for action in allowed])[0]

        return explore

    def policy(self) -> Arrays:
        return self._part("actor")

    def learn(self, episodes: Sequence[Episode], reward: Reward, progress: float, rng: Random) -> None:
        steps = [step for episode in episodes for step in episode.steps]
        if not steps:
            return
        actor, critic = self._part("actor"), self._part("critic")
        known = np.array([step.features + step.hidden for step in steps], np.float32)
        seen = known[:, : len(steps[0].features)]
        barred = np.full((len(steps), len(actor[f"biases{LAYERS - 1}"])), -1e4, np.float32)
        for row, step in zip(barred, steps, strict=True):
            row[list(step.allowed)] = 0
        taken = np.eye(barred.shape[1], dtype=np.float32)[[step.action for step in steps]]
        before = (_log_softmax(forward(actor, seen)[-1] + barred) * taken).sum(1)
        values = forward(critic, known)[-1][:, 0]
        advantages = _advantages(episodes, reward, values)
        targets, advantages = (
            values + advantages,
            (advantages - advantages.mean()) / (advantages.std() + 1e-6),
        )

        generator, left = np.random.default_rng(rng.getrandbits(64)), 1 - progress
        pace = left * FINE_TUNING_PACE * (progress >= CRITIC_ALONE) if self._fine_tuning else left
        for _ in range(EPOCHS):
            for rows in np.array_split(generator.permutation(len(steps)), max(1, len(steps) // MINIBATCH)):
                outputs = forward(actor, seen[rows])
                logs = _log_softmax(outputs[-1] + barred[rows])
                slope = _clipped_slope(logs, taken[rows], before[rows], advantages[rows])
                self._ascend("actor", outputs, slope + ENTROPY_BONUS * pace * _entropy_slope(logs), pace)
                outputs = forward(critic, known[rows])
                self._ascend("critic", outputs, targets[rows, None] - outputs[-1], left)

    def _part(self, role: str) -> Arrays:
        return {
            key.partition(".")[2]: array for key, array in self.state.items() if key.startswith(f"{role}.")
        }

    def _ascend(self, role: str, outputs: Sequence[Float32s], slope: Float32s, pace: float) -> None:
        """One step of Adam, given the objective's slope at the network's outputs."""
        updates = self.state[f"{role} updates"]
        updates += 1
        rate = LEARNING_RATE * pace * (1 - 0.999 ** updates.item()) ** 0.5 / (1 - 0.9 ** updates.item())
        for name, gradient in gradients(self._part(role), outputs, slope).items():
            mean, square = self.state[f"{role} moments.{name}"]
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            self.state[f"{role}.{name}"] += rate * mean / (np.sqrt(square) + 1e-8)


def gradients(network: Arrays, outputs: Sequence[Float32s], slope: Float32s) -> Arrays:
    """Back-propagation, averaged over the rows."""
    found, slope = {}, slope / np.float32(len(slope))
    for layer in reversed(range(LAYERS)):
        found[f"weights{layer}"], found[f"biases{layer}"] = outputs[layer].T @ slope, slope.sum(0)
        if layer:
            slope = slope @ network[f"weights{layer}"].T * (1 - outputs[layer] ** 2)
    return found


def _advantages(episodes: Sequence[Episode], reward: Reward, values: Float32s) -> Float32s:
    """Generalised advantage estimation, in the critic's units."""
    advantages: list[float] = []
    estimates = values.tolist()
    for episode in reversed(episodes):
        advantage = next_surprise = 0.0
        for earned in reversed(episode.returns(reward)):
            surprise = earned / VALUE_SCALE - estimates.pop()
            advantage = surprise - next_surprise + LAMBDA * advantage
            advantages.append(advantage)
            next_surprise = surprise
    return np.array(advantages[::-1], np.float32)


def _log_softmax(scores: Float32s) -> Float32s:
    shifted = scores - scores.max(1, keepdims=True)
    logs: Float32s = shifted - np.log(np.exp(shifted).sum(1, keepdims=True))
    return logs


def _clipped_slope(logs: Float32s, taken: Float32s, before: Float32s, advantages: Float32s) -> Float32s:
    """A step stops pulling once its action's probability has moved `CLIP` in the direction that it wants."""
    ratios = np.exp((logs * taken).sum(1) - before)
    pulls = np.where(np.sign(advantages) * (ratios - 1) < CLIP, ratios * advantages, 0)
    slope: Float32s = pulls[:, None] * (taken - np.exp(logs))
    return slope


def _entropy_slope(logs: Float32s) -> Float32s:
    chances = np.exp(logs)
    slope: Float32s = chances * ((chances * logs).sum(1, keepdims=True) - logs)
    return slope
