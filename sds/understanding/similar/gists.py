"""Matches a whole clause by its meaning, where no word of it has one: "I have a toothache"."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from sds.acts import Item
from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.names.finder import NameFinder
from sds.understanding.phrasal.qualities import qualities
from sds.understanding.phrasal.reviser import Gist
from sds.understanding.similar import kinship
from sds.understanding.similar.kinship import Features
from sds.understanding.similar.likeness import Likenesses
from sds.understanding.similar.odds import LEAST_PROBABILITY, Candidate, fitted_weights, likeliest
from sds.understanding.similar.relations import concepts_of
from sds.understanding.similar.targets import Sort, Target

_MOST_CANDIDATES, _RIVALS = 2, 4
_LEAST_COSINE = 0.2
_MOST_WORDS = 16
"""A longer clause is about more than one thing."""
_PLACES = ("establishment", "building", "facility", "institution", "place of business")


class Gists:
    """A wish is matched with the kinds of venue and their features, and a question with the attributes."""

    def __init__(
        self, ontology: Ontology, names: NameFinder, likenesses: Callable[[], Likenesses | None]
    ) -> None:
        self._ontology, self._names, self._likenesses = ontology, names, likenesses
        self.guess = lru_cache(4096)(self._guess)

    def candidates(self, gist: Gist) -> list[Candidate]:
        likenesses = self._likenesses()
        if likenesses is None or len(gist.words) > _MOST_WORDS:
            return []
        numbers = [at for at, target in enumerate(likenesses.in_ontology) if self._suits(target, gist)]
        if not numbers:
            return []
        phrases = [" ".join(gist.words), " ".join(gist.left_over or gist.words)]
        cosines, of_the_noun = likenesses.cosines(phrases)
        means = cosines[numbers].mean(axis=1)
        nearest = np.argsort(-means, kind="stable")[: _RIVALS + 1]
        found = []
        for at in nearest[:_MOST_CANDIDATES]:
            target, (whole, of_left_over) = likenesses.in_ontology[numbers[at]], cosines[numbers[at]]
            rivals = means[nearest[nearest != at]] if len(nearest) > 1 else np.array([_LEAST_COSINE])
            if means[at] >= _LEAST_COSINE:
                features = {
                    "cosine": float(whole),
                    "cosine of left-over words": float(of_left_over),
                    "lead over next rival": float(means[at] - rivals.max()),
                    "lead over the rivals": float(means[at] - rivals.mean()),
                    "cosine of the noun for an entry": of_the_noun,
                }
                item = Item(target.item.attribute) if gist.is_question else target.item
                found.append(Candidate(item, features | self._other_features(target, gist)))
        return found

    def _guess(self, gist: Gist) -> Item | None:
        if not (candidates := self.candidates(gist)):
            return None
        item, probability = likeliest(candidates, fitted_weights(model_for(gist)))
        return item if probability >= LEAST_PROBABILITY else None

    def _suits(self, target: Target, gist: Gist) -> bool:
        attribute = target.item.attribute
        if gist.is_yes_no:
            return target.sort == Sort.FEATURE
        if gist.is_question and gist.words[:2] == ("how", "many"):
            return target.sort == Sort.ATTRIBUTE and not qualities()["price"].is_named_in(attribute)
        if gist.is_question:
            return target.sort in (Sort.ATTRIBUTE, Sort.FEATURE)
        if not dictionary.is_ordinary(gist.left_over[0]):
            return False  # The Hilton is not just any hotel.
        if target.sort == Sort.FEATURE:  # In a town, a feature is wanted of some type of venue.
            is_of_a_venue = not self._ontology.subtypes or self._ontology.type_attribute in gist.given
            return is_of_a_venue and attribute not in gist.given
        return target.sort == Sort.VALUE and attribute in self._kinds and not gist.given & self._kinds

    def _other_features(self, target: Target, gist: Gist) -> Features:
        """What the dictionary says of any one of the words, and what the sentence is like."""
        of_words = [kinship.dictionary_features(word, target) for word in gist.left_over]
        asked, attribute = gist.question.asked, target.item.attribute
        own_words = set(target.phrases[0].split())
        flags = {
            f"is {target.sort}": True,
            "same idea": any(not {"synonym", "kindred"}.isdisjoint(own) for own in of_words),
            "narrower": any("narrower" in own for own in of_words),
            "by definition": any(
                not {"defined with it", "in its definition"}.isdisjoint(own) for own in of_words
            ),
            "sibling": any(kinship.is_sibling(word, target) for word in gist.left_over),
            "opposite": any(kinship.is_opposite(word, target) for word in gist.left_over),
            "shares only a part": 0 < len(own_words.intersection(gist.words)) < len(own_words),
            "has a name": not all(map(dictionary.is_ordinary, gist.left_over)),
            "names a place or a person": any(map(_is_place_or_person, gist.left_over[-1:])),
            "no left-over words": not gist.left_over,
            "only told": gist.is_told,
            "asked for": attribute in asked,
            "another attribute was asked for": bool(asked) and attribute not in asked,
        }
        return {name: 1.0 for name, holds in flags.items() if holds}

    @cached_property
    def _kinds(self) -> set[str | None]:
        """The attributes that say what a venue is."""
        if self._ontology.subtypes:
            return {self._ontology.type_attribute, *self._names.landmarks}
        return {*qualities()["kind"].among(self._ontology.attributes)}


def model_for(gist: Gist) -> str:
    return "questions" if gist.is_question else "wishes"


def _is_place_or_person(noun: str) -> bool:
    """One who asks for a mosque or a lawyer by name wants no other kind of place."""
    is_a_place = any(concepts_of(noun).is_within(concepts_of(place)) for place in _PLACES)
    return is_a_place or dictionary.category(noun) == "noun.person"
