"""Belief monitoring: equation 11, in the order of section 3.6."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from sds.acts import NULL, Act, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.bigram import Bigram, prompt_type
from sds.dialogue.his.claims import QUERIES, Claims
from sds.dialogue.his.history import after_system, after_user, withdrawing
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import UNHEARD, Floats, Grid
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.transition import Transition
from sds.dialogue.his.user_action import Meaning, UserActionModel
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
        self._model = UserActionModel(domain.ontology, Claims(domain, self._prior, parameters))
        self._transition = Transition(domain, self._prior, parameters)
        self._lift = lru_cache(maxsize=None)(
            lambda answer, prompt: min(
                max(bigram.lift(answer, prompt) ** parameters.bigram_power, LEAST_LIFT), MOST_LIFT
            )
        )

    def start(self) -> Belief:
        """All goals lie in one partition."""
        nothing = self._model.meaning(NULL, NULL, False)
        return Belief(Grid({}), np.ones(1), (nothing,), np.ones((1, 1)), {}, {})

    def refine(self, belief: Belief, items: Iterable[Item]) -> tuple[Grid, Floats]:
        """Split partitions and share out their belief in proportion to the prior (equation 9)."""
        grid = belief.grid.split(items)
        if grid is belief.grid:
            return grid, belief.masses
        prior, parents = self._prior.of_partitions(grid), grid.parents(belief.grid)
        # A subtype's goals can all have been split off, leaving partitions that are empty.
        return grid, (belief.masses / (np.bincount(parents, prior) + 1e-300))[parents] * prior

    def update(self, belief: Belief, discourse: Discourse, acts: NBest[Act]) -> Belief:
        """The belief after the system's last act and the caller's answer to it."""
        prompt, offered = discourse.act, discourse.venue is not None
        heard = [(act, p) for act, p in acts[:LONGEST_LIST] if p > 0 and act != NULL]
        meanings = [self._model.meaning(act, prompt, offered) for act, _ in (*heard, (NULL, 0))]
        items = [
            Item(claim.attribute, value) for m in meanings for claim in m.claims for value in claim.values
        ]
        if prompt.type in QUERIES:
            items += self._model.constraints(prompt)
        items += [Item(attribute, UNHEARD) for attribute in meanings[-1].missed]
        grid, masses = self.refine(belief, items)
        joint = self._observe(grid, masses, meanings, heard, sum(p for _, p in acts), prompt_type(prompt))
        if exclusions := [node for node in belief.histories if node.negated]:
            subtype = self._subtype(belief)
            meanings = [withdrawing(meaning, exclusions, subtype) for meaning in meanings]
        earlier, slots = after_system(belief.histories, grid, prompt), grid.marginals(joint)
        histories = after_user(earlier, grid, meanings, joint, slots)
        if dropped := self._unlikely(grid, slots.sum(0).tolist()):
            coarse = grid.merge(dropped)
            parents = grid.parents(coarse)
            grid, joint = coarse, np.array([np.bincount(parents, row) for row in joint])
            for attribute, value in dropped:
                histories.pop(Item(attribute, value), None)
        return Belief(grid, joint.sum(0), tuple(meanings), joint, histories, earlier)

    def _observe(
        self,
        grid: Grid,
        masses: Floats,
        meanings: Sequence[Meaning],
        heard: NBest[Act],
        listed: float,
        prompt: str,
    ) -> Floats:
        """The observation model (equation 12) times the user action model (equation 13), normalised."""
        parameters = self.parameters
        scale = max(listed, 1.0)
        understood = sum([p for _, p in heard]) / scale
        partly = min(understood, (1 - listed / scale) * parameters.partly_right)
        joint = np.empty((len(meanings), grid.size))
        unexplained = 1 - understood + parameters.doubt
        for row, meaning, (act, p) in zip(joint, meanings, heard, strict=False):
            slip = partly / understood / max(1, len(meaning.claims)) + parameters.doubt
            moved = self._transition.apply(grid, masses, meaning, slip)
            if not parameters.item_match:
                moved = moved / moved.sum()
            np.multiply(moved, p / scale * self._lift(act.type, prompt), out=row)
            if meaning.claims or meaning.refused:
                unexplained -= partly * p / scale / understood
        np.multiply(self._transition.unheard(grid, masses, meanings[-1]), unexplained, out=joint[-1])
        joint /= joint.sum()
        return joint

    def _subtype(self, belief: Belief) -> Item | None:
        values = belief.partitions(1)[0][0].values
        return next((item for item in values if item.attribute == self._type_attribute), None)

    def _unlikely(self, grid: Grid, totals: list[float]) -> list[tuple[str, str]]:
        """The values to merge back into their complements (Gašić and Young 2011)."""
        ranked = sorted(
            [
                (totals[slot], attribute, value)
                for attribute, values in grid.axes.items()
                for slot, value in enumerate(values, grid.offsets[attribute] + 1)
            ]
        )
        dropped: list[tuple[str, str]] = []
        size, slots = grid.size, dict(zip(grid.axes, grid.shape, strict=True))
        for mass, attribute, value in ranked:
            crowded = size > self.parameters.most_partitions and mass < WORTH_KEEPING
            if not crowded and mass >= self.parameters.least_belief:
                break
            dropped.append((attribute, value))
            size = size // slots[attribute] * (slots[attribute] - 1)
            slots[attribute] -= 1
        return dropped
