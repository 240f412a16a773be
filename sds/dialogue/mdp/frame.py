"""The one goal that an MDP manager believes in."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.discourse import Discourse
from sds.domain import Domain, Ontology

SlotFrame: TypeAlias = Mapping[Item, float]
"""Each constraint with the confidence that it was heard with. A confirmed one has 1."""

_NO = (ActType.NEGATE, ActType.DENY)


def updated(frame: SlotFrame, act: Act, confidence: float, discourse: Discourse, domain: Domain) -> SlotFrame:
    """A new value replaces the old one. A value heard twice is surer than either hearing."""
    prompt = discourse.act
    stated, denied = _claims(act, prompt, domain)
    if act.type is ActType.CONFIRM and (discourse.venue or act.venue):
        stated = [item for item in stated if item.attribute == NAME]
    slots = {item: p for item, p in frame.items() if item not in denied}
    if prompt.type is ActType.CONFIRM and act.type is ActType.AFFIRM:
        slots |= dict.fromkeys(prompt.valued, 1.0)
    elif prompt.type in (ActType.CONFIRM, ActType.CONFREQ) and act.type in _NO and not (stated or denied):
        slots = {item: p for item, p in slots.items() if item not in prompt.items}
    fresh_search = discourse.venue and act.type is ActType.INFORM and not prompt.is_no_match
    kept = {item: p for item, p in slots.items() if not _lapses(item, stated, act, domain)}
    kind = domain.ontology.type_attribute
    if fresh_search and any(item.attribute == kind and not item.negated for item in slots.keys() - kept):
        kept = {}
    return kept | {item: 1 - (1 - confidence) * (1 - slots.get(item, 0.0)) for item in stated}


def _claims(act: Act, prompt: Act, domain: Domain) -> tuple[list[Item], list[Item]]:
    """What the caller wants, and what they take back."""
    items = [item for item in act.valued if item.attribute in domain.ontology.values]
    if Item("", DONTCARE) in act.items and prompt.type is not ActType.INFORM:
        items += [Item(item.attribute, DONTCARE) for item in prompt.items[-1:]]
    if act.type is ActType.DENY and items and not items[0].negated:
        return items[1:], items[:1]
    # In "not cheap, any price" the "not" is easily lost, and nobody wants both.
    return [i for i in items if i.value == DONTCARE or Item(i.attribute, DONTCARE) not in items], []


def _lapses(old: Item, stated: Sequence[Item], act: Act, domain: Domain) -> bool:
    if old in stated:
        return False
    if old.attribute == NAME and not old.negated and old.value != DONTCARE:
        # A caller is done with a venue once they ask for another, or for something that it isn't.
        suits = domain.venues.matching([old]) & domain.venues.matching(stated)
        return not suits or act.type is ActType.REQALTS
    return any(_displaces(new, old, domain.ontology) for new in stated)


def _displaces(new: Item, old: Item, ontology: Ontology) -> bool:
    if new.attribute == old.attribute:
        return new.value in (old.value, DONTCARE) or not (new.negated or old.negated)
    new_type = new.attribute == ontology.type_attribute and not new.negated and new.value != DONTCARE
    return new_type and not ontology.applies(old.attribute, new.value)
