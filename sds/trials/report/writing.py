"""Puts the report together and writes its files."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sds.errors import SdsError
from sds.files import replacing, write_text
from sds.parallel import Workers
from sds.trials.paradise.reward import fit_reward
from sds.trials.report import performance, results
from sds.trials.report.dialogues import rated, read_dialogues
from sds.trials.report.listings import listings
from sds.trials.report.page import render
from sds.trials.report.plots import plot_against_snr
from sds.trials.report.sound import AudioKept, Soundtrack, encoded
from sds.trials.store import Trial

PAGE, FIGURE, REWARD = "report.html", "against-snr.pdf", "reward.json"


class Written(NamedTuple):
    page: Path
    dialogues: int
    reward: Path | None


def write_report(
    trial: Trial,
    folder: Path,
    workers: Workers,
    audio: AudioKept = AudioKept.FITTED,
    advance: Callable[[int], object] = lambda count: None,
) -> Written:
    """`advance` is told as each call's audio is done. Files that only an earlier report had are deleted."""
    dialogues, plan = read_dialogues(trial), trial.plan
    if not dialogues:
        raise SdsError(f"{trial.folder} has no finished call yet. Run `sds trial` on it first.")
    by_level, ratings = results.by_level(dialogues, plan), rated(dialogues)
    sections = {
        "Results": [
            results.corpus(dialogues),
            results.completion(dialogues, plan, full=False),
            results.completion(dialogues, plan, full=True),
            *results.subjective(dialogues, plan),
        ],
        "Noise": [by_level],
        "Significance": results.paired(dialogues, plan),
        "PARADISE": [performance.measures(dialogues, plan), performance.functions(ratings)],
    }
    figures = plot_against_snr(by_level, plan.managers)
    track = Soundtrack.plan(dialogues, audio)
    sounds = () if audio is AudioKept.NONE else _sounds(track, trial.noise, workers, advance)
    with replacing(folder / PAGE) as scratch, scratch.open("w", encoding="utf-8") as page:
        page.writelines(render(trial, dialogues, sections, figures, track, sounds))
    with replacing(folder / FIGURE) as scratch:
        scratch.write_bytes(figures.pdf)
    tables = [*chain.from_iterable(sections.values()), *listings(dialogues)]
    for table in tables:
        if table.rows:
            write_text(folder / f"{table.name}.csv", table.as_csv())
        else:
            (folder / f"{table.name}.csv").unlink(missing_ok=True)
    if reward := fit_reward(ratings):
        reward.write(folder / REWARD)
    else:
        (folder / REWARD).unlink(missing_ok=True)
    if not all(dialogue.call.finished for dialogue in dialogues):
        for name in (PAGE, FIGURE, REWARD, *(f"{table.name}.csv" for table in tables)):
            (folder / name).unlink(missing_ok=True)
        raise SdsError("A subject left the trial while its report was being written. Run this again.")
    return Written(folder / PAGE, len(dialogues), folder / REWARD if reward else None)


def _sounds(
    track: Soundtrack, noise: str, workers: Workers, advance: Callable[[int], object]
) -> Iterator[bytes]:
    for ogg in workers.map(partial(encoded, bit_rate=track.bit_rate, noise=noise), track.excerpts):
        advance(1)
        yield ogg
