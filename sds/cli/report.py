"""`sds report`: write a trial's report."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sds.cli.options import JobsOption, JsonOption
from sds.cli.output import print_json
from sds.cli.progress import progress_bar

FEW_CALLS = 20
"""The audio of so few is encoded before other processes could start."""


def command(
    folder: Annotated[Path, Argument(metavar="TRIAL", help="The --out folder of sds trial.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Where to write. Default: TRIAL/report.")] = None,
    no_audio: Annotated[bool, Option("--no-audio", help="Leave the audio out.")] = False,
    whole_calls: Annotated[
        bool, Option("--whole-calls", help="Keep the replies in the audio, however large the page gets.")
    ] = False,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a trial's results and dialogues as one HTML page, with its tables as CSV."""
    from sds.parallel import start_workers
    from sds.trials.report import AudioKept, write_report
    from sds.trials.sources import keep_sources
    from sds.trials.store import REPORT, Trial

    trial = Trial.open(folder)
    if out is None:
        keep_sources(folder, trial.plan)  # sds 0.1.0 made no copies. With --out, the trial is only read.
    audio = AudioKept.NONE if no_audio else AudioKept.WHOLE if whole_calls else AudioKept.FITTED
    calls = sum(slot.finished for slot in trial.slots())
    with (
        start_workers(1 if no_audio or calls <= FEW_CALLS else jobs) as workers,
        progress_bar("Writing the report", calls) as advance,
    ):
        page, count, reward = write_report(trial, out or folder / REPORT, workers, audio, advance)
    if as_json:
        print_json({"page": str(page), "dialogues": count, "reward": reward and str(reward)})
        return
    print(f"Wrote {page} ({count} dialogues, {page.stat().st_size / 1e6:.1f} MB), with the tables beside it.")
    if reward:
        print(f"To train on the fitted function, give `sds train` --reward {reward}")
    if trial.plan.setup.people and not no_audio:
        print("The page holds people's voices. For one that you can share, add --no-audio.", file=sys.stderr)
