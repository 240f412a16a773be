"""How far a subject has come, and how much of their speech has been transcribed."""

from typing import NamedTuple

from sds.trials.store import Subject, Trial


class SubjectProgress(NamedTuple):
    tasks: int
    called: int
    answered: int
    turns: int
    transcribed: int


def progress_of(trial: Trial, subject: Subject) -> SubjectProgress:
    calls = trial.finished_by(subject)
    return SubjectProgress(
        tasks=len(trial.slots_of(subject)),
        called=len(calls),
        answered=sum(call.result.answers is not None for call in calls),
        turns=sum(len(call.clips) for call in calls),
        transcribed=len(trial.transcripts(subject, calls)),
    )
