"""Makes one value of those that a venue must all have, so that a manager can track them as it does any."""

from collections.abc import Sequence

from sds.acts import DONTCARE, Act, Item, together
from sds.acts.wider import all_of, joint
from sds.domain import Ontology


def has_values_to_join(turn: Act) -> bool:
    return any(all_of(item.attribute) in act.items for act in turn.parts for item in act.valued)


def with_joint_values(turn: Act, goal: Sequence[Item], ontology: Ontology) -> Act:
    """A lone value that is marked so, as in "and a pool", joins the one that the `goal` already has."""
    return together([_joined(act, goal, ontology) for act in turn.parts])


def _joined(act: Act, goal: Sequence[Item], ontology: Ontology) -> Act:
    items = list(act.items)
    for attribute in [key for key in ontology.values if all_of(key) in act.items]:
        said = _given(attribute, items)
        earlier = [item for item in _given(attribute, goal) if not item.negated]
        items = [item for item in items if item not in said and item != all_of(attribute)]
        kept = earlier if len(said) == len(earlier) == 1 else []
        old = [part for item in kept for part in ontology.components(item) if part.value != said[0].value]
        items += [joint([*old, *said])] if said else []
    return Act(act.type, tuple(items))


def _given(attribute: str, items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.attribute == attribute and item.value not in (None, DONTCARE)]
