"""95% intervals, and tests of two managers on the same tasks."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from scipy.special import bdtr, stdtr, stdtrit

from sds.intervals import proportion_interval

FEWEST = 5


class Estimate(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


def percentage(hits: Sequence[bool]) -> Estimate:
    low, high = proportion_interval(sum(hits), len(hits))
    return Estimate(100 * fmean(hits), 100 * low, 100 * high)


def mean(values: Sequence[float]) -> Estimate:
    """With Student's interval, unless the values are too few or too alike to show their spread."""
    centre = fmean(values)
    if len(values) < FEWEST or len(set(values)) < 2:
        return Estimate(centre)
    margin = float(stdtrit(len(values) - 1, 0.975)) * _standard_error(values)
    return Estimate(centre, centre - margin, centre + margin)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided test. Tasks that both completed, or neither, say nothing of which is better."""
    return min(1.0, 2 * float(bdtr(min(only_first, only_second), only_first + only_second, 0.5)))


def paired_t(differences: Sequence[float]) -> float | None:
    """Two-sided. None where their mean has no interval."""
    if mean(differences).low is None:
        return None
    return 2 * float(stdtr(len(differences) - 1, -abs(fmean(differences)) / _standard_error(differences)))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjusted so that the chance of any false finding among them stays at the chosen level."""
    ranked = sorted((p, at) for at, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, at) in enumerate(ranked):
        adjusted[at] = highest = max(highest, min(1.0, p * (len(ranked) - rank)))
    return adjusted


def _standard_error(values: Sequence[float]) -> float:
    return float(stdev(values) / len(values) ** 0.5)
