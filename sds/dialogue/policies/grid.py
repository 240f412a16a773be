"""A policy as grid points with Q values (section 4.1). A point's first two features are continuous."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sds.dialogue.policies.choosing import Arrays, FeatureVector

CONTINUOUS = 2
CAUTION = 6.0
"""About one standard deviation of a return. An action that was seldom tried has this much more to prove."""


class GridPolicy:
    """`points` has a row of features for each point. `values` and `visits` are figure 9's Q and N."""

    def __init__(self, arrays: Arrays) -> None:
        self._points = np.ascontiguousarray(arrays["points"].T)
        visits = arrays["visits"]
        cautious = arrays["values"] - CAUTION / np.sqrt(np.maximum(visits, 1))
        self._scores = np.where(visits > 0, cautious, -np.inf).tolist()
        self._point = lru_cache(maxsize=4096)(self._nearest)

    @staticmethod
    def shapes(features: int, actions: int, arrays: Arrays) -> dict[str, tuple[int, ...]]:
        count = max([1, *np.shape(arrays.get("points", 0))[:1]])
        return {"points": (count, features), "values": (count, actions), "visits": (count, actions)}

    def __call__(self, features: FeatureVector, allowed: Sequence[int]) -> int:
        return max(allowed, key=self._scores[self._point(features)].__getitem__)

    def _nearest(self, features: FeatureVector) -> int:
        return int(distances(self._points, features).argmin())


def distances(columns: NDArray[np.float32], features: FeatureVector) -> NDArray[np.float32]:
    """Equation 14 with every weight at one, from the features to each column of points."""
    gaps = np.abs(columns - np.array(features, np.float32)[:, None])
    np.minimum(gaps[CONTINUOUS:], 1, out=gaps[CONTINUOUS:])
    total: NDArray[np.float32] = gaps.sum(0)
    return total
