"""One smoothed prior over whole goals. Every split is a ratio of its masses, so order can't matter.

The paper's ratio of database counts is zero for a goal that nothing matches. Here a goal is drawn from
a mixture: one component for each venue, whose values it borrows, and one for each subtype, whose values
are independent. Within a component each attribute is a value, `dontcare`, or not thought about yet.
"""

from functools import cache, lru_cache

import numpy as np

from sds.acts import DONTCARE, NAME, Bounds
from sds.dialogue.common.stance import suits_type
from sds.dialogue.his.partitions import Floats, Partitioning
from sds.domain import Domain, bitsets

VENUE_SHARE = 0.6
"""The share of goals that describe some venue."""
CARES, CARES_FOR_NAME, INDIFFERENT = 0.35, 0.03, 0.08
"""The chance that a goal has a value for an attribute, has a name, or has `dontcare`."""
UNLISTED = 0.02
"""The chance of one interval or other search that the ontology doesn't list, if the component meets it."""
UNLIKELY = 0.01
"""Scales what the ontology doesn't foresee, such as an attribute that the subtype lacks."""

_FEW_COMPONENTS = 400
"""With more, it pays to add up the components that the partitions can't tell apart."""
_CACHED_COLUMNS = 1_000_000


class GoalPrior:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = ontology, venues = domain.ontology, domain.venues
        kind = ontology.type_attribute
        self._subtypes: list[str | None] = [*ontology.subtypes] or [None]
        self._size = len(venues) + len(self._subtypes)
        self._is_venue = np.arange(self._size) < len(venues)
        self._subtype = np.zeros(self._size, np.intp)
        """Each component's place in `_subtypes`."""
        self._weights = np.zeros(self._size)
        for number, name in enumerate(self._subtypes):
            members = bitsets.as_mask(
                venues.having(kind, name) if kind and name else venues.everything, self._size
            )
            prior = ontology.subtypes[name].prior if name else 1.0
            borrowed = prior * VENUE_SHARE if members.any() else 0.0
            own = len(venues) + number
            self._subtype[members] = self._subtype[own] = number
            self._weights[members] = borrowed / max(int(members.sum()), 1)
            self._weights[own] = prior - borrowed
        self._applies = cache(self._applicability)
        self._shares = {attribute: self._value_shares(attribute) for attribute in ontology.values}
        # A table has a column for each venue, so a large domain can afford fewer of them.
        self._table = lru_cache(maxsize=_CACHED_COLUMNS // self._size)(self._slot_table)
        self.of_value = lru_cache(maxsize=4096)(self._of_value)

    def of_partitions(self, partitioning: Partitioning) -> Floats:
        """Multiplies out half the axes on each side, so no array has a row for each partition."""
        if not partitioning.axes:
            return np.ones(1)
        weights = self._weights
        tables = [self._table(attribute, values) for attribute, values in partitioning.axes.items()]
        if self._size > _FEW_COMPONENTS:
            weights, tables = _pooled(weights, tables)
        half = len(tables) // 2
        left, right = weights[None], tables[half]
        for table in tables[:half]:
            left = (left[:, None] * table).reshape(-1, len(weights))
        for table in tables[half + 1 :]:
            right = (right[:, None] * table).reshape(-1, len(weights))
        priors: Floats = left.dot(right.T)
        return priors.ravel()

    def _of_value(self, attribute: str, value: str) -> float:
        return float(self._weights @ self._table(attribute, (value,))[1])

    def _slot_table(self, attribute: str, values: tuple[str, ...]) -> Floats:
        """The chance of each slot of an axis under each component."""
        if len(values) == 1:
            chances = self._chances(attribute, values[0])[None]
        else:
            chances = np.array([self._table(attribute, (value,))[1] for value in values])
        # There is no end to the intervals that callers can give, so their chances may pass one.
        rest = np.maximum(1 - chances.sum(0, keepdims=True), 0)
        return np.concatenate([rest, chances])

    def _chances(self, attribute: str, value: str) -> Floats:
        if attribute == self._ontology.type_attribute and value in self._subtypes:
            return np.where(self._subtype == self._subtypes.index(value), 1 - UNLIKELY, 0.0)
        if attribute == self._ontology.type_attribute:
            return np.full(self._size, UNLIKELY / 2)
        if value == DONTCARE:
            return np.full(self._size, INDIFFERENT)
        meets = bitsets.as_mask(self._venues.having(attribute, value), self._size)
        if isinstance(value, Bounds) or attribute not in self._shares:
            return np.where(meets | ~self._is_venue, UNLISTED, 0.0) * self._applies(attribute)
        borrowed, independent = self._shares[attribute]
        return independent + meets * borrowed

    def _value_shares(self, attribute: str) -> tuple[Floats, Floats]:
        """Under each component, the chance of each value that its venue has, and of any value at all."""
        counts = np.zeros(self._size)
        counts[self._is_venue] = [len(venue.facts.get(attribute, ())) for venue in self._venues]
        cares = self._applies(attribute) * (CARES_FOR_NAME if attribute == NAME else CARES)
        return cares / np.maximum(counts, 1), cares * (counts == 0) / len(self._ontology.values[attribute])

    def _applicability(self, attribute: str) -> Floats:
        suits = [suits_type(attribute, subtype, self._ontology) for subtype in self._subtypes]
        return np.where(suits, 1.0, UNLIKELY)[self._subtype]


def _pooled(weights: Floats, tables: list[Floats]) -> tuple[Floats, list[Floats]]:
    """The same mixture with one component for each distinct column of the tables.

    Columns are told apart by a weighted sum, with sines as weights because no two of them cancel.
    """
    fingerprints, row = np.zeros(len(weights)), 1
    for table in tables:
        fingerprints += np.sin(np.arange(row, row + len(table))) @ table
        row += len(table)
    distinct, groups = np.unique(fingerprints, return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[groups] = np.arange(len(weights))
    return np.bincount(groups, weights).astype(float), [table[:, examples] for table in tables]
