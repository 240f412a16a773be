"""Fits calibrations to labelled turns.

What counts is the meaning of the words, so the loss is the Brier score of the N-best list of meanings.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from scipy.optimize import minimize

from sds.folds import folds
from sds.nbest import NBest, brier_loss, merged
from sds.recognition.calibration import Calibration, pooled
from sds.recognition.engine import Heard

_CAUTION = 0.05
"""The cost of moving a number by one from its default, against a loss of up to 2 for each turn."""


@dataclass(frozen=True)
class Example:
    heard: Sequence[Heard]
    """From each engine."""
    meanings: Mapping[str, NBest[Hashable]]
    """Of each hypothesis."""
    truth: Hashable
    call: str


def brier_score(examples: Sequence[Example], calibrations: Sequence[Calibration]) -> float:
    """From 0, for lists that are sure and right, to 2, for lists that are sure and wrong."""

    def loss(example: Example) -> float:
        words = pooled(example.heard, calibrations)
        meanings = merged((meaning, p * q) for text, p in words for meaning, q in example.meanings[text])
        return brier_loss(meanings, example.truth)

    return fmean(map(loss, examples))


def fit(examples: Sequence[Example], defaults: Sequence[Calibration]) -> list[Calibration]:
    """Each engine's confidences as if it listened alone, and then the last one's weight in the pool."""
    fitted = [
        _fit_alone([replace(example, heard=[example.heard[n]]) for example in examples], default)
        for n, default in enumerate(defaults)
    ]
    *others, last = fitted

    def reweighted(steps: Sequence[float]) -> list[Calibration]:
        return [*others, last.model_copy(update={"weight": _rounded(last.weight * math.exp(steps[0]))})]

    return _best(examples, reweighted, 1) if others else fitted


def cross_validated(examples: Sequence[Example], defaults: Sequence[Calibration]) -> float:
    """The Brier score when each call is left out of the fit. A lone call is split by turn."""
    splits = folds(examples, [example.call for example in examples])
    total = sum(len(held) * brier_score(held, fit(rest, defaults)) for held, rest in splits)
    return total / len(examples)


def _fit_alone(examples: Sequence[Example], default: Calibration) -> Calibration:
    def moved(steps: Sequence[float]) -> list[Calibration]:
        numbers = {
            "scale": default.scale * math.exp(steps[0]),
            "bias": default.bias + steps[1],
            "slope": default.slope + steps[2],
        }
        return [default.model_copy(update={name: _rounded(value) for name, value in numbers.items()})]

    return _best(examples, moved, 3)[0]


def _best(
    examples: Sequence[Example], moved: Callable[[Sequence[float]], list[Calibration]], size: int
) -> list[Calibration]:
    def cost(steps: Sequence[float]) -> float:
        return len(examples) * brier_score(examples, moved(steps)) + _CAUTION * sum(s * s for s in steps)

    found = minimize(cost, np.zeros(size), bounds=[(-8, 8)] * size, options={"eps": 0.01, "ftol": 1e-4})
    return moved(found.x)


def _rounded(number: float) -> float:
    return float(f"{number:.4g}")
