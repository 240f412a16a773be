"""From summary acts back to master space (sections 4.2 and 4.3)."""

from collections.abc import Sequence

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.intent import courtesy
from sds.dialogue.his.grounding import Grounding
from sds.dialogue.his.master import MasterState
from sds.dialogue.his.summary import SummaryAct
from sds.dialogue.manager import Move
from sds.domain import Domain


def doubtful(master: MasterState) -> Item | None:
    """The least certain value in the top partition. A doubtful `dontcare` is not worth a question."""
    return next((item for item in reversed([*master.confidence]) if item.value != DONTCARE), None)


def rival(master: MasterState, item: Item) -> tuple[Item, float]:
    """The likeliest other value of the item's attribute, with its belief."""
    beliefs = master.marginals[item.attribute]
    others = [(p, value) for value, p in beliefs.items() if value not in (None, DONTCARE, item.value)]
    belief, value = max(others, default=(0.0, None))
    return Item(item.attribute, value), belief


def ask(master: MasterState, attribute: str) -> Move:
    """Request the attribute, and say back the constraints that the system has not yet said."""
    top, fresh = master.top, (Grounding.INIT, Grounding.UINF)
    unsaid = [item.attribute for item in top.partition.values if top.history[item] in fresh]
    echoed = [i for i in master.constraints if i.attribute in unsaid and i.attribute != attribute]
    echoed = [item for item in echoed if not item.negated]
    return Move(Act(ActType.CONFREQ if echoed else ActType.REQUEST, (*echoed, Item(attribute))))


def unnamed(constraints: Sequence[Item]) -> list[Item]:
    return [item for item in constraints if item.attribute != NAME or item.negated]


class Actions:
    """Any summary act gives a true system act in any state: one that can't be done becomes the next best."""

    def __init__(self, domain: Domain) -> None:
        self._domain, self._answers = domain, Answers(domain)

    def courtesy(self, master: MasterState) -> Move | None:
        """The summary acts `greet` and `bye`, when they are called for."""
        confidence = min(master.act_probability, master.state.confidence)
        return courtesy(master.intent, confidence, master.state.discourse, self._domain)

    def move(self, master: MasterState, act: SummaryAct) -> Move:
        discourse = master.state.discourse
        match act:
            case SummaryAct.REQUEST if master.open_attributes:
                return Move(Act(ActType.REQUEST, (Item(master.open_attributes[0]),)))
            case SummaryAct.CONFREQ if master.open_attributes:
                return ask(master, master.open_attributes[0])
            case SummaryAct.CONFIRM | SummaryAct.SPLIT:
                return _clarify(master, act)
            case SummaryAct.FINDALT:
                return self._answers.find_another(unnamed(master.constraints), discourse)
            case SummaryAct.INFORM if master.venue:
                return self._answers.respond(master.venue, master.top.user_act, master.requests, discourse)
            case SummaryAct.GREET:
                return Move(Act(ActType.HELLO))
            case SummaryAct.QUERYMORE:
                return Move(Act(ActType.REQMORE))
            case SummaryAct.BYE:
                return Move(Act(ActType.BYE))
        # A name overrides the other constraints, but the caller still wants to hear how it does on them.
        cared_for = [item.attribute for item in master.confidence if item.value != DONTCARE]
        overridden = cared_for if NAME in cared_for else []
        return self._answers.find(master.constraints, discourse, (*overridden, *master.requests))


def _clarify(master: MasterState, act: SummaryAct) -> Move:
    item = doubtful(master)
    if item is None:
        return Move(Act(ActType.REPEAT))
    other, _ = rival(master, item)
    if act is SummaryAct.SPLIT and other.value:
        return Move(Act(ActType.SELECT, (item, other)))
    return Move(Act(ActType.CONFIRM, (item,)))
