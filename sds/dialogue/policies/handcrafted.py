"""The hand-crafted policy (section 4.4)."""

from sds.acts import ActType
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import Actions, doubtful, rival
from sds.dialogue.his.reading import Reading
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

    def __call__(self, reading: Reading) -> Move:
        if move := self._actions.courtesy(reading):
            return move
        acts = [_clarification(reading) or business(reading), business(reading)]
        moves = {rank: self._actions.move(reading, act) for rank, act in enumerate(dict.fromkeys(acts))}
        return next(iter(least_worn(moves, reading.state.discourse).values()))


def business(reading: Reading) -> SummaryAct:
    """What to do if the top hypothesis is right."""
    if reading.has_question:
        return SummaryAct.INFORM
    if reading.intent is Intent.ALTERNATIVE:
        return SummaryAct.FINDALT
    if reading.intent is Intent.ASSENT:
        return SummaryAct.QUERYMORE
    discourse = reading.state.discourse
    if reading.venue and reading.venue.name == discourse.venue:
        searching = reading.top.user_act.valued or discourse.act.type in (ActType.CONFIRM, ActType.SELECT)
        return SummaryAct.OFFER if searching else SummaryAct.QUERYMORE
    return SummaryAct.OFFER if _can_offer(reading) else SummaryAct.CONFREQ


def _clarification(reading: Reading) -> SummaryAct | None:
    item = doubtful(reading)
    if item is None or reading.state.typed or (reading.has_question and not reading.top.user_act.valued):
        return None
    if reading.confidence[item] >= (SURE_ENOUGH_TO_OFFER if _can_offer(reading) else SURE_ENOUGH_TO_GO_ON):
        return None
    return SummaryAct.SPLIT if rival(reading, item)[1] > CLOSE_RIVAL else SummaryAct.CONFIRM


def _can_offer(reading: Reading) -> bool:
    if reading.matches.bit_count() <= SMALL_GROUP or not reading.open_attributes:
        return True
    return bool(reading.constraints) and len(reading.state.discourse.asked) >= MOST_QUESTIONS
