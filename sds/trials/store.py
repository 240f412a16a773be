"""A trial's folder, which docs/trials.md describes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Final, Self
from urllib.parse import quote

from pydantic import TypeAdapter

from sds.domain import Domain, Venues, load_domain
from sds.errors import SdsError
from sds.files import read_json, validate, write_text
from sds.recording import RecordedCall
from sds.trials.alignment import with_truth
from sds.trials.corrections import read_transcripts
from sds.trials.plan import FORMAT, Assignment, Plan, Task
from sds.trials.result import Result
from sds.trials.sources import DOMAIN, NOISE, has_same_facts, original_domain
from sds.trials.transcripts import Transcript
from sds.understanding import Parser

PLAN: Final = "trial.json"
RESULT: Final = "result.json"
SUBJECT: Final = "subject.json"
CALLS: Final = "calls"
ABANDONED: Final = "abandoned"
REPORT: Final = "report"
"""Where a report goes by default. It holds voices, so deleting a subject deletes it too."""


@dataclass(frozen=True)
class Subject:
    id: str
    seat: int
    """Which of the plan's seats is theirs."""
    consented: str
    """The date."""


@dataclass(frozen=True)
class CallSlot:
    """A call of the plan, made or not."""

    id: str
    """Its folder, relative to the trial's `calls`."""
    folder: Path
    manager: str
    task: Task
    subject: str | None

    @property
    def finished(self) -> bool:
        return (self.folder / RESULT).is_file()

    def read(self) -> "TrialCall":
        result = read_json(self.folder / RESULT, Result)
        return TrialCall(self.id, self.folder, self.manager, self.task, self.subject, result)


@dataclass(frozen=True)
class TrialCall(CallSlot):
    result: Result

    @property
    def clips(self) -> list[str]:
        """The name of each utterance in a spreadsheet, which is also the path of its audio."""
        return [f"{self.id}/turn-{number:02}.wav" for number, _ in enumerate(self.result.utterances, 1)]

    def recording(self) -> RecordedCall:
        return RecordedCall.open(self.folder / self.result.recording)


@dataclass(frozen=True)
class Trial:
    folder: Path
    plan: Plan

    @classmethod
    def open(cls, folder: Path) -> Self:
        path = folder / PLAN
        if not path.is_file():
            raise SdsError(
                f"{folder} is not a trial: it has no {PLAN}. Give the --out folder of `sds trial`."
            )
        stored = read_json(path, dict[str, Any])
        if stored.get("format") != FORMAT:
            raise SdsError(
                f"{path} has format {stored.get('format')}, not {FORMAT}. Use the sds that made it."
            )
        return cls(folder, validate(stored, Plan, str(path)))

    @cached_property
    def domain(self) -> Domain:
        """The trial's own copy. A trial that sds 0.1.0 made has none, and so it needs the original."""
        if not self._domain_folder.is_dir():
            raise SdsError(
                f"This trial's domain, {self._domain_folder}, has gone. Copy it to {self.folder / DOMAIN}."
            )
        return load_domain(self._domain_folder)

    @cached_property
    def venues(self) -> Venues | None:
        """The venues as the callers met them. None if there is no copy, and the original has changed."""
        return self.domain.venues if has_same_facts(self._domain_folder, self.plan.checksums) else None

    @property
    def noise(self) -> str:
        """What `load_noise` takes: a kind of noise, or the trial's own copy of a file."""
        copy = self.folder / NOISE
        return str(copy.resolve()) if copy.is_file() else self.plan.setup.noise

    def calls(self) -> list[TrialCall]:
        """The finished calls. People's come with whatever has been transcribed by now."""
        if not self.plan.setup.people:
            return [slot.read() for slot in self.slots() if slot.finished]
        return [call for subject in self.subjects() for call in self.calls_of(subject)]

    def calls_of(self, subject: Subject) -> list[TrialCall]:
        calls = self.finished_by(subject)
        typed = self.transcripts(subject, calls)
        return [self._transcribed(call, typed) for call in calls]

    def finished_by(self, subject: Subject) -> list[TrialCall]:
        """The subject's calls as they were stored, without their transcripts."""
        return [slot.read() for slot in self.slots_of(subject) if slot.finished]

    def transcripts(self, subject: Subject, calls: Sequence[TrialCall]) -> dict[str, Transcript]:
        """By clip. `calls` are all that the subject has finished."""
        clips = {clip for call in calls for clip in call.clips}
        return read_transcripts(self.folder_of(subject), clips, self.domain.ontology)

    def folder_of(self, subject: Subject) -> Path:
        """It holds everything of theirs."""
        return self.folder / CALLS / subject.id

    def subjects(self) -> list[Subject]:
        return _subjects_in(self.folder / CALLS)

    def unseated(self) -> list[Subject]:
        """Those who abandoned a seat that has since been given to another."""
        return _subjects_in(self.folder / ABANDONED)

    def slots(self) -> Iterator[CallSlot]:
        """Task by task, so that a trial which is stopped early is still paired."""
        if self.plan.setup.people:
            for subject in self.subjects():
                yield from self.slots_of(subject)
            return
        for task in self.plan.tasks:
            for manager in self.plan.managers:
                yield self._slot(f"{quote(manager, safe='')}/{task}", Assignment(manager, task), None)

    def slots_of(self, subject: Subject) -> list[CallSlot]:
        """The folders are numbered, so their names don't give the manager away."""
        return [
            self._slot(f"{subject.id}/task-{number:02}", assignment, subject.id)
            for number, assignment in enumerate(self.plan.seats[subject.seat], 1)
        ]

    @property
    def _domain_folder(self) -> Path:
        copy = self.folder / DOMAIN
        return copy if copy.is_dir() else original_domain(self.plan)

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self.domain)

    def _transcribed(self, call: TrialCall, typed: Mapping[str, Transcript]) -> TrialCall:
        utterances = tuple(
            with_truth(utterance, typed[clip].words, typed[clip].act, self._parser)
            if clip in typed
            else utterance
            for clip, utterance in zip(call.clips, call.result.utterances, strict=True)
        )
        return replace(call, result=replace(call.result, utterances=utterances))

    def _slot(self, name: str, assignment: Assignment, subject: str | None) -> CallSlot:
        task = self.plan.tasks[assignment.task]
        return CallSlot(name, self.folder / CALLS / name, assignment.manager, task, subject)


def _subjects_in(folder: Path) -> list[Subject]:
    found = (read_json(path, Subject) for path in folder.glob(f"*/{SUBJECT}"))
    return sorted(found, key=lambda subject: subject.seat)


def save(path: Path, value: Plan | Result | Subject) -> None:
    write_text(path, TypeAdapter(type(value)).dump_json(value).decode() + "\n")
