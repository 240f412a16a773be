"""What a semantic decoder is, and how the N-best lists of several are pooled."""

from collections.abc import Iterable
from typing import Protocol

from sds.acts import Act
from sds.nbest import NBest, merged


class Decoder(Protocol):
    """Turns the whole N-best list of one turn's words into an N-best list of acts."""

    def decode(self, words: NBest[str], system_act: Act | None, *, typed: bool) -> NBest[Act]:
        """The acts' probabilities sum to at most 1. An empty list abstains.

        `typed` says that the words are certain, so that an unknown one was meant and is no mishearing.
        """
        ...


def pooled(opinions: Iterable[tuple[NBest[Act], float]]) -> list[tuple[Act, float]]:
    """The weighted mean of the decoders' lists. The weight of one that abstains goes to the others."""
    given = [(acts, weight) for acts, weight in opinions if acts]
    total = sum(weight for _, weight in given)
    return merged((act, p * weight / total) for acts, weight in given for act, p in acts)
