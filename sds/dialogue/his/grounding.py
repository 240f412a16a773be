"""The dialogue history model (section 3.5).

A node is an item: `food=Indian`, the exclusion `food!=Indian`, or a request such as `phone`. Each node
keeps a distribution over the states of table 5, given that the goal has it. Keeping one for each node,
not one for each whole history, stops histories from multiplying.
"""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from sds.acts import Item


class Grounding(StrEnum):
    INIT = "Init"
    UREQ = "UReq"
    UINF = "UInf"
    SINF = "SInf"
    SQRY = "SQry"
    DENY = "Deny"
    GRND = "Grnd"


class GroundingEvent(int, Enum):
    USER_REQUESTS = auto()
    USER_STATES = auto()
    USER_DENIES = auto()
    USER_MOVES_ON = auto()
    SYSTEM_STATES = auto()
    SYSTEM_QUERIES = auto()


GroundingEvents: TypeAlias = Mapping[Item, GroundingEvent]
Histories: TypeAlias = Mapping[Item, Mapping[Grounding, float]]

HELD = (Grounding.UINF, Grounding.GRND)
"""The states of a node that the caller has given, and not taken back."""

_UNTOUCHED = {Grounding.INIT: 1.0}
_TRANSITIONS: dict[GroundingEvent | None, dict[Grounding, Grounding]] = {
    None: {},
    GroundingEvent.USER_REQUESTS: dict.fromkeys(Grounding, Grounding.UREQ),
    GroundingEvent.USER_STATES: dict.fromkeys(Grounding, Grounding.UINF)
    | dict.fromkeys((Grounding.SINF, Grounding.SQRY, Grounding.GRND), Grounding.GRND),
    GroundingEvent.USER_DENIES: dict.fromkeys(Grounding, Grounding.DENY),
    GroundingEvent.USER_MOVES_ON: {Grounding.SINF: Grounding.GRND, Grounding.SQRY: Grounding.UINF},
    GroundingEvent.SYSTEM_STATES: {
        state: Grounding.SINF for state in Grounding if state is not Grounding.GRND
    },
    GroundingEvent.SYSTEM_QUERIES: dict.fromkeys(Grounding, Grounding.SQRY),
}


def likeliest(histories: Histories, node: Item, event: GroundingEvent | None) -> Grounding:
    """The node's state after `event`, starting from its likeliest state."""
    states = histories.get(node, _UNTOUCHED)
    state = max(states, key=states.__getitem__)
    return _TRANSITIONS[event].get(state, state)


def mentioned(histories: Histories, node: Item) -> float:
    """The chance that either side has spoken of the node, given that the goal has it."""
    return 1 - histories.get(node, _UNTOUCHED).get(Grounding.INIT, 0.0)


def advanced(
    histories: Histories, node: Item, outcomes: Mapping[GroundingEvent | None, float]
) -> dict[Grounding, float]:
    """The node's distribution after one of several events. Equal histories merge (section 3.6)."""
    states: dict[Grounding, float] = {}
    before = histories.get(node, _UNTOUCHED)
    for event, chance in outcomes.items():
        transitions = _TRANSITIONS[event]
        for state, probability in before.items():
            after = transitions.get(state, state)
            states[after] = states.get(after, 0.0) + chance * probability
    return states
