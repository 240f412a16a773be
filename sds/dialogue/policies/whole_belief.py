"""`his-net`, which goes past the paper's summary space: a network picks one of the candidate moves."""

from sds.dialogue.his.actions import Actions
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.belief_summary import summarise_belief
from sds.dialogue.policies.candidates import CandidateMoves
from sds.dialogue.policies.choosing import Chooser, least_worn
from sds.dialogue.policies.features import FeatureReader
from sds.dialogue.policies.handcrafted import business
from sds.domain import Domain


class WholeBeliefPolicy:
    def __init__(self, domain: Domain, chooser: Chooser) -> None:
        self._domain, self._chooser, self._actions = domain, chooser, Actions(domain)
        self._candidate_moves, self._features = CandidateMoves(domain), FeatureReader(domain)

    def __call__(self, master: MasterState) -> Move:
        if move := self._actions.courtesy(master):
            return move
        summary = summarise_belief(master, self._domain)
        candidates = self._candidate_moves.candidates(master, summary)
        if not candidates:
            return self._actions.move(master, business(master))
        moves = least_worn({option: move for option, (move, _) in candidates.items()}, master.state.discourse)
        if len(moves) == 1:
            return moves.popitem()[1]
        return moves[self._chooser(self._features.read(master, summary, candidates), tuple(moves))]
