"""A trial's calls, each with its recording and its PARADISE measures."""

from collections.abc import Sequence
from dataclasses import dataclass

from sds.acts import NAME, NO_MATCH, NONE, NULL, Act, Item, read_act
from sds.audio import RATE
from sds.call.events import Outcome
from sds.callers.goals import Solutions
from sds.domain import Venue, Venues
from sds.recording import RecordedCall
from sds.trials.errors import ErrorCounts, count_errors
from sds.trials.paradise.kappa import Matrix, chance_agreement, kappa
from sds.trials.paradise.measures import Measure, Measures, concept_accuracy, correction_ratio
from sds.trials.paradise.regression import Rated
from sds.trials.store import Trial, TrialCall

_COUNTED = {
    Measure.REJECTIONS: "rejections",
    Measure.TIMEOUTS: "timeouts",
    Measure.BARGE_INS: "barge_ins",
    Measure.HELP_REQUESTS: "help_requests",
}


@dataclass(frozen=True)
class Dialogue:
    call: TrialCall
    recorded: RecordedCall
    errors: ErrorCounts
    measures: Measures
    matrix: Matrix
    venue: Venue | None
    """The venue on which the call was judged, if there was one and its facts are still known."""


def read_dialogues(trial: Trial) -> list[Dialogue]:
    calls = trial.calls()
    matrices = [attribute_values(call, trial.venues) for call in calls]
    chance = chance_agreement(matrices)
    return [
        _dialogue(call, matrix, chance, trial.venues) for call, matrix in zip(calls, matrices, strict=True)
    ]


def rated(dialogues: Sequence[Dialogue]) -> list[Rated]:
    """Only people give ratings, and a person may skip the questions."""
    return [
        Rated(dialogue.call.subject, dialogue.measures, answers.satisfaction)
        for dialogue in dialogues
        if dialogue.call.subject and (answers := dialogue.call.result.answers)
    ]


def is_judged_on_no_match(call: TrialCall) -> bool:
    """A person completes a task with no solution by being told so. A synthesised caller must relax it."""
    return call.subject is not None and call.task.solutions is Solutions.NONE


def attribute_values(call: TrialCall, venues: Venues | None) -> Matrix:
    """The caller's last goal is the key. Without the `venues`, what the caller was told is taken as true."""
    result = call.result
    if is_judged_on_no_match(call):
        return {NO_MATCH: result.full.done}
    venue = _judged_venue(call, venues)

    def met(constraint: Item) -> bool:
        if venues is not None:
            return venue is not None and venues.meets(venue, constraint)
        return result.partial.done or constraint.value in result.told.get(constraint.attribute, ())

    def answered(attribute: str) -> bool:
        told = set(result.told.get(attribute, ()))
        true = venue is None or told <= set(venue.values(attribute) or [NONE])
        return result.partial.done and bool(told) and true

    constraints = {item: met(item) for item in result.goal.constraints}
    return constraints | {Item(attribute): answered(attribute) for attribute in result.goal.requests}


def _judged_venue(call: TrialCall, venues: Venues | None) -> Venue | None:
    name = call.result.venue
    return venues.named(name) if name and venues and venues.having(NAME, name) else None


def _dialogue(call: TrialCall, matrix: Matrix, chance: float, venues: Venues | None) -> Dialogue:
    result, recorded, errors = call.result, call.recording(), count_errors(call.result.utterances)
    measures = {
        Measure.COMPLETION: float(result.full.done),
        Measure.KAPPA: kappa(matrix, chance),
        Measure.TURNS: result.turns,
        Measure.SECONDS: recorded.length / RATE,
        Measure.CORRECTION_RATIO: correction_ratio(_exchanges(call, recorded)),
        **{measure: recorded.counts.get(name, 0) for measure, name in _COUNTED.items()},
    }
    if errors.items or not result.utterances:
        measures[Measure.CONCEPT_ACCURACY] = concept_accuracy(errors.items, errors.item_errors)
    if result.answers:
        measures[Measure.PERCEIVED_COMPLETION] = float(result.answers.found)
    return Dialogue(call, recorded, errors, measures, matrix, _judged_venue(call, venues))


def _exchanges(call: TrialCall, recorded: RecordedCall) -> list[tuple[Act, Act]]:
    """Each thing the caller said, as best it is known, after the reply that came before it."""
    replies = [turn for turn in reversed(recorded.turns) if turn.outcome is not Outcome.TAKEN_BACK]
    return [
        (
            next((read_act(turn.system_act) for turn in replies if turn.at <= said.start), NULL),
            said.act or said.parsed or said.heard_act,
        )
        for said in call.result.utterances
        if said.words != ""
    ]
