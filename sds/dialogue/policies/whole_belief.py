"""The policy that goes past the paper's summary space: a network picks one of the candidate moves."""

from math import log2

from sds.acts import ActType
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import Actions
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.belief_summary import BeliefSummary, fit, summarise_belief
from sds.dialogue.policies.candidates import CandidateMoves, Candidates, Option
from sds.dialogue.policies.choosing import MOST_TIMES, Chooser, Features, choose_move
from sds.dialogue.policies.handcrafted import business
from sds.domain import Domain

_PROMPTS = (ActType.HELLO, ActType.CONFIRM, ActType.SELECT, ActType.REPEAT, ActType.REQMORE)
FEATURES = 3 * len(Option) + len(Intent) + len(_PROMPTS) + 18


class WholeBeliefPolicy:
    def __init__(self, domain: Domain, chooser: Chooser) -> None:
        self._domain, self._chooser = domain, chooser
        self._candidate_moves, self._actions = CandidateMoves(domain), Actions(domain)

    def __call__(self, master: MasterState) -> Move:
        if move := self._actions.courtesy(master):
            return move
        summary = summarise_belief(master, self._domain)
        candidates = self._candidate_moves.candidates(master, summary)
        if not candidates:
            return self._actions.move(master, business(master))
        moves = {option: candidate.move for option, candidate in candidates.items()}
        features = self._features(master, summary, candidates)
        return choose_move(self._chooser, features, moves, master.state.discourse)

    def _features(self, master: MasterState, summary: BeliefSummary, candidates: Candidates) -> Features:
        """None of them names an attribute or a value, and all lie between about 0 and 1."""
        state, discourse, last = master.state, master.state.discourse, master.state.discourse.last
        of_options = [0.0] * (3 * len(Option))
        for option, (move, chance) in candidates.items():
            worn = min(discourse.times_said(move.act) / MOST_TIMES, 1.0)
            of_options[3 * option : 3 * option + 3] = 1.0, chance, worn
        discussed = self._domain.venues.named(discourse.venue) if discourse.venue else None
        offer = candidates.get(Option.OFFER)
        return (
            *of_options,
            *summary.intents,
            *[last.type is kind for kind in _PROMPTS],
            last.is_no_match,
            bool(last.requested),
            last.venue is not None,
            min(len(discourse.asked) / 4, 1.0),
            discussed is not None,
            fit(master, discussed, master.marginals) if discussed else 0.0,
            offer is not None and offer.move.act.venue == discourse.venue,
            *master.top_two,
            master.act_probability,
            state.confidence,
            state.clarity,
            bool(master.top.user_act.valued),
            master.top.user_act.type in (ActType.NEGATE, ActType.DENY),
            min(log2(1 + master.matches.bit_count()) / 4, 1.0),
            sum(summary.wishes.values()) / 5,
            sum([p * (1 - p) for p in summary.wishes.values()]),
            len(summary.requests) / 3,
        )
