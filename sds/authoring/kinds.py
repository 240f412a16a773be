"""How to speak of the kinds of venue."""

import re
from collections.abc import Collection, Sequence

from sds.authoring.constants import ANY_NOUN
from sds.authoring.english import in_running_text, is_a_venue, is_adjective, is_countable, singular, unglued
from sds.authoring.nouns import BROAD_NOUNS

_FAVOURITES = ("restaurant", "hotel", "museum", "cafe")
MOST_OPTIONS = 5
"""A question lists no more values than this."""


class KindNouns:
    """`noun` is the word for a venue of any kind."""

    def __init__(self, noun: str, names: Sequence[str]) -> None:
        self._noun, self._head = noun, noun.split()[-1]
        # If most names end in "Park", every venue is a park, and its kind only says what sort.
        self._is_in_names = 2 * sum(self._head in name.lower().split() for name in names) > len(names)

    def of(self, kind: str) -> str:
        """A kind as something that a venue can be: "swimming pool", "surface car park", "branch library"."""
        uncapitalised = re.sub(r"\b[A-Z][a-z]+\b", lambda word: word[0].lower(), kind.replace("_", " "))
        said = in_running_text(uncapitalised).replace(" & ", " and ")
        words = singular(" ".join(map(unglued, said.split())) or kind)
        if self._head in words.lower() and " and " not in words:
            return words
        is_no_thing = is_adjective(words.split()[-1]) or not is_countable(words) or self._is_in_names
        if is_no_thing or (self._noun != ANY_NOUN and not is_a_venue(words.lower())):
            return f"{words} {'venue' if self._noun == ANY_NOUN else self._noun}"
        return words

    def are_mere_sorts(self, kinds: Collection[str]) -> bool:
        """ "Surface" and "multi-storey" only say what sort of car park, so a caller need not choose."""
        return self._noun not in BROAD_NOUNS and all(self.sort(kind) != self.of(kind) for kind in kinds)

    def sort(self, kind: str) -> str:
        """The kind without the noun: "community", of a "Community school"."""
        return self.of(kind).removesuffix(f" {self._noun}").removesuffix(f" {self._head}")


def visitors_first(kinds: tuple[str, ...]) -> list[str]:
    """Among many kinds, those that visitors ask for most make the best examples."""
    favourites = _FAVOURITES if len(kinds) > MOST_OPTIONS else ()
    return sorted(kinds, key=lambda kind: kind.lower() not in favourites)
