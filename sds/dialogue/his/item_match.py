"""How much a value that the caller seems to give counts, and how likely it is to be a change of goal.

Equation 10 forbids changes, but callers make them, and say so when they do. So a goal that contradicts
a value either loses its mass or, with a probability that depends on cues, becomes a goal that agrees.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.his.parameters import Cue, TrackerParameters
from sds.dialogue.his.prior import GoalPrior
from sds.domain import Domain

QUERIES = (ActType.CONFIRM, ActType.CONFREQ)
_ACT_CUES = {
    ActType.REQALTS: Cue.HOW_ABOUT,
    ActType.NEGATE: Cue.CORRECTION,
    ActType.DENY: Cue.CORRECTION,
    ActType.REQUEST: Cue.ASIDE,
    ActType.BYE: Cue.ASIDE,
    ActType.NULL: Cue.GARBLED,
}


class ItemMatch(NamedTuple):
    """The goal has one of `values` for the attribute or, if `negated`, none of them."""

    attribute: str
    values: tuple[str, ...]
    negated: bool
    weight: float
    """For a goal that agrees."""
    change: float
    """For a goal that disagrees, and so becomes one that agrees."""
    recovery: float
    """For a goal whose value had gone unheard until now."""


class ItemMatcher:
    def __init__(self, domain: Domain, prior: GoalPrior, parameters: TrackerParameters) -> None:
        ontology = self._ontology = domain.ontology
        self._venues = domain.venues
        self._prior, self._parameters = prior, parameters
        self._implied_type: dict[str, Item] = {}
        for attribute in ontology.values:
            owners = [name for name in ontology.subtypes if ontology.applies(attribute, name)]
            if ontology.type_attribute and len(owners) == 1 and attribute not in ontology.members:
                self._implied_type[attribute] = Item(ontology.type_attribute, owners[0])
        self._match = lru_cache(maxsize=20_000)(self._weigh)

    def made(self, act: Act, items: Sequence[Item], prompt: Act, offered: bool) -> tuple[ItemMatch, ...]:
        """One for each attribute. The type comes first, because changing it clears other attributes."""
        kind, shared = self._ontology.type_attribute, _turn_cues(act, prompt, offered)
        groups: dict[str, list[Item]] = {}
        for item in items:
            groups.setdefault(item.attribute, []).append(item)
        matches: list[ItemMatch] = []
        for attribute, group in groups.items():
            given = [item for item in group if not item.negated] or group
            cues = [*shared, *self._attribute_cues(attribute, prompt)]
            cues += self._value_cues(given[0], act, prompt)
            cues += [Cue.SEVERAL] if len(given) > 1 else []
            cues += [Cue.ALONE] if len(groups) == 1 else []
            match = self._match(tuple(given), tuple(cues))
            matches.insert(0 if attribute == kind else len(matches), match)
        if kind not in groups:
            for attribute, value, negated in items:
                if attribute in self._implied_type and value != DONTCARE and not negated:
                    subtype = self._implied_type[attribute]
                    implied = self._match(
                        (subtype,), (*shared, *self._attribute_cues(subtype.attribute, prompt))
                    )
                    return (implied._replace(weight=1.0), *matches)
        return tuple(matches)

    def missed(self, act: Act, items: Sequence[Item], prompt: Act, offered: bool) -> dict[str, float]:
        """For each attribute, the chance that the caller gave a value which the act doesn't hold."""
        if not (weights := self._parameters.missed):
            return {}
        chances, shared = {}, _turn_cues(act, prompt, offered)
        for attribute in self._ontology.values:
            cues = [*shared, *self._attribute_cues(attribute, prompt)]
            cues += [Cue.MENTIONED] if attribute in act.requested else []
            cues += [Cue.GIVEN] if any(item.attribute == attribute for item in items) else []
            chances[attribute] = _chance(weights, cues)
        return {key: chance for key, chance in chances.items() if key != NAME}

    def _attribute_cues(self, attribute: str, prompt: Act) -> list[Cue]:
        cues = []
        put = [item.value for item in prompt.items if item.attribute == attribute]
        if put and (None in put or prompt.type is ActType.SELECT):
            cues.append(Cue.ASKED)
        elif put and prompt.type in QUERIES:
            cues.append(Cue.QUERIED)
        elif put and attribute != NAME and prompt.is_no_match:
            cues.append(Cue.UNMATCHED)
        if attribute == NAME:
            cues.append(Cue.NAME)
        elif attribute == self._ontology.type_attribute:
            details = any(item.attribute not in self._ontology.values for item in prompt.items)
            cues += [Cue.TYPE, Cue.SERVED] if details or prompt.type is ActType.REQMORE else [Cue.TYPE]
        elif len(self._ontology.values[attribute]) > 10:
            cues.append(Cue.MANY_VALUES)
        return cues

    def _value_cues(self, item: Item, act: Act, prompt: Act) -> list[Cue]:
        if item.negated and act.type is ActType.NEGATE and item not in act.items:
            return [Cue.REFUSED]
        cues = []
        if item in prompt.items:
            cues.append(Cue.ECHO if item in act.items else Cue.YES)
        if item.value == DONTCARE:
            cues.append(Cue.DONTCARE)
        elif not self._venues.having(item.attribute, item.value):
            cues.append(Cue.ABSENT)
        elif prompt.is_no_match and item not in prompt.items:
            others = [other for other in prompt.valued if other.attribute not in (NAME, item.attribute)]
            cues += [Cue.RESCUE] if self._venues.matching([*others, item]) else []
        return cues

    def _weigh(self, items: tuple[Item, ...], cues: tuple[Cue, ...]) -> ItemMatch:
        parameters = self._parameters
        attribute, _, negated = items[0]
        values = tuple(dict.fromkeys(item.value for item in items if item.value))
        evidence = exp(sum(parameters.evidence.get(cue, 0.0) for cue in cues))
        change = _chance(parameters.change, cues) * parameters.goal_changes
        spoken = not negated and Cue.YES not in cues
        prior = sum(self._prior.of_value(attribute, value) for value in values) if spoken else 1
        weight = evidence / prior**parameters.surprise
        return ItemMatch(
            attribute, values, negated, weight, evidence * change, evidence * parameters.recovery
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
