"""Finds the words that a mistyped one may have been meant for."""

from collections import defaultdict
from collections.abc import Iterable

_SHORTEST, _LONGEST = 4, 30
_ALLOWS_WRONG_LETTER = 5
"""A shorter word with one letter changed is as likely to be a name that the domain lacks: Nike, not nice."""
_ALLOWS_TWO_SLIPS = 9
_MOST_FOUND = 8


class Spellings:
    """A slip is a letter added, dropped, changed or swapped with the next. The first letter must be right."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_initial = defaultdict(list)
        for word in dict.fromkeys(words):
            if len(word) >= _SHORTEST:
                self._by_initial[word[0]].append(word)

    def near(self, typed: str) -> list[str]:
        """Those with the fewest slips come first, and then those that were listed first."""
        if not _SHORTEST <= len(typed) <= _LONGEST or not typed.isalpha():
            return []
        from rapidfuzz import process  # Most typed turns never need it, and it is slow to import.
        from rapidfuzz.distance import OSA

        most_slips = 2 if len(typed) >= _ALLOWS_TWO_SLIPS else 1
        words = self._by_initial.get(typed[0], ())
        near = process.extract(typed, words, scorer=OSA.distance, score_cutoff=most_slips, limit=_MOST_FOUND)
        allows_wrong_letter = len(typed) >= _ALLOWS_WRONG_LETTER
        return [word for word, _, _ in near if allows_wrong_letter or not _has_wrong_letter(typed, word)]


def _has_wrong_letter(typed: str, meant: str) -> bool:
    return len(meant) == len(typed) and sorted(meant) != sorted(typed)
