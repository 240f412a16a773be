"""Starts a trial in a folder, or takes up the one that is there."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from filelock import FileLock, Timeout

from sds.domain import load_domain
from sds.errors import SdsError
from sds.trials.design import draw_tasks, seats
from sds.trials.plan import FORMAT, Plan, Setup
from sds.trials.sources import checksums, keep_sources, original_domain
from sds.trials.store import PLAN, Trial, save

_LOCK = ".lock"
_OPTIONS = {"people": "--live", "caller_voices": "--caller-voice"}
"""The settings whose options have other names."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """The system drops the lock when its process dies, so a killed trial leaves none behind."""
    if folder.exists() and not (folder / PLAN).exists() and any(folder.glob("[!.]*")):
        raise SdsError(f"{folder} holds other files. Give --out a new or empty folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout as error:
        raise SdsError(
            f"Another `sds trial` or `sds serve --trial` is at work in {folder}. Let it finish, or stop it."
        ) from error
    except OSError as error:
        raise SdsError(f"Can't write in {folder}: {error.strerror}. Choose another --out.") from error
    with lock:
        yield


def make_plan(
    setup: Setup, managers: Sequence[str], snrs: Sequence[float], dialogues: int, before: Plan | None = None
) -> Plan:
    """A plan that goes on from one `before` keeps all of that one's calls."""
    domain = load_domain(setup.domain)
    sums = checksums(domain.folder)
    snrs = checked_levels(snrs)
    if before:
        _check_same(setup, before.setup)
        sums |= before.checksums
        managers, snrs = [*before.managers, *managers], [*before.snrs, *snrs]
        dialogues = max(dialogues, before.dialogues)
    managers, snrs = tuple(dict.fromkeys(managers)), tuple(dict.fromkeys(snrs))
    if before and setup.people and (managers, snrs) != (before.managers, before.snrs):
        raise SdsError("More managers or levels would upset this trial's balance. Give a new --out folder.")
    count = math.ceil(dialogues / len(managers)) * len(managers) if setup.people else dialogues
    tasks = draw_tasks(domain, setup, snrs, count) | (before.tasks if before else {})
    order = seats(managers, snrs, dialogues, setup.seed) if setup.people else ()
    recognisers = before.recognisers if before else {}
    return Plan(FORMAT, setup, managers, snrs, dialogues, tasks, order, sums, recognisers)


def checked_levels(snrs: Sequence[float]) -> list[float]:
    """They are rounded because they name folders."""
    for snr in snrs:
        if not -30 <= snr <= 100:
            raise SdsError(f"--snr {snr:g} is out of range. Give a level from -30 to 100 dB.")
    return [round(snr, 2) or 0.0 for snr in snrs]  # No folder is named "-0".


def _check_same(setup: Setup, before: Setup) -> None:
    now, then = ({**asdict(one), **asdict(one.speech)} for one in (setup, before))
    for key, value in then.items():
        if key != "speech" and now[key] != value:
            option = _OPTIONS.get(key, "--" + key.replace("_", "-"))
            was = f"without {option}" if value is None or value is False else f"with {option} {value}"
            raise SdsError(f"This trial was begun {was}. Leave that as it was, or give a new --out folder.")


def adopt(trial: Trial, recognisers: Mapping[str, str]) -> None:
    """Store the plan, now that all it names has loaded. A model that can't be had may have been left out."""
    if trial.plan.recognisers not in ({}, recognisers):
        raise SdsError(
            f"This trial began with {' and '.join(trial.plan.recognisers.values())}, and would go on with "
            f"{' and '.join(recognisers.values())}. Restore the models, or give a new --out folder."
        )
    save(trial.folder / PLAN, replace(trial.plan, recognisers=dict(recognisers)))
    keep_sources(trial.folder, trial.plan)


def check_unchanged(trial: Trial) -> None:
    domain = original_domain(trial.plan)
    now = checksums(domain)
    for name, checksum in trial.plan.checksums.items():
        if now.get(name) != checksum:
            raise SdsError(
                f"{domain / name} has changed or gone since this trial began, so its calls wouldn't be "
                "comparable. Restore the file, or give a new --out folder."
            )
