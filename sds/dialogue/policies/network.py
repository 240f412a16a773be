"""A policy as a small neural network, which gives each action a score."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sds.dialogue.policies.choosing import Arrays, FeatureVector

HIDDEN = (64, 64)
LAYERS = len(HIDDEN) + 1


class NetworkPolicy:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    @staticmethod
    def shapes(features: int, actions: int, arrays: Arrays) -> dict[str, tuple[int, ...]]:
        shapes: dict[str, tuple[int, ...]] = {}
        for layer, (inputs, outputs) in enumerate(pairwise((features, *HIDDEN, actions))):
            shapes |= {f"weights{layer}": (inputs, outputs), f"biases{layer}": (outputs,)}
        return shapes

    def scores(self, features: FeatureVector) -> list[float]:
        scores: list[float] = forward(self._arrays, np.array(features, np.float32))[-1].tolist()
        return scores

    def __call__(self, features: FeatureVector, allowed: Sequence[int]) -> int:
        return max(allowed, key=self.scores(features).__getitem__)


def forward(arrays: Arrays, inputs: NDArray[np.float32]) -> list[NDArray[np.float32]]:
    """The inputs and then each layer's outputs, for one row of features or for many."""
    outputs = [inputs]
    for layer in range(LAYERS):
        summed = outputs[-1] @ arrays[f"weights{layer}"] + arrays[f"biases{layer}"]
        outputs.append(summed if layer == LAYERS - 1 else np.tanh(summed))
    return outputs
