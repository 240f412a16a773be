"""N-best lists (equation 8): hypotheses with probabilities, best first.

A list may sum to less than one. The rest is the chance that none of its hypotheses is right.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from sds.errors import SdsError
from sds.words import normalise

T = TypeVar("T", bound=Hashable)

NBest: TypeAlias = Sequence[tuple[T, float]]

_ROUNDING = 1.01


def checked(hypotheses: NBest[T]) -> list[tuple[T, float]]:
    """A list from outside the product, less its rounding errors."""
    if not all(probability >= 0 for _, probability in hypotheses):
        raise SdsError("Each probability must be a number from 0 to 1.")
    if (total := sum(probability for _, probability in hypotheses)) > _ROUNDING:
        raise SdsError(f"The probabilities sum to {total:g}. Scale them so that they sum to 1 or less.")
    return [(hypothesis, probability / max(total, 1)) for hypothesis, probability in hypotheses]


def merged(hypotheses: Iterable[tuple[T, float]]) -> list[tuple[T, float]]:
    """Sum the probabilities of equal hypotheses (section 3.3) and rank them. Ties keep their order."""
    totals: dict[T, float] = {}
    for hypothesis, probability in hypotheses:
        totals[hypothesis] = totals.get(hypothesis, 0.0) + probability
    return sorted(totals.items(), key=lambda pair: -pair[1])


def normalised(words: NBest[str]) -> list[tuple[str, float]]:
    """The words as they are shown and logged, in one spelling whoever wrote them."""
    return merged((normalise(text), probability) for text, probability in words)


def brier_loss(hypotheses: NBest[T], truth: T) -> float:
    """From 0, for a list that is sure and right, to 2, for one that is sure and wrong."""
    return 1 + sum(p * p - 2 * p * (hypothesis == truth) for hypothesis, p in hypotheses)


def as_json(hypotheses: NBest[T]) -> list[tuple[str, float]]:
    return [(str(hypothesis), round(probability, 6)) for hypothesis, probability in hypotheses]


def is_certain(hypotheses: NBest[T]) -> bool:
    """Whether there is one hypothesis of probability 1, as when the words were typed."""
    return len(hypotheses) == 1 and hypotheses[0][1] >= 1
