"""Partitions of the goal space (sections 2.3 and 3.2).

A value that comes up splits every partition in two: the goals with that value, and the rest. The
partitions therefore form an array with one axis for each attribute, and a distribution over them is one
flat vector. Slot 0 of an axis is the explicit complement of the values split off so far.

A goal with very many attributes is held as a product of such distributions, which are called factors.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sds.acts import Item

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Slots: TypeAlias = Sequence[tuple[int, int]]
"""Each is an axis, and a place on it."""
Marginals: TypeAlias = Mapping[str, Mapping[str | None, float]]
"""The belief in each value of each attribute. None stands for the complement."""

MOST_AXES = 8
"""Each axis at least doubles the partitions, so further attributes start another factor."""
MOST_PARTITIONS = 8192
"""Splitting stops here within a turn, however long the N-best list."""
_LARGEST_TABLE = 256
"""A larger partitioning is summed in two halves, which keeps the cached tables small."""


class Partition(NamedTuple):
    """The goals that have these values and, for any other attribute, none of the values split off."""

    values: tuple[Item, ...]
    cells: tuple[int, ...]
    """Its place in each factor."""

    def joined(self, other: "Partition") -> "Partition":
        """The goals that also lie in a partition of the next factor."""
        return Partition(self.values + other.values, self.cells + other.cells)


class Partitioning:
    """Immutable. `axes` holds the values split off for each attribute that has any."""

    __slots__ = ("axes", "shape", "size")

    def __init__(self, axes: dict[str, tuple[str, ...]]) -> None:
        self.axes = axes
        self.shape = tuple([len(values) + 1 for values in axes.values()])
        self.size = prod(self.shape)

    def slots(self, items: Iterable[Item]) -> Slots:
        """The axis and the slot of each item that is split off."""
        found = []
        for attribute, value, _ in items:
            values = self.axes.get(attribute, ())
            if value in values:
                found.append(([*self.axes].index(attribute), values.index(value) + 1))
        return found

    def partition(self, cell: int) -> Partition:
        values, rest = [], cell
        for attribute, split in reversed(self.axes.items()):
            rest, slot = divmod(rest, len(split) + 1)
            if slot:
                values.append(Item(attribute, split[slot - 1]))
        return Partition(tuple(values[::-1]), (cell,))

    def split(self, items: Iterable[Item]) -> "Partitioning":
        axes, size = dict(self.axes), self.size
        for attribute, value, _ in items:
            values = axes.get(attribute, ())
            if value is not None and value not in values:
                grown = size // (len(values) + 1) * (len(values) + 2)
                if grown <= MOST_PARTITIONS:
                    axes[attribute], size = (*values, value), grown
        return self if size == self.size else Partitioning(axes)

    def merge(self, dropped: Sequence[tuple[str, str]]) -> "Partitioning":
        """Undo splits: the partitions with a dropped value rejoin their complements."""
        axes = dict(self.axes)
        for attribute, value in dropped:
            axes[attribute] = tuple([other for other in axes[attribute] if other != value])
        return Partitioning({attribute: values for attribute, values in axes.items() if values})

    def parents(self, coarse: "Partitioning") -> Indices:
        """For each partition here, the partition of a coarser partitioning that contains it."""
        kept = [coarse.axes.get(attribute, ()) for attribute in self.axes]
        cells = np.arange(coarse.size).reshape([len(values) + 1 for values in kept])
        for axis, values in enumerate(self.axes.values()):
            if values != kept[axis]:
                slots = [kept[axis].index(value) + 1 if value in kept[axis] else 0 for value in values]
                cells = cells.take([0, *slots], axis)
        return cells.ravel()

    def scaled(self, masses: Floats, slots: Slots, factor: float) -> Floats:
        """Each partition's mass, times the factor once for each of the slots that it lies in."""
        scaled = masses.reshape(self.shape).copy()
        for axis, slot in slots:
            scaled.swapaxes(0, axis)[slot] *= factor
        return scaled.ravel()

    def within(self, slots: Slots) -> Floats:
        """One for each partition that lies in all the slots, and nought for the others."""
        within = np.ones(self.shape)
        for axis, slot in slots:
            along = within.swapaxes(0, axis)
            along[:slot] = along[slot + 1 :] = 0
        return within.ravel()

    def marginals(self, masses: Floats) -> Floats:
        """The mass in each slot of each axis, for one distribution or for each row of several."""
        if self.size <= _LARGEST_TABLE or len(self.shape) == 1:
            marginals: Floats = masses.dot(_membership(self.shape))
            return marginals
        half = len(self.shape) // 2
        halves = masses.reshape(*masses.shape[:-1], prod(self.shape[:half]), -1)
        left, right = _membership(self.shape[:half]), _membership(self.shape[half:])
        return np.concatenate([halves.sum(-1) @ left, halves.sum(-2) @ right], axis=-1)

    def transform(self, masses: Floats, attribute: str, matrix: Floats) -> Floats:
        """Move mass along one axis: `matrix[i, j]` is the weight from slot `j` to slot `i`."""
        before = 1
        for other, values in self.axes.items():
            if other == attribute:
                break
            before *= len(values) + 1
        if before == 1:
            moved: Floats = matrix.dot(masses.reshape(len(matrix), -1))
        elif before * len(matrix) == self.size:
            moved = masses.reshape(before, -1).dot(matrix.T)
        else:
            moved = matrix @ masses.reshape(before, len(matrix), -1)
        return moved.ravel()


class Factor(NamedTuple):
    """The belief in the partitions of some attributes, taken to be independent of the other attributes."""

    partitioning: Partitioning
    masses: Floats

    def likeliest(self, count: int) -> list[tuple[Partition, float]]:
        cells = (-self.masses).argsort(kind="stable")[:count].tolist()
        return [(self.partitioning.partition(cell), self.masses.item(cell)) for cell in cells]

    def leader(self) -> tuple[Partition, float, float]:
        """The likeliest partition, the belief in it, and the belief in the next likeliest."""
        cell, others = int(self.masses.argmax()), self.masses.copy()
        others[cell] = 0
        return self.partitioning.partition(cell), self.masses.item(cell), others.item(others.argmax())


WHOLE = Factor(Partitioning({}), np.ones(1))
"""All goals in one partition."""


def allotted(factors: Sequence[Factor], items: Sequence[Item]) -> list[tuple[Factor, list[Item]]]:
    """Each factor with the items that will split it. A new attribute goes to the first that has room."""
    if len(factors) == 1 and len(factors[0].partitioning.axes) + len(items) <= MOST_AXES:
        return [(factors[0], list(items))]
    allotments: list[tuple[Factor, list[Item]]] = [(factor, []) for factor in factors]
    homes = {key: index for index, factor in enumerate(factors) for key in factor.partitioning.axes}
    room = [MOST_AXES - len(factor.partitioning.axes) for factor in factors]
    for item in items:
        if item.attribute not in homes:
            if not any(room):
                allotments.append((WHOLE, []))
                room.append(MOST_AXES)
            home = homes[item.attribute] = next(index for index, free in enumerate(room) if free)
            room[home] -= 1
        allotments[homes[item.attribute]][1].append(item)
    return allotments


@lru_cache(maxsize=1024)
def _membership(shape: tuple[int, ...]) -> Floats:
    """A row for each partition, with a one in the column of each slot that it lies in."""
    size = prod(shape)
    table = np.zeros((size, sum(shape)))
    for axis, slots in enumerate(np.indices(shape).reshape(len(shape), size)):
        table[np.arange(size), sum(shape[:axis]) + slots] = 1
    return table
