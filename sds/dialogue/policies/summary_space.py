"""The paper's trained policy: a grid over summary space (sections 4.1 and 6)."""

from sds.acts import ActType
from sds.dialogue.common.asking import too_vague
from sds.dialogue.his.actions import Actions, doubtful, rival
from sds.dialogue.his.master import MasterState
from sds.dialogue.his.summary import HypothesisStatus, PartitionStatus, SummaryAct, summarise
from sds.dialogue.manager import Move
from sds.dialogue.policies.choosing import PRESSING, Chooser, FeatureVector, choose_move
from sds.dialogue.policies.handcrafted import business
from sds.domain import Domain

SURE = 0.9
WORTH_OFFERING_AS_A_CHOICE = 0.1

_BINS = ((1.0, 0.0), (0.5, 0.5), (0.0, 0.0))
"""The 2008 quantiser: the top hypothesis is certain, the top two are level, or all are unlikely."""
_CODES = {
    member: float(code)
    for kind in (HypothesisStatus, PartitionStatus, ActType)
    for code, member in enumerate(kind)
}
ACTS = tuple(SummaryAct)
_NUMBERS = {act: number for number, act in enumerate(ACTS)}


class SummarySpacePolicy:
    def __init__(self, domain: Domain, chooser: Chooser, quantised: bool) -> None:
        self._actions, self._chooser, self._quantised = Actions(domain), chooser, quantised

    def __call__(self, master: MasterState) -> Move:
        if move := self._actions.courtesy(master):
            return move
        acts, discourse = _sensible(master), master.state.discourse
        if len(set(discourse.gists)) < len(discourse.gists):
            moves = {_NUMBERS[act]: self._actions.move(master, act) for act in acts}
            return choose_move(self._chooser, self._point(master), moves, discourse)
        # Nothing has been said twice, so no move is ruled out, and only the chosen one need be built.
        numbers = [_NUMBERS[act] for act in acts]
        chosen = self._chooser(self._point(master), numbers) if len(acts) > 1 else numbers[0]
        return self._actions.move(master, ACTS[chosen])

    def _point(self, master: MasterState) -> FeatureVector:
        first, second, *statuses = summarise(master)
        if self._quantised:
            first, second = min(_BINS, key=lambda bin: (bin[0] - first) ** 2 + (bin[1] - second) ** 2)
        return (first, second, *[_CODES[status] for status in statuses])


def _sensible(master: MasterState) -> list[SummaryAct]:
    """The summary acts that wouldn't puzzle a person. What was heard for certain is simply acted on."""
    plain, state = business(master), master.state
    acts = [plain]
    sureness = min(master.act_probability, state.confidence)
    if plain is SummaryAct.INFORM and sureness >= PRESSING:
        return acts
    if plain in (SummaryAct.OFFER, SummaryAct.CONFREQ) and not master.venue and master.open_attributes:
        acts += [SummaryAct.CONFREQ, SummaryAct.REQUEST]
    if (sureness < SURE or plain is SummaryAct.CONFREQ) and master.constraints:
        vague = not master.venue and too_vague(master.matches, master.open_attributes, state.discourse)
        acts += [] if vague else [SummaryAct.OFFER]
    if sureness < SURE and not master.top.user_act.valued:
        acts.append(SummaryAct.QUERYMORE if state.discourse.venue else SummaryAct.GREET)
    item = doubtful(master)
    if item and master.confidence[item] < SURE and not state.typed:
        acts.append(SummaryAct.CONFIRM)
        acts += [SummaryAct.SPLIT] if rival(master, item)[1] > WORTH_OFFERING_AS_A_CHOICE else []
    return list(dict.fromkeys(acts))
