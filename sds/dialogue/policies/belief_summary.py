"""The whole belief, not only its top hypothesis, read against the database."""

from collections.abc import Iterable
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, NULL, Act, Item
from sds.dialogue.common.answers import names_a_venue
from sds.dialogue.common.intent import Intent, intent
from sds.dialogue.his.grounding import Grounding
from sds.dialogue.his.master import HisState, MasterState, alternatives
from sds.domain import Domain, Venue, Venues

LIKELY = 0.5
WORTH_A_GUESS = 0.25
"""The least chance for a move that changes the subject: another venue, or a claim that there is none."""
CLEAR = 0.75
"""What is heard with this confidence is taken seriously, however surprising it is."""
PLAUSIBLE, PLAUSIBLE_IF_TYPED = 0.1, LIKELY
"""What is less likely than this is ignored. Typed input is never misheard, so it is taken at its word."""


class BeliefSummary(NamedTuple):
    plausible: float
    intents: list[float]
    """The belief in each `Intent`."""
    question: Act
    """The likeliest of the listed acts that are questions."""
    requests: dict[str, float]
    """The chance that each attribute has been asked for and not yet answered, best first."""
    wishes: dict[Item, float]
    """The likeliest plausible value of each attribute with its belief, surest first."""
    overruled: dict[Item, float]
    """Values that were heard clearly, and that the tracker still doesn't believe."""
    satisfiable: list[Item]
    """The constraints that some venue meets. Where they clash, the less certain ones are left out."""
    unsatisfiable: list[Item]
    """The surest constraints that together match nothing, if there are any."""


def summarise_belief(master: MasterState, domain: Domain) -> BeliefSummary:
    plausible = PLAUSIBLE_IF_TYPED if master.state.typed else PLAUSIBLE
    intents, question = _intents(master.state, domain)
    requests = {
        node.attribute: chance
        for node, states in master.state.belief.histories.items()
        if node.value is None and (chance := states.get(Grounding.UREQ, 0.0)) >= plausible
    }
    wishes = _wishes(master, plausible)
    return BeliefSummary(
        plausible,
        intents,
        question if intents[Intent.QUESTION] >= plausible else NULL,
        dict(sorted(requests.items(), key=lambda pair: -pair[1])),
        wishes,
        _overruled(master),
        *_searches(master, wishes, domain.venues),
    )


def fit(master: MasterState, venues: Venues, venue: Venue, attributes: Iterable[str]) -> float:
    """The chance that the venue breaks no constraint on these attributes, taken as independent."""
    itself, either, chance = venues.having(NAME, venue.name), master.state.either, 1.0
    for attribute in attributes:
        broken = [
            p
            for value, p in master.marginals.get(attribute, {}).items()
            if value and value != DONTCARE and not itself & venues.having(attribute, value)
            if not (either and itself & venues.matching(alternatives(Item(attribute, value), either)))
        ]
        chance *= 1 - sum(broken)
    return chance


def _intents(state: HisState, domain: Domain) -> tuple[list[float], Act]:
    chances = list(state.belief.act_probabilities)
    if state.confidence >= CLEAR:
        chances[0] = max(chances[0], state.confidence)
    intents, question, likeliest = [0.0] * len(Intent), NULL, 0.0
    for user_action, chance in zip(state.belief.user_actions, chances, strict=True):
        meant = intent(user_action.act, state.discourse, domain)
        intents[meant] += chance
        if meant is Intent.QUESTION and chance > likeliest:
            question, likeliest = user_action.act, chance
    return intents, question


def _overruled(master: MasterState) -> dict[Item, float]:
    """A name needs less confidence, since an answer about the wrong venue is worse than a question."""
    heard = master.state.belief.user_actions[0]
    stated = heard.stated if master.state.confidence >= (LIKELY if heard.act.venue else CLEAR) else ()
    believed = (*master.confidence, *master.state.either)
    return {
        item: master.marginals.get(item.attribute, {}).get(item.value, 0.0)
        for item in stated
        if not item.negated and item.value != DONTCARE and item not in believed
    }


def _wishes(master: MasterState, plausible: float) -> dict[Item, float]:
    wishes = {item: p for item, p in master.confidence.items() if item.value != DONTCARE}
    in_top = {item.attribute for item in wishes}
    for attribute, beliefs in master.marginals.items():
        if attribute not in in_top:
            p, value = max([(p, v) for v, p in beliefs.items() if v and v != DONTCARE], default=(0, None))
            if p >= plausible:
                wishes[Item(attribute, value)] = p
    return dict(sorted(wishes.items(), key=lambda pair: -pair[1]))


def _searches(
    master: MasterState, wishes: dict[Item, float], venues: Venues
) -> tuple[list[Item], list[Item]]:
    groups = [alternatives(item, master.state.either) for item in wishes]
    likely = sum([p >= LIKELY for p in wishes.values()])
    groups.insert(likely, [item for item in master.constraints if item.negated])
    satisfiable: list[Item] = []
    matches, clash = venues.everything, None
    for rank, group in enumerate(groups):
        if fewer := matches & venues.matching(group):
            matches = fewer
            satisfiable += group
        elif clash is None:
            clash = rank
    surest = (
        [item for group in groups[: max(clash, likely) + 1] for item in group] if clash is not None else []
    )
    return satisfiable, [] if names_a_venue(surest) else surest
