"""The HIS manager (figure 7): a tracker, a policy over summary space, and the mapping back."""

from collections.abc import Callable
from typing import TypeAlias

from sds.acts import DONTCARE, NULL, Act, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.grounding import Grounding, likeliest
from sds.dialogue.his.master import HisState, MasterSpace, MasterState
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import GoalBelief, Move
from sds.domain import Domain
from sds.nbest import NBest

Policy: TypeAlias = Callable[[MasterState], Move]

CLARITY_MEMORY = 0.7


class HisManager:
    def __init__(self, domain: Domain, tracker: Tracker, policy: Policy) -> None:
        self.tracker, self.policy = tracker, policy
        self._master_space = MasterSpace(domain)

    def start(self) -> HisState:
        return HisState(self.tracker.start(), Discourse())

    def hear(self, state: HisState, acts: NBest[Act]) -> HisState:
        belief = self.tracker.update(state.belief, state.discourse, acts)
        either = state.either
        for match in belief.user_actions[0].matches:
            if (either or len(match.values) > 1) and belief.joint[0].sum() > 0.5:
                either = tuple([item for item in either if item.attribute != match.attribute])
                if len(match.values) > 1 and not match.negated and DONTCARE not in match.values:
                    either += tuple([Item(match.attribute, value) for value in match.values])
        confidence = next((p for act, p in acts if act != NULL), 0.0)
        clarity = CLARITY_MEMORY * state.clarity + (1 - CLARITY_MEMORY) * (acts[0][1] if acts else 0.0)
        return HisState(belief, state.discourse, either, confidence, clarity)

    def choose(self, state: HisState) -> Move:
        return self.policy(self._master_space.locate(state))

    def said(self, state: HisState, move: Move) -> HisState:
        return state._replace(discourse=state.discourse.after(move))

    def goals(self, state: HisState, count: int) -> list[GoalBelief]:
        histories = state.belief.histories
        held = (Grounding.UINF, Grounding.GRND)
        excluded = [node for node in histories if node.negated and likeliest(histories, node, None) in held]
        goals = []
        for partition, probability in state.belief.partitions(count):
            given = {item.attribute for item in partition.values}
            items = (*partition.values, *(node for node in excluded if node.attribute not in given))
            grounding = {item.attribute: str(likeliest(histories, item, None)) for item in items}
            goals.append(GoalBelief(items, probability, grounding))
        return goals
