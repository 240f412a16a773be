"""A trial's subjects: who has which seat in the design, and what becomes of their data."""

import secrets
import shutil
from datetime import date

from sds.errors import SdsError
from sds.trials.store import ABANDONED, REPORT, SUBJECT, Subject, Trial, save


def free_seat(trial: Trial) -> int:
    """The first seat that nobody has. Filling the seats in order keeps the design balanced."""
    free = set(range(trial.plan.dialogues)) - {subject.seat for subject in trial.subjects()}
    if not free:
        raise SdsError(f"This trial has all its {trial.plan.dialogues} subjects. Raise --dialogues for more.")
    return min(free)


def enrol(trial: Trial) -> Subject:
    """Call it once they have consented. The id is random, so it tells nothing and is never used again."""
    subject = Subject(f"s-{secrets.token_hex(4)}", free_seat(trial), date.today().isoformat())
    save(trial.folder_of(subject) / SUBJECT, subject)
    return subject


def unseat(trial: Trial, subject: Subject) -> None:
    """Free the seat of one who abandoned it. Their data is set aside, and counts in no figure."""
    (trial.folder / ABANDONED).mkdir(exist_ok=True)
    trial.folder_of(subject).rename(trial.folder / ABANDONED / subject.id)


def find_subject(trial: Trial, name: str, *, unseated_too: bool = False) -> Subject:
    everyone = [*trial.subjects(), *(trial.unseated() if unseated_too else ())]
    subjects = {subject.id: subject for subject in everyone}
    if name.casefold() not in subjects:
        raise SdsError(
            f"{trial.folder} has no subject {name}. It has {', '.join(subjects) or 'none at all'}."
        )
    return subjects[name.casefold()]


def delete_subject(trial: Trial, subject: Subject) -> None:
    """What names them goes last, so that a deletion which is cut short can be run again."""
    set_aside = trial.folder / ABANDONED / subject.id
    folder = set_aside if set_aside.is_dir() else trial.folder_of(subject)
    for path in (trial.folder / REPORT, *folder.iterdir()):
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name != SUBJECT:
            path.unlink(missing_ok=True)
    shutil.rmtree(folder)
