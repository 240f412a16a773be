"""Changes of tack, for when the same thing keeps being misheard. Asking again would only fail again."""

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import ask, unnamed
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Initiative, Move
from sds.dialogue.policies.belief_summary import LIKELY, BeliefSummary
from sds.dialogue.policies.options import Candidate, Candidates, Option
from sds.dialogue.policies.unheard import told_of
from sds.domain import Domain

FAILURES = 1.0
"""An attribute is failing once this many turns are expected to have gone wrong over it."""
MOST_CANDIDATES = 3
MOST_DETAILS = 3
SETTLED = 0.9
"""An attribute with a value this likely is no trouble, however long it took."""
_ON_OFFER = 0.15
"""How much the table counts beside the belief, when candidates are ranked."""
_CHOICES = (ActType.CONFIRM, ActType.SELECT)


class WaysOut:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._answers = domain.venues, Answers(domain)
        self._values = domain.ontology.values

    def candidates(self, master: MasterState, summary: BeliefSummary, usual: Candidates) -> Candidates:
        """The moves to consider beside the `usual` ones."""
        state = master.state
        if state.typed:
            return {}
        times_said = [state.discourse.times_said(move.act) for move, _ in usual.values()]
        in_a_rut = bool(usual) and all(times_said)
        deaf = summary.intents[Intent.NOTHING] >= LIKELY
        failing = self._failing(master)
        found = self._ask_directly(master, summary, usual) if in_a_rut else {}
        if failing:
            found |= self._name_candidates(master, summary, failing)
        if failing or any(times_said) or (deaf and state.discourse.times_said(Act(ActType.REPEAT))):
            found |= self._narrow_otherwise(master, failing, usual)
            found |= self._guess_the_request(master, summary)
        return found

    def _failing(self, master: MasterState) -> str | None:
        """The attribute that has given the most trouble, if it has given enough and is still unsettled."""
        failures = master.state.belief.hearings.failures
        for key in sorted(failures, key=failures.__getitem__, reverse=True):
            beliefs = master.marginals.get(key, {})
            surest = max([p for value, p in beliefs.items() if value], default=0.0)
            if failures[key] >= FAILURES and key in self._values and surest < SETTLED:
                return key
        return None

    def _ask_directly(self, master: MasterState, summary: BeliefSummary, usual: Candidates) -> Candidates:
        """A caller who seems to ask for the stars again and again may be saying how many they want."""
        keys = summary.requests if Option.ANSWER in usual else master.open_attributes
        key = next((key for key in keys if key in self._values and key != NAME), None)
        return {Option.ASK_AGAIN: Candidate(ask(master, key), 0.0)} if key else {}

    def _name_candidates(self, master: MasterState, summary: BeliefSummary, key: str) -> Candidates:
        """The values that are believed in, or that the other wishes leave, less those already put forward."""
        venues, beliefs = self._venues, master.marginals.get(key, {})
        others = [item for item, p in summary.wishes.items() if p >= LIKELY and item.attribute != key]
        matches = venues.matching(others) or venues.everything
        put = {item for kind, items in master.state.discourse.gists if kind in _CHOICES for item in items}
        values = (
            [value for value in beliefs if value not in (None, DONTCARE)]
            if key == NAME
            else self._values[key]
        )
        chances = {
            Item(key, value): beliefs.get(value, 0.0) + _ON_OFFER * share
            for value in values
            for share in [(venues.having(key, value) & matches).bit_count() / matches.bit_count()]
            if Item(key, value) not in put and (share or value in beliefs)
        }
        if not (best := sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_CANDIDATES]):
            return {}
        act = Act(ActType.SELECT if len(best) > 1 else ActType.CONFIRM, tuple(best))
        chance = min(sum(map(chances.__getitem__, best)), 1.0)
        return {Option.NAME_CANDIDATES: Candidate(Move(act, initiative=Initiative.MIXED), chance)}

    def _narrow_otherwise(self, master: MasterState, failing: str | None, usual: Candidates) -> Candidates:
        asked = {key for move, _ in usual.values() for key in move.act.requested}
        keys = [key for key in master.open_attributes if key != failing and key not in asked]
        return {Option.NARROW_OTHERWISE: Candidate(ask(master, keys[0]), master.top_two[0])} if keys else {}

    def _guess_the_request(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        """After an offer, most callers ask for a detail or for another venue."""
        discourse, found = master.state.discourse, {}
        if not discourse.venue or not master.matches & self._venues.having(NAME, discourse.venue):
            return {}
        venue, told = self._venues.named(discourse.venue), told_of(discourse.venue, discourse)
        untold = sorted([key for key in venue.facts if key not in told], key=self._values.__contains__)
        if untold:
            details = self._answers.answer(venue, untold[:MOST_DETAILS])
            found[Option.GIVE_DETAILS] = Candidate(details, summary.intents[Intent.QUESTION])
        another = self._answers.find_another(unnamed(master.constraints), discourse)
        found[Option.ANOTHER_VENUE] = Candidate(another, summary.intents[Intent.ALTERNATIVE])
        return found
