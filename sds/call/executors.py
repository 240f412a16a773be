"""Where slow work runs, and when on the call's clock its result arrives."""

import concurrent.futures
import statistics
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from sds.audio import RATE
from sds.call.events import JobDone, Stage

T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[T]):
    done: Callable[[int], bool]
    """Whether the result has arrived by a given sample."""
    result: Callable[[], T]


class Executor(Protocol):
    def start(self, stage: Stage, work: Callable[[], T], now: int) -> Job[T]: ...


@dataclass(frozen=True)
class Threaded:
    """For live calls: results arrive when they are ready."""

    pool: concurrent.futures.Executor

    def start(self, stage: Stage, work: Callable[[], T], now: int) -> Job[T]:
        future = self.pool.submit(work)
        return Job(lambda _: future.done(), future.result)


class Measured:
    """For plain audio: the clock stands still during the work, and is then charged the time that it took."""

    def start(self, stage: Stage, work: Callable[[], T], now: int) -> Job[T]:
        result, seconds = timed(work)
        return _arriving(now + round(seconds * RATE), lambda: result)


@dataclass(frozen=True)
class Delayed:
    """For trials: results take a fixed number of seconds, so a call repeats exactly on any machine."""

    recognition: float = 0.2
    synthesis: float = 0.02

    def start(self, stage: Stage, work: Callable[[], T], now: int) -> Job[T]:
        seconds = {Stage.RECOGNITION: self.recognition, Stage.SYNTHESIS: self.synthesis}.get(stage, 0)
        return _arriving(now + round(seconds * RATE), work)


class Logged:
    """For recorded calls: results arrive when they did. Work that the log lacks takes its stage's median."""

    def __init__(self, jobs: Iterable[JobDone]) -> None:
        self._took: dict[Stage, dict[int, int]] = {stage: {} for stage in Stage}
        for job in jobs:
            self._took[job.stage][job.started] = job.at - job.started
        self._usual = {
            stage: statistics.median_low(took.values() or [0]) for stage, took in self._took.items()
        }

    def start(self, stage: Stage, work: Callable[[], T], now: int) -> Job[T]:
        return _arriving(now + self._took[stage].get(now, self._usual[stage]), work)


def _arriving(due: int, work: Callable[[], T]) -> Job[T]:
    """The work is done only if its result is still wanted when it is due."""
    return Job(lambda now: now >= due, work)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


class _Order(NamedTuple):
    stage: Stage
    work: Callable[[], Any]
    deliver: Callable[[Any], None]
    cancelled: threading.Event


class _Running(NamedTuple):
    order: _Order
    job: Job[Any]
    started: int


class Worker:
    """Runs one call's jobs in order, one at a time, and delivers their results between frames."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._queue: deque[_Order] = deque()
        self._running: _Running | None = None
        self.cancelled = threading.Event()
        """The next `cancel` sets it. Long work may watch it, so as to stop early."""

    @property
    def idle(self) -> bool:
        return not self._queue and not self._running

    def submit(self, stage: Stage, work: Callable[[], T], deliver: Callable[[T], None]) -> None:
        self._queue.append(_Order(stage, work, deliver, self.cancelled))

    def cancel(self) -> None:
        """A job that has begun holds up the next until it stops, but its result is dropped."""
        self._queue.clear()
        self.cancelled.set()
        self.cancelled = threading.Event()

    def collect(self, now: int) -> list[JobDone]:
        if not self._running or not self._running.job.done(now):
            return []
        (order, job, started), self._running = self._running, None
        if not order.cancelled.is_set():
            order.deliver(job.result())
        return [JobDone(now, order.stage, started)]

    def start_next(self, now: int) -> None:
        if self._queue and not self._running:
            order = self._queue.popleft()
            self._running = _Running(order, self._executor.start(order.stage, order.work, now), now)
