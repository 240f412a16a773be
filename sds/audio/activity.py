"""Is the caller speaking in this frame, or is it the room?

webrtcvad alone calls a café speech, and level alone fails when the café is nearly as loud as the caller.
A small recurrent network weighs both. scripts/train_activity.py fits it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sds.audio import Samples, decibels, power
from sds.audio.speech_features import FRAME, SpeechFeatures

__all__ = ["FRAME", "WEIGHTS", "Activity", "ActivityDetector"]

WEIGHTS = Path(__file__).with_suffix(".npz")


class Activity(NamedTuple):
    level: float
    """The frame's level in dBFS."""
    floor: float
    """The room's level in dBFS."""
    speech: float
    """The probability that the caller is speaking."""


class ActivityDetector:
    """Follows one microphone, a frame at a time."""

    def __init__(self) -> None:
        self._features = SpeechFeatures()
        self._weights = _load_weights()
        self._hidden = self._cell = np.zeros_like(self._weights["last"])

    def hear(self, frame: Samples) -> Activity:
        speech = self._step(self._features.hear(frame)[0])
        return Activity(decibels(power(frame)), self._features.floor_level, speech if frame.any() else 0.0)

    def _step(self, features: NDArray[np.float32]) -> float:
        """A dense layer, one step of an LSTM, and a logistic output."""
        weights = self._weights
        inputs = np.maximum(weights["first"] @ features + weights["first_bias"], 0)
        gates = weights["gates"] @ np.concatenate([inputs, self._hidden]) + weights["gates_bias"]
        input_gate, forget_gate, candidate, output_gate = gates.reshape(4, -1)
        self._cell = _logistic(forget_gate) * self._cell + _logistic(input_gate) * np.tanh(candidate)
        self._hidden = _logistic(output_gate) * np.tanh(self._cell)
        return float(_logistic(weights["last"] @ self._hidden + weights["last_bias"]))


def _logistic(x: NDArray[np.float32]) -> NDArray[np.float32]:
    """Written with tanh, which can't overflow."""
    return (np.tanh(x / 2) / 2 + 0.5).astype(np.float32)


@cache
def _load_weights() -> dict[str, NDArray[np.float32]]:
    with np.load(WEIGHTS) as file:
        return dict(file)
