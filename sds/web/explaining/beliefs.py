"""The goals that a manager believes in, its belief in each value, and whether it is right."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sds.acts import DONTCARE, Item
from sds.dialogue.common.stance import without_overridden
from sds.dialogue.his.master import HisState, alternatives
from sds.dialogue.manager import GoalBelief
from sds.dialogue.mdp.manager import MdpState
from sds.domain import Domain, Ontology
from sds.turn import Turn
from sds.web.explaining.glosses import by_attribute, wish_in_words, wishes_in_words

LEAST_SHOWN = 0.005
"""A smaller probability would be shown as 0%."""


def describe_belief(turn: Turn, domain: Domain | None) -> dict[str, Any]:
    """`at_least` says that the values' figures leave out the goals that aren't listed."""
    exact = exact_beliefs(turn)
    values = _summed_over(turn.goals) if exact is None else exact
    if domain and turn.goals:
        values = {wish: p for wish, p in values.items() if not _is_overridden(wish, turn.goals[0], domain)}
    unlisted = 1 - sum(goal.probability for goal in turn.goals)
    return {
        "goals": [_describe_goal(goal, domain) for goal in turn.goals if goal.probability >= LEAST_SHOWN],
        "values": {wish_in_words(wish): round(p, 4) for wish, p in values.items() if p >= LEAST_SHOWN},
        "at_least": exact is None and unlisted >= LEAST_SHOWN,
    }


def exact_beliefs(turn: Turn) -> dict[tuple[Item, ...], float] | None:
    """The belief in each value, or in each set of alternatives, over every goal.

    None for a recorded turn or a researcher's own manager, of which only the likeliest goals are known.
    """
    state = turn.state.tracked if turn.state else None
    beliefs: dict[tuple[Item, ...], float] = {}
    if isinstance(state, HisState):
        for attribute, marginal in state.belief.marginals.items():
            for value in filter(None, marginal):
                wish = tuple(alternatives(Item(attribute, value), state.either))
                beliefs[wish] = beliefs.get(wish, 0.0) + marginal[value]
    elif isinstance(state, MdpState):
        beliefs = {wish: min(state.frame[item] for item in wish) for wish in _wishes(state.frame)}
    else:
        return None
    return beliefs


def verdict(turn: Turn, meant: Turn, ontology: Ontology) -> dict[str, list[str]]:
    """How the likeliest goal differs from what the caller typed."""
    believed, wanted = _searched_for(turn), _searched_for(meant)
    wrong = [item for item in believed if not (item.negated or _follows_from(wanted, item, ontology))]
    missing = [item for item in wanted if not _follows_from(believed, item, ontology)]
    return {
        "meant": wishes_in_words(wanted),
        "wrong": wishes_in_words(wrong),
        "missing": wishes_in_words(missing),
    }


def _searched_for(turn: Turn) -> list[Item]:
    return sorted(item for goal in turn.goals[:1] for item in goal.constraints if item.value != DONTCARE)


def _follows_from(goal: Sequence[Item], item: Item, ontology: Ontology) -> bool:
    """A wish for Italian food implies a restaurant, and also rules out Indian food."""
    if item in goal:
        return True
    stated = [other.value for other in goal if other.attribute == item.attribute and not other.negated]
    if item.negated:
        return bool(stated) and item.value not in stated
    subtype = ontology.subtypes.get(str(item.value)) if item.attribute == ontology.type_attribute else None
    return subtype is not None and not stated and any(other.attribute in subtype.members for other in goal)


def _describe_goal(goal: GoalBelief, domain: Domain | None) -> dict[str, Any]:
    wishes = [
        {"words": wish_in_words(items), "grounding": goal.grounding.get(attribute, "Init")}
        for attribute, items in by_attribute(sorted(goal.constraints)).items()
    ]
    matches = domain.venues.matching(goal.constraints).bit_count() if domain else None
    return {"wishes": wishes, "p": round(goal.probability, 4), "matches": matches}


def _wishes(items: Iterable[Item]) -> list[tuple[Item, ...]]:
    """Each attribute's wanted values, which are alternatives."""
    return [tuple(group) for group in by_attribute(item for item in items if not item.negated).values()]


def _summed_over(goals: Sequence[GoalBelief]) -> dict[tuple[Item, ...], float]:
    sums: dict[tuple[Item, ...], float] = defaultdict(float)
    for goal in goals:
        for wish in _wishes(sorted(goal.constraints)):
            sums[wish] += goal.probability
    return sums


def _is_overridden(wish: tuple[Item, ...], likeliest: GoalBelief, domain: Domain) -> bool:
    """Once the caller names a venue, the wishes that it doesn't meet have no effect."""
    standing = without_overridden([*likeliest.constraints, *wish], domain.venues)
    return not set(wish) & set(standing)
