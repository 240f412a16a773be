"""95% confidence intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)


def proportion_interval(hits: int, count: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 100% where the usual one shrinks to nothing."""
    centre = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4)
    return max((centre - spread) / (count + _Z**2), 0.0), min((centre + spread) / (count + _Z**2), 1.0)


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """By the normal approximation. A single value gives no estimate of the spread, so both ends are it."""
    mean, margin = fmean(values), _Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return mean - margin, mean + margin
