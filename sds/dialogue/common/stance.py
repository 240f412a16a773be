"""What a user act says of the caller's goal (table 4), whichever manager hears it.

A yes, a no, a denial and a bare "I don't mind" all take their meaning from what the system has just said.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sds.acts import DONTCARE, NAME, Act, ActType, Bounds, Item
from sds.acts.wider import SEARCHES
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.intent import Intent, intent
from sds.domain import Domain, Ontology, Venues

CONFIRMATIONS = (ActType.CONFIRM, ActType.CONFREQ)
"""The system acts that put values to the caller, for a yes or a no."""
NO = (ActType.NEGATE, ActType.DENY)

_QUESTIONS = (*CONFIRMATIONS, ActType.REQUEST, ActType.SELECT)
_CORRECTIONS = (*NO, ActType.REQALTS)
_NOT_ANSWERS = (ActType.NULL, ActType.REPEAT, ActType.HELP, ActType.RESTART)
_ANY = Item("", DONTCARE)


class Stance(NamedTuple):
    stated: tuple[Item, ...]
    """The wishes and exclusions that the caller spoke."""
    queried: tuple[Item, ...]
    """The values in a yes/no question about a venue. A question is not a wish."""
    affirmed: tuple[Item, ...]
    """The system's values that the caller said yes to."""
    refused: tuple[Item, ...]
    """Values that the caller said no to. If they are of several attributes, some may still be right."""
    passed: tuple[Item, ...]
    """The system's values that the caller let pass."""
    new_search: bool
    """A change of type here starts afresh, where a correction would keep the other constraints."""
    drops_questions: bool
    """The caller has turned to another venue or type, or to the closest match, so their questions lapse."""


def stance(act: Act, prompt: Act, offered: bool, ontology: Ontology) -> Stance:
    """The act as an answer to the system's `prompt`. `offered` says that a venue is under discussion."""
    stated, queried = _stated(act, prompt, ontology), []
    if act.type is ActType.CONFIRM and (offered or act.venue):
        queried = [item for item in stated if item.attribute != NAME and not item.negated]
        stated = [item for item in stated if item.attribute == NAME]
    affirmed, refused, passed = _reactions(act, stated, prompt, ontology)
    if act.type is ActType.DENY:
        # To deny an interval is to take it back. It is no wish for the numbers outside it.
        denied_bounds = [item for item in stated if item.negated and isinstance(item.value, Bounds)]
        refused += [item._replace(negated=False) for item in denied_bounds]
        stated = [item for item in stated if item not in denied_bounds]

    corrects = act.type in _CORRECTIONS or prompt.type in CONFIRMATIONS or _search_failed(prompt)
    subjects = (NAME, ontology.type_attribute)
    new_subjects = [item for item in stated if item.attribute in subjects and item not in prompt.items]
    wants_another = act.type is ActType.REQALTS or bool(new_subjects)
    # The closest match was given with the facts asked for. One who corrects the search still needs them.
    takes_the_closest = _search_failed(prompt) and not stated and act.type not in (*_NOT_ANSWERS, *NO)
    return Stance(
        tuple(stated),
        tuple(queried),
        tuple(affirmed),
        tuple(refused),
        tuple(passed),
        new_search=offered and not corrects,
        drops_questions=(wants_another and prompt.type not in _QUESTIONS) or takes_the_closest,
    )


def after_a_name(act: Act, discourse: Discourse, domain: Domain) -> Act:
    """For a caller who asked for the venue under discussion by name, "anything else?" is about its type."""
    kind = domain.ontology.type_attribute
    wants_another = act.type is ActType.REQALTS or intent(act, discourse, domain) is Intent.ALTERNATIVE
    if not (kind and discourse.venue and wants_another) or act.venue:
        return act
    subtype = domain.venues.named(discourse.venue).values(kind)[0]
    attributes = [item.attribute for item in act.valued]
    if kind in attributes or not all(suits_type(key, subtype, domain.ontology) for key in attributes):
        return act
    return Act(ActType.REQALTS, (*act.items, Item(kind, subtype)))


