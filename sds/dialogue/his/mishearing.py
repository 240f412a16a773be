"""Errors that recur. The paper takes each turn's errors to be independent, and a recogniser's are not.

A caller whose "Korean" was heard as "curry" will often be heard so again. So a value that has been heard
before is weaker evidence than a new one, and one that the caller has already turned down is hardly any.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sds.acts import Act, ActType, Item
from sds.dialogue.common.stance import CONFIRMATIONS, NO
from sds.dialogue.his.item_match import ItemMatch
from sds.dialogue.his.partitions import Marginals
from sds.dialogue.his.user_action import UserAction

CLEARLY_HEARD = 0.5
"""A value that was heard with less confidence than this is less likely to recur, in proportion."""
FAMILIARITY = 0.25
"""A value that is believed is expected again, so its weight stays below the inverse of this."""
PLAUSIBLE, LIKELY = 0.25, 0.5
"""A value with less belief than the first is less expected, in proportion."""
RETRACTION = 0.3
"""A caller comes back to a value that they turned down this often, compared with going to a new one."""

_STATEMENTS = (ActType.INFORM, ActType.AFFIRM, *NO)


class Hearings(NamedTuple):
    """What a call has shown of how its values are heard. It is empty if errors aren't expected to recur."""

    heard: Mapping[Item, float] = {}
    """The highest confidence that each value has been heard with in one turn."""
    refuted: Mapping[Item, float] = {}
    """The chance that a value which was heard has since been turned down, and so was a mishearing."""
    failures: Mapping[str, float] = {}
    """For each attribute, the expected number of turns that have failed to get its value across.

    A turn fails if it turns a value down, brings back one that was turned down, or gives no value for the
    attribute that was asked for. A yes to a value clears the count.
    """

    def after(
        self, prompt: Act, actions: Sequence[UserAction], scores: Sequence[float], beliefs: Sequence[float]
    ) -> "Hearings":
        """Add a turn. `scores` are the acts' confidences, and `beliefs` what the tracker made of them."""
        spoken = _totals([action.stance.stated for action in actions], scores)
        turned_down = _totals([self._turned_down(action, prompt) for action in actions], beliefs)
        affirmed = _totals(
            [action.stated if _is_yes(action.act, prompt) else () for action in actions], beliefs
        )

        heard, refuted, failures = dict(self.heard), dict(self.refuted), dict(self.failures)
        failed = dict.fromkeys(prompt.requested, 1.0)
        for item, score in spoken.items():
            if item.attribute in prompt.requested:
                failed[item.attribute] -= score
            if item in refuted:
                failed[item.attribute] = failed.get(item.attribute, 0.0) + score * refuted[item]
            if not item.negated:
                heard[item] = max(heard.get(item, 0.0), score)
        for item, chance in turned_down.items():
            refuted[item] = max(refuted.get(item, 0.0), chance)
            failed[item.attribute] = failed.get(item.attribute, 0.0) + chance
        for attribute, chance in failed.items():
            failures[attribute] = failures.get(attribute, 0.0) + min(max(chance, 0.0), 1.0)
        for item, chance in affirmed.items():
            refuted[item] = refuted.get(item, 0.0) * (1 - chance)
            failures[item.attribute] = failures.get(item.attribute, 0.0) * (1 - chance)
        return Hearings(heard, refuted, failures)

    def as_meant(self, act: Act, prompt: Act) -> Act:
        """The act without the items that can only be mishearings.

        The words "no, curry" in answer to "curry" are a no, followed by the same mishearing as before. An
        attribute without a value, in an act that asks nothing, is what is left of a garbled value.
        """
        if act.type in _STATEMENTS and act.requested:
            act = Act(act.type, act.valued)
        echo = act.items[0] if act.type in NO and len(set(act.items)) == 1 else None
        if echo not in self.heard or echo not in prompt.items:
            return act
        if act.type is ActType.NEGATE and prompt.type in CONFIRMATIONS:
            return Act(ActType.NEGATE) if prompt.valued == (echo,) else act
        return Act(ActType.DENY, act.items[:1])

    def discounted(
        self, action: UserAction, prompt: Act, marginals: Marginals, recurrence: float
    ) -> UserAction:
        """The action, with less weight on the values that have been heard before."""
        if _is_yes(action.act, prompt):
            return action
        matches = []
        for match in action.matches:
            item = Item(match.attribute, match.values[0], match.negated)
            if item in self.heard and item in action.stance.stated:
                chance = recurrence * _tenths(self.heard[item] / CLEARLY_HEARD)
                expected = _tenths(_belief(marginals, item) / PLAUSIBLE)
                match = _heard_again(match, chance, expected, _tenths(self.refuted.get(item, 0.0)))
            matches.append(match)
        return action._replace(matches=tuple(matches))

    def without_abandoned(self, before: Marginals, after: Marginals) -> "Hearings":
        """Forget the values that the caller has left without turning them down. Those were heard right."""

        def is_abandoned(item: Item) -> bool:
            was_left = _belief(before, item) > LIKELY > _belief(after, item)
            return was_left and self.refuted.get(item, 0.0) < LIKELY

        return self._replace(heard={item: p for item, p in self.heard.items() if not is_abandoned(item)})

    def _turned_down(self, action: UserAction, prompt: Act) -> list[Item]:
        """The values, heard earlier, that the act denies, or says no to and replaces."""
        denied = [item._replace(negated=False) for item in action.stated if item.negated]
        if len({item.attribute for item in action.stance.refused}) == 1:
            denied += action.stance.refused
        if action.act.type in NO:
            given = [item.attribute for item in action.stated]
            denied += [item for item in prompt.items if item.attribute in given and item not in action.stated]
        return [item for item in dict.fromkeys(denied) if item in self.heard]


def _totals(items_of_acts: Sequence[Sequence[Item]], chances: Sequence[float]) -> dict[Item, float]:
    """For each item, the summed chances of the acts that have it."""
    totals: dict[Item, float] = {}
    for items, chance in zip(items_of_acts, chances, strict=True):
        for item in items:
            totals[item] = totals.get(item, 0.0) + chance
    return totals


def _belief(marginals: Marginals, item: Item) -> float:
    return marginals.get(item.attribute, {}).get(item.value, 0.0)


def _tenths(share: float) -> float:
    """Rounded, and at most 1, so that the goal model's matrices can be cached."""
    return round(min(share, 1.0), 1)


def _is_yes(act: Act, prompt: Act) -> bool:
    return act.type is ActType.AFFIRM and prompt.type is ActType.CONFIRM


@lru_cache(maxsize=20_000)
def _heard_again(match: ItemMatch, chance: float, expected: float, refuted: float) -> ItemMatch:
    """`chance` is that of hearing the value again if it was wrong. A refuted value has a weight of 1."""
    weight = (1 / (1 / match.weight + FAMILIARITY * expected)) ** (1 - refuted)
    credible = 1 - refuted * (1 - RETRACTION)
    return match._replace(
        weight=weight,
        recurrence=chance * weight,
        change=match.change * credible,
        change_from_dontcare=match.change_from_dontcare * credible,
    )
