"""Master space (section 4): the belief and its top hypothesis, set against the database.

This is all that a policy looks at. `summary` reduces it to the paper's five features.
"""

from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, Bounds, Item
from sds.acts.wider import SEARCHES
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.asking import Asker
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.intent import Intent, intent
from sds.dialogue.his.belief import Belief, Hypothesis
from sds.dialogue.his.grounding import HELD, Grounding
from sds.dialogue.his.partitions import Marginals
from sds.domain import Domain, Venue


class HisState(NamedTuple):
    belief: Belief
    discourse: Discourse
    either: tuple[Item, ...] = ()
    """Values that the caller gave as alternatives, and that therefore don't compete."""
    confidence: float = 1.0
    """The score of the last turn's best act but `null()`, before the tracker has had its say."""
    clarity: float = 1.0
    """A moving average of the top hypotheses' scores: how good the line is."""
    doubt: float = 0.0
    """How many turns of this search can be expected to have had a wrong top hypothesis."""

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
    marginals: Marginals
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
        self._asker = Asker(domain)

    def locate(self, state: HisState) -> MasterState:
        belief, discourse, either, *_ = state
        partition, first, second = belief.leader()
        chances = belief.acts_with(partition)
        listed = chances[:-1] or chances
        index = listed.index(max(listed))
        top = belief.hypothesis(partition, index)
        marginals = belief.marginals

        confidence = {item: marginals[item.attribute][item.value] for item in partition.values}
        for item in confidence.keys() & either:
            beliefs = marginals[item.attribute]
            confidence[item] = sum([beliefs.get(other.value, 0.0) for other in alternatives(item, either)])
        constraints = [
            (-sureness, other)
            for item, sureness in confidence.items()
            if item.value != DONTCARE
            for other in (alternatives(item, either) if either else (item,))
        ]
        searched = _search([item for _, item in sorted(constraints)], top)
        matches = self._domain.venues.matching(searched)
        settled = {item.attribute for item in (*partition.values, *searched)}
        return MasterState(
            state,
            top,
            (first, second),
            chances[index] / sum(chances),
            intent(top.user_act, discourse, self._domain),
            marginals,
            dict(sorted(confidence.items(), key=itemgetter(1), reverse=True)),
            searched,
            matches,
            tuple([node.attribute for node, now in top.history.items() if now is Grounding.UREQ]),
            self._answers.venue_in_question(top.user_act, searched, discourse),
            tuple(self._asker.worth_asking(searched, settled, discourse)),
        )


def alternatives(item: Item, either: Sequence[Item]) -> list[Item]:
    """The item, with any values that the caller gave as just as good."""
    return [other for other in either if other.attribute == item.attribute] if item in either else [item]


def still_binding(exclusions: Iterable[Item], values: Sequence[Item]) -> list[Item]:
    """An exact value makes its attribute's exclusions needless. An interval or a wider search doesn't."""
    exact = [key for key, value, _ in values if key not in SEARCHES and not isinstance(value, Bounds)]
    return [item for item in exclusions if item.attribute not in exact]


def _search(values: list[Item], top: Hypothesis) -> tuple[Item, ...]:
    """What to search by. A name overrides all else."""
    if named := [item for item in values if item.attribute == NAME]:
        return tuple(named)
    held = [node for node, state in top.history.items() if node.negated and state in HELD]
    return (*values, *still_binding(held, values)) if held else tuple(values)
