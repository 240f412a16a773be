"""95% intervals, and tests of two managers on the same tasks."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from statsmodels.stats import contingency_tables
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import DescrStatsW

from sds.intervals import proportion_interval

FEWEST = 5
"""With fewer values, a mean gets no interval and no test."""


class Estimate(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


def percentage(hits: Sequence[bool]) -> Estimate:
    low, high = proportion_interval(sum(hits), len(hits))
    return Estimate(100 * fmean(hits), 100 * low, 100 * high)


def mean(values: Sequence[float]) -> Estimate:
    """With Student's interval, unless the values are too few or too alike to show their spread."""
    if not _show_their_spread(values):
        return Estimate(fmean(values))
    low, high = DescrStatsW(values).tconfint_mean()
    return Estimate(fmean(values), float(low), float(high))


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided test. Tasks that both completed, or neither, say nothing of which is better."""
    return float(contingency_tables.mcnemar([[0, only_first], [only_second, 0]], exact=True).pvalue)


def paired_t(differences: Sequence[float]) -> float | None:
    """Two-sided. None where their mean has no interval."""
    return float(DescrStatsW(differences).ttest_mean()[1]) if _show_their_spread(differences) else None


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjusted so that the chance of any false finding among them stays at the chosen level."""
    known = [p for p in p_values if p is not None]
    adjusted = iter(multipletests(known, method="holm")[1].tolist() if known else ())
    return [None if p is None else next(adjusted) for p in p_values]


def _show_their_spread(values: Sequence[float]) -> bool:
    return len(values) >= FEWEST and len(set(values)) > 1
