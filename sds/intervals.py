"""95% confidence intervals. SciPy takes a while to load, so it is imported when one is wanted."""

from collections.abc import Sequence
from statistics import fmean

LEVEL = 0.95


def proportion_interval(hits: int, count: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 100% where the usual one shrinks to nothing."""
    from scipy.stats import binomtest

    low, high = binomtest(int(hits), count).proportion_ci(LEVEL, method="wilson")
    return float(low), float(high)


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """By the normal approximation. Values that are all equal show no spread, so both ends are that value."""
    from scipy.stats import norm, sem

    if len(set(values)) == 1:
        return values[0], values[0]
    low, high = norm.interval(LEVEL, fmean(values), sem(values))
    return float(low), float(high)
