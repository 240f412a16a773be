"""Knows the other nouns by which callers mean the things of a domain, such as "film" for a movie."""

from collections import Counter
from functools import cached_property, lru_cache

from sds.acts import NAME
from sds.domain import Ontology
from sds.understanding import dictionary

_SHARE_OF_NAMES = 0.1
"""A noun that this many of the names hold, as "Apartments" or "Salon" may be, says what the things are."""
_FEWEST_NAMES = 3
_NAMES_READ = 1000
_MAIN_SENSES = 2
_LEVELS = 4
"""A laptop is a computer, four levels up in WordNet."""
_MADE_THINGS = "noun.artifact"
"""A table is likelier to list these than anything else, so that a "flat" is an apartment."""
_SAY_NOTHING = {"venue", "place", "item", "entry"}


class Kin:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self.includes = lru_cache(4096)(self._includes)

    def _includes(self, word: str) -> bool:
        forms = {word, word.removesuffix("s"), *dictionary.base_forms(word)}
        return not (forms.isdisjoint(self._nouns) and self._concepts.isdisjoint(_main_senses(word)))

    @cached_property
    def _nouns(self) -> set[str]:
        """Where there are types, a noun of the names says which type, and so is a value."""
        names = () if self._ontology.subtypes else self._ontology.values.get(NAME, ())[:_NAMES_READ]
        counts = Counter(word for name in names for word in set(name.casefold().split()))
        least = max(_FEWEST_NAMES, _SHARE_OF_NAMES * len(names))
        common = [word for word, count in counts.items() if count >= least and _main_senses(word)]
        nouns = [
            base for word in common if dictionary.is_ordinary(word) for base in dictionary.base_forms(word)
        ]
        return {self._ontology.entity.casefold(), *nouns}

    @cached_property
    def _concepts(self) -> set[int]:
        """Synonyms and broader words. A narrower one, such as "motel", asks for something more."""
        concepts = {
            concept for noun in self._nouns - _SAY_NOTHING for concept in _main_senses(noun, _MADE_THINGS)
        }
        for _ in range(_LEVELS):
            concepts |= dictionary.linked(concepts, dictionary.Link.KIND_OF)
        return concepts


def _main_senses(word: str, or_category: str = "") -> list[int]:
    nouns = [sense for sense in dictionary.senses(word) if sense.part_of_speech == "noun"]
    return [
        sense.concept for at, sense in enumerate(nouns) if at < _MAIN_SENSES or sense.category == or_category
    ]
