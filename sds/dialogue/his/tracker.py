"""Belief monitoring: equation 11, in the order of section 3.6."""

from collections.abc import Sequence
from functools import cache
from operator import mul, truediv

import numpy as np

from sds.acts import NULL, Act, ActType, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.stance import CONFIRMATIONS
from sds.dialogue.his.adjustments import SignReader, adjustment
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.bigram import Bigram, prompt_type
from sds.dialogue.his.goal_model import UserGoalModel
from sds.dialogue.his.history import ActsByValue, after_system, after_user, withdrawing
from sds.dialogue.his.item_match import ItemMatcher
from sds.dialogue.his.mishearing import Hearings
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import WHOLE, Factor, Floats, allotted
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.pruning import merged_back, unlikely
from sds.dialogue.his.user_action import UserAction, UserActionModel, narrowing
from sds.domain import Domain
from sds.nbest import NBest, is_certain

LONGEST_LIST = 20
"""Acts past this rank count as "none of these"."""
LEAST_LIFT, MOST_LIFT = 0.2, 5.0
"""Real callers are less regular than any corpus, so the bigram may only do so much."""


class Tracker:
    def __init__(self, domain: Domain, parameters: TrackerParameters, bigram: Bigram) -> None:
        self.parameters = parameters
        self._ontology, self._bigram = domain.ontology, bigram
        self._prior = GoalPrior(domain)
        matcher = ItemMatcher(domain, self._prior, parameters)
        self._action_model = UserActionModel(domain.ontology, matcher)
        self.sign_reader = SignReader(domain.venues, matcher)
        self._goal_model = UserGoalModel(domain, self._prior, parameters)
        self._lift = cache(self._bounded_lift)
        self._none_of_these = self._action_model.action(NULL, NULL, False)
        self._start = Belief(
            (WHOLE,), {}, (self._none_of_these,), (1.0,), (np.ones((1, 1)),), {}, {}, Hearings()
        )

    def start(self) -> Belief:
        """All goals lie in one partition."""
        return self._start

    def refine(self, factors: Sequence[Factor], items: Sequence[Item]) -> list[Factor]:
        """Split partitions and share out their belief in proportion to the prior (equation 9)."""
        if not items:
            return list(factors)
        refined = []
        for (coarse, masses), own_items in allotted(factors, items):
            fine = coarse.split(own_items)
            if fine is not coarse:
                prior, parents = self._prior.of_partitions(fine), fine.parents(coarse)
                # A subtype's goals can all have been split off, leaving partitions that are empty.
                parents_prior = np.bincount(parents, prior) + 1e-300
                masses = (masses / parents_prior)[parents] * prior
            refined.append(Factor(fine, masses))
        return refined

    def update(self, belief: Belief, discourse: Discourse, acts: NBest[Act]) -> Belief:
        """The belief after the system's last act and the caller's answer to it."""
        prompt = discourse.act
        total = sum([p for _, p in acts])
        heard = [(act, p / max(total, 1.0)) for act, p in acts[:LONGEST_LIST] if p > 0 and act != NULL]
        scores = [p for _, p in heard]
        actions = self._actions(belief, discourse, heard)
        factors = self.refine(belief.factors, self._items_in_play(actions, prompt))
        kind = prompt_type(prompt)
        lifts = [self._lift(act.type, kind) for act, _ in heard]
        if (fitted := self.parameters.adjustments) and not is_certain(heard):
            signs = self.sign_reader.read(belief, discourse, actions[:-1])
            lifts = [lift * adjustment(own, fitted) for lift, own in zip(lifts, signs, strict=True)]
        joints, beliefs = self._observe(factors, actions, scores, lifts, max(1 - total, 0.0))

        by_value, marginals = _marginalised(factors, joints)
        earlier = after_system(belief.histories, by_value, prompt)
        histories = after_user(earlier, by_value, actions, beliefs)
        for index, (partitioning, _) in enumerate(factors):
            dropped = unlikely(partitioning, marginals, histories, self.parameters)
            if dropped:
                partitioning, joints[index] = merged_back(partitioning, joints[index], dropped)
            factors[index] = Factor(partitioning, joints[index].sum(0))
            for attribute, value in dropped:
                histories.pop(Item(attribute, value), None)
                marginals[attribute][None] += marginals[attribute].pop(value)
                if len(marginals[attribute]) == 1:
                    del marginals[attribute]

        hearings = belief.hearings
        if self.parameters.recurrence:
            hearings = hearings.after(prompt, actions, [*scores, 0.0], beliefs)
            hearings = hearings.without_abandoned(belief.marginals, marginals)
        return Belief(
            tuple(factors), marginals, tuple(actions), beliefs, tuple(joints), histories, earlier, hearings
        )

    def _actions(self, belief: Belief, discourse: Discourse, heard: NBest[Act]) -> list[UserAction]:
        """What each act says at this point of this call, and last of all "none of these"."""
        may_recur = bool(self.parameters.recurrence) and not is_certain(heard)
        return [*[self._action(act, belief, discourse, may_recur) for act, _ in heard], self._none_of_these]

    def _action(self, act: Act, belief: Belief, discourse: Discourse, may_recur: bool) -> UserAction:
        """The act in the light of the prompt, and of what is held and has been heard so far."""
        prompt, hearings = discourse.act, belief.hearings
        act = hearings.as_meant(act, prompt) if may_recur else act
        action = self._action_model.action(act, prompt, discourse.venue is not None)
        if not (action.stated or action.stance.drops_questions):
            return action
        afresh = self.starts_afresh(action, belief)
        if may_recur and not afresh:
            action = hearings.discounted(action, prompt, belief.marginals, self.parameters.recurrence)
        if action.bounds:
            action = narrowing(action, belief.marginals)
        return withdrawing(action, belief.histories, afresh)

    def starts_afresh(self, action: UserAction, belief: Belief) -> bool:
        """Whether the act leaves the type that the caller is believed to want, for a new search."""
        kind = self._ontology.type_attribute
        if not action.stance.new_search or not (subtype := belief.likeliest_value(kind)):
            return False
        types = [value for attribute, value, negated in action.stated if attribute == kind and not negated]
        return bool(types) and subtype not in types

    def _items_in_play(self, actions: Sequence[UserAction], prompt: Act) -> list[Item]:
        """The values to split partitions by, those of the best act first."""
        items = [item for action in actions for item in action.splits]
        if prompt.type in CONFIRMATIONS:
            items += filter(self._ontology.is_constraint, prompt.items)
        return items

    def _observe(
        self,
        factors: Sequence[Factor],
        actions: Sequence[UserAction],
        scores: Sequence[float],
        lifts: Sequence[float],
        unlisted: float,
    ) -> tuple[list[Floats], tuple[float, ...]]:
        """The observation model (equation 12) times the user action model (equation 13), normalised.

        It gives each factor's joint belief in acts and partitions, and the belief in each act. Part of the
        `unlisted` mass goes to the listed acts with one item wrong, and the rest to "none of these".
        """
        parameters, understood = self.parameters, sum(scores)
        partly_right = min(1.0, unlisted * parameters.partly_right / (understood or 1))
        unexplained = 1 - understood
        weights, rows = [], []
        for action, score, lift in zip(actions, scores, lifts, strict=False):
            slip = partly_right / max(1, len(action.matches)) + parameters.doubt
            rows.append(self._goal_model.apply(factors, action, slip))
            weights.append(score * lift)
            if action.matches or action.refused:
                unexplained -= partly_right * score
        rows.append([factor.masses for factor in factors])
        weights.append(max(unexplained, 0.0) + parameters.doubt)

        joints = [np.array(of_factor) for of_factor in zip(*rows, strict=True)]
        fits = [joint.sum(1).tolist() for joint in joints]
        for fit in fits if parameters.item_match else ():
            weights = list(map(mul, weights, fit))
        total = sum(weights)
        beliefs = tuple([weight / total for weight in weights])
        for joint, fit in zip(joints, fits, strict=True):
            joint *= np.array(list(map(truediv, beliefs, fit)))[:, None]
        return joints, beliefs

    def _bounded_lift(self, answer: ActType, prompt: str) -> float:
        lift: float = self._bigram.lift(answer, prompt) ** self.parameters.bigram_power
        return min(max(lift, LEAST_LIFT), MOST_LIFT)


def _marginalised(
    factors: Sequence[Factor], joints: Sequence[Floats]
) -> tuple[ActsByValue, dict[str, dict[str | None, float]]]:
    """The belief in each value together with each act, and whatever the act."""
    by_value: dict[str, dict[str | None, list[float]]] = {}
    marginals: dict[str, dict[str | None, float]] = {}
    for (partitioning, _), joint in zip(factors, joints, strict=True):
        slots = iter(partitioning.marginals(joint).T.tolist())
        for attribute, values in partitioning.axes.items():
            by_value[attribute], marginals[attribute] = {}, {}
            for value in (None, *values):
                by_value[attribute][value] = with_each_act = next(slots)
                marginals[attribute][value] = sum(with_each_act)
    return by_value, marginals
