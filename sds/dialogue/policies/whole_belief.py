"""`his-net`, which goes past the paper's summary space: a network picks one of the candidate moves."""

from sds.dialogue.his.actions import Actions
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.belief_summary import CLEAR, summarise_belief
from sds.dialogue.policies.candidates import MoveProposer
from sds.dialogue.policies.choosing import Chooser, least_worn
from sds.dialogue.policies.features import FeatureReader
from sds.dialogue.policies.handcrafted import business
from sds.dialogue.policies.options import Candidates, Option
from sds.domain import Domain


class WholeBeliefPolicy:
    def __init__(self, domain: Domain, chooser: Chooser) -> None:
        self._domain, self._chooser, self._actions = domain, chooser, Actions(domain)
        self._proposer, self._features = MoveProposer(domain), FeatureReader(domain)

    def __call__(self, master: MasterState) -> Move:
        if move := self._actions.courtesy(master):
            return move
        summary = summarise_belief(master, self._domain)
        candidates = self._proposer.candidates(master, summary)
        if not candidates:
            return self._actions.move(master, business(master))
        moves = least_worn(_not_just_said(candidates, master), master.state.discourse)
        if len(moves) == 1:
            return moves.popitem()[1]
        return moves[self._chooser(self._features.read(master, summary, candidates), tuple(moves))]


def _not_just_said(candidates: Candidates, master: MasterState) -> dict[Option, Move]:
    """A caller who gets the same reply twice in a row feels unheard, unless they clearly asked for it."""
    moves, state = {option: candidate.move for option, candidate in candidates.items()}, master.state
    if state.confidence >= CLEAR and Option.ANSWER in moves:
        return moves
    last = (state.discourse.last.type, set(state.discourse.last.items))
    fresh = {option: move for option, move in moves.items() if (move.act.type, set(move.act.items)) != last}
    return moves if state.typed or not fresh else fresh
