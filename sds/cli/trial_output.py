"""What `sds trial` prints: a table, or a JSON line for each condition."""

import sys
from collections.abc import Sequence
from typing import Any

from sds.cli.output import print_json
from sds.trials.clips import prepare_sheet
from sds.trials.progress import progress_of
from sds.trials.store import Trial
from sds.trials.summary import summarise

_COLUMNS = {
    "snr": ("SNR dB", "{:g}"),
    "dialogues": ("dialogues", "{}"),
    "success": ("success", "{:.1%}"),
    "success_interval": ("95% interval", "{0[0]:.1%} to {0[1]:.1%}"),
    "reward": ("reward", "{:.2f}"),
    "turns": ("turns", "{:.1f}"),
    "wer": ("WER", "{:.1%}"),
    "ser": ("SER", "{:.1%}"),
}


def note(text: str) -> None:
    print(text, file=sys.stderr)


def print_summary(trial: Trial, as_json: bool) -> None:
    """The table also pools each manager's levels, as the paper does."""
    calls, plan = trial.calls(), trial.plan
    levels: list[float | str] = [*plan.snrs, *([] if as_json or len(plan.snrs) == 1 else ["all"])]
    lines = [
        {"manager": manager, "snr": level, **summarise(results)}
        for manager in plan.managers
        for level in levels
        if (results := [c.result for c in calls if c.manager == manager and level in (c.task.snr, "all")])
    ]
    print_lines(lines, as_json)
    if not plan.setup.people:
        note("The callers were synthesised: these figures are not those of people.")


def print_lines(lines: Sequence[dict[str, Any]], as_json: bool) -> None:
    if as_json or not lines:
        for line in lines:
            print_json(line)
        return
    keys = [key for key in _COLUMNS if key in lines[0]]
    rows = [["manager", *(_COLUMNS[key][0] for key in keys)]]
    rows += [[line["manager"], *(_cell(key, line[key]) for key in keys)] for line in lines]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print(name.ljust(first), *map(str.rjust, cells, widths), sep="  ")


def print_subjects(trial: Trial) -> None:
    """It also writes any spreadsheet that a killed session didn't."""
    subjects = trial.subjects()
    note(f"{len(subjects)} of {trial.plan.dialogues} subjects have come. Add --live to seat the next.")
    for subject in subjects:
        prepare_sheet(trial, subject)
        done = progress_of(trial, subject)
        note(
            f"  {subject.id}: {done.answered} of {done.tasks} tasks done, "
            f"{done.transcribed} of {done.turns} turns transcribed"
        )


def _cell(key: str, value: object) -> str:
    return "-" if value is None else value if isinstance(value, str) else _COLUMNS[key][1].format(value)
