"""The multiple linear regression of satisfaction on normalised measures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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
class RegressionTerm:
    weight: float
    """Standard deviations of satisfaction for one of the measure."""
    margin: float
    """Half the width of the weight's 95% interval."""
    p: float
    mean: float
    deviation: float


@dataclass(frozen=True)
class Fit:
    terms: Mapping[Measure, RegressionTerm]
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
    values, subjects = _columns(rated, names), [dialogue.subject for dialogue in rated]
    fitted = _least_squares(_normalised(values), _normalised(ratings), subjects)
    intervals = fitted.conf_int()
    terms = {
        name: RegressionTerm(
            weight=float(fitted.params[column]),
            margin=float(np.ptp(intervals[column]) / 2),
            p=float(fitted.pvalues[column]),
            mean=float(values[:, column].mean()),
            deviation=float(values[:, column].std()),
        )
        for column, name in enumerate(names)
    }
    return Fit(terms, float(fitted.rsquared), len(rated), len(set(subjects)))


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
    """The measures that every dialogue has, less any that is constant or follows from those before it."""
    names: list[Measure] = []
    for name in measures:
        if all(name in dialogue.measures for dialogue in rated):
            with_it = _normalised(_columns(rated, [*names, name]))
            if np.linalg.matrix_rank(with_it, tol=1e-6) > len(names):
                names.append(name)
    return names


def _least_squares(
    measures: NDArray[np.float64], ratings: NDArray[np.float64], subjects: Sequence[str]
) -> Any:
    """The results of statsmodels, whose last coefficient is the constant's."""
    from statsmodels.regression.linear_model import OLS

    model = OLS(ratings, np.column_stack([measures, np.ones(len(ratings))]))
    names, groups = np.unique(subjects, return_inverse=True)
    if len(names) < ENOUGH_SUBJECTS:
        return model.fit()
    return model.fit(cov_type="cluster", cov_kwds={"groups": groups}, use_t=True)


def _columns(rated: Sequence[Rated], names: Sequence[Measure]) -> NDArray[np.float64]:
    return np.array([[dialogue.measures[name] for name in names] for dialogue in rated], float)


def _normalised(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Z-scores down each column. A constant one becomes zeros."""
    varies = np.ptp(values, axis=0) > 0
    deviations = np.where(varies, values.std(axis=0), np.inf)
    scores: NDArray[np.float64] = (values - values.mean(axis=0)) / deviations
    return scores
