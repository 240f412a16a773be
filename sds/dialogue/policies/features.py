"""What the network of `his-net` sees. No feature names an attribute or a value, so it serves any domain.

All lie from 0 to 1. A policy file lists the features that it was trained on, by these names.
"""

from math import log2
from typing import NamedTuple

from sds.acts import DONTCARE, Act, ActType
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.master import MasterState
from sds.dialogue.policies.belief_summary import BeliefSummary, fit
from sds.dialogue.policies.choosing import MOST_TIMES, FeatureVector
from sds.dialogue.policies.options import Candidates, Option
from sds.dialogue.policies.unheard import UnheardWishes, told_of
from sds.domain import Domain


class OptionFeatures(NamedTuple):
    """Of one option. All are zero if it isn't a candidate."""

    allowed: float
    chance: float
    times_said: float


class DialogueFeatures(NamedTuple):
    """A count is divided by a number that it seldom passes, and stops at 1."""

    after_hello: float
    after_confirm: float
    after_select: float
    after_repeat: float
    after_reqmore: float
    after_no_match: float
    after_request: float
    after_venue: float
    """What the system said last."""
    questions_asked: float
    venue_discussed: float
    venue_fit: float
    """The chance that the venue under discussion breaks no constraint that has been heard of."""
    offers_same_venue: float
    top_belief: float
    second_belief: float
    act_probability: float
    """The belief in the top hypothesis's user act, given its partition."""
    confidence: float
    clarity: float
    """The recogniser's score for the last turn, and a moving average of such scores."""
    heard_value: float
    heard_no: float
    matches: float
    wishes: float
    wishes_variance: float
    requests: float
    typed: float
    doubt: float
    turns: float
    apologies: float
    venues_offered: float
    venue_risk: float
    """The chance that the venue under discussion breaks a wish unnoticed."""
    venue_detailed: float
    """The caller has been given a detail of it, such as a phone number."""
    answers_other_venue: float
    heard_nothing_new: float
    """The act has no items, and answers no yes/no question."""
    heard_dontcare: float
    open_attributes: float
    searchable_attributes: float
    weakest_wish: float
    failures: float
    """The most turns that have failed to get any one attribute's value across."""


OPTION_NAMES = tuple(option.name.lower() for option in Option)
FEATURE_NAMES = (
    *(f"{option}.{name}" for option in OPTION_NAMES for name in OptionFeatures._fields),
    *(f"intent.{intent.name.lower()}" for intent in Intent),
    *DialogueFeatures._fields,
)
_ABSENT = OptionFeatures(0.0, 0.0, 0.0)


class FeatureReader:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._searchable = domain.venues, domain.ontology.values
        self._unheard = UnheardWishes(domain)

    def read(self, master: MasterState, summary: BeliefSummary, candidates: Candidates) -> FeatureVector:
        """In the order of `FEATURE_NAMES`."""
        discourse, of_options = master.state.discourse, [_ABSENT] * len(Option)
        for option, (move, chance) in candidates.items():
            of_options[option] = OptionFeatures(1.0, chance, discourse.times_said(move.act) / MOST_TIMES)
        features = [feature for of_option in of_options for feature in of_option]
        features += [*summary.intents, *self._of_dialogue(master, summary, candidates)]
        return tuple([1.0 if feature > 1 else feature for feature in features])

    def _of_dialogue(
        self, master: MasterState, summary: BeliefSummary, candidates: Candidates
    ) -> DialogueFeatures:
        state, heard, wishes = master.state, master.top.user_act, summary.wishes.values()
        discourse, last = state.discourse, state.discourse.last
        venue = self._venues.named(discourse.venue) if discourse.venue else None
        told = told_of(venue.name, discourse) if venue else set()
        offer, answer = candidates.get(Option.OFFER), candidates.get(Option.ANSWER)
        return DialogueFeatures(
            after_hello=last.type is ActType.HELLO,
            after_confirm=last.type is ActType.CONFIRM,
            after_select=last.type is ActType.SELECT,
            after_repeat=last.type is ActType.REPEAT,
            after_reqmore=last.type is ActType.REQMORE,
            after_no_match=last.is_no_match,
            after_request=bool(last.requested),
            after_venue=last.venue is not None,
            questions_asked=len(discourse.asked) / 4,
            venue_discussed=venue is not None,
            venue_fit=fit(master, self._venues, venue, master.marginals) if venue else 0.0,
            offers_same_venue=offer is not None and offer.move.act.venue == discourse.venue,
            top_belief=master.top_two[0],
            second_belief=master.top_two[1],
            act_probability=master.act_probability,
            confidence=state.confidence,
            clarity=state.clarity,
            heard_value=bool(heard.valued),
            heard_no=heard.type in (ActType.NEGATE, ActType.DENY),
            matches=log2(1 + master.matches.bit_count()) / 4,
            wishes=sum(wishes) / 5,
            wishes_variance=sum([p * (1 - p) for p in wishes]),
            requests=len(summary.requests) / 3,
            typed=state.typed,
            doubt=state.doubt / 3,
            turns=len(discourse.gists) / 20,
            apologies=discourse.times_said(Act(ActType.REPEAT)) / MOST_TIMES,
            venues_offered=len(discourse.offered) / 5,
            venue_risk=2 * sum(self._unheard.risks(master, venue).values()) if venue else 0.0,
            venue_detailed=not told <= self._searchable.keys(),
            answers_other_venue=answer is not None and answer.move.act.venue != discourse.venue,
            heard_nothing_new=not heard.items and discourse.act.type is not ActType.CONFIRM,
            heard_dontcare=any(item.value == DONTCARE for item in heard.items),
            open_attributes=len(master.open_attributes) / 5,
            searchable_attributes=len(self._searchable) / 12,
            weakest_wish=min(wishes, default=1.0),
            failures=max(state.belief.hearings.failures.values(), default=0.0) / 4,
        )
