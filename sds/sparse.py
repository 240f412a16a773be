"""Named features as a sparse matrix, for fitting linear models."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from scipy.sparse import csr_array

T = TypeVar("T", bound=Hashable)


def numbered(names: Iterable[T]) -> dict[T, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def matrix(rows: Sequence[Mapping[str, float]], columns: Mapping[str, int]) -> csr_array:
    """A name that has no column is left out."""
    places, values, ends = [], [], [0]
    for row in rows:
        names = [name for name in row if name in columns]
        places += [columns[name] for name in names]
        values += [row[name] for name in names]
        ends.append(len(places))
    return csr_array((values, places, ends), (len(rows), len(columns)), float)
