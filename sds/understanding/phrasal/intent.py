"""Chooses the one dialogue act (section 3.1) that a filled frame amounts to."""

from sds.acts import DONTCARE, NAME, NULL, Act, ActType, Item
from sds.understanding.phrasal.frame import SemanticFrame
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import YES, is_yes_no

_ANSWERS = {Kind.YES: ActType.AFFIRM, Kind.NO: ActType.NEGATE}
_COMMANDS = {
    Kind.RESTART: ActType.RESTART,
    Kind.BYE: ActType.BYE,
    Kind.MORE: ActType.REQMORE,
    Kind.ANOTHER: ActType.REQALTS,
    Kind.REPEAT: ActType.REPEAT,
    Kind.HELP: ActType.HELP,
}
_COURTESIES = {Kind.THANKS: ActType.THANKYOU, Kind.HELLO: ActType.HELLO, Kind.OKAY: ActType.ACK}
_SMALL_TALK = {Kind.OKAY, Kind.PAUSE, Kind.OR, Kind.THANKS, Kind.IS}
_AGAINST_HINTS = {Kind.BYE, Kind.REPEAT, Kind.DO_NOT_MIND, Kind.NOT, Kind.NEED_NOT, Kind.IS_IT}
_SEEKING = {Kind.WANT, Kind.WHAT, Kind.QUERY, Kind.IS_IT, Kind.WHAT_ABOUT}


def act_of(frame: SemanticFrame, hint: Item | None) -> Act:
    """`hint` is what the words merely imply, as "hungry" does. It counts only if nothing else is sought."""
    remarks = frame.remarks
    if frame.latest == Kind.BYE and Kind.THANKS in remarks and not remarks & _SEEKING:
        return Act(ActType.BYE)
    requests, items = _requests(frame), _constraints(frame)
    if not (requests or items) and hint and hint.value and _can_take_hint(frame):
        items = [hint]
    if not (requests or items or remarks & {Kind.ANOTHER, Kind.BYE}):
        requests = list(dict.fromkeys(frame.in_passing))
    if requests:
        stated = [item for item in items if item.attribute not in requests]
        return Act(ActType.REQUEST, (*map(Item, requests), *stated))
    if items:
        return Act(_type_with_values(frame, items), tuple(items))
    act = _without_values(frame)
    return Act(ActType.INFORM) if hint == Item("") and act.type in (ActType.NULL, ActType.ACK) else act


def _can_take_hint(frame: SemanticFrame) -> bool:
    if frame.remarks & _AGAINST_HINTS:
        return False
    is_follow_up = frame.in_passing and frame.question.has_offer
    return Kind.WANT in frame.remarks or not (is_follow_up or frame.remarks & {Kind.ANY, Kind.THANKS})


def _requests(frame: SemanticFrame) -> list[str]:
    """A caller who gives an attribute's value is not asking for it, unless they are only guessing."""
    remarks, given = frame.remarks, {item.attribute for item in frame.items}
    if frame.checking and remarks & {Kind.WHAT, Kind.QUERY}:
        given &= {NAME}
    requests = [attribute for attribute in frame.requests if attribute not in given]
    if Kind.ANOTHER in remarks or (frame.items and Kind.WHAT_ABOUT in remarks and NAME not in given):
        return [attribute for attribute in requests if attribute not in frame.ontology.values]
    if requests:
        requests += [attribute for attribute in frame.in_passing if not frame.items]
    return list(dict.fromkeys(requests))


def _constraints(frame: SemanticFrame) -> list[Item]:
    """In "I don't mind, but it must be open late", the first part answers the system's question."""
    items, asked = frame.items, frame.question.attribute
    if items and asked and Kind.DO_NOT_MIND in frame.remarks:
        items = [Item(asked, DONTCARE), *items]
    valued = {item.attribute for item in items if item.value != DONTCARE and not item.negated}
    return list(dict.fromkeys(i for i in items if i.value != DONTCARE or i.attribute not in valued))


def _type_with_values(frame: SemanticFrame, items: list[Item]) -> ActType:
    remarks = frame.remarks
    if Kind.RESTART in remarks:
        return ActType.RESTART
    if remarks & {Kind.ANOTHER, Kind.WHAT_ABOUT}:
        return ActType.REQALTS
    if frame.checking:
        return ActType.CONFIRM
    if frame.answer == Kind.NO and all(item.negated for item in items):
        return ActType.INFORM
    if frame.answer:
        return _ANSWERS[frame.answer]
    return ActType.HELLO if Kind.HELLO in remarks else ActType.INFORM


def _without_values(frame: SemanticFrame) -> Act:
    remarks = frame.remarks
    if command := next((act for kind, act in _COMMANDS.items() if kind in remarks), None):
        return Act(command)
    if item := _elliptical_answer(frame):
        return Act(ActType.INFORM, (item,))
    content = remarks - _SMALL_TALK
    if frame.answer:
        return Act(_ANSWERS[frame.answer])
    if content == {Kind.NOT} or (frame.question.checked and content - {Kind.NOT} == {Kind.NEED_NOT}):
        return Act(ActType.NEGATE)
    if content == {Kind.NEED_NOT}:
        return Act(ActType.INFORM, (Item("", DONTCARE),))
    if remarks in ({Kind.SORRY}, {Kind.SORRY, Kind.WHAT}):
        return Act(ActType.REPEAT)
    if frame.question.checked and remarks == {Kind.OKAY}:
        return Act(ActType.AFFIRM)
    if remarks & _SEEKING and Kind.HELLO not in remarks:
        return NULL  # "Okay, can I have the ..." was a request, and it was not understood.
    return next((Act(act) for kind, act in _COURTESIES.items() if kind in remarks), NULL)


def _elliptical_answer(frame: SemanticFrame) -> Item | None:
    """The question completes a bare "any" or "yes". "I don't mind" is whole, and the tracker places it."""
    asked, remarks = frame.question.attribute, frame.remarks
    if Kind.DO_NOT_MIND in remarks:
        return Item("", DONTCARE)
    if asked and remarks == {Kind.NOT} and not frame.question.options:
        return Item(asked, DONTCARE)
    if Kind.ANY in remarks and (asked or remarks - _SMALL_TALK - {Kind.NO} == {Kind.ANY}):
        return Item(asked or "", DONTCARE)
    if frame.answer and asked and is_yes_no(frame.ontology, asked) and not frame.question.options:
        return Item(asked, frame.ontology.spelling(asked, YES) if frame.answer == Kind.YES else DONTCARE)
    return None
