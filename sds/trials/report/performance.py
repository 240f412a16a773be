"""The report's PARADISE tables."""

from collections.abc import Sequence
from statistics import fmean

from sds.trials.paradise.measures import Measure
from sds.trials.paradise.regression import (
    PUBLISHED,
    RATINGS_PER_MEASURE,
    Fit,
    Rated,
    explained_by,
    regress,
    significant_only,
)
from sds.trials.plan import Plan
from sds.trials.report.dialogues import Dialogue
from sds.trials.report.inference import Estimate
from sds.trials.report.results import by_manager
from sds.trials.report.table import Cell, PValue, ReportRow, ReportTable

_MEASURE = "Measure"


def measures(dialogues: Sequence[Dialogue], plan: Plan) -> ReportTable:
    groups = by_manager(dialogues, plan)
    rows: list[ReportRow] = []
    for measure in Measure:
        means = {manager: _mean(group, measure) for manager, group in groups.items()}
        if any(value is not None for value in means.values()):
            rows.append({_MEASURE: measure.capitalize(), **means})
    note = (
        "Kappa is agreement with the task's attribute-value matrix, corrected for chance. The correction "
        "ratio is the share of turns that only repair. Concept accuracy is one less the dialogue's semantic "
        "error rate."
    )
    return ReportTable("paradise-measures", "Task success and costs: means for a dialogue", rows, note)


def functions(rated: Sequence[Rated]) -> ReportTable:
    """Without ratings enough for a fit, it holds the published functions alone and says why."""
    fit = regress(rated)
    function = fit and significant_only(rated, fit)
    rows: list[ReportRow] = []
    for measure in Measure:
        published = {name: weights.get(measure) for name, weights in PUBLISHED.items()}
        if any(published.values()) or (fit and measure in fit.terms):
            fitted = _weights(measure, fit, function) if fit else {}
            rows.append({_MEASURE: measure.capitalize(), **fitted, **published})
    if not fit:
        why = "The ratings are too few or too alike" if rated else "Nobody has rated these dialogues"
        need = f" A fit needs {RATINGS_PER_MEASURE} for each measure and {RATINGS_PER_MEASURE} more."
        note = f"{why}, so no function is fitted and no satisfaction is predicted.{need if rated else ''}"
        return ReportTable("paradise-functions", "Published performance functions", rows, note)
    others = {name: explained_by(weights, rated) for name, weights in PUBLISHED.items()}
    own = {"All measures": fit.r_squared, "Significant only": function.r_squared if function else None}
    rows.append({_MEASURE: "R² on these ratings", **own, **others})
    note = (
        f"Least squares on {fit.dialogues} dialogues by {fit.subjects} subjects, in z-scores. "
        f"Errors are {'' if fit.clustered else 'not '}clustered by subject. A measure is left out if it "
        "never varies, follows from the others, or is unknown for some dialogue."
    )
    return ReportTable("paradise-functions", "Satisfaction regressed on the measures", rows, note)


def _weights(measure: Measure, fit: Fit, function: Fit | None) -> dict[str, Cell]:
    term = fit.terms.get(measure)
    return {
        "All measures": _weight(measure, fit),
        "p": PValue(term.p) if term else None,
        "Significant only": _weight(measure, function),
    }


def _weight(measure: Measure, fit: Fit | None) -> Estimate | None:
    term = fit.terms.get(measure) if fit else None
    return Estimate(term.weight, term.weight - term.margin, term.weight + term.margin) if term else None


def _mean(dialogues: Sequence[Dialogue], measure: Measure) -> float | None:
    known = [dialogue.measures[measure] for dialogue in dialogues if measure in dialogue.measures]
    return fmean(known) if known else None
