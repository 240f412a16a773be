"""The log-linear model in which candidates compete with each other and with "none of these"."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sds.acts import Item
from sds.files import read_json
from sds.understanding.similar.kinship import Features

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
"""`scripts/fit_similar.py` writes it."""
LEAST_PROBABILITY = 0.6
"""The probability that a match needs, since a wrong substitute is worse than "I don't know"."""


class Candidate(NamedTuple):
    item: Item
    """An attribute that is asked for has no value."""
    features: Features


@cache
def fitted_weights(model: str) -> dict[str, float]:
    """The weights for matching `words`, `wishes` or `questions`."""
    return read_json(WEIGHTS_FILE, dict[str, dict[str, float]])[model]


def likeliest(candidates: Sequence[Candidate], weights: Mapping[str, float]) -> tuple[Item, float]:
    """The best of one or more candidates, and its probability."""
    odds = [
        math.exp(sum(weights.get(name, 0.0) * value for name, value in candidate.features.items()))
        for candidate in candidates
    ]
    best = max(odds)
    return candidates[odds.index(best)].item, best / (1 + sum(odds))
