"""Limits on a number, as in `price<40` and `stars>=2,stars<=4`."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
_LIMIT = re.compile(r"([<>]=?)([^,]+)")


class Limit(NamedTuple):
    sign: str
    """One of `COMPARISONS`."""
    number: float

    def __str__(self) -> str:
        return f"{self.sign}{self.number:.15g}"

    @property
    def is_lower(self) -> bool:
        return self.sign.startswith(">")


class Bounds(str):
    """An interval of numbers, which stands in an item where a value would: `Item("price", Bounds("<40"))`.

    It is text, like any other value, so that a tracker can split its partitions by an interval and weigh
    "under forty" against "under fourteen" just as it weighs Indian against Italian.
    """

    __slots__ = ()

    @classmethod
    def of(cls, limits: Iterable[Limit]) -> "Bounds":
        """The lower limit comes first. Of two limits on one side, the later stands."""
        by_side = {limit.is_lower: limit for limit in limits}
        return cls(",".join(str(by_side[side]) for side in sorted(by_side, reverse=True)))

    @property
    def limits(self) -> Iterator[Limit]:
        return (Limit(sign, float(number)) for sign, number in _LIMIT.findall(self))

    @property
    def is_empty(self) -> bool:
        numbers = [limit.number for limit in self.limits]
        return len(numbers) == 2 and not self.holds(sum(numbers) / 2)

    def holds(self, number: float) -> bool:
        return all(COMPARISONS[limit.sign](number, limit.number) for limit in self.limits)
