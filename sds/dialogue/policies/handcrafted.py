"""The hand-crafted policy (section 4.4)."""

from sds.acts import ActType
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import Actions, doubtful, rival
from sds.dialogue.his.master import MasterState
from sds.dialogue.his.summary import SMALL_GROUP, SummaryAct
from sds.dialogue.manager import Move
from sds.dialogue.policies.choosing import least_worn
from sds.domain import Domain

SURE_ENOUGH_TO_GO_ON, SURE_ENOUGH_TO_OFFER = 0.6, 0.8
CLOSE_RIVAL = 0.3
MOST_QUESTIONS = 4
"""With a large database there is always more to ask, but callers want an offer."""


class Handcrafted:
    def __init__(self, domain: Domain) -> None:
        self._actions = Actions(domain)

    def __call__(self, master: MasterState) -> Move:
        if move := self._actions.courtesy(master):
            return move
        acts = [_clarification(master) or business(master), business(master)]
        moves = {rank: self._actions.move(master, act) for rank, act in enumerate(dict.fromkeys(acts))}
        return next(iter(least_worn(moves, master.state.discourse).values()))


def business(master: MasterState) -> SummaryAct:
    """What to do if the top hypothesis is right."""
    if master.has_question:
        return SummaryAct.INFORM
    if master.intent is Intent.ALTERNATIVE:
        return SummaryAct.FINDALT
    if master.intent is Intent.ASSENT:
        return SummaryAct.QUERYMORE
    discourse = master.state.discourse
    if master.venue and master.venue.name == discourse.venue:
        searching = master.top.user_act.valued or discourse.act.type in (ActType.CONFIRM, ActType.SELECT)
        return SummaryAct.OFFER if searching else SummaryAct.QUERYMORE
    return SummaryAct.OFFER if _can_offer(master) else SummaryAct.CONFREQ


def _clarification(master: MasterState) -> SummaryAct | None:
    item = doubtful(master)
    if item is None or master.state.typed or (master.has_question and not master.top.user_act.valued):
        return None
    if master.confidence[item] >= (SURE_ENOUGH_TO_OFFER if _can_offer(master) else SURE_ENOUGH_TO_GO_ON):
        return None
    return SummaryAct.SPLIT if rival(master, item)[1] > CLOSE_RIVAL else SummaryAct.CONFIRM


def _can_offer(master: MasterState) -> bool:
    if master.matches.bit_count() <= SMALL_GROUP or not master.open_attributes:
        return True
    return bool(master.constraints) and len(master.state.discourse.asked) >= MOST_QUESTIONS
