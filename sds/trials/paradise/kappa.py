"""Task success as agreement with the task's attribute-value matrix, corrected for chance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TypeAlias

from sds.acts import Item

Matrix: TypeAlias = Mapping[Item, bool]
"""Each entry of one task's key, and whether the dialogue ended in agreement with it."""


def chance_agreement(corpus: Sequence[Matrix]) -> float:
    """P(E), from how often each value is in a key. It makes success on easy tasks count for less."""
    keys = Counter(key for matrix in corpus for key in matrix)
    total = keys.total()
    return sum((count / total) ** 2 for count in keys.values())


def kappa(matrix: Matrix, chance: float) -> float:
    """Where every key is the same one value, chance can't be told from skill."""
    agreement = fmean(matrix.values())
    return (agreement - chance) / (1 - chance) if chance < 1 else agreement
