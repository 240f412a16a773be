"""Applies what one user act means to every partition at once."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from sds.acts import DONTCARE, NAME, ActType, Item
from sds.dialogue.his.item_match import ItemMatch
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import UNHEARD, Floats, Partitioning
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.user_action import UserAction
from sds.domain import Domain


class UserGoalModel:
    """The item match times the user goal model. Each step is a small matrix along one axis."""

    def __init__(self, domain: Domain, prior: GoalPrior, parameters: TrackerParameters) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._prior, self._parameters = prior, parameters
        self._matrices = lru_cache(maxsize=20_000)(self._match_matrices)
        self._redraw = lru_cache(maxsize=4096)(self._redraw_matrix)

    def apply(self, partitioning: Partitioning, masses: Floats, action: UserAction, slip: float) -> Floats:
        """`slip` is the weight of a goal that contradicts one item: the chance that it alone was misheard."""
        if NAME in partitioning.axes and self._parameters.goal_changes:
            masses = self._leave_named_venue(partitioning, masses, action)
        matches = [match for match in action.matches if match.attribute in partitioning.axes]
        contested = [
            match for match in matches if {*partitioning.axes[match.attribute]} - {*match.values, UNHEARD}
        ]
        moved = self._matched(partitioning, masses, matches, slip, action.new_search)
        if len(contested) > 1:
            # Changing several values in one breath is one change of mind, not a coincidence of several.
            certain = [c._replace(weight=1.0, change=1.0) if c in contested else c for c in matches]
            chance = min([match.change for match in contested]) * self._parameters.together
            moved = moved + chance * self._matched(partitioning, masses, certain, 0.0, action.new_search)
        for item in action.supported:
            if partitioning.has(item):
                moved = _weighted(partitioning, moved, item, self._parameters.support, 1.0)
        if action.refused and all(map(partitioning.has, action.refused)):
            agreeing = moved
            for item in action.refused:
                agreeing = _weighted(partitioning, agreeing, item, 1.0, 0.0)
            moved = moved * (1 + slip) - agreeing
        return self.unheard(partitioning, moved, action) if action.missed else moved

    def unheard(self, partitioning: Partitioning, masses: Floats, action: UserAction) -> Floats:
        for attribute, chance in action.missed.items():
            if UNHEARD in (split := partitioning.axes.get(attribute, ())):
                masses = partitioning.transform(
                    masses, attribute, _leak(len(split), split.index(UNHEARD), chance)
                )
        return masses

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
            if attribute == self._ontology.type_attribute and (
                lapsed := self._lapsed(partitioning, match, afresh)
            ):
                moved = partitioning.transform(masses, attribute, changed)
                for other in lapsed:
                    values = partitioning.axes[other]
                    moved = partitioning.transform(
                        moved, other, self._redraw(other, values, (False,) * len(values))
                    )
                masses = partitioning.transform(masses, attribute, kept + slipped) + moved
            else:
                masses = partitioning.transform(masses, attribute, both + slipped)
        return masses

    def _lapsed(self, partitioning: Partitioning, match: ItemMatch, afresh: bool) -> list[str]:
        """A caller who turns to another type drops what no longer applies, or in a new search everything."""
        if match.negated or DONTCARE in match.values:
            return []
        applies = self._ontology.applies
        return [
            attribute
            for attribute in partitioning.axes
            if attribute != match.attribute and (afresh or not applies(attribute, match.values[0]))
        ]

    def _leave_named_venue(self, partitioning: Partitioning, masses: Floats, action: UserAction) -> Floats:
        """A caller is done with a venue once they ask for another, or for something that it isn't."""
        if any(item.attribute == NAME and not item.negated for item in action.stated):
            return masses
        names = partitioning.axes[NAME]
        fitting = 0 if action.act.type is ActType.REQALTS else self._venues.matching(action.stated)
        stays = tuple([bool(fitting & self._venues.having(NAME, name)) for name in names])
        return (
            masses if all(stays) else partitioning.transform(masses, NAME, self._redraw(NAME, names, stays))
        )

    def _match_matrices(self, match: ItemMatch, split: tuple[str, ...]) -> tuple[Floats, Floats, Floats]:
        """For the goals that stay as they are, for those that change, and their sum."""
        agrees = [match.negated, *[(value in match.values) != match.negated for value in split]]
        shares = [p * agree for p, agree in zip(self._priors(match.attribute, split), agrees, strict=True)]
        moving = [match.recovery if value == UNHEARD else match.change for value in (None, *split)]
        moving = [
            0.0 if agree else weight / (sum(shares) or 1)
            for weight, agree in zip(moving, agrees, strict=True)
        ]
        kept = _identity(len(agrees)) * [match.weight * agree for agree in agrees]
        changed = np.array([[share * weight for weight in moving] for share in shares])
        return kept, changed, kept + changed

    def _redraw_matrix(self, attribute: str, split: tuple[str, ...], stays: tuple[bool, ...]) -> Floats:
        """Shares out by the prior the mass of each value that doesn't stay."""
        staying = np.array([any(stays), *stays], float)
        matrix: Floats = np.diag(staying) + np.outer(self._priors(attribute, split), 1 - staying)
        return matrix

    def _priors(self, attribute: str, split: tuple[str, ...]) -> list[float]:
        priors = [self._prior.of_value(attribute, value) for value in split]
        return [1 - sum(priors), *priors]


def _weighted(
    partitioning: Partitioning, masses: Floats, item: Item, agreeing: float, other: float
) -> Floats:
    split = partitioning.axes[item.attribute]
    return partitioning.transform(
        masses, item.attribute, _diagonal(len(split), split.index(item.value), agreeing, other)
    )


@lru_cache(maxsize=256)
def _diagonal(count: int, chosen: int, agreeing: float, other: float) -> Floats:
    return np.diag([other, *[agreeing if index == chosen else other for index in range(count)]])


@lru_cache(maxsize=4096)
def _leak(count: int, chosen: int, chance: float) -> Floats:
    matrix = _identity(count + 1) * (1 - chance)
    matrix[chosen + 1] += chance
    return matrix


@lru_cache(maxsize=256)
def _identity(size: int) -> Floats:
    return np.eye(size)
