"""What a user act asks of the system, whichever manager hears it."""

from enum import IntEnum, auto

from sds.acts import Act, ActType
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.manager import Initiative, Move
from sds.domain import Domain, Venues

LEAST_HEEDED = 0.4
SURE_OF_GOODBYE, SURE_OF_SUDDEN_GOODBYE = 0.6, 0.9
"""Hanging up can't be undone, so a goodbye in the middle of a search needs more confidence."""

_STATEMENTS = (ActType.INFORM, ActType.AFFIRM, ActType.NEGATE, ActType.REQMORE)
_ASSENT = (ActType.AFFIRM, ActType.ACK, ActType.THANKYOU)


class Intent(IntEnum):
    NOTHING = 0
    SEARCH = auto()
    QUESTION = auto()
    ALTERNATIVE = auto()
    ASSENT = auto()
    """An "okay", "thanks" or "no, thanks" for what the system has said."""
    NEW_TOPIC = auto()
    """A "yes" to "anything else?"."""
    GOODBYE = auto()


def intent(act: Act, discourse: Discourse, domain: Domain) -> Intent:
    kind, prompt = act.type, discourse.act
    if kind is ActType.BYE:
        return Intent.GOODBYE
    if kind in (ActType.CONFIRM, ActType.REQMORE) or act.requested:
        return Intent.QUESTION
    if not act.items and prompt.type is ActType.REQMORE:
        if kind in (ActType.NEGATE, ActType.THANKYOU):
            return Intent.GOODBYE
        if kind in (ActType.AFFIRM, ActType.HELLO):
            return Intent.NEW_TOPIC
    if not act.items and kind in _ASSENT and prompt.type in _STATEMENTS:
        return Intent.ASSENT
    if not act.items and kind is ActType.NEGATE and _gave_details(prompt, domain):
        return Intent.ASSENT
    if _turns_down(act, discourse, domain.venues):
        return Intent.ALTERNATIVE
    return Intent.NOTHING if kind is ActType.NULL else Intent.SEARCH


def courtesy(meant: Intent, confidence: float, discourse: Discourse, domain: Domain) -> Move | None:
    """Goodbyes are not left to training: a simulated caller hangs up first, so no policy would learn to."""
    if meant not in (Intent.NEW_TOPIC, Intent.GOODBYE) or confidence < LEAST_HEEDED:
        return None
    if meant is Intent.NEW_TOPIC:
        return Move(Act(ActType.REQMORE), initiative=Initiative.USER)
    prompt = discourse.act
    expected = prompt.type is ActType.REQMORE or _gave_details(prompt, domain)
    sure = confidence >= (SURE_OF_GOODBYE if expected else SURE_OF_SUDDEN_GOODBYE)
    return Move(Act(ActType.BYE if sure else ActType.REQMORE))


def _gave_details(prompt: Act, domain: Domain) -> bool:
    """A caller who has just heard something like a phone number may well be done."""
    return any(item.attribute not in domain.ontology.values for item in prompt.items)


def _turns_down(act: Act, discourse: Discourse, venues: Venues) -> bool:
    """`reqalts` is also "how about...?", which changes the search and may lead back to the same venue."""
    if not discourse.venue or act.venue:
        return False
    if any(item.negated and item.value == discourse.venue for item in act.items):
        return True
    if act.type is ActType.REQALTS and act.items:
        return not discourse.act.is_no_match and all(map(venues.named(discourse.venue).meets, act.valued))
    bare_no = act.type is ActType.NEGATE and not act.items and discourse.act.type is ActType.INFORM
    return bare_no or act.type is ActType.REQALTS
