"""Runs work on this machine's cores or on a Dask cluster. Results come in order, whoever computes them."""

import gc
import os
import threading
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import Any, Generic, TypeVar

from sds.errors import SdsError

T = TypeVar("T")
Argument = TypeVar("Argument")

CLUSTER_TIMEOUT = 10
"""Seconds to wait for a scheduler, and again for its first worker."""
_SELDOM = 1_000_000
"""Objects between collections of garbage. A simulation's caches, when full, hold fewer."""


@dataclass(frozen=True)
class PerProcess(Generic[T]):
    """A recipe for something slow to load, such as a manager. Tasks carry the recipe, and each process
    follows it once. A new recipe loads afresh, so no worker answers from files that have since changed.
    """

    load: Callable[[], T] = field(compare=False)
    key: str = field(default_factory=lambda: uuid.uuid4().hex)

    def get(self) -> T:
        loaded: T = _loaded(self)
        return loaded


@lru_cache(maxsize=2)
def _loaded(recipe: PerProcess[Any]) -> Any:
    return recipe.load()


class Workers:
    """Without a `joblib.Parallel`, the work is done in this process."""

    def __init__(self, parallel: Any = None) -> None:
        self._parallel = parallel

    def map(self, work: Callable[[Argument], T], tasks: Iterable[Argument]) -> Iterator[T]:
        """Yield each result as soon as it and all before it are ready. Seed each task from its number."""
        if self._parallel is None:
            return map(work, tasks)
        results: Iterator[T] = self._parallel((work, (task,), {}) for task in tasks)
        return results


@contextmanager
def start_workers(
    jobs: int | None = None, cluster: str | None = None, *, simulating: bool = False
) -> Iterator[Workers]:
    """`jobs` processes, by default one for each core, or the workers of the Dask scheduler at `cluster`.

    Processes that are `simulating` seldom collect garbage. They make none that needs it, and going through
    their caches would take a twelfth of their time.
    """
    threshold = _SELDOM if simulating else gc.get_threshold()[0]
    with ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(threshold)
        if jobs == 1 and not cluster:
            yield Workers()
            return
        import joblib

        if cluster:
            stack.enter_context(_connect(cluster))
            stack.enter_context(joblib.parallel_config(backend="dask"))
        else:
            # Loky replaces a worker that has grown, as one does when it loads a model. No work is lost.
            stack.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            workers_end, _ = _lifeline()
            stack.enter_context(
                joblib.parallel_config("loky", initializer=_set_up_worker, initargs=(workers_end, threshold))
            )
        parallel = partial(joblib.Parallel, n_jobs=jobs or -1, return_as="generator", batch_size=1)
        yield Workers(stack.enter_context(parallel()))


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe that is never written to. It closes when this process ends, even if it is killed."""
    import multiprocessing

    return multiprocessing.Pipe(duplex=False)


def _set_up_worker(lifeline: Any, threshold: int) -> None:
    """The worker ends when its parent does."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    gc.set_threshold(threshold)
    threading.Thread(target=watch, daemon=True).start()


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError as error:
        raise SdsError('--cluster needs Dask. Install the extra with `pip install ".[cluster]"`.') from error
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CLUSTER_TIMEOUT)
    except (OSError, ValueError) as error:
        raise SdsError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from error
    try:
        client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT)
    except TimeoutError as error:
        client.close()
        raise SdsError(f"The cluster has no workers. Start some with `dask worker {address}`.") from error
    return client
