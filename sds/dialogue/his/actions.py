"""From summary acts back to master space (sections 4.2 and 4.3)."""

from collections.abc import Sequence

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.intent import courtesy
from sds.dialogue.his.grounding import Grounding
from sds.dialogue.his.reading import Reading
from sds.dialogue.his.summary import SummaryAct
from sds.dialogue.manager import Move
from sds.domain import Domain


def doubtful(reading: Reading) -> Item | None:
    """The least certain value in the top partition. A doubtful `dontcare` is not worth a question."""
    return next((item for item in reversed([*reading.confidence]) if item.value != DONTCARE), None)


def rival(reading: Reading, item: Item) -> tuple[Item, float]:
    """The likeliest other value of the item's attribute, with its belief."""
    beliefs = reading.marginals[item.attribute]
    others = [(p, value) for value, p in beliefs.items() if value not in (None, DONTCARE, item.value)]
    belief, value = max(others, default=(0.0, None))
    return Item(item.attribute, value), belief


def ask(reading: Reading, attribute: str) -> Move:
    """Request the attribute, and say back the constraints that the system has not yet said."""
    top, fresh = reading.top, (Grounding.INIT, Grounding.UINF)
    unsaid = [item.attribute for item in top.partition.values if top.history[item] in fresh]
    echoed = [i for i in reading.constraints if i.attribute in unsaid and i.attribute != attribute]
    echoed = [item for item in echoed if not item.negated]
    return Move(Act(ActType.CONFREQ if echoed else ActType.REQUEST, (*echoed, Item(attribute))))


def unnamed(constraints: Sequence[Item]) -> list[Item]:
    return [item for item in constraints if item.attribute != NAME or item.negated]


class Actions:
    """Any summary act gives a true system act in any state: one that can't be done becomes the next best."""

    def __init__(self, domain: Domain) -> None:
        self._domain, self._answers = domain, Answers(domain)

    def courtesy(self, reading: Reading) -> Move | None:
        """The summary acts `greet` and `bye`, when they are called for."""
        confidence = min(reading.act_probability, reading.state.confidence)
        return courtesy(reading.intent, confidence, reading.state.discourse, self._domain)

    def move(self, reading: Reading, act: SummaryAct) -> Move:
        discourse = reading.state.discourse
        match act:
            case SummaryAct.REQUEST if reading.open_attributes:
                return Move(Act(ActType.REQUEST, (Item(reading.open_attributes[0]),)))
            case SummaryAct.CONFREQ if reading.open_attributes:
                return ask(reading, reading.open_attributes[0])
            case SummaryAct.CONFIRM | SummaryAct.SPLIT:
                return _clarify(reading, act)
            case SummaryAct.FINDALT:
                return self._answers.find_another(unnamed(reading.constraints), discourse)
            case SummaryAct.INFORM if reading.venue:
                return self._answers.respond(reading.venue, reading.top.user_act, reading.requests)
            case SummaryAct.GREET:
                return Move(Act(ActType.HELLO))
            case SummaryAct.QUERYMORE:
                return Move(Act(ActType.REQMORE))
            case SummaryAct.BYE:
                return Move(Act(ActType.BYE))
        # A name overrides the other constraints, but the caller still wants to hear how it does on them.
        cared_for = [item.attribute for item in reading.confidence if item.value != DONTCARE]
        overridden = cared_for if NAME in cared_for else []
        return self._answers.find(reading.constraints, discourse, (*overridden, *reading.requests))


def _clarify(reading: Reading, act: SummaryAct) -> Move:
    item = doubtful(reading)
    if item is None:
        return Move(Act(ActType.REPEAT))
    other, _ = rival(reading, item)
    if act is SummaryAct.SPLIT and other.value:
        return Move(Act(ActType.SELECT, (item, other)))
    return Move(Act(ActType.CONFIRM, (item,)))
