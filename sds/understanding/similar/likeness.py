"""Finds the targets that a phrase is most like, and measures how, whatever the sentence around it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sds.understanding.similar import kinship
from sds.understanding.similar.encoder import Encoder, Vectors
from sds.understanding.similar.kinship import Features
from sds.understanding.similar.relations import concepts_of, every_concept, negates, opposite_words
from sds.understanding.similar.runs import is_purpose
from sds.understanding.similar.targets import Sort, Target

_LEAST_COSINE, _LEAST_FOR_MENTION, _LEAST_IF_RELATED = 0.3, 0.5, 0.25
_MOST_IN_ONTOLOGY, _MOST_MENTIONS = 4, 2
_MOST_OPPOSITES = 4


class Likeness(NamedTuple):
    target: Target
    cosine: float
    features: Features
    is_opposite: bool
    """Only a yes/no feature may be matched by its opposite, which then means no."""


class Likenesses:
    def __init__(self, targets: Sequence[Target], noun: str, encoder: Encoder) -> None:
        """`noun` is what one entry is called. The targets of the ontology come before the mentions."""
        self._targets, self._encoder, self._noun = targets, encoder, concepts_of(noun)
        self._vectors = encoder.encode_stored([*(p for target in targets for p in target.phrases), noun])
        self._first_rows = np.cumsum([0, *(len(target.phrases) for target in targets[:-1])])
        self._in_ontology = sum(target.sort != Sort.MENTION for target in targets)
        self._attribute_rows = {
            target.item.attribute: row
            for target, row in zip(targets, self._first_rows, strict=True)
            if target.sort == Sort.ATTRIBUTE
        }
        self._features = [target.phrases[0] for target in targets if target.sort == Sort.FEATURE]
        rivals = defaultdict(list)
        for number, target in enumerate(targets):
            rivals[_family(target)].append(number)
        self._families = {family: np.array(numbers) for family, numbers in rivals.items()}
        self._by_concept = defaultdict(list)
        for number, target in enumerate(targets):
            for concept in {
                concept for wording in kinship.wordings_of(target) for concept in every_concept(wording)
            }:
                self._by_concept[concept].append(number)
        self._opposites = cache(self._encode_opposites)
        self.of = lru_cache(20_000)(self._of)

    @property
    def in_ontology(self) -> Sequence[Target]:
        return self._targets[: self._in_ontology]

    def cosines(self, phrases: Sequence[str]) -> tuple[Vectors, float]:
        """A row for each target of the ontology and a column for each phrase, and the first's with the noun.

        A value has only its own wording here, since a synonym such as "somewhere to eat" is like any wish.
        """
        by_phrase = self._vectors @ self._encoder.encode(phrases).T
        own = by_phrase[self._first_rows[: self._in_ontology]]
        nearest = np.maximum.reduceat(by_phrase[:-1], self._first_rows)[: self._in_ontology]
        is_value = [[target.sort == Sort.VALUE] for target in self.in_ontology]
        return np.where(is_value, own, nearest), float(by_phrase[-1, 0])

    def _of(self, phrase: str) -> list[Likeness]:
        if not concepts_of(phrase).own.isdisjoint(self._noun.own):
            return []  # A film is any movie, and no genre.
        affirmed = next((own for own in self._features if negates(phrase, own)), phrase)
        vector = self._encoder.encode([affirmed])[0]
        by_phrase = self._vectors @ vector
        cosines = np.maximum.reduceat(by_phrase[:-1], self._first_rows)
        nearest = self._nearest(phrase, cosines)
        for number in nearest:
            if self._is_reversed(phrase, vector, number):
                cosines[number] = 0.0
        found = []
        for number in nearest:
            target = self._targets[number]
            if cosines[number] and not kinship.is_sibling(phrase, target):
                features = self._by_model(number, by_phrase, cosines) | kinship.dictionary_features(
                    phrase, target
                )
                features |= kinship.lack_of_support(features)
                if is_purpose(phrase.split()):
                    features = kinship.purpose_features(phrase, target, features)
                found.append(
                    Likeness(target, float(cosines[number]), features, kinship.is_opposite(phrase, target))
                )
        return found

    def _nearest(self, phrase: str, cosines: Vectors) -> list[int]:
        """The targets that the model finds nearest, and the synonyms and classes in the dictionary."""
        said = concepts_of(phrase)
        related = {number for own in said.own | said.heads for number in self._by_concept.get(own, ())}
        classes = (number for parent in said.parents for number in self._by_concept.get(parent, ()))
        related |= {number for number in classes if number < self._in_ontology}
        mentions = _greatest(cosines[self._in_ontology :], _MOST_MENTIONS, _LEAST_FOR_MENTION)
        return sorted(
            {
                *_greatest(cosines[: self._in_ontology], _MOST_IN_ONTOLOGY, _LEAST_COSINE),
                *(self._in_ontology + at for at in mentions),
                *(number for number in related if cosines[number] >= _LEAST_IF_RELATED),
            }
        )

    def _is_reversed(self, phrase: str, vector: Vectors, number: int) -> bool:
        """Opposites are used alike: "thrifty" is near "expensive". It is nearer to "cheap", though."""
        target = self._targets[number]
        is_opposite = kinship.is_opposite(phrase, target)
        if (
            target.sort == Sort.FEATURE
            or is_opposite
            or concepts_of(phrase).is_kindred(concepts_of(target.phrases[0]))
        ):
            return is_opposite and target.sort != Sort.FEATURE
        own, opposites = self._vectors[self._first_rows[number]], self._opposites(target.phrases[0])
        return any(opposite @ vector > own @ vector for opposite in opposites)

    def _encode_opposites(self, phrase: str) -> list[Vectors]:
        words = opposite_words(phrase)[:_MOST_OPPOSITES]
        return list(self._encoder.encode(words)) if words else []

    def _by_model(self, number: int, by_phrase: Vectors, cosines: Vectors) -> Features:
        """A paraphrase of one value stands out, while a sibling or the topic is near them all."""
        target, cosine, row = self._targets[number], float(cosines[number]), self._first_rows[number]
        family = self._families[_family(target)]
        rivals = cosines[family[family != number]] if len(family) > 1 else np.array([_LEAST_COSINE])
        features = {
            f"is {target.sort}": 1.0,
            "cosine": cosine,
            f"cosine of {target.sort}": cosine,
            "cosine of own wording": float(by_phrase[row]),
            "cosine of the noun for an entry": float(by_phrase[-1]),
            "lag behind the nearest": float(cosines[: self._in_ontology].max(initial=cosine)) - cosine,
        }
        if target.sort != Sort.MENTION:
            features["lead over next rival"] = cosine - float(rivals.max())
        if target.sort == Sort.VALUE:
            features["mean cosine of rival values"] = float(rivals.mean())
            features["cosine of value with attribute"] = float(by_phrase[row + 1])
            attribute_row = self._attribute_rows[target.item.attribute]
            features["cosine of its attribute"] = float(by_phrase[attribute_row])
        return features


def _family(target: Target) -> str:
    """The values of one attribute are rivals, and so are all targets of another sort."""
    return f"{target.item.attribute}=" if target.sort == Sort.VALUE else target.sort


def _greatest(cosines: Vectors, count: int, least: float) -> list[int]:
    near = np.flatnonzero(cosines >= least)
    return [int(at) for at in near[np.argsort(-cosines[near], kind="stable")[:count]]]
