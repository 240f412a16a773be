"""Changes of tack, for when the same thing keeps being misheard. Asking again would only fail again."""

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.asking import Asker
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import ask, unnamed
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Initiative, Move
from sds.dialogue.policies.belief_summary import LIKELY, BeliefSummary
from sds.dialogue.policies.options import CandidateMove, Candidates, Option
from sds.dialogue.policies.unheard import told_of
from sds.domain import Domain

FAILURES = 1.2
"""An attribute is failing once this many turns are expected to have gone wrong over it."""
MOST_CANDIDATES = 3
MOST_DETAILS = 3
SETTLED = 0.8
"""An attribute with a value this likely is no trouble, however long it took."""
_ON_OFFER = 0.15
"""How much the table counts beside the belief, when candidates are ranked."""
_STATEMENTS = frozenset({Option.ANSWER, Option.ALTERNATIVE, Option.OFFER, Option.NO_MATCH})
_CHOICES = (ActType.CONFIRM, ActType.SELECT)


class WaysOut:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._answers = domain.venues, Answers(domain)
        self._asker = Asker(domain)
        self._values = domain.ontology.values

    def candidates(self, master: MasterState, summary: BeliefSummary, usual: Candidates) -> Candidates:
        """The moves to consider beside the `usual` ones."""
        state = master.state
        if state.typed:
            return {}
        said_before = {option for option, (move, _) in usual.items() if state.discourse.times_said(move.act)}
        statements = _STATEMENTS.intersection(usual)
        # A caller who goes back to a venue by name is meant to hear of it again.
        is_by_name = state.belief.user_actions[0].act.venue is not None
        in_a_rut = bool(statements) and statements <= said_before and not is_by_name
        deaf = summary.intents[Intent.NOTHING] >= LIKELY and state.discourse.times_said(Act(ActType.REPEAT))
        failing = self._failing(master)
        found = self._ask_directly(master, summary, usual) if usual and said_before == usual.keys() else {}
        if failing:
            found |= self._name_candidates(master, summary, failing)
        if failing or in_a_rut or deaf:
            found |= self._narrow_otherwise(master, failing, usual)
        if in_a_rut or deaf:
            found |= self._guess_the_request(master, summary)
        return found

    def _failing(self, master: MasterState) -> str | None:
        """The attribute that has given the most trouble, if it has given enough and is still unsettled."""
        failures = master.state.belief.hearings.failures
        for key in sorted(failures, key=failures.__getitem__, reverse=True):
            if failures[key] >= FAILURES and key in self._values and _surest(master, key) < SETTLED:
                return key
        return None

    def _ask_directly(self, master: MasterState, summary: BeliefSummary, usual: Candidates) -> Candidates:
        """A caller who seems to ask for the stars again and again may be saying how many they want."""
        keys = summary.requests if Option.ANSWER in usual else master.open_attributes
        key = next((key for key in keys if key in self._values and key != NAME), None)
        return {Option.ASK_AGAIN: CandidateMove(ask(master, key), 0.0)} if key else {}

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
        return {Option.NAME_CANDIDATES: CandidateMove(Move(act, initiative=Initiative.MIXED), chance)}

    def _narrow_otherwise(self, master: MasterState, failing: str | None, usual: Candidates) -> Candidates:
        """An answer to a question is short, and easier to hear than what the caller has been saying."""
        discourse = master.state.discourse
        acts = [*(items for _, items in discourse.gists), *(move.act.items for move, _ in usual.values())]
        asked = {item.attribute for items in acts for item in items if item.value is None}
        facts = self._venues.named(discourse.venue).facts if discourse.venue else ()
        others = [item for item in master.constraints if item.attribute != failing]
        telling = self._asker.worth_asking(others, [item.attribute for item in others], discourse)
        keys = [key for key in (*telling, *facts) if key in self._values]
        keys = [key for key in keys if key not in (NAME, failing, *asked) and _surest(master, key) < SETTLED]
        if not keys:
            return {}
        # An attribute of which something has been half heard comes first.
        key = min(keys, key=lambda key: master.marginals.get(key, {None: 1.0})[None])
        return {Option.NARROW_OTHERWISE: CandidateMove(ask(master, key), _surest(master, key))}

    def _guess_the_request(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        """After an offer, most callers ask for a detail or for another venue."""
        discourse, found = master.state.discourse, {}
        if not discourse.venue or not master.matches & self._venues.having(NAME, discourse.venue):
            return {}
        venue, told = self._venues.named(discourse.venue), told_of(discourse.venue, discourse)
        untold = sorted([key for key in venue.facts if key not in told], key=self._values.__contains__)
        if untold:
            details = self._answers.answer(venue, untold[:MOST_DETAILS])
            found[Option.GIVE_DETAILS] = CandidateMove(details, summary.intents[Intent.QUESTION])
        another = self._answers.find_another(unnamed(master.constraints), discourse)
        found[Option.ANOTHER_VENUE] = CandidateMove(another, summary.intents[Intent.ALTERNATIVE])
        return found


def _surest(master: MasterState, attribute: str) -> float:
    """The belief in the attribute's likeliest value, which may be `dontcare`."""
    return max([p for value, p in master.marginals.get(attribute, {}).items() if value], default=0.0)
