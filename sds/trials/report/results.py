"""The paper's tables 9 to 12, the same by noise level, and the paired tests."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from sds.callers.judge import SUCCESS_REWARD
from sds.trials.errors import ErrorCounts, total
from sds.trials.plan import Plan
from sds.trials.questionnaire import SURVEY
from sds.trials.report.dialogues import Dialogue
from sds.trials.report.inference import holm, mcnemar, mean, paired_t, percentage
from sds.trials.report.table import Cell, Decibels, PValue, ReportRow, ReportTable
from sds.trials.result import Completion

Key = TypeVar("Key", bound=Hashable)

MANAGER, SNR, FULL, REWARD, WER, SER = "Manager", "SNR (dB)", "Full (%)", "Reward", "WER (%)", "SER (%)"
_SCORING = (
    "Turns are the caller's, until the task was done or the call ended. "
    f"Reward is {SUCCESS_REWARD} for success, less one for each of those turns."
)


def by_manager(dialogues: Sequence[Dialogue], plan: Plan) -> dict[str, list[Dialogue]]:
    return _grouped(dialogues, plan.managers, lambda dialogue: dialogue.call.manager)


def corpus(dialogues: Sequence[Dialogue]) -> ReportTable:
    errors = _errors(dialogues)
    spoken = [said for dialogue in dialogues for said in dialogue.call.result.utterances if said.words]
    row: ReportRow = {
        "Dialogues": len(dialogues),
        "Caller turns": sum(dialogue.call.result.turns for dialogue in dialogues),
        "Transcribed": len(spoken),
        "Words": errors.words,
        "Words per utterance": errors.words / len(spoken) if spoken else None,
        **error_rates(errors),
        "SER on true words (%)": _percent(errors.transcript_ser),
    }
    note = (
        "As table 9 of Young et al. WER and SER are the word and semantic error rates of the top hypothesis, "
        "over transcribed turns. The last column is the parser's own, where the true act is known."
    )
    return ReportTable("corpus", "Corpus statistics", [row], note)


def completion(dialogues: Sequence[Dialogue], plan: Plan, *, full: bool) -> ReportTable:
    rows: list[ReportRow] = []
    for manager, group in by_manager(dialogues, plan).items():
        completions = [one.call.result.full if full else one.call.result.partial for one in group]
        done = [each.done for each in completions]
        rows.append({MANAGER: manager, "Dialogues": len(group), **_success(done), **_effort(completions)})
    if full:
        title = "Full completion: the right venue was given, with all that was asked of it"
        return ReportTable("full-completion", title, rows, f"As table 11 of Young et al. {_SCORING}")
    title = "Partial completion: the right venue was given"
    return ReportTable("partial-completion", title, rows, f"As table 10 of Young et al. {_SCORING}")


def by_level(dialogues: Sequence[Dialogue], plan: Plan) -> ReportTable:
    rows: list[ReportRow] = [
        {
            SNR: Decibels(snr),
            MANAGER: manager,
            "Dialogues": len(group),
            "Partial (%)": percentage([one.call.result.partial.done for one in group]),
            FULL: percentage([one.call.result.full.done for one in group]),
            **_effort([one.call.result.full for one in group]),
            **error_rates(_errors(group)),
        }
        for snr, level in _by_snr(dialogues, plan).items()
        for manager, group in by_manager(level, plan).items()
    ]
    return ReportTable(
        "by-noise-level", "Results at each noise level", rows, "Turns and reward are for full completion."
    )


def subjective(dialogues: Sequence[Dialogue], plan: Plan) -> list[ReportTable]:
    judgements: list[ReportRow] = []
    survey: list[ReportRow] = []
    for manager, group in by_manager(dialogues, plan).items():
        if answers := [one.call.result.answers for one in group if one.call.result.answers]:
            found, natural = [each.found for each in answers], [each.natural for each in answers]
            judgements.append(
                {MANAGER: manager, "Rated": len(answers), **_success(found), "Naturalness": mean(natural)}
            )
            means = {_topic(key): mean([each.survey[key] for each in answers]).value for key in SURVEY}
            survey.append({MANAGER: manager, **means, "Sum": mean([each.satisfaction for each in answers])})
    note = (
        "As table 12 of Young et al. Success is the share of calls whose caller said that they had found "
        "the information. Naturalness runs from 1 to 5, and 5 is the best."
    )
    return [
        ReportTable("subjective", "Subjective results", judgements, note),
        ReportTable(
            "survey", "The satisfaction survey", survey, "Each answer runs from 1 to 5, and 5 is the best."
        ),
    ]


def paired(dialogues: Sequence[Dialogue], plan: Plan) -> list[ReportTable]:
    note = (
        "A and B are compared on the tasks that both met. Completion has McNemar's exact test and reward the "
        "paired t-test, both two-sided. Each column of p-values is adjusted by Holm's method, but the "
        "intervals are not."
    )
    levels = _by_snr(dialogues, plan) if len(plan.snrs) > 1 else {}
    each = [{SNR: Decibels(snr), **row} for snr, level in levels.items() for row in _comparisons(level, plan)]
    return [
        ReportTable(
            "paired-tests", "Paired tests on full completion", _adjusted(_comparisons(dialogues, plan)), note
        ),
        ReportTable("paired-tests-by-noise-level", "Paired tests at each noise level", _adjusted(each), note),
    ]


def error_rates(errors: ErrorCounts) -> ReportRow:
    return {WER: _percent(errors.wer), SER: _percent(errors.ser)}


def _comparisons(dialogues: Sequence[Dialogue], plan: Plan) -> list[ReportRow]:
    outcomes = {
        manager: {one.call.task.id: one.call.result.full for one in group}
        for manager, group in by_manager(dialogues, plan).items()
    }
    rows: list[ReportRow] = []
    for first, second in combinations(outcomes, 2):
        pairs = [
            (a, outcomes[second][task]) for task, a in outcomes[first].items() if task in outcomes[second]
        ]
        if pairs:
            rows.append({"A": first, "B": second, **_comparison(pairs)})
    return rows


def _comparison(pairs: Sequence[tuple[Completion, Completion]]) -> ReportRow:
    only_a = sum(a.done and not b.done for a, b in pairs)
    only_b = sum(b.done and not a.done for a, b in pairs)
    differences = [b.reward - a.reward for a, b in pairs]
    return {
        "Pairs": len(pairs),
        "Only A completed": only_a,
        "Only B completed": only_b,
        "p (completion)": mcnemar(only_a, only_b),
        "Reward of B less A": mean(differences),
        "p (reward)": paired_t(differences),
    }


def _adjusted(rows: Sequence[ReportRow]) -> list[ReportRow]:
    adjusted = [dict(row) for row in rows]
    for heading in ("p (completion)", "p (reward)"):
        raw = [p if isinstance(p := row[heading], float) else None for row in rows]
        for row, p in zip(adjusted, holm(raw), strict=True):
            row[heading] = None if p is None else PValue(p)
    return [*adjusted]


def _success(done: Sequence[bool]) -> dict[str, Cell]:
    """The paper gives the binomial standard deviation, so it stands beside the interval."""
    rate = percentage(done)
    return {"Success (%)": rate, "Std. dev.": (rate.value * (100 - rate.value) / len(done)) ** 0.5}


def _effort(completions: Sequence[Completion]) -> ReportRow:
    return {
        "Turns": mean([each.turns for each in completions]),
        REWARD: mean([each.reward for each in completions]),
    }


def _errors(dialogues: Sequence[Dialogue]) -> ErrorCounts:
    return total(dialogue.errors for dialogue in dialogues)


def _percent(rate: float | None) -> float | None:
    return None if rate is None else 100 * rate


def _topic(key: str) -> str:
    first, *rest = key.split("_")
    return " ".join([first.upper() if first in ("tts", "asr") else first.capitalize(), *rest])


def _by_snr(dialogues: Sequence[Dialogue], plan: Plan) -> dict[float, list[Dialogue]]:
    return _grouped(dialogues, sorted(plan.snrs, reverse=True), lambda dialogue: dialogue.call.task.snr)


def _grouped(
    dialogues: Sequence[Dialogue], keys: Iterable[Key], key: Callable[[Dialogue], Key]
) -> dict[Key, list[Dialogue]]:
    """In the order of `keys`. An unfinished trial may have no dialogue yet for some of them."""
    groups = {each: [dialogue for dialogue in dialogues if key(dialogue) == each] for each in keys}
    return {each: group for each, group in groups.items() if group}
