"""The multiple linear regression of satisfaction on normalised measures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from sds.trials.paradise.measures import Measure, Measures

SIGNIFICANT = 0.05
RATINGS_PER_MEASURE = 5
"""With fewer, a fit describes the sample and nothing else."""
ENOUGH_SUBJECTS = 10
"""With fewer, errors clustered by subject are themselves too noisy to trust."""

PUBLISHED = {
    "ELVIS": {Measure.PERCEIVED_COMPLETION: 0.21, Measure.CONCEPT_ACCURACY: 0.47, Measure.SECONDS: -0.15},
    "TOOT": {Measure.PERCEIVED_COMPLETION: 0.35, Measure.CONCEPT_ACCURACY: 0.45, Measure.SECONDS: -0.14},
    "ANNIE": {
        Measure.PERCEIVED_COMPLETION: 0.33,
        Measure.CONCEPT_ACCURACY: 0.25,
        Measure.HELP_REQUESTS: 0.33,
    },
}
"""The performance functions of three AT&T systems, as Jurafsky's lecture prints them."""


class Rated(NamedTuple):
    """A dialogue that a person has rated."""

    subject: str
    measures: Measures
    satisfaction: float


@dataclass(frozen=True)
class Term:
    weight: float
    """Standard deviations of satisfaction for one of the measure."""
    margin: float
    """Half the width of the weight's 95% interval."""
    p: float
    mean: float
    deviation: float


@dataclass(frozen=True)
class Fit:
    terms: Mapping[Measure, Term]
    r_squared: float
    dialogues: int
    subjects: int

    @property
    def clustered(self) -> bool:
        """Whether the intervals allow for one person's ratings being alike."""
        return self.subjects >= ENOUGH_SUBJECTS

    def performance(self, measures: Measures) -> float:
        """The predicted satisfaction, in standard deviations from its mean."""
        return sum(t.weight * (measures[name] - t.mean) / t.deviation for name, t in self.terms.items())


def regress(rated: Sequence[Rated], measures: Iterable[Measure] = Measure) -> Fit | None:
    """None if the ratings are too few or all alike.

    A measure is left out if any dialogue lacks it, or if it adds nothing to those before it.
    """
    ratings = np.array([dialogue.satisfaction for dialogue in rated])
    names = _independent(rated, measures) if len(set(ratings)) > 1 else []
    if not names or len(rated) < RATINGS_PER_MEASURE * (len(names) + 1):
        return None
    raw = _columns(rated, names)
    x, y = _normalised(raw), _normalised(ratings)
    weights = np.linalg.lstsq(x, y)[0]
    residuals = y - x @ weights
    subjects = np.unique([dialogue.subject for dialogue in rated], return_inverse=True)[1]
    errors, freedom = _standard_errors(x, residuals, subjects)
    p = 2 * stdtr(freedom, -np.abs(weights) / np.maximum(errors, 1e-12))
    numbers = np.column_stack([weights, errors * stdtrit(freedom, 0.975), p, raw.mean(0), raw.std(0)])
    terms = {name: Term(*row) for name, row in zip(names, numbers.tolist(), strict=True)}
    return Fit(terms, float(1 - residuals.var()), len(rated), int(subjects.max()) + 1)


def significant_only(rated: Sequence[Rated], fit: Fit) -> Fit | None:
    """The performance function: drop the least significant measure and refit, until all are significant."""
    weakest = max(fit.terms, key=lambda name: fit.terms[name].p)
    if fit.terms[weakest].p < SIGNIFICANT:
        return fit
    smaller = regress(rated, [name for name in fit.terms if name != weakest])
    return smaller and significant_only(rated, smaller)


def explained_by(weights: Mapping[Measure, float], rated: Sequence[Rated]) -> float | None:
    """The squared correlation of another system's function with these ratings, if its measures are known."""
    if not all(weights.keys() <= dialogue.measures.keys() for dialogue in rated):
        return None
    performance = _normalised(_columns(rated, list(weights))) @ list(weights.values())
    ratings = np.array([dialogue.satisfaction for dialogue in rated])
    return float(np.mean(_normalised(performance) * _normalised(ratings)) ** 2)


def _independent(rated: Sequence[Rated], measures: Iterable[Measure]) -> list[Measure]:
    names: list[Measure] = []
    for name in measures:
        known = all(name in dialogue.measures for dialogue in rated)
        if known and np.linalg.matrix_rank(_normalised(_columns(rated, [*names, name])), 1e-6) > len(names):
            names.append(name)
    return names


def _standard_errors(
    x: NDArray[np.float64], residuals: NDArray[np.float64], subjects: NDArray[np.intp]
) -> tuple[NDArray[np.float64], int]:
    """With their degrees of freedom. The clustered form is Liang and Zeger's sandwich."""
    count, clusters = len(x), int(subjects.max()) + 1
    freedom, bread = count - x.shape[1] - 1, np.linalg.inv(x.T @ x)
    if clusters < ENOUGH_SUBJECTS:
        return np.sqrt(np.diag(bread) * (residuals @ residuals) / freedom), freedom
    scores = np.zeros((clusters, x.shape[1]))
    np.add.at(scores, subjects, x * residuals[:, None])
    correction = clusters / (clusters - 1) * (count - 1) / freedom
    return np.sqrt(correction * ((scores @ bread) ** 2).sum(0)), clusters - 1


def _columns(rated: Sequence[Rated], names: Sequence[Measure]) -> NDArray[np.float64]:
    return np.array([[dialogue.measures[name] for name in names] for dialogue in rated], float)


def _normalised(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Z-scores down each column. A constant one becomes zeros."""
    scores: NDArray[np.float64] = (values - values.mean(0)) / np.where(
        np.ptp(values, 0), values.std(0), np.inf
    )
    return scores
