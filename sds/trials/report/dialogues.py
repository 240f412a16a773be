"""A trial's calls, each with its recording and its PARADISE measures."""

from collections.abc import Sequence
from dataclasses import dataclass

from sds.acts import NAME, NO_MATCH, NONE, NULL, Act, Item, read_act
from sds.audio import RATE
from sds.call.events import Outcome
from sds.callers.goals import Solutions
from sds.domain import Venues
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


def read_dialogues(trial: Trial) -> list[Dialogue]:
    calls = trial.calls()
    matrices = [attribute_values(call, trial.domain.venues) for call in calls]
    chance = chance_agreement(matrices)
    return [_dialogue(call, kappa(matrix, chance)) for call, matrix in zip(calls, matrices, strict=True)]


def rated(dialogues: Sequence[Dialogue]) -> list[Rated]:
    """Only people give ratings, and a person may skip the questions."""
    return [
        Rated(dialogue.call.subject, dialogue.measures, answers.satisfaction)
        for dialogue in dialogues
        if dialogue.call.subject and (answers := dialogue.call.result.answers)
    ]


def attribute_values(call: TrialCall, venues: Venues) -> Matrix:
    """The caller's last goal is the key. For a person, a task with no solution has just that for its key."""
    result = call.result
    if call.subject and call.task.solutions is Solutions.NONE:
        return {NO_MATCH: result.full.done}
    venue = venues.named(result.venue) if result.venue and venues.having(NAME, result.venue) else None

    def answered(key: str) -> bool:
        told = set(result.told.get(key, ()))
        return bool(venue and result.partial.done and told and told <= set(venue.values(key) or [NONE]))

    constraints = {item: bool(venue and venue.meets(item)) for item in result.goal.constraints}
    return constraints | {Item(key): answered(key) for key in result.goal.requests}


def _dialogue(call: TrialCall, agreement: float) -> Dialogue:
    result, recorded, errors = call.result, call.recording(), count_errors(call.result.utterances)
    measures = {
        Measure.COMPLETION: float(result.full.done),
        Measure.KAPPA: agreement,
        Measure.TURNS: result.turns,
        Measure.SECONDS: recorded.length / RATE,
        Measure.CORRECTION_RATIO: correction_ratio(_exchanges(call, recorded)),
        **{measure: recorded.counts.get(name, 0) for measure, name in _COUNTED.items()},
    }
    if errors.items or not result.utterances:
        measures[Measure.CONCEPT_ACCURACY] = concept_accuracy(errors.items, errors.item_errors)
    if result.answers:
        measures[Measure.PERCEIVED_COMPLETION] = float(result.answers.found)
    return Dialogue(call, recorded, errors, measures)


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
