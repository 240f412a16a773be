"""The item match half of the user action model (section 3.4, table 4): what an act says of the goal."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.his.grounding import GroundingEvent, GroundingEvents
from sds.dialogue.his.item_match import QUERIES, ItemMatch, ItemMatcher
from sds.domain import Ontology

_NO = (ActType.NEGATE, ActType.DENY)
_EMPTY = (ActType.NULL, ActType.REPEAT, ActType.HELP, ActType.RESTART)
_ANY = Item("", DONTCARE)


class UserAction(NamedTuple):
    """What one user act says, after one system act."""

    act: Act
    stated: tuple[Item, ...]
    matches: tuple[ItemMatch, ...]
    supported: tuple[Item, ...]
    """Values that the caller let pass or asked about: weak evidence."""
    refused: tuple[Item, ...]
    """Values that are not all in the goal."""
    missed: Mapping[str, float]
    events: GroundingEvents
    new_search: bool
    """A change of type here starts afresh, where a correction would keep the other constraints."""


class UserActionModel:
    def __init__(self, ontology: Ontology, matcher: ItemMatcher) -> None:
        self._ontology, self._matcher = ontology, matcher
        self.action = lru_cache(maxsize=20_000)(self._action)
        self.constraints = lru_cache(maxsize=20_000)(self._constraints)

    def _constraints(self, act: Act) -> tuple[Item, ...]:
        """The items of an act that a goal can have."""
        return tuple([item for item in act.items if self._is_constraint(*item)])

    def _is_constraint(self, attribute: str, value: str | None, negated: bool) -> bool:
        if value == DONTCARE:
            return attribute in self._ontology.values and not negated
        return value is not None and self._ontology.spelling(attribute, value) == value

    def _action(self, act: Act, prompt: Act, offered: bool) -> UserAction:
        stated, supported = self._stated(act, prompt), []
        if act.type is ActType.CONFIRM and (offered or act.venue):
            supported = [item for item in stated if item.attribute != NAME and not item.negated]
            stated = [item for item in stated if item.attribute == NAME]
        affirmed, refused, passed = self._reactions(act, stated, prompt)
        if prompt.type is not ActType.CONFIRM:
            supported += [item for item in passed if not item.negated]
        stated += affirmed

        events = dict.fromkeys(passed, GroundingEvent.USER_MOVES_ON) | dict.fromkeys(
            refused, GroundingEvent.USER_DENIES
        )
        for item in stated:
            events[item] = GroundingEvent.USER_STATES
            events[Item(item.attribute, item.value, not item.negated)] = GroundingEvent.USER_DENIES
        for attribute in act.requested:
            if attribute in self._ontology.attributes:
                events[Item(attribute)] = GroundingEvent.USER_REQUESTS
        claimed = stated
        if prompt.type is ActType.CONFIRM and len(refused) == 1:
            # With one value in question, a no is an item like any other, and so can be a change of goal.
            claimed, refused = [*stated, refused[0]._replace(negated=True)], []
        mending = act.type in (*_NO, ActType.REQALTS) or prompt.type in QUERIES or prompt.is_no_match
        return UserAction(
            act,
            tuple(stated),
            self._matcher.made(act, claimed, prompt, offered) if claimed else (),
            tuple(supported),
            tuple(refused),
            self._matcher.missed(act, stated, prompt, offered),
            events,
            new_search=offered and not mending,
        )

    def _stated(self, act: Act, prompt: Act) -> list[Item]:
        items = list(self.constraints(act))
        if (
            act.type is ActType.DENY
            and items
            and not any(i.negated or i.value == DONTCARE for i in items[:1])
        ):
            # `deny(a=x,a=y)` denies x, and gives y in its place.
            items[0] = items[0]._replace(negated=True)
        if _ANY in act.items:
            queried = prompt.items if prompt.type in (ActType.CONFIRM, ActType.SELECT) else ()
            for attribute in (prompt.requested or [item.attribute for item in queried])[-1:]:
                if attribute in self._ontology.values and all(item.attribute != attribute for item in items):
                    items.append(Item(attribute, DONTCARE))
        return items

    def _reactions(
        self, act: Act, stated: list[Item], prompt: Act
    ) -> tuple[list[Item], list[Item], list[Item]]:
        """The system's items that the caller affirms, refuses and lets pass, without speaking of them."""
        if act.type in _EMPTY or prompt.type is ActType.SELECT:
            return [], [], []
        put = [item for item in self.constraints(prompt) if item.attribute != NAME or prompt.type in QUERIES]
        spoken = [item.attribute for item in stated]
        unspoken = [item for item in put if item.attribute not in spoken]
        if act.type is ActType.AFFIRM and prompt.type is ActType.CONFIRM:
            return unspoken, [], []
        if act.type not in _NO:
            return [], [], unspoken
        corrected = any(item not in stated and item not in unspoken for item in put)
        return [], [i for i in unspoken if not i.negated and prompt.type in QUERIES and not corrected], []
