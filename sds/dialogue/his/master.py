"""Master space (section 4): the belief and its top hypothesis, set against the database.

This is all that a policy looks at. `summary` reduces it to the paper's five features.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, Item
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.intent import Intent, intent
from sds.dialogue.his.belief import Belief, Hypothesis
from sds.dialogue.his.grounding import Grounding
from sds.domain import Domain, Venue

_HELD = (Grounding.UINF, Grounding.GRND)


class HisState(NamedTuple):
    belief: Belief
    discourse: Discourse
    either: tuple[Item, ...] = ()
    """Values that the caller gave as alternatives, and that therefore don't compete."""
    confidence: float = 1.0
    """The score of the last turn's best act but `null()`, before the tracker has had its say."""
    clarity: float = 1.0
    """A moving average of the top hypotheses' scores: how good the line is."""

    @property
    def typed(self) -> bool:
        """Nothing so far can have been misheard, so nothing needs checking."""
        return self.clarity >= 1


class MasterState(NamedTuple):
    state: HisState
    top: Hypothesis
    """The likeliest partition, with the listed act that is likeliest for it."""
    top_two: tuple[float, float]
    """The belief in the two likeliest partitions."""
    act_probability: float
    intent: Intent
    marginals: Mapping[str, Mapping[str | None, float]]
    confidence: Mapping[Item, float]
    """The belief in each value of the top partition, surest first."""
    constraints: tuple[Item, ...]
    """What to search by, surest first."""
    matches: int
    requests: tuple[str, ...]
    """Asked for, and not yet answered."""
    venue: Venue | None
    """The venue that a question would be about."""
    open_attributes: tuple[str, ...]
    """Worth asking for, the most natural first."""

    @property
    def has_question(self) -> bool:
        return self.venue is not None and (self.intent is Intent.QUESTION or bool(self.requests))


class MasterSpace:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._answers = domain, Answers(domain)

    def locate(self, state: HisState) -> MasterState:
        belief, discourse, either, *_ = state
        ranked = belief.partitions(2)
        partition, first = ranked[0]
        chances = belief.joint[:, partition.cell].tolist()
        index = chances.index(max(chances[:-1] or chances))
        top = belief.hypothesis(partition, index)
        marginals = belief.marginals()

        confidence, constraints = {}, []
        for item in partition.values:
            group = (
                [other for other in either if other.attribute == item.attribute] if item in either else [item]
            )
            confidence[item] = sum([marginals[item.attribute].get(other.value, 0.0) for other in group])
            constraints += [(-confidence[item], other) for other in group if other.value != DONTCARE]
        searched = _search([item for _, item in sorted(constraints)], top)
        matches = self._domain.venues.matching(searched)
        settled = {item.attribute for item in (*partition.values, *searched)}
        return MasterState(
            state,
            top,
            (first, ranked[1][1] if len(ranked) > 1 else 0.0),
            chances[index] / first,
            intent(top.user_act, discourse, self._domain),
            marginals,
            dict(sorted(confidence.items(), key=lambda pair: -pair[1])),
            searched,
            matches,
            tuple([node.attribute for node, now in top.history.items() if now is Grounding.UREQ]),
            self._answers.venue_in_question(top.user_act, searched, discourse),
            tuple(self._answers.worth_asking(searched, settled, discourse)),
        )


def _search(values: list[Item], top: Hypothesis) -> tuple[Item, ...]:
    """A name overrides all else. An exclusion counts if the caller said it and has given no value instead."""
    if named := [item for item in values if item.attribute == NAME]:
        return tuple(named)
    given = [item.attribute for item in values]
    held = [node for node, state in top.history.items() if node.negated and state in _HELD]
    return (*values, *[node for node in held if node.attribute not in given])
