"""The HIS manager (figure 7): a tracker, a policy over summary space, and the mapping back."""

from collections.abc import Callable
from typing import TypeAlias

from sds.acts import DONTCARE, NAME, NULL, Act, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.stance import after_a_name, without_overridden
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.grounding import HELD, likeliest
from sds.dialogue.his.history import without_answered
from sds.dialogue.his.master import HisState, MasterSpace, MasterState, alternatives, still_binding
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import GoalBelief, Move
from sds.domain import Domain
from sds.nbest import NBest, merged

Policy: TypeAlias = Callable[[MasterState], Move]

CLARITY_MEMORY = 0.7
LIKELY = 0.5
_PARTITIONS_WITH_ALTERNATIVES = 64
"""One wish for "this or that" spreads over many partitions, so more are added up to show the goals."""


class HisManager:
    def __init__(self, domain: Domain, tracker: Tracker, policy: Policy) -> None:
        self.tracker, self.policy = tracker, policy
        self._domain, self._master_space = domain, MasterSpace(domain)

    def start(self) -> HisState:
        return HisState(self.tracker.start(), Discourse())

    def hear(self, state: HisState, acts: NBest[Act]) -> HisState:
        discourse = state.discourse
        if discourse.venue and state.belief.likeliest_value(NAME) == discourse.venue:
            acts = [(after_a_name(act, discourse, self._domain), p) for act, p in acts]
        belief = self.tracker.update(state.belief, discourse, acts)
        confidence = next((p for act, p in acts if act != NULL), 0.0)
        top_score = acts[0][1] if acts else 0.0
        clarity = CLARITY_MEMORY * state.clarity + (1 - CLARITY_MEMORY) * top_score
        afresh = belief.act_probabilities[0] > LIKELY and self.tracker.starts_afresh(
            belief.user_actions[0], state.belief
        )
        doubt = (0.0 if afresh else state.doubt) + 1 - top_score
        return HisState(belief, discourse, _either(state.either, belief), confidence, clarity, doubt)

    def choose(self, state: HisState) -> Move:
        return self.policy(self._master_space.locate(state))

    def said(self, state: HisState, move: Move) -> HisState:
        belief, discourse, either, confidence, clarity, doubt = state
        discourse = discourse.after(move)
        if (histories := without_answered(belief.histories, discourse.told)) is not belief.histories:
            belief = belief._replace(histories=histories)
        return HisState(belief, discourse, either, confidence, clarity, doubt)

    def goals(self, state: HisState, count: int) -> list[GoalBelief]:
        histories = state.belief.histories
        excluded = [node for node in histories if node.negated and likeliest(histories, node, None) in HELD]
        partitions = state.belief.partitions(max(count, _PARTITIONS_WITH_ALTERNATIVES * bool(state.either)))
        goals = []
        for partition, probability in partitions:
            values = [other for item in partition.values for other in alternatives(item, state.either)]
            constraints = (*values, *still_binding(excluded, values))
            goals.append((without_overridden(constraints, self._domain.venues), probability))
        return [
            GoalBelief(items, p, {item.attribute: str(likeliest(histories, item, None)) for item in items})
            for items, p in merged(goals)[:count]
        ]


def _either(either: tuple[Item, ...], belief: Belief) -> tuple[Item, ...]:
    """The alternatives after a turn: if its best act is believed, that act's replace the earlier ones."""
    if belief.act_probabilities[0] <= LIKELY:
        return either
    for match in belief.user_actions[0].matches:
        either = tuple([item for item in either if item.attribute != match.attribute])
        if len(match.values) > 1 and not match.negated and DONTCARE not in match.values:
            either += tuple([Item(match.attribute, value) for value in match.values])
    return either
