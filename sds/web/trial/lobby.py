"""Who is seated in a trial over the web."""

import asyncio
import shutil
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

from sds.trials.people import delete_subject, enrol, unseat
from sds.trials.session import next_step
from sds.trials.store import ABANDONED, Subject, Trial
from sds.web.limits import RefusalError
from sds.web.trial.limits import SPARE_BYTES, TrialLimits


@dataclass
class Visitor:
    """A seated subject, with what the server knows of them beyond their folder."""

    subject: Subject
    finished: bool
    calling: bool = False
    seen: float = field(default_factory=time.monotonic)
    """A restart counts as a sighting, so that nobody loses their seat because the server was down."""
    folder_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    """How many requests wait for the lock. A call gives way to them."""


class Lobby:
    """Only the event loop's thread uses it, and no other process writes to the trial meanwhile."""

    def __init__(self, trial: Trial, limits: TrialLimits) -> None:
        self.trial, self.limits = trial, limits
        self.visitors = {
            subject.id: Visitor(subject, finished=next_step(trial, subject) is None)
            for subject in trial.subjects()
        }
        self.unseated = {subject.id: subject for subject in trial.unseated()}
        self._bytes = {name: _size(trial.folder_of(one.subject)) for name, one in self.visitors.items()}
        self._bytes |= {name: _size(trial.folder / ABANDONED / name) for name in self.unseated}

    @property
    def gigabytes_used(self) -> float:
        return sum(self._bytes.values()) / 1e9

    def is_away(self, visitor: Visitor) -> bool:
        idle = time.monotonic() - visitor.seen > 60 * self.limits.away_minutes
        return idle and not visitor.finished and not visitor.folder_lock.locked()

    def seat_for_newcomer(self) -> int:
        """The first seat that is free or abandoned, so that the design is balanced however few come."""
        self._check_disk()
        kept = {visitor.subject.seat for visitor in self.visitors.values() if not self.is_away(visitor)}
        seat = min(set(range(self.trial.plan.dialogues)) - kept, default=None)
        if seat is None:
            hope = "" if all(one.finished for one in self.visitors.values()) else " One may come free later."
            raise RefusalError(HTTPStatus.CONFLICT, f"Sorry, every place in this study is taken.{hope}")
        return seat

    def admit(self) -> Subject:
        """Call it once they have consented."""
        seat = self.seat_for_newcomer()
        for absent in [one.subject for one in self.visitors.values() if one.subject.seat == seat]:
            unseat(self.trial, absent)
            self.unseated[absent.id] = self.visitors.pop(absent.id).subject
        subject = enrol(self.trial)
        self.visitors[subject.id] = Visitor(subject, finished=False)
        return subject

    def find(self, subject_id: str) -> Visitor:
        if subject_id not in self.visitors:
            raise RefusalError(HTTPStatus.GONE, "This session has ended. Reload the page.")
        return self.visitors[subject_id]

    async def delete(self, subject_id: str) -> None:
        """Delete all of a subject's data, if there is any, and free their seat."""
        if subject_id in self.visitors:
            async with self.holding(subject_id) as visitor:
                delete_subject(self.trial, visitor.subject)
                del self.visitors[subject_id]
        elif subject_id in self.unseated:
            delete_subject(self.trial, self.unseated[subject_id])
            del self.unseated[subject_id]
        self._bytes.pop(subject_id, None)

    @asynccontextmanager
    async def holding(self, subject_id: str) -> AsyncIterator[Visitor]:
        """Have a subject's folder to oneself. A call in an older window, or on a dead connection, ends."""
        visitor = self.find(subject_id)
        visitor.waiting += 1
        async with visitor.folder_lock:
            visitor.waiting -= 1
            try:
                yield self.find(subject_id)
            finally:
                visitor.seen = time.monotonic()
                self._bytes[subject_id] = _size(self.trial.folder_of(visitor.subject))

    @contextmanager
    def line_for(self, visitor: Visitor) -> Iterator[None]:
        self._check_disk()
        if sum(one.calling for one in self.visitors.values()) >= self.limits.calls_at_once:
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "All lines are busy. Call again in a minute.")
        visitor.calling = True
        try:
            yield
        finally:
            visitor.calling = False

    @property
    def is_disk_full(self) -> bool:
        free = shutil.disk_usage(self.trial.folder).free
        return self.gigabytes_used >= self.limits.gigabytes or free < SPARE_BYTES

    def _check_disk(self) -> None:
        if self.is_disk_full:
            message = "This study has no room for more recordings. Please tell the researchers."
            raise RefusalError(HTTPStatus.INSUFFICIENT_STORAGE, message)


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("[!.]*") if path.is_file())
