"""The act of a turn that holds no value and no question, such as "thanks" or "start again"."""

from sds.acts import DONTCARE, NULL, Act, ActType, Item
from sds.domain import Ontology
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import YES, is_yes_no
from sds.understanding.question import Question

ANSWERS = {Kind.YES: ActType.AFFIRM, Kind.NO: ActType.NEGATE}
_COMMANDS = {
    Kind.RESTART: ActType.RESTART,
    Kind.BYE: ActType.BYE,
    Kind.ANOTHER: ActType.REQALTS,
    Kind.MORE: ActType.REQMORE,
    Kind.REPEAT: ActType.REPEAT,
    Kind.HELP: ActType.HELP,
}
_COURTESIES = {Kind.THANKS: ActType.THANKYOU, Kind.HELLO: ActType.HELLO, Kind.OKAY: ActType.ACK}
_SMALL_TALK = {Kind.OKAY, Kind.PAUSE, Kind.OR, Kind.THANKS}
_SEEKING = {Kind.WANT, Kind.WHAT, Kind.QUERY, Kind.IS_IT, Kind.WHAT_ABOUT, Kind.ANY_THERE}


def act_of_remarks(
    remarks: set[Kind], answer: Kind | None, question: Question, ontology: Ontology, is_a_search: bool
) -> Act:
    """`is_a_search` says that the caller has named what the domain is about, and nothing more."""
    if is_a_search or (Kind.THANKS in remarks and Kind.WANT not in remarks):
        remarks = remarks - {Kind.HELP}
    if is_a_search and question.is_greeting:
        remarks = remarks - {Kind.DO_NOT_MIND, Kind.ANY}  # "A film, anything will do" waives nothing yet.
    if command := next((act for kind, act in _COMMANDS.items() if kind in remarks), None):
        return Act(command)
    if item := _elliptical_answer(remarks, answer, question, ontology):
        return Act(ActType.INFORM, (item,))
    if answer:
        return Act(ANSWERS[answer])
    return _of_fragments(remarks, question, is_a_search)


def _of_fragments(remarks: set[Kind], question: Question, is_a_search: bool) -> Act:
    content = remarks - _SMALL_TALK
    if content == {Kind.NOT} or (question.checked and content - {Kind.NOT} == {Kind.NEED_NOT}):
        return Act(ActType.NEGATE)
    if content == {Kind.NEED_NOT} and question.asked:
        return Act(ActType.INFORM, (Item("", DONTCARE),))
    if content == {Kind.NEED_NOT}:
        return Act(ActType.THANKYOU if Kind.THANKS in remarks else ActType.ACK)
    if remarks - {Kind.PAUSE} in ({Kind.SORRY}, {Kind.SORRY, Kind.WHAT}):
        return Act(ActType.REPEAT)
    if question.checked and remarks - {Kind.PAUSE} == {Kind.OKAY}:
        return Act(ActType.AFFIRM)
    if is_a_search and not (question.has_offer and Kind.OKAY in remarks):
        return Act(ActType.HELLO if Kind.HELLO in remarks else ActType.INFORM)
    if remarks & _SEEKING and Kind.HELLO not in remarks:
        return NULL  # "Okay, can I have the ..." was a request, and it was not understood.
    return next((Act(act) for kind, act in _COURTESIES.items() if kind in remarks), NULL)


def _elliptical_answer(
    remarks: set[Kind], answer: Kind | None, question: Question, ontology: Ontology
) -> Item | None:
    """The question completes a bare "any" or "yes". "I don't mind" is whole, and the tracker places it."""
    asked = question.attribute
    if Kind.DO_NOT_MIND in remarks:
        return Item("", DONTCARE)
    if asked and remarks == {Kind.NOT} and not question.options:
        return Item(asked, DONTCARE)
    if Kind.ANY in remarks and (asked or remarks - _SMALL_TALK - {Kind.NO} == {Kind.ANY}):
        return Item(asked or "", DONTCARE)
    if answer and asked and is_yes_no(ontology, asked) and not question.options:
        return Item(asked, ontology.spelling(asked, YES) if answer == Kind.YES else DONTCARE)
    return None
