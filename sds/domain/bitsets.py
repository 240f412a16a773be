"""Sets of indices as integers, in which bit `i` stands for index `i`, so that `&` and `|` combine them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def of_indices(indices: Iterable[int], size: int) -> int:
    """Every index must be less than `size`."""
    mask = np.zeros(size, bool)
    mask[np.fromiter(indices, np.intp)] = True
    return of_mask(mask)


def of_mask(mask: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def as_mask(bitset: int, size: int) -> NDArray[np.bool_]:
    """For each index up to `size`, whether it is in the set."""
    packed = np.frombuffer(bitset.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)
