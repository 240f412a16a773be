"""The user action model's view of one act (section 3.4): its item matches and its grounding events."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sds.acts import Act, ActType, Bounds, Item
from sds.acts.wider import Paraphrase
from sds.dialogue.common.stance import Stance, narrowed, stance
from sds.dialogue.his.grounding import GroundingEvent, GroundingEvents
from sds.dialogue.his.item_match import ItemMatch, ItemMatcher
from sds.domain import Ontology


class UserAction(NamedTuple):
    """What one user act says, after one system act."""

    act: Act
    stance: Stance
    stated: tuple[Item, ...]
    """What the caller spoke or said yes to."""
    matches: tuple[ItemMatch, ...]
    supported: tuple[Item, ...]
    """Values that the caller let pass or asked about: weak evidence."""
    refused: tuple[Item, ...]
    """Values that are not all in the goal."""
    events: GroundingEvents
    splits: tuple[Item, ...]
    """The values that partitions must be split by, to tell the goals that agree from the others."""
    bounds: tuple[Item, ...]
    """The stated items that are intervals."""


class UserActionModel:
    def __init__(self, ontology: Ontology, matcher: ItemMatcher) -> None:
        self._ontology, self._matcher = ontology, matcher
        self.action = lru_cache(maxsize=20_000)(self._action)

    def _action(self, act: Act, prompt: Act, offered: bool) -> UserAction:
        act, prompt = _plain(act), _plain(prompt)
        said = stance(act, prompt, offered, self._ontology)
        stated = tuple(dict.fromkeys(said.stated + said.affirmed))
        supported = said.queried
        if prompt.type is not ActType.CONFIRM:
            supported += tuple([item for item in said.passed if not item.negated])
        matched, refused = stated, said.refused
        if refused and len({item.attribute for item in refused}) == 1 and prompt.type is not ActType.CONFREQ:
            # With one attribute in question, a no is an item like any other, and so can be a change of goal.
            matched, refused = (*stated, *[item._replace(negated=True) for item in refused]), ()
        matches = self._matcher.matches(act, matched, prompt, offered) if matched else ()
        events = self._events(act, said)
        splits = tuple([Item(match.attribute, value) for match in matches for value in match.values])
        if matches and not matches[0].negated:
            # A type that the act only implies, as a food implies a restaurant, is as good as stated.
            events[splits[0]] = GroundingEvent.USER_STATES
        bounds = tuple([item for item in said.stated if isinstance(item.value, Bounds)])
        return UserAction(act, said, stated, matches, supported, refused, events, splits, bounds)

    def _events(self, act: Act, said: Stance) -> dict[Item, GroundingEvent]:
        events = dict.fromkeys(said.passed, GroundingEvent.USER_MOVES_ON)
        for item in said.refused:
            events[item] = GroundingEvent.USER_DENIES
        for item in (*said.stated, *said.affirmed):
            events[item] = GroundingEvent.USER_STATES
            events[Item(item.attribute, item.value, not item.negated)] = GroundingEvent.USER_DENIES
        for attribute in act.requested:
            if attribute in self._ontology.attributes:
                events[Item(attribute)] = GroundingEvent.USER_REQUESTS
        return events


def narrowing(action: UserAction, held: Mapping[str, Iterable[str | None]]) -> UserAction:
    """The action, which also states each interval that its bounds make with the values `held` so far."""
    intervals = [
        Item(attribute, interval)
        for attribute, bounds, _ in action.bounds
        for old in held.get(attribute, ())
        if (interval := narrowed(old, bounds))
    ]
    events = {**action.events, **dict.fromkeys(intervals, GroundingEvent.USER_STATES)}
    return action._replace(events=events, splits=(*action.splits, *intervals))


def _plain(act: Act) -> Act:
    """All calls share the cache of actions, so it must not keep one caller's own words for a value."""
    if Paraphrase not in [type(item.value) for item in act.items]:
        return act
    items = [i._replace(value=str(i.value)) if isinstance(i.value, Paraphrase) else i for i in act.items]
    return Act(act.type, tuple(items))
