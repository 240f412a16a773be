"""A manager after NJFun (Singh et al. 2002): all is hand-crafted but how to ask and whether to confirm."""

from bisect import bisect
from collections.abc import Sequence
from enum import IntEnum, auto
from math import inf
from random import Random
from typing import NamedTuple
from zlib import crc32

from sds.acts import DONTCARE, Act, ActType, Item
from sds.dialogue.common.intent import Intent, intent
from sds.dialogue.manager import GoalBelief, Initiative, Move
from sds.dialogue.mdp.manager import SURE, MdpManager, MdpState, four_tiers
from sds.dialogue.policies.choosing import Chooser, FeatureVector, least_worn
from sds.domain import Domain
from sds.nbest import NBest

EXPLORING, LEARNED = "mdp-explore", "mdp-calls"
"""The names of the manager that chooses at random, and of the one that has learned from its calls."""
CONFIDENCE_BANDS = (0.6, SURE)


class Choice(IntEnum):
    """In the order preferred where nothing has been learned."""

    ACCEPT = 0
    """Go on to the offer without confirming. The three kinds of question don't confirm either."""
    DIRECTIVE = auto()
    OPEN = auto()
    NARROW = auto()
    CONFIRM = auto()


class Situation(NamedTuple):
    """The MDP's state. It is small, since a few hundred calls have to fill it."""

    confidence: int
    """The band of the least sure value just heard: low, middling, or too sure to confirm."""
    known: int
    """How many constraints there are, up to two."""
    prompts: int
    """0 if an offer is due, 1 if a question is due, and 2 if that may also be an open one."""
    stalled: bool
    """The caller's turn added no constraint, so a question is asked again."""
    narrowed: bool
    """The turn was heard through a narrowed vocabulary, which makes its confidence mean less."""


class ExploringState(NamedTuple):
    mdp: MdpState
    narrowed: bool = False
    opened: bool = False
    """A call gets one open prompt, since a second would tell the caller nothing new."""
    dice: int = 0
    """A hash of all that was heard. Drawing from it lets a recorded call replay with the same choices."""


class ExploringManager:
    """Chooses at random, unless it is given a `chooser`. Each choice is noted with its situation."""

    def __init__(self, domain: Domain, chooser: Chooser | None = None) -> None:
        self._domain, self._chooser = domain, chooser
        self._plain = MdpManager(domain, _never_confirm)

    def start(self) -> ExploringState:
        return ExploringState(self._plain.start())

    def hear(self, state: ExploringState, acts: NBest[Act]) -> ExploringState:
        heard = " ".join(f"{act} {p:.3f}" for act, p in acts[:3])
        return state._replace(mdp=self._plain.hear(state.mdp, acts), dice=crc32(heard.encode(), state.dice))

    def choose(self, state: ExploringState) -> Move:
        mdp = state.mdp
        plain, doubtful = self._plain.choose(mdp), self._doubtful(mdp)
        moves = least_worn(_moves(plain, doubtful), mdp.discourse)
        if Choice.DIRECTIVE in moves and not state.opened:
            moves[Choice.OPEN] = Move(Act(ActType.HELLO), initiative=Initiative.USER)
        if len(moves) == 1:
            return next(iter(moves.values()))
        frame_before, _ = mdp.before
        situation = Situation(
            confidence=bisect(CONFIDENCE_BANDS, min((mdp.frame[item] for item in doubtful), default=1.0)),
            known=min(len(mdp.frame), 2),
            prompts=(Choice.DIRECTIVE in moves) + (Choice.OPEN in moves),
            stalled=mdp.frame.keys() <= frame_before.keys(),
            narrowed=state.narrowed,
        )
        allowed = sorted(moves)
        choice = self._chooser(situation, allowed) if self._chooser else Random(state.dice).choice(allowed)
        note = {"situation": situation._asdict(), "choice": Choice(choice).name.lower()}
        return moves[choice]._replace(note=note)

    def said(self, state: ExploringState, move: Move) -> ExploringState:
        keeps_question = move.act.type in (ActType.REPEAT, ActType.HELP, ActType.NULL)
        narrowed = state.narrowed if keeps_question else move.initiative is Initiative.SYSTEM
        opened = state.opened or move.initiative is Initiative.USER
        return ExploringState(self._plain.said(state.mdp, move), narrowed, opened, state.dice)

    def goals(self, state: ExploringState, count: int) -> list[GoalBelief]:
        return self._plain.goals(state.mdp, count)

    def _doubtful(self, state: MdpState) -> tuple[Item, ...]:
        if intent(state.act, state.discourse, self._domain) is not Intent.SEARCH:
            return ()
        return tuple(i for i in state.act.valued if i.value != DONTCARE and state.frame.get(i, 1.0) < SURE)


def _moves(plain: Move, doubtful: tuple[Item, ...]) -> dict[Choice, Move]:
    moves = {Choice.ACCEPT: plain}
    if plain.act.type is ActType.REQUEST:
        moves = {
            Choice.DIRECTIVE: Move(plain.act, initiative=Initiative.MIXED),
            Choice.NARROW: Move(plain.act, initiative=Initiative.SYSTEM),
        }
    if doubtful and plain.act.type is not ActType.REPEAT:
        moves[Choice.CONFIRM] = Move(Act(ActType.CONFIRM, doubtful))
    return moves


def _never_confirm(features: FeatureVector, allowed: Sequence[int]) -> int:
    """The hand-crafted policy, told that every value in the frame is certain."""
    return four_tiers((features[0], inf), allowed)
