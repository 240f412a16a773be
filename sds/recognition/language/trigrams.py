"""A trigram model that can also score a word that has only begun."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate
from typing import TypeAlias

History: TypeAlias = tuple[str, str]
"""The two words before another."""
Trigram: TypeAlias = tuple[str, str, str]

START: History = ("", "")
_MOST_TRUST = 0.75
"""The most say that a history has against a shorter one. Counts from a grammar can be made as large as one
likes, and say nothing of how often people leave it."""


class Followers:
    """The words seen after one history, sorted, so that those with one prefix are a range."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._words = sorted(counts)
        total = sum(counts.values())
        self._shares = [0.0, *accumulate(counts[word] / total for word in self._words)]
        self.trust = _MOST_TRUST * total / (total + len(counts))
        """Witten and Bell's estimate of the chance that the next word is one of these, capped."""

    def share(self, prefix: str) -> float:
        """Of the words that start with `prefix`. A prefix that ends in a space is a whole word."""
        first = bisect_left(self._words, prefix)
        if first == len(self._words) or not self._words[first].startswith(prefix):
            return 0.0
        return self._shares[bisect_left(self._words, prefix + "\U0010ffff", first)] - self._shares[first]


Mixture: TypeAlias = list[tuple[float, Followers]]
"""A distribution of the next word: weighted lists of followers, the one with the shortest history first."""


def count_trigrams(sentences: Iterable[str]) -> Counter[Trigram]:
    counts: Counter[Trigram] = Counter()
    for sentence, times in Counter(sentences).items():
        words = [*START, *sentence.split()]
        for trigram in zip(words, words[1:], words[2:], strict=False):
            counts[trigram] += times
    return counts


class Trigrams:
    def __init__(self, trigrams: Mapping[Trigram, int]) -> None:
        counts: dict[tuple[str, ...], dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for (second_last, last, word), times in trigrams.items():
            for history in ((), (last,), (second_last, last)):
                counts[history][word + " "] += times
        self._counts = dict(counts)
        self._followers = cache(lambda history: Followers(self._counts[history]))

    def knows(self, word: str) -> bool:
        return f"{word} " in self._counts.get((), ())

    def after(self, history: History) -> Mixture:
        """Each history that was seen takes its `trust` of the weight, and leaves the rest to shorter ones."""
        mixture: Mixture = []
        left = 1.0
        for seen in (history, history[1:], ()):
            if seen in self._counts:
                followers = self._followers(seen)
                weight = left * followers.trust if seen else left
                mixture.insert(0, (weight, followers))
                left -= weight
        return mixture


def probability(mixture: Mixture, prefix: str) -> float:
    """That the next word starts with `prefix`."""
    total = 0.0
    for weight, followers in mixture:
        if not (share := followers.share(prefix)):
            break  # A word that never followed a short history never followed a longer one.
        total += weight * share
    return total
