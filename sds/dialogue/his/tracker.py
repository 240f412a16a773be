"""Belief monitoring: equation 11, in the order of section 3.6."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from sds.acts import NULL, Act, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.bigram import Bigram, prompt_type
from sds.dialogue.his.goal_model import UserGoalModel
from sds.dialogue.his.history import after_system, after_user, withdrawing
from sds.dialogue.his.item_match import QUERIES, ItemMatcher
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import UNHEARD, Floats, Partitioning
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.user_action import UserAction, UserActionModel
from sds.domain import Domain
from sds.nbest import NBest

LONGEST_LIST = 20
"""Acts past this rank count as "none of these"."""
LEAST_LIFT, MOST_LIFT = 0.2, 5.0
"""Real callers are less regular than any corpus, so the bigram may only do so much."""
WORTH_KEEPING = 0.5
"""A value this likely is never pruned."""


class Tracker:
    def __init__(
        self, domain: Domain, parameters: TrackerParameters, bigram: Bigram, prior: GoalPrior | None = None
    ) -> None:
        self.parameters = parameters
        self._type_attribute = domain.ontology.type_attribute
        self._prior = prior or GoalPrior(domain)
        self._model = UserActionModel(domain.ontology, ItemMatcher(domain, self._prior, parameters))
        self._goal_model = UserGoalModel(domain, self._prior, parameters)
        self._lift = lru_cache(maxsize=None)(
            lambda answer, prompt: min(
                max(bigram.lift(answer, prompt) ** parameters.bigram_power, LEAST_LIFT), MOST_LIFT
            )
        )

    def start(self) -> Belief:
        """All goals lie in one partition."""
        nothing = self._model.action(NULL, NULL, False)
        return Belief(Partitioning({}), np.ones(1), (nothing,), np.ones((1, 1)), {}, {})

    def refine(self, belief: Belief, items: Iterable[Item]) -> tuple[Partitioning, Floats]:
        """Split partitions and share out their belief in proportion to the prior (equation 9)."""
        partitioning = belief.partitioning.split(items)
        if partitioning is belief.partitioning:
            return partitioning, belief.masses
        prior, parents = self._prior.of_partitions(partitioning), partitioning.parents(belief.partitioning)
        # A subtype's goals can all have been split off, leaving partitions that are empty.
        return partitioning, (belief.masses / (np.bincount(parents, prior) + 1e-300))[parents] * prior

    def update(self, belief: Belief, discourse: Discourse, acts: NBest[Act]) -> Belief:
        """The belief after the system's last act and the caller's answer to it."""
        prompt, offered = discourse.act, discourse.venue is not None
        heard = [(act, p) for act, p in acts[:LONGEST_LIST] if p > 0 and act != NULL]
        user_actions = [self._model.action(act, prompt, offered) for act, _ in (*heard, (NULL, 0))]
        items = [
            Item(match.attribute, value)
            for m in user_actions
            for match in m.matches
            for value in match.values
        ]
        if prompt.type in QUERIES:
            items += self._model.constraints(prompt)
        items += [Item(attribute, UNHEARD) for attribute in user_actions[-1].missed]
        partitioning, masses = self.refine(belief, items)
        joint = self._observe(
            partitioning, masses, user_actions, heard, sum(p for _, p in acts), prompt_type(prompt)
        )
        if exclusions := [node for node in belief.histories if node.negated]:
            subtype = self._subtype(belief)
            user_actions = [withdrawing(action, exclusions, subtype) for action in user_actions]
        earlier, slots = after_system(belief.histories, partitioning, prompt), partitioning.marginals(joint)
        histories = after_user(earlier, partitioning, user_actions, joint, slots)
        if dropped := self._unlikely(partitioning, slots.sum(0).tolist()):
            coarse = partitioning.merge(dropped)
            parents = partitioning.parents(coarse)
            partitioning, joint = coarse, np.array([np.bincount(parents, row) for row in joint])
            for attribute, value in dropped:
                histories.pop(Item(attribute, value), None)
        return Belief(partitioning, joint.sum(0), tuple(user_actions), joint, histories, earlier)

    def _observe(
        self,
        partitioning: Partitioning,
        masses: Floats,
        user_actions: Sequence[UserAction],
        heard: NBest[Act],
        listed: float,
        prompt: str,
    ) -> Floats:
        """The observation model (equation 12) times the user action model (equation 13), normalised."""
        parameters = self.parameters
        scale = max(listed, 1.0)
        understood = sum([p for _, p in heard]) / scale
        partly = min(understood, (1 - listed / scale) * parameters.partly_right)
        joint = np.empty((len(user_actions), partitioning.size))
        unexplained = 1 - understood + parameters.doubt
        for row, action, (act, p) in zip(joint, user_actions, heard, strict=False):
            slip = partly / understood / max(1, len(action.matches)) + parameters.doubt
            moved = self._goal_model.apply(partitioning, masses, action, slip)
            if not parameters.item_match:
                moved = moved / moved.sum()
            np.multiply(moved, p / scale * self._lift(act.type, prompt), out=row)
            if action.matches or action.refused:
                unexplained -= partly * p / scale / understood
        np.multiply(
            self._goal_model.unheard(partitioning, masses, user_actions[-1]), unexplained, out=joint[-1]
        )
        joint /= joint.sum()
        return joint

    def _subtype(self, belief: Belief) -> Item | None:
        values = belief.partitions(1)[0][0].values
        return next((item for item in values if item.attribute == self._type_attribute), None)

    def _unlikely(self, partitioning: Partitioning, totals: list[float]) -> list[tuple[str, str]]:
        """The values to merge back into their complements (Gašić and Young 2011)."""
        ranked = sorted(
            [
                (totals[slot], attribute, value)
                for attribute, values in partitioning.axes.items()
                for slot, value in enumerate(values, partitioning.offsets[attribute] + 1)
            ]
        )
        dropped: list[tuple[str, str]] = []
        size, slots = partitioning.size, dict(zip(partitioning.axes, partitioning.shape, strict=True))
        for mass, attribute, value in ranked:
            crowded = size > self.parameters.most_partitions and mass < WORTH_KEEPING
            if not crowded and mass >= self.parameters.least_belief:
                break
            dropped.append((attribute, value))
            size = size // slots[attribute] * (slots[attribute] - 1)
            slots[attribute] -= 1
        return dropped
