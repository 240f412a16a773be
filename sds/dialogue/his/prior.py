"""One smoothed prior over whole goals. Every split is a ratio of its masses, so order can't matter.

The paper's ratio of database counts is zero for a goal that nothing matches. Here a goal is drawn from
a mixture: one component for each venue, whose values it borrows, and one for each subtype, whose values
are independent. Within a component each attribute is a value, `dontcare`, or not thought about yet.
"""

from functools import lru_cache

import numpy as np

from sds.acts import DONTCARE, NAME
from sds.dialogue.his.partitions import UNHEARD, Floats, Partitioning
from sds.domain import Domain

VENUE_SHARE = 0.6
"""The share of goals that describe some venue."""
CARES, CARES_FOR_NAME, INDIFFERENT = 0.35, 0.03, 0.08
"""The chance that a goal has a value for an attribute, has a name, or has `dontcare`."""
UNLIKELY = 0.01
"""Scales what the ontology doesn't foresee, such as an attribute that the subtype lacks."""


class GoalPrior:
    def __init__(self, domain: Domain, venue_share: float = VENUE_SHARE) -> None:
        self._ontology, self._venues = ontology, venues = domain.ontology, domain.venues
        kind = ontology.type_attribute
        priors: dict[str | None, float] = {name: s.prior for name, s in ontology.subtypes.items()} or {
            None: 1
        }
        of_venues = [venue.values(kind)[0] if kind else None for venue in venues]
        counts = {subtype: of_venues.count(subtype) for subtype in priors}
        self._subtypes = [*of_venues, *priors]
        self._weights = np.array(
            [priors[subtype] * venue_share / counts[subtype] for subtype in of_venues]
            + [prior * (1 - venue_share * bool(counts[subtype])) for subtype, prior in priors.items()]
        )
        self._borrowed, self._independent = {}, {}
        for attribute in ontology.values:
            self._borrowed[attribute], self._independent[attribute] = self._shares(attribute)
        # A table has a column for each venue, so a large domain can afford fewer of them.
        self._table = lru_cache(maxsize=500_000 // len(self._weights))(self._slot_table)
        self.of_value = lru_cache(maxsize=4096)(self._of_value)

    def of_partitions(self, partitioning: Partitioning) -> Floats:
        """Multiplies out half the axes on each side, so no array has a row for each partition."""
        if not partitioning.axes:
            return np.ones(1)
        tables = [self._table(attribute, values) for attribute, values in partitioning.axes.items()]
        half = len(tables) // 2
        left, right = self._weights[None], tables[half]
        for table in tables[:half]:
            left = (left[:, None] * table).reshape(-1, len(self._weights))
        for table in tables[half + 1 :]:
            right = (right[:, None] * table).reshape(-1, len(self._weights))
        return np.ravel(left @ right.T)

    def _of_value(self, attribute: str, value: str) -> float:
        return float(self._weights @ self._chances(attribute, value))

    def _slot_table(self, attribute: str, values: tuple[str, ...]) -> Floats:
        """The chance of each slot of an axis under each component."""
        if len(values) == 1:
            chances = self._chances(attribute, values[0])[None]
        else:
            chances = np.array([self._table(attribute, (value,))[1] for value in values])
        return np.concatenate([1 - chances.sum(0, keepdims=True), chances])

    def _chances(self, attribute: str, value: str) -> Floats:
        if value == UNHEARD:
            return np.full(len(self._weights), 1e-9)
        if attribute == self._ontology.type_attribute:
            chosen = np.array([subtype == value for subtype in self._subtypes])
            return np.full(len(chosen), UNLIKELY / 2) if value == DONTCARE else chosen * (1 - UNLIKELY)
        if value == DONTCARE:
            return np.full(len(self._weights), INDIFFERENT)
        bits = self._venues.having(attribute, value).to_bytes(len(self._weights) // 8 + 1, "little")
        has = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(self._weights), bitorder="little")
        return self._independent[attribute] + has * self._borrowed[attribute]

    def _shares(self, attribute: str) -> tuple[Floats, Floats]:
        """Under each component, the chance of each value that its venue has, and of any value at all."""
        counts = np.zeros(len(self._weights))
        counts[: len(self._venues)] = [len(venue.values(attribute)) for venue in self._venues]
        applies = {subtype: self._ontology.applies(attribute, subtype) for subtype in set(self._subtypes)}
        cares = np.array([1 if applies[subtype] else UNLIKELY for subtype in self._subtypes])
        cares = cares * (CARES_FOR_NAME if attribute == NAME else CARES)
        return cares / np.maximum(counts, 1), cares * (counts == 0) / len(self._ontology.values[attribute])
