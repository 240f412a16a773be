"""An act as several choices: one of its type, and for each searchable attribute one of a value or of none."""

from typing import NamedTuple

from sds.acts import Act, ActType, Bounds, Item
from sds.domain import Ontology

ACT = ""
"""Stands where an attribute would, for the choice of the act type."""
NOT_GIVEN = ""
"""Stands where a value would, for the choice of none."""


class Alternative(NamedTuple):
    """One outcome of one choice."""

    attribute: str
    value: str


def alternatives_in(act: Act, ontology: Ontology) -> list[Alternative]:
    """How an act makes each choice. It may give an attribute several values."""
    values = [Alternative(item.attribute, str(item.value)) for item in plain_values(act, ontology)]
    given = {alternative.attribute for alternative in values}
    not_given = [Alternative(key, NOT_GIVEN) for key in ontology.values if key not in given]
    return [Alternative(ACT, act.type.value), *values, *not_given]


def is_possible(alternative: Alternative, ontology: Ontology) -> bool:
    attribute, value = alternative
    return value in tuple(ActType) if attribute == ACT else ontology.is_constraint(Item(attribute, value))


def plain_values(act: Act, ontology: Ontology) -> list[Item]:
    """The items of the turn's first act that give a searchable attribute a listed value, or `dontcare`."""
    items = act.items[1:] if act.type is ActType.DENY else act.items
    searchable = [item for item in items if item.attribute in ontology.values and not item.negated]
    return [
        item for item in searchable if ontology.is_constraint(item) and not isinstance(item.value, Bounds)
    ]


def prompt_type(system_act: Act) -> str:
    return "nomatch" if system_act.is_no_match else system_act.type
