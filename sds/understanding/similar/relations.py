"""How the dictionary relates two phrases. Similar isn't the same: it knows an opposite or a sibling."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sds.understanding import dictionary
from sds.understanding.dictionary import Link, linked
from sds.understanding.similar.runs import is_purpose

_MOST_SENSES, _MOST_RARER = 4, 15
"""A word's rarer senses relate it to too much: "buy" is seldom a bargain."""
_MOST_STEPS_UP = 4
_OF_PLACES = ("noun.location", "adj.pert")
_NEGATING_PREFIXES = ("un", "in", "im", "non", "dis")


class Concepts(NamedTuple):
    """What a phrase may mean, and the concepts around those."""

    own: frozenset[int]
    kindred: frozenset[int]
    """Its own, and the same ideas in other parts of speech or shades."""
    heads: frozenset[int]
    """The plain adjectives that it is a shade of."""
    parents: frozenset[int]
    ancestors: frozenset[int]
    """What it is a kind of or, for a place, a part of."""
    opposites: frozenset[int]
    defining: frozenset[int]
    countries: frozenset[int]
    """Those that it names, as "Peru" and "Peruvian" do."""
    is_proper: bool
    is_of_a_place: bool
    """Whether it is a place or a proper adjective, such as "Irish"."""

    def is_kindred(self, other: "Concepts") -> bool:
        return not self.kindred.isdisjoint(other.kindred)

    def is_within(self, other: "Concepts") -> bool:
        return not self.ancestors.isdisjoint(other.kindred)

    def is_defined_with(self, other: "Concepts") -> bool:
        return not self.defining.isdisjoint(other.kindred)

    def is_sibling(self, other: "Concepts") -> bool:
        """Whether they are two things of one kind, as "afternoon" and "evening" are.

        Two proper names are, unless one lies in the other. A nation's food is not its continent's, though.
        """
        if self.countries:
            return self.countries.isdisjoint(other.countries)
        if self.is_kindred(other) or self.is_within(other):
            return False
        return (
            self.is_of_a_place
            or (self.is_proper and other.is_proper)
            or not self.parents.isdisjoint(other.parents)
        )

    def is_opposite(self, other: "Concepts") -> bool:
        return not self.opposites.isdisjoint(other.kindred) and self.own.isdisjoint(other.own)


@lru_cache(20_000)
def concepts_of(phrase: str) -> Concepts:
    """A phrase that the dictionary lacks stands for what its words do, and a purpose for its verb."""
    words = phrase.split()
    if is_purpose(words):
        found = [sense for sense in dictionary.senses(words[-1]) if sense.part_of_speech == "verb"]
    else:
        found = _senses(phrase) or [sense for word in words for sense in _senses(word)]
    own = {sense.concept for sense in found if sense.category != dictionary.FUNCTION_WORD}
    plain = own | linked(own, Link.SHADE_OF, Link.PERTAINS_TO)
    is_proper = bool(found) and all(sense.is_proper for sense in found)
    ancestors, level = set(), plain
    for _ in range(_MOST_STEPS_UP):
        level = linked(level, Link.KIND_OF, Link.PART_OF) if is_proper else linked(level, Link.KIND_OF)
        ancestors |= level
    return Concepts(
        own=frozenset(own),
        kindred=frozenset(plain | linked(own, Link.DERIVED)),
        heads=frozenset(linked(own, Link.SHADE_OF)),
        parents=frozenset(linked(own, Link.KIND_OF)),
        ancestors=frozenset(ancestors),
        opposites=frozenset(linked(plain, Link.OPPOSITE)),
        defining=frozenset(linked(own, Link.DEFINED_WITH)),
        countries=frozenset(_countries(phrase)),
        is_proper=is_proper,
        is_of_a_place=is_proper and any(sense.category in _OF_PLACES for sense in found),
    )


def every_concept(wording: str) -> set[int]:
    """A domain may use its own word in a rare sense, as a menu does "starter"."""
    return {sense.concept for sense in dictionary.senses(wording)}


def opposite_words(phrase: str) -> list[str]:
    concepts = sorted(concepts_of(phrase).opposites)
    return [word for concept in concepts for word in dictionary.words_for(concept) if word != phrase]


def negates(word: str, other: str) -> bool:
    """Whether one word is the other with an affix that reverses it, as "unfurnished" is."""
    shorter, longer = sorted((word, other), key=len)
    return longer == f"{shorter}less" or any(longer == prefix + shorter for prefix in _NEGATING_PREFIXES)


def _senses(phrase: str) -> list[dictionary.Sense]:
    found = dictionary.senses(phrase) or dictionary.senses(phrase.replace(" ", ""))
    return [sense for sense in found[:_MOST_SENSES] if (sense.uses + 1) * _MOST_RARER > found[0].uses]


def _countries(phrase: str) -> Iterable[int]:
    proper = {
        sense.concept for word in phrase.split() for sense in dictionary.senses(word) if sense.is_proper
    }
    named = proper | linked(proper, Link.PERTAINS_TO)
    return (concept for concept in named if dictionary.category_of(concept) == dictionary.COUNTRY)
