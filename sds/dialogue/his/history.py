"""Advances every node's grounding through one turn."""

from collections.abc import Mapping, Sequence

from sds.acts import DONTCARE, Act, ActType, Item
from sds.dialogue.his.grounding import Grounding, GroundingEvent, Histories, advanced
from sds.dialogue.his.partitions import Floats, Partitioning
from sds.dialogue.his.user_action import UserAction

_ANSWERS = (ActType.INFORM, ActType.AFFIRM, ActType.NEGATE)


def after_system(histories: Histories, partitioning: Partitioning, prompt: Act) -> Histories:
    if not prompt.items:
        return histories
    event = (
        GroundingEvent.SYSTEM_QUERIES
        if prompt.type in (ActType.CONFIRM, ActType.SELECT)
        else GroundingEvent.SYSTEM_STATES
    )
    answers = prompt.type in _ANSWERS and not prompt.is_no_match
    after = dict(histories)
    for item in prompt.items:
        if not item.negated and partitioning.has(item):
            after[item] = advanced(histories, item, [(event, 1.0)])
        if answers:
            after.pop(Item(item.attribute), None)
    return after


def withdrawing(action: UserAction, exclusions: Sequence[Item], subtype: Item | None) -> UserAction:
    """An exclusion lapses once the caller stops caring about its attribute, or starts a new search."""
    stated = [item for item in action.stated if not item.negated]
    types = [item for item in stated if subtype and item.attribute == subtype.attribute]
    afresh = action.new_search and types and subtype not in types
    lapsed = [node for node in exclusions if afresh or Item(node.attribute, DONTCARE) in stated]
    return action._replace(events={**dict.fromkeys(lapsed, GroundingEvent.USER_DENIES), **action.events})


def after_user(
    earlier: Histories,
    partitioning: Partitioning,
    user_actions: Sequence[UserAction],
    joint: Floats,
    slots: Floats,
) -> dict[Item, Mapping[Grounding, float]]:
    """Each user act counts by its probability given the node. `slots` holds the marginals of `joint`."""
    histories = dict(earlier)
    overall, by_slot = joint.sum(1).tolist(), slots.T.tolist()
    for node in {node: None for action in user_actions for node in action.events}:
        events = [action.events.get(node) for action in user_actions]
        if node.value is None or node.negated:
            if (
                node not in earlier
                and GroundingEvent.USER_STATES not in events
                and GroundingEvent.USER_REQUESTS not in events
            ):
                continue
            chances = overall
        elif partitioning.has(node):
            masses = by_slot[
                partitioning.offsets[node.attribute] + 1 + partitioning.axes[node.attribute].index(node.value)
            ]
            total = sum(masses) or 1
            chances = [mass / total for mass in masses]
        else:
            continue
        histories[node] = advanced(earlier, node, list(zip(events, chances, strict=True)))
    return histories
