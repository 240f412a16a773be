"""The one goal that an MDP manager believes in."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.stance import Stance, narrowed, suits_type
from sds.domain import Domain, Ontology

SlotFrame: TypeAlias = Mapping[Item, float]
"""Each constraint with the confidence that it was heard with. A confirmed one has 1."""


def updated(frame: SlotFrame, act: Act, stance: Stance, confidence: float, domain: Domain) -> SlotFrame:
    """A new value replaces the old one. A value heard twice is surer than either hearing."""
    slots = {item: p for item, p in frame.items() if item not in stance.refused}
    slots |= dict.fromkeys(stance.affirmed, 1.0)
    stated = [_narrowing(item, slots) for item in stance.stated]
    kept = {item: p for item, p in slots.items() if not _lapses(item, stated, act, domain)}
    kind = domain.ontology.type_attribute
    changed_type = any(item.attribute == kind and not item.negated for item in slots.keys() - kept)
    if stance.new_search and changed_type:
        kept = {}
    worth_keeping = [item for item in stated if not _only_removes(item, stated, act)]
    return kept | {item: 1 - (1 - confidence) * (1 - slots.get(item, 0.0)) for item in worth_keeping}


def _narrowing(item: Item, slots: SlotFrame) -> Item:
    intervals = [narrowed(old.value, item.value) for old in slots if old.attribute == item.attribute]
    return item._replace(value=next(filter(None, intervals), item.value))


def _only_removes(item: Item, stated: Sequence[Item], act: Act) -> bool:
    """Whether the item may take values out of the frame, and yet isn't put in.

    With only the top hypothesis to go by, a misheard denial would bar the right value for good.
    """
    is_denial = item.negated and item not in act.items
    # In "not cheap, any price" the "not" is easily lost, and nobody wants both.
    return is_denial or (item.value != DONTCARE and Item(item.attribute, DONTCARE) in stated)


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
    return new_type and not suits_type(old.attribute, new.value, ontology)
