"""Cross-validation by call, since one caller's turns are more alike than two callers'."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

FOLDS = 3


def folds(turns: Sequence[T], calls: Sequence[str]) -> Iterator[tuple[list[T], list[T]]]:
    """Each fold's turns, and all the others. `calls` names each turn's call. Too few are split by turn."""
    numbers = {call: number for number, call in enumerate(sorted(set(calls)))}
    groups = [numbers[call] for call in calls] if len(numbers) >= FOLDS else range(len(turns))
    placed = [(turn, group % FOLDS) for turn, group in zip(turns, groups, strict=True)]
    for fold in range(FOLDS):
        yield [turn for turn, at in placed if at == fold], [turn for turn, at in placed if at != fold]
