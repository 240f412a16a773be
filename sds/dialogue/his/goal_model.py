"""The user goal model (section 3.2) with the item match: what one user act does to every partition."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from sds.acts import DONTCARE, NAME, ActType, Bounds
from sds.dialogue.common.stance import narrowed, suits_type
from sds.dialogue.his.item_match import ItemMatch
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import Factor, Floats, Partitioning
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.user_action import UserAction
from sds.domain import Domain


class UserGoalModel:
    """Each step is a small matrix along one attribute's axis."""

    def __init__(self, domain: Domain, prior: GoalPrior, parameters: TrackerParameters) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._prior, self._parameters = prior, parameters
        self._matrix = lru_cache(maxsize=20_000)(self._match_matrix)
        self._redraw = lru_cache(maxsize=4096)(self._redraw_matrix)

    def apply(self, factors: Sequence[Factor], action: UserAction, slip: float) -> list[Floats]:
        """Each factor's masses after the act, weighted by how well they explain it.

        `slip` is the weight of a goal that contradicts one item: the chance that it alone was misheard.
        """
        if len(factors) == 1:
            return [self._apply(*factors[0], action, slip)]
        return [self._apply(*factor, action, slip) for factor in self._following_the_type(factors, action)]

    def _apply(self, partitioning: Partitioning, masses: Floats, action: UserAction, slip: float) -> Floats:
        if NAME in partitioning.axes and self._parameters.goal_changes:
            masses = self._leave_named_venue(partitioning, masses, action)
        if action.matches:
            masses = self._with_changes(partitioning, masses, action, slip)
        if action.supported and (supported := partitioning.slots(action.supported)):
            masses = partitioning.scaled(masses, supported, self._parameters.support)
        if action.refused and len(refused := partitioning.slots(action.refused)) == len(action.refused):
            agrees_with_all = partitioning.within(refused)
            masses = masses * (1 + slip - agrees_with_all)
        return masses

    def _with_changes(
        self, partitioning: Partitioning, masses: Floats, action: UserAction, slip: float
    ) -> Floats:
        axes, afresh = partitioning.axes, action.stance.new_search
        matches = [match for match in action.matches if match.attribute in axes]
        moved = self._matched(partitioning, masses, matches, slip, afresh)
        if len(matches) < 2:
            return moved
        contested = [match for match in matches if not {*axes[match.attribute]} <= {*match.values}]
        if len(contested) < 2:
            return moved
        # Changing several values in one breath is one change of mind, not a coincidence of several.
        certain = [_certain(match) if match in contested else match for match in matches]
        chance = min([match.change for match in contested]) * self._parameters.together
        return moved + chance * self._matched(partitioning, masses, certain, 0.0, afresh)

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
            matrix = self._matrix(match, partitioning.axes[attribute])
            if lapsed := self._lapsed(partitioning, match, afresh):
                stayed, switched = _stayed_and_switched(partitioning, masses, attribute, matrix)
                masses = stayed + self._forgetting(partitioning, switched, lapsed) + slip * masses
            else:
                masses = partitioning.transform(masses, attribute, matrix) + slip * masses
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
        matrix = self._matrix(match, home.partitioning.axes[match.attribute])
        stayed, switched = _stayed_and_switched(*home, match.attribute, matrix)
        chance = switched.sum() / (stayed.sum() + switched.sum() or 1)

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

    def _match_matrix(self, match: ItemMatch, split: tuple[str, ...]) -> Floats:
        """The diagonal weighs the goals that stay as they are, and the rest those that change."""
        slots, priors = (None, *split), self._priors(match.attribute, split)
        agreeing = [slot for slot, value in enumerate(slots) if (value in match.values) != match.negated]
        total = sum([priors[slot] for slot in agreeing]) or 1
        matrix = np.zeros((len(slots), len(slots)))
        for slot, value in enumerate(slots):
            if slot in agreeing:
                matrix[slot, slot] = match.weight
                continue
            matrix[slot, slot] = match.recurrence
            if (interval := narrowed(value, match.values[0])) and interval in split and not match.negated:
                matrix[slots.index(interval), slot] += match.evidence
                continue
            change = self._change(match, value)
            for target in agreeing:
                matrix[target, slot] = change * priors[target] / total
        return matrix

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


def _stayed_and_switched(
    partitioning: Partitioning, masses: Floats, attribute: str, matrix: Floats
) -> tuple[Floats, Floats]:
    """The masses after a match, of the goals that kept their value and of those that changed it."""
    kept = np.diag(matrix.diagonal())
    stayed = partitioning.transform(masses, attribute, kept)
    return stayed, partitioning.transform(masses, attribute, matrix - kept)
