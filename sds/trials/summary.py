"""The figures of a set of calls that `sds trial` prints. `sds report` has the rest."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from sds.intervals import proportion_interval
from sds.trials.errors import ErrorCounts, count_errors
from sds.trials.result import Result


def summarise(results: Sequence[Result]) -> dict[str, Any]:
    successes, count = sum(result.full.done for result in results), len(results)
    return {
        "dialogues": count,
        "success": round(successes / count, 4),
        "success_interval": [round(end, 4) for end in proportion_interval(successes, count)],
        "partial": round(fmean(result.partial.done for result in results), 4),
        "reward": round(fmean(result.reward for result in results), 3),
        "turns": round(fmean(result.turns for result in results), 3),
        **error_rates(count_errors(utterance for result in results for utterance in result.utterances)),
        "cpu_seconds": round(sum(result.cpu_seconds for result in results), 1),
    }


def error_rates(errors: ErrorCounts) -> dict[str, float | None]:
    return {"wer": errors.wer and round(errors.wer, 4), "ser": errors.ser and round(errors.ser, 4)}
