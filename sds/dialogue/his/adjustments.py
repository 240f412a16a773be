"""What `sds calibrate` adds to the user action model: a factor for each act, in the light of the call so far.

The parser hears one turn at a time, and the tracker's own weights are the same for every domain. These are
fitted to one domain's callers and recogniser. They say how many wishes those callers have, how readily they
repeat or change one, and how much of what the tracker expects the parser has allowed for already.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import exp
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import BaseModel

from sds.acts import DONTCARE, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.stance import Stance
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.grounding import mentioned
from sds.dialogue.his.item_match import ItemMatcher
from sds.dialogue.his.user_action import UserAction
from sds.domain import Venues
from sds.files import read_json, write_text

ADJUSTMENTS_FILE = "tracker.json"
"""The fitted weights, in the domain's `models` folder."""
MOST_OTHERS = 3
"""A goal with more other wishes than this counts as having this many."""
LIKELY = 0.5
MOST_ADJUSTMENT = 10.0
"""The log of an act's factor stays within this of zero."""

Signs: TypeAlias = Mapping[str, float]
"""How strongly each named thing holds of an act."""
_Held: TypeAlias = Mapping[str, Mapping[str, float]]
"""The belief in each value of each attribute, as far as it has been mentioned."""


class _File(BaseModel, extra="forbid", allow_inf_nan=False):
    version: Literal[1] = 1
    weights: dict[str, float]


def read_adjustments(folder: Path) -> dict[str, float]:
    return read_json(folder / ADJUSTMENTS_FILE, _File).weights


def write_adjustments(folder: Path, weights: dict[str, float]) -> None:
    write_text(folder / ADJUSTMENTS_FILE, _File(weights=weights).model_dump_json(indent=1) + "\n")


def adjustment(signs: Signs, weights: Mapping[str, float]) -> float:
    total = sum([weights.get(name, 0.0) * strength for name, strength in signs.items()])
    return exp(min(max(total, -MOST_ADJUSTMENT), MOST_ADJUSTMENT))


def wishes(said: Stance) -> list[Item]:
    """The values that the caller spoke, and didn't rule out."""
    return [item for item in said.stated if not item.negated]


class SignReader:
    def __init__(self, venues: Venues, matcher: ItemMatcher) -> None:
        self._venues, self._matcher = venues, matcher

    def read(self, belief: Belief, discourse: Discourse, actions: Sequence[UserAction]) -> list[Signs]:
        """The signs of each act, summed over its wishes. `belief` is the one before the turn."""
        held = {attribute: _held_values(belief, attribute) for attribute in belief.marginals}
        return [self._of_act(action, discourse, held) for action in actions]

    def _of_act(self, action: UserAction, discourse: Discourse, held: _Held) -> Signs:
        spoken = wishes(action.stance)
        signs: dict[str, float] = defaultdict(float)
        for item in spoken:
            cues = self._matcher.cues(action.act, item, discourse.act, discourse.venue is not None)
            facts = dict.fromkeys([*cues, f"for {item.attribute}"], 1.0) | self._in_goal(item, spoken, held)
            for role, share in _roles(item, held.get(item.attribute, {})):
                for name, strength in facts.items():
                    signs[f"{role}: {name}"] += share * strength
        return signs

    def _in_goal(self, item: Item, spoken: Sequence[Item], held: _Held) -> dict[str, float]:
        """How many other wishes the goal would have, and whether any venue would meet it."""
        goal = {**held, **{key: {value: 1.0} for key, value, _ in spoken if value}}
        others = [
            (Item(key, value), p)
            for key, values in goal.items()
            for value, p in values.items()
            if key != item.attribute and value != DONTCARE
        ]
        # An expected 1.3 other wishes is mostly one, and partly two.
        whole, part = divmod(min(sum([p for _, p in others]), MOST_OTHERS), 1)
        facts = {f"beside {whole:.0f}": 1 - part, f"beside {whole + 1:.0f}": part}
        if self._venues.matching([item, *[other for other, p in others if p > LIKELY]]):
            facts["has a match"] = 1.0
        return facts


def _held_values(belief: Belief, attribute: str) -> dict[str, float]:
    values = belief.marginals[attribute].items()
    return {value: p * mentioned(belief.histories, Item(attribute, value)) for value, p in values if value}


def _roles(item: Item, held: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    """A wish counts once for its kind, and again as far as it repeats or changes what is `held`."""
    yield DONTCARE if item.value == DONTCARE else "value", 1.0
    if held:
        yield "repeat", sum([p for value, p in held.items() if value == item.value])
        yield "change", sum([p for value, p in held.items() if value != item.value])
