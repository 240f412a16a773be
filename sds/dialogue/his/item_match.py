"""The item match of equation 13: how much each value in a user act counts for the goals that agree with it.

Equation 10 forbids changes of goal, but callers make them, and say so when they do. So a goal that
contradicts a value either loses its mass or, with a probability that depends on cues, becomes a goal that
agrees.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.stance import CONFIRMATIONS, NO
from sds.dialogue.his.parameters import Cue, TrackerParameters
from sds.dialogue.his.prior import GoalPrior
from sds.domain import Domain

MANY_VALUES = 10
SHORT_ACT = 3
"""An act that gives more attributes than this is no less believed for its length."""

_ACT_CUES = {ActType.REQALTS: Cue.HOW_ABOUT} | dict.fromkeys(NO, Cue.NO)


class ItemMatch(NamedTuple):
    """The goal has one of `values` for the attribute or, if `negated`, none of them."""

    attribute: str
    values: tuple[str, ...]
    negated: bool
    evidence: float
    """What the cues make of the act: its weight for a goal that it merely makes more exact."""
    weight: float
    """For a goal that agrees."""
    change: float
    """For a goal that disagrees, and so becomes one that agrees."""
    change_from_dontcare: float
    recurrence: float = 0.0
    """For a goal that disagrees and stays, because an earlier mishearing has come again."""


class ItemMatcher:
    def __init__(self, domain: Domain, prior: GoalPrior, parameters: TrackerParameters) -> None:
        ontology = self._ontology = domain.ontology
        self._venues = domain.venues
        self._prior, self._parameters = prior, parameters
        self._implied_type: dict[str, Item] = {}
        for attribute in ontology.attributes:
            owners = [name for name in ontology.subtypes if ontology.applies(attribute, name)]
            if ontology.type_attribute and len(owners) == 1 and attribute not in ontology.members:
                self._implied_type[attribute] = Item(ontology.type_attribute, owners[0])
        self._match = lru_cache(maxsize=20_000)(self._weigh)

    def matches(self, act: Act, items: Sequence[Item], prompt: Act, offered: bool) -> tuple[ItemMatch, ...]:
        """One for each attribute. The type comes first, because changing it clears other attributes."""
        kind, turn_cues = self._ontology.type_attribute, _turn_cues(act, prompt, offered)
        groups: dict[str, list[Item]] = {}
        for item in items:
            groups.setdefault(item.attribute, []).append(item)
        length = max(len(groups), SHORT_ACT)
        matches: list[ItemMatch] = []
        for attribute, group in groups.items():
            given = [item for item in group if not item.negated] or group
            cues = (*turn_cues, *self._attribute_cues(attribute, prompt))
            match = self._match(tuple(given), (*cues, *self._value_cues(given[0], act, prompt)), length)
            matches.insert(0 if attribute == kind else len(matches), match)
        wishes = [item.attribute for item in items if item.value != DONTCARE and not item.negated]
        subtype = next(filter(None, map(self._implied_type.get, wishes)), None)
        if subtype and kind not in groups:
            cues = (*turn_cues, *self._attribute_cues(subtype.attribute, prompt))
            matches.insert(0, self._match((subtype,), cues, length)._replace(weight=1.0))
        return tuple(matches)

    def cues(self, act: Act, item: Item, prompt: Act, offered: bool) -> list[Cue]:
        """All that hold for one item of the act."""
        of_attribute = self._attribute_cues(item.attribute, prompt)
        return [*_turn_cues(act, prompt, offered), *of_attribute, *self._value_cues(item, act, prompt)]

    def _attribute_cues(self, attribute: str, prompt: Act) -> list[Cue]:
        cues = []
        put = [item.value for item in prompt.items if item.attribute == attribute]
        if put and (None in put or prompt.type is ActType.SELECT):
            cues.append(Cue.ASKED)
        elif put and prompt.type in CONFIRMATIONS:
            cues.append(Cue.QUERIED)
        elif put and attribute != NAME and prompt.is_no_match:
            cues.append(Cue.UNMATCHED)
        if attribute == NAME:
            cues.append(Cue.NAME)
        elif attribute == self._ontology.type_attribute:
            details = any(item.attribute not in self._ontology.values for item in prompt.items)
            cues += [Cue.TYPE, Cue.SERVED] if details or prompt.type is ActType.REQMORE else [Cue.TYPE]
        elif len(self._ontology.values.get(attribute, ())) > MANY_VALUES:
            cues.append(Cue.MANY_VALUES)
        return cues

    def _value_cues(self, item: Item, act: Act, prompt: Act) -> list[Cue]:
        if item.negated and act.type is ActType.NEGATE and item not in act.items:
            return [Cue.REFUSED]
        cues = []
        if item in prompt.items:
            cues.append(Cue.ECHO if item in act.items else Cue.YES)
        elif act.type in NO and not item.negated:
            cues.append(Cue.CORRECTION)
        if item.value == DONTCARE:
            return cues
        if not self._venues.having(item.attribute, item.value):
            cues.append(Cue.ABSENT)
        elif prompt.is_no_match and item not in prompt.items:
            others = [other for other in prompt.valued if other.attribute not in (NAME, item.attribute)]
            cues += [Cue.RESCUE] if self._venues.matching([*others, item]) else []
        return cues

    def _weigh(self, items: tuple[Item, ...], cues: tuple[Cue, ...], length: int) -> ItemMatch:
        parameters = self._parameters
        attribute, _, negated = items[0]
        values = tuple(dict.fromkeys(item.value for item in items if item.value))
        spoken = not negated and Cue.YES not in cues
        prior = sum(self._prior.of_value(attribute, value) for value in values) if spoken else 1.0
        evidence = exp(sum(parameters.evidence.get(cue, 0.0) for cue in cues))
        surprise = 1 - (1 - parameters.surprise) * SHORT_ACT / length
        changing = evidence * parameters.goal_changes
        return ItemMatch(
            attribute,
            values,
            negated,
            evidence,
            weight=evidence / prior**surprise,
            change=changing * _chance(parameters.change, cues),
            change_from_dontcare=changing * _chance(parameters.change, (*cues, Cue.WAS_DONTCARE)),
        )


def _turn_cues(act: Act, prompt: Act, offered: bool) -> list[Cue]:
    cues = [Cue.ALWAYS]
    if offered:
        cues.append(Cue.OFFERED)
    if prompt.type is ActType.HELLO:
        cues.append(Cue.OPENING)
    if act.type in _ACT_CUES:
        cues.append(_ACT_CUES[act.type])
    return cues


def _chance(log_odds: Mapping[Cue, float], cues: Sequence[Cue]) -> float:
    return 1 / (1 + exp(-sum([log_odds.get(cue, 0.0) for cue in cues])))
