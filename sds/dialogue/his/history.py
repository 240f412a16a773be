"""Advances every node's grounding through one turn."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from sds.acts import DONTCARE, Act, ActType, Item
from sds.dialogue.his.grounding import Grounding, GroundingEvent, Histories, advanced
from sds.dialogue.his.user_action import UserAction

ActsByValue: TypeAlias = Mapping[str, Mapping[str | None, Sequence[float]]]
"""For each attribute and each value that is split off, the belief in each user act together with it."""

_QUERIES = (ActType.CONFIRM, ActType.SELECT)


def after_system(histories: Histories, by_value: ActsByValue, prompt: Act) -> Histories:
    if not prompt.items:
        return histories
    event = GroundingEvent.SYSTEM_QUERIES if prompt.type in _QUERIES else GroundingEvent.SYSTEM_STATES
    after = dict(histories)
    for item in prompt.items:
        if item.value and not item.negated and item.value in by_value.get(item.attribute, ()):
            after[item] = advanced(histories, item, {event: 1.0})
    return after


def without_answered(histories: Histories, told: Sequence[Item]) -> Histories:
    """A request is closed as soon as it is answered, since the manager may say more before it next hears."""
    answered = [request for item in told if (request := Item(item.attribute)) in histories]
    return {node: now for node, now in histories.items() if node not in answered} if answered else histories


def withdrawing(action: UserAction, histories: Histories, afresh: bool) -> UserAction:
    """The action, with events for the exclusions and requests that it makes lapse.

    An exclusion lapses once the caller stops caring about its attribute, or starts a search `afresh`. A
    request lapses once they turn to another venue.
    """

    def lapses(node: Item) -> bool:
        if node.negated:
            return afresh or Item(node.attribute, DONTCARE) in action.stated
        return action.stance.drops_questions

    lapsed = [node for node in histories if (node.negated or node.value is None) and lapses(node)]
    if not lapsed:
        return action
    return action._replace(events={**dict.fromkeys(lapsed, GroundingEvent.USER_DENIES), **action.events})


def after_user(
    earlier: Histories, by_value: ActsByValue, actions: Sequence[UserAction], beliefs: Sequence[float]
) -> dict[Item, Mapping[Grounding, float]]:
    """Each user act counts by its probability given the node, or else by its plain belief."""
    histories = dict(earlier)
    nodes: dict[Item, GroundingEvent] = {}
    stated: list[Item] = []
    for action in actions:
        nodes |= action.events
        stated += action.stated
    for node in nodes:
        is_shared = node.value is None or node.negated
        if node.negated and node not in earlier and node not in stated:
            continue  # Every wish denies its opposite, which seldom has a history to advance.
        masses = beliefs if is_shared else by_value.get(node.attribute, {}).get(node.value)
        if not masses or not (total := sum(masses)):
            continue
        outcomes: dict[GroundingEvent | None, float] = {}
        for number, mass in enumerate(masses):
            event = actions[number].events.get(node)
            outcomes[event] = outcomes.get(event, 0.0) + mass / total
        histories[node] = advanced(earlier, node, outcomes)
    return histories
