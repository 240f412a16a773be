"""Working through many inputs, when one bad input mustn't cost the results of the others."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from sds.errors import SdsError


class Batch:
    """Keeps the error of each `attempt` that fails, and raises them as one when its own block ends."""

    def __init__(self) -> None:
        self._faults: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, SdsError):
            self.note(str(error))
        elif error:
            return
        faults = list(dict.fromkeys(self._faults))
        if len(faults) > 1:
            faults.insert(0, "These could not be run:")
        if faults:
            raise SdsError("\n  ".join(faults)) from error

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except SdsError as error:
            self.note(str(error))

    def note(self, fault: str) -> None:
        self._faults.append(fault)
