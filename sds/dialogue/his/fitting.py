"""Fits the adjustments to labelled calls, by logistic regression on top of the tracker's belief in acts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from sds.acts import Act, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.stance import Stance, stance
from sds.dialogue.his.adjustments import MOST_ADJUSTMENT, Signs, wishes
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import Move
from sds.domain import Ontology
from sds.folds import folds
from sds.nbest import NBest
from sds.sparse import matrix, numbered

PENALTY = 3.0
"""It multiplies half the square of each weight."""
_STEPS = 60

_Floats = NDArray[np.float64]


class ParsedTurn(NamedTuple):
    system_act: Act
    acts: NBest[Act]
    """What a parser that wasn't fitted to this call made of it."""
    truth: Act


class Doubt(NamedTuple):
    """One attribute in one turn, to which some act gives a value."""

    signs: Sequence[Signs]
    beliefs: Sequence[float]
    is_right: Sequence[bool]
    """Whether each act gives the attribute just what the caller gave it."""


class FittedAdjustments(NamedTuple):
    weights: dict[str, float]
    before: float
    """The mean of minus the log of the belief in what the caller gave an attribute."""
    held_out: float
    """The same with adjustments, for callers who were left out of their fit."""


def doubts(call: Sequence[ParsedTurn], tracker: Tracker, ontology: Ontology) -> Iterator[Doubt]:
    """The tracker follows the call, and must have no adjustments."""
    belief, discourse = tracker.start(), Discourse()
    for system_act, acts, truth in call:
        discourse = discourse.after(Move(system_act))
        before, belief = belief, tracker.update(belief, discourse, acts)
        signs = tracker.sign_reader.read(before, discourse, belief.user_actions)
        meant = stance(truth, discourse.act, discourse.venue is not None, ontology)
        stances = [action.stance for action in belief.user_actions]
        for attribute in dict.fromkeys(item.attribute for each in stances for item in wishes(each)):
            is_right = [_given(each, attribute) == _given(meant, attribute) for each in stances]
            if any(is_right):
                yield Doubt(signs, belief.act_probabilities, is_right)


def fit_adjustments(found: Sequence[Doubt], callers: Sequence[str]) -> FittedAdjustments:
    """`callers` names the caller of each doubt."""
    likelihood = _Likelihood(found)
    everyone = np.arange(len(found))
    before = likelihood.losses(np.zeros(len(likelihood.names)))[0].mean()
    held_out = sum(
        likelihood.losses(likelihood.best(np.isin(everyone, rest)))[0][held].sum()
        for held, rest in folds(range(len(found)), callers)
    )
    weights = likelihood.best(everyone >= 0).round(3).tolist()
    return FittedAdjustments(
        dict(sorted(zip(likelihood.names, weights, strict=True))), float(before), float(held_out) / len(found)
    )


def _given(said: Stance, attribute: str) -> set[Item]:
    return {item for item in wishes(said) if item.attribute == attribute}


class _Likelihood:
    """The doubts in matrices, with a row for each act of each."""

    def __init__(self, found: Sequence[Doubt]) -> None:
        rows = [signs for doubt in found for signs in doubt.signs]
        self.names = numbered(name for signs in rows for name in signs)
        self._signs = matrix(rows, self.names)
        self._beliefs = np.concatenate([doubt.beliefs for doubt in found]) + 1e-12
        self._is_right = np.concatenate([doubt.is_right for doubt in found])
        self._doubts = np.repeat(np.arange(len(found)), [len(doubt.signs) for doubt in found])

    def losses(self, weights: _Floats) -> tuple[_Floats, _Floats]:
        """Each doubt's loss, and its derivative by the log of each act's factor."""
        odds = self._beliefs * np.exp(np.clip(self._signs @ weights, -MOST_ADJUSTMENT, MOST_ADJUSTMENT))
        right_odds = odds * self._is_right
        total, right = np.bincount(self._doubts, odds), np.bincount(self._doubts, right_odds)
        return np.log(total / right), odds / total[self._doubts] - right_odds / right[self._doubts]

    def best(self, is_used: NDArray[np.bool_]) -> _Floats:
        """The weights that suit the doubts for which `is_used` holds."""

        def penalised(weights: _Floats) -> tuple[float, _Floats]:
            losses, slopes = self.losses(weights)
            gradient = self._signs.T @ (slopes * is_used[self._doubts]) + PENALTY * weights
            return float(losses @ is_used + PENALTY * weights @ weights / 2), gradient

        start = np.zeros(len(self.names))
        found = minimize(penalised, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
        return np.asarray(found.x, np.float64)
