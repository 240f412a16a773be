"""The MDP manager, with the lecture's four tiers of confidence as its hand-crafted policy."""

from bisect import bisect
from collections.abc import Sequence
from enum import IntEnum, auto
from math import prod
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, NULL, Act, ActType, Item
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.asking import Asker, too_vague
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.intent import Intent, courtesy, intent
from sds.dialogue.common.stance import after_a_name, stance, without_overridden
from sds.dialogue.manager import GoalBelief, Move
from sds.dialogue.mdp.frame import SlotFrame, updated
from sds.dialogue.policies.choosing import Chooser, FeatureVector, choose_move
from sds.domain import Domain
from sds.nbest import NBest

FEATURE_NAMES = ("confidence", "weakest_confidence", "intent", "matches_and_offered", "can_offer")
SURE = 0.9
"""Nothing this confident is rejected or confirmed."""
BANDS = (0.15, 0.25, 0.4, 0.55, 0.7, SURE)
"""The state holds each confidence as the band that it lies in."""
REJECT_BELOW, CONFIRM_BELOW, ECHO_BELOW = 0.15, 0.25, SURE
"""The tiers are low because an offer is a confirmation too, and costs no turn."""
_SEVERAL = 2


class MdpAct(IntEnum):
    REJECT = 0
    CONFIRM = auto()
    RESPOND = auto()
    """Answer the question, find an alternative, or ask what else: whichever the caller's act calls for."""
    OFFER = auto()
    CONFREQ = auto()
    REQUEST = auto()


class MdpState(NamedTuple):
    frame: SlotFrame
    requests: tuple[str, ...]
    discourse: Discourse
    before: tuple[SlotFrame, tuple[str, ...]]
    """The frame and the requests to go back to if the act is rejected."""
    act: Act = NULL
    confidence: float = 1.0


def four_tiers(features: FeatureVector, allowed: Sequence[int]) -> int:
    """Reject, confirm explicitly, confirm implicitly or accept. An offer confirms implicitly too."""
    heard, weakest = features[:2]
    preferred = [
        *([MdpAct.REJECT] if heard < _band(REJECT_BELOW) else []),
        *([MdpAct.CONFIRM] if weakest < _band(CONFIRM_BELOW) else []),
        *(MdpAct.RESPOND, MdpAct.OFFER),
        *([MdpAct.CONFREQ] if weakest < _band(ECHO_BELOW) else []),
        *(MdpAct.REQUEST, MdpAct.CONFIRM),
    ]
    return next((action for action in preferred if action in allowed), allowed[0])


class MdpManager:
    def __init__(self, domain: Domain, chooser: Chooser = four_tiers) -> None:
        self._domain, self._answers, self._chooser = domain, Answers(domain), chooser
        self._asker = Asker(domain)

    def start(self) -> MdpState:
        return MdpState({}, (), Discourse(), ({}, ()))

    def hear(self, state: MdpState, acts: NBest[Act]) -> MdpState:
        act, confidence = acts[0] if acts else (NULL, 0.0)
        discourse = state.discourse
        if Item(NAME, discourse.venue) in state.frame:
            act = after_a_name(act, discourse, self._domain)
        said = stance(act, discourse.act, discourse.venue is not None, self._domain.ontology)
        frame = updated(state.frame, act, said, confidence, self._domain)
        still_open = () if said.drops_questions else state.requests
        asked = [key for key in act.requested if key != NAME]
        requests = tuple(dict.fromkeys((*still_open, *asked)))
        return MdpState(frame, requests, state.discourse, (state.frame, state.requests), act, confidence)

    def choose(self, state: MdpState) -> Move:
        meant = intent(state.act, state.discourse, self._domain)
        if move := courtesy(meant, state.confidence, state.discourse, self._domain):
            return move
        constraints = _constraints(state.frame)
        moves = self._responses(state, meant, constraints) or self._searches(state, constraints)
        weakest = min(constraints, key=state.frame.__getitem__, default=None)
        doubt = state.frame[weakest] if weakest else 1.0
        if weakest and doubt < SURE:
            moves[MdpAct.CONFIRM] = Move(Act(ActType.CONFIRM, (weakest,)))
        if state.confidence < SURE or meant is Intent.NOTHING:
            moves[MdpAct.REJECT] = Move(Act(ActType.REPEAT))
        # One feature tells none, one and several matches apart, both before an offer and after one.
        matches = min(self._domain.venues.matching(constraints).bit_count(), _SEVERAL)
        matches_and_offered = matches + _SEVERAL + 1 if state.discourse.venue else matches
        heard = 0.0 if meant is Intent.NOTHING else state.confidence
        features = (_band(heard), _band(doubt), meant, matches_and_offered, MdpAct.OFFER in moves)
        return choose_move(self._chooser, features, moves, state.discourse)

    def said(self, state: MdpState, move: Move) -> MdpState:
        rejected = move.act.type is ActType.REPEAT
        frame, requests = state.before if rejected else (state.frame, state.requests)
        if move.act.venue:
            told = {item.attribute for item in move.act.valued}
            requests = tuple([key for key in requests if key not in told])
        return MdpState(frame, requests, state.discourse.after(move), (frame, requests))

    def goals(self, state: MdpState, count: int) -> list[GoalBelief]:
        grounding = {item.attribute: "Grnd" if p == 1 else "UInf" for item, p in state.frame.items()}
        goal = without_overridden([*state.frame], self._domain.venues)
        return [GoalBelief(goal, prod(state.frame.values()), grounding)][:count]

    def _responses(self, state: MdpState, meant: Intent, constraints: list[Item]) -> dict[MdpAct, Move]:
        venue = self._answers.venue_in_question(state.act, constraints, state.discourse)
        if venue and (meant is Intent.QUESTION or state.requests):
            return {MdpAct.RESPOND: self._answers.respond(venue, state.act, state.requests, state.discourse)}
        if meant is Intent.ALTERNATIVE:
            return {MdpAct.RESPOND: self._answers.find_another(constraints, state.discourse)}
        return {MdpAct.RESPOND: Move(Act(ActType.REQMORE))} if meant is Intent.ASSENT else {}

    def _searches(self, state: MdpState, constraints: list[Item]) -> dict[MdpAct, Move]:
        discourse, venues, moves = state.discourse, self._domain.venues, {}
        matches = venues.matching(constraints)
        discussed = matches & venues.having(NAME, discourse.venue)
        settled = {item.attribute for item in state.frame}
        unknown = [] if discussed else self._asker.worth_asking(constraints, settled, discourse)
        if not unknown or (constraints and not too_vague(matches, unknown, discourse)):
            cared_for = [item.attribute for item in state.frame if item.value != DONTCARE]
            overridden = cared_for if NAME in cared_for else []
            moves[MdpAct.OFFER] = self._answers.find(constraints, discourse, (*overridden, *state.requests))
        if unknown:
            moves[MdpAct.REQUEST] = Move(Act(ActType.REQUEST, (Item(unknown[0]),)))
            if echoed := [item for item in constraints if item in state.act.items and not item.negated]:
                moves[MdpAct.CONFREQ] = Move(Act(ActType.CONFREQ, (*echoed, Item(unknown[0]))))
        return moves


def _constraints(frame: SlotFrame) -> list[Item]:
    """Surest first. A name overrides all else."""
    wanted = sorted([item for item in frame if item.value != DONTCARE], key=lambda item: -frame[item])
    return [item for item in wanted if item.attribute == NAME and not item.negated][:1] or wanted


def _band(confidence: float) -> int:
    return bisect(BANDS, confidence)
