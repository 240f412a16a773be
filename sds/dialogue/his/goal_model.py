"""The user goal model (section 3.2) with the item match: what one user act does to every partition."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sds.acts import DONTCARE, NAME, ActType, Bounds, Item
from sds.dialogue.common.stance import narrowed, suits_type
from sds.dialogue.his.item_match import ItemMatch
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import Factor, Floats, Partitioning
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.user_action import UserAction
from sds.domain import Domain


class _Matrices(NamedTuple):
    """The weights along one axis for goals that stay as they are, for those that change, and their sum."""

    kept: Floats
    changed: Floats
    both: Floats


class UserGoalModel:
    """Each step is a small matrix along one attribute's axis."""

    def __init__(self, domain: Domain, prior: GoalPrior, parameters: TrackerParameters) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._prior, self._parameters = prior, parameters
        self._matrices = lru_cache(maxsize=20_000)(self._match_matrices)
        self._redraw = lru_cache(maxsize=4096)(self._redraw_matrix)

    def apply(self, factors: Sequence[Factor], action: UserAction, slip: float) -> list[Floats]:
        """Each factor's masses after the act, weighted by how well they explain it.

        `slip` is the weight of a goal that contradicts one item: the chance that it alone was misheard.
        """
        if len(factors) > 1:
            factors = self._following_the_type(factors, action)
        return [self._apply(partitioning, masses, action, slip) for partitioning, masses in factors]

    def _apply(self, partitioning: Partitioning, masses: Floats, action: UserAction, slip: float) -> Floats:
        axes, afresh = partitioning.axes, action.stance.new_search
        if NAME in axes and self._parameters.goal_changes:
            masses = self._leave_named_venue(partitioning, masses, action)
        matches = [match for match in action.matches if match.attribute in axes]
        moved = self._matched(partitioning, masses, matches, slip, afresh)
        contested = [match for match in matches if not {*axes[match.attribute]} <= {*match.values}]
        if len(contested) > 1:
            # Changing several values in one breath is one change of mind, not a coincidence of several.
            certain = [_certain(match) if match in contested else match for match in matches]
            chance = min([match.change for match in contested]) * self._parameters.together
            moved = moved + chance * self._matched(partitioning, masses, certain, 0.0, afresh)
        for item in action.supported:
            if partitioning.has(item):
                moved = _weighted(partitioning, moved, item, self._parameters.support, 1.0)
        if action.refused and all(map(partitioning.has, action.refused)):
            agreeing = moved
            for item in action.refused:
                agreeing = _weighted(partitioning, agreeing, item, 1.0, 0.0)
            moved = moved * (1 + slip) - agreeing
        return moved

    def _matched(
        self,
        partitioning: Partitioning,
        masses: Floats,
        matches: Iterable[ItemMatch],
        slip: float,
        afresh: bool,
    ) -> Floats:
        for match in matches:
            attribute = match.attribute
            kept, changed, both = self._matrices(match, partitioning.axes[attribute])
            slipped = _identity(len(kept)) * slip
            if lapsed := self._lapsed(partitioning, match, afresh):
                switched = partitioning.transform(masses, attribute, changed)
                stayed = partitioning.transform(masses, attribute, kept + slipped)
                masses = stayed + self._forgetting(partitioning, switched, lapsed)
            else:
                masses = partitioning.transform(masses, attribute, both + slipped)
        return masses

    def _lapsed(self, partitioning: Partitioning, match: ItemMatch, afresh: bool) -> list[str]:
        """A caller who turns to another type drops what no longer applies, or in a new search everything."""
        if match.attribute != self._ontology.type_attribute or match.negated or DONTCARE in match.values:
            return []
        others = [attribute for attribute in partitioning.axes if attribute != match.attribute]
        return [key for key in others if afresh or not suits_type(key, match.values[0], self._ontology)]

    def _forgetting(self, partitioning: Partitioning, masses: Floats, attributes: Iterable[str]) -> Floats:
        for attribute in attributes:
            values = partitioning.axes[attribute]
            redraw = self._redraw(attribute, values, (False,) * len(values))
            masses = partitioning.transform(masses, attribute, redraw)
        return masses

    def _following_the_type(self, factors: Sequence[Factor], action: UserAction) -> Sequence[Factor]:
        """The factors that lack the type's axis forget their values as far as the act changes the type."""
        kind = self._ontology.type_attribute
        match = next((match for match in action.matches if match.attribute == kind), None)
        home = next((factor for factor in factors if kind in factor.partitioning.axes), None)
        if not (match and home):
            return factors
        _, changed, both = self._matrices(match, home.partitioning.axes[match.attribute])
        switching = home.partitioning.transform(home.masses, match.attribute, changed).sum()
        chance = switching / (home.partitioning.transform(home.masses, match.attribute, both).sum() or 1)

        def following(partitioning: Partitioning, masses: Floats) -> Factor:
            lapsed = self._lapsed(partitioning, match, action.stance.new_search)
            forgotten = self._forgetting(partitioning, masses, lapsed)
            return Factor(partitioning, (1 - chance) * masses + chance * forgotten)

        return [factor if factor is home else following(*factor) for factor in factors]

    def _leave_named_venue(self, partitioning: Partitioning, masses: Floats, action: UserAction) -> Floats:
        """A caller is done with a venue once they ask for another, or for something that it isn't."""
        if any(item.attribute == NAME and not item.negated for item in action.stated):
            return masses
        names = partitioning.axes[NAME]
        fitting = 0 if action.act.type is ActType.REQALTS else self._venues.matching(action.stated)
        stays = tuple([bool(fitting & self._venues.having(NAME, name)) for name in names])
        if all(stays):
            return masses
        return partitioning.transform(masses, NAME, self._redraw(NAME, names, stays))

    def _match_matrices(self, match: ItemMatch, split: tuple[str, ...]) -> _Matrices:
        slots = (None, *split)
        agrees = np.array([(value in match.values) != match.negated for value in slots])
        shares = agrees * self._priors(match.attribute, split)
        shares /= shares.sum() or 1
        kept = np.diag(np.where(agrees, match.weight, match.recurrence))
        changed = np.zeros_like(kept)
        for slot, value in enumerate(slots):
            if agrees[slot]:
                continue
            if (interval := narrowed(value, match.values[0])) and interval in split and not match.negated:
                changed[slots.index(interval), slot] = match.evidence
            else:
                changed[:, slot] = shares * self._change(match, value)
        return _Matrices(kept, changed, kept + changed)

    def _change(self, match: ItemMatch, old: str | None) -> float:
        """A number within the interval that the goal had is no change of mind."""
        if isinstance(old, Bounds) and not match.negated:
            number = self._venues.numbers(match.attribute).get(match.values[0])
            if number is not None and old.holds(number):
                return match.evidence
        return match.change_from_dontcare if old == DONTCARE else match.change

    def _redraw_matrix(self, attribute: str, split: tuple[str, ...], stays: tuple[bool, ...]) -> Floats:
        """Shares out by the prior the mass of each value that doesn't stay."""
        staying = np.array([any(stays), *stays], float)
        matrix: Floats = np.diag(staying) + np.outer(self._priors(attribute, split), 1 - staying)
        return matrix

    def _priors(self, attribute: str, split: tuple[str, ...]) -> list[float]:
        priors = [self._prior.of_value(attribute, value) for value in split]
        return [max(1 - sum(priors), 0.0), *priors]


def _certain(match: ItemMatch) -> ItemMatch:
    """The match of a caller who is known to be changing their mind."""
    return match._replace(evidence=1.0, weight=1.0, change=1.0, change_from_dontcare=1.0, recurrence=0.0)


def _weighted(
    partitioning: Partitioning, masses: Floats, item: Item, agreeing: float, other: float
) -> Floats:
    split = partitioning.axes[item.attribute]
    weights = _diagonal(len(split), split.index(item.value), agreeing, other)
    return partitioning.transform(masses, item.attribute, weights)


@lru_cache(maxsize=256)
def _diagonal(count: int, chosen: int, agreeing: float, other: float) -> Floats:
    return np.diag([other, *[agreeing if index == chosen else other for index in range(count)]])


@lru_cache(maxsize=256)
def _identity(size: int) -> Floats:
    return np.eye(size)