def without_overridden(goal: Sequence[Item], venues: Venues) -> tuple[Item, ...]:
    """The goal as it stands: a name overrides the constraints that its venue doesn't meet."""
    names = [item for item in goal if item.attribute == NAME and not item.negated]
    if not names:
        return tuple(goal)
    named = venues.matching(names)
    return tuple([item for item in goal if named & venues.matching([item])])


def suits_type(attribute: str, subtype: str | None, ontology: Ontology) -> bool:
    """Whether a search for venues of the subtype can have a constraint on the attribute."""
    return attribute in SEARCHES or ontology.applies(attribute, subtype)


def narrowed(old: str | None, new: str | None) -> Bounds | None:
    """The interval that "over 20" and then "under 40" make, or None if the new value replaces the old."""
    if not (isinstance(old, Bounds) and isinstance(new, Bounds)):
        return None
    both = Bounds.of([*old.limits, *new.limits])
    return None if both == new or both.is_empty else both


def _stated(act: Act, prompt: Act, ontology: Ontology) -> list[Item]:
    items = list(filter(ontology.is_constraint, act.items))
    if act.type is ActType.DENY and items and not items[0].negated and items[0].value != DONTCARE:
        # `deny(a=x,a=y)` denies x, and gives y in its place.
        items[0] = items[0]._replace(negated=True)
    if _ANY in act.items:
        put = prompt.items if prompt.type in (ActType.CONFIRM, ActType.SELECT) else ()
        in_question = prompt.requested or [item.attribute for item in put]
        spoken = [item.attribute for item in items]
        indifferent = [Item(attribute, DONTCARE) for attribute in in_question[-1:] if attribute not in spoken]
        items += filter(ontology.is_constraint, indifferent)
    return items + _given_up(act, prompt, ontology)


def _given_up(act: Act, prompt: Act, ontology: Ontology) -> list[Item]:
    """After "there is no Thai restaurant with jazz", "a Thai restaurant" does without the jazz.

    The caller names the type again, and changes nothing that was blamed. So what they leave out must go.
    """
    if act.type is not ActType.INFORM or not _search_failed(prompt):
        return []
    blamed = [item for item in prompt.items if item.attribute != NAME and ontology.is_constraint(item)]
    attributes = {item.attribute for item in blamed}
    said_again = [item for item in act.items if item.attribute in attributes]
    spoken = {item.attribute for item in said_again}
    if ontology.type_attribute not in spoken or not set(said_again) <= set(blamed):
        return []
    return [Item(attribute, DONTCARE) for attribute in sorted(attributes - spoken)]


def _reactions(
    act: Act, stated: Sequence[Item], prompt: Act, ontology: Ontology
) -> tuple[list[Item], list[Item], list[Item]]:
    """The system's items that the caller affirms, refuses and lets pass."""
    if act.type in _NOT_ANSWERS:
        return [], [], []
    if prompt.type is ActType.SELECT:
        none_of_them = act.type is ActType.NEGATE and not act.items
        return [], list(filter(ontology.is_constraint, prompt.items)) if none_of_them else [], []
    confirming = prompt.type in CONFIRMATIONS
    put = [item for item in prompt.items if confirming or item.attribute != NAME]
    put = list(filter(ontology.is_constraint, put))
    spoken = [item.attribute for item in stated]
    unspoken = [item for item in put if item.attribute not in spoken]
    if act.type is ActType.AFFIRM and prompt.type is ActType.CONFIRM:
        return [item for item in put if item in unspoken or item in stated], [], []
    if act.type not in NO:
        return [], [], unspoken
    corrected = any(item not in stated and item not in unspoken for item in put)
    refused = [item for item in unspoken if not item.negated] if confirming and not corrected else []
    return [], refused, []


def _search_failed(prompt: Act) -> bool:
    """The reply "there is no other" also has `name=none`, but it ends a search that succeeded."""
    return prompt.is_no_match and not any(item.attribute == NAME and item.negated for item in prompt.items)
