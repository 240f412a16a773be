"""The space of user goals (section 3.2)."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from sds.acts import DONTCARE, NAME, NONE, Act, Bounds, Item, together
from sds.acts.wider import CLOSE_TO, SEARCHES, WIDER, parts_of_joint


@dataclass(frozen=True)
class Subtype:
    """A rule such as `type -> bar(drinks, music) 0.4`. The priors of a class sum to one."""

    name: str
    members: tuple[str, ...]
    prior: float


@dataclass(frozen=True, eq=False)
class Ontology:
    entity: str
    """What one entry is called, such as "venue"."""
    members: tuple[str, ...]
    """The attributes of every entry, whatever its subtype."""
    type_attribute: str | None
    """The attribute whose values are the subtypes, if the domain has any."""
    subtypes: Mapping[str, Subtype]
    values: Mapping[str, tuple[str, ...]]
    """The searchable attributes, `name` and the type among them. A value need not belong to any venue."""
    lookalikes: frozenset[Item] = frozenset()
    """The venues' own facts in columns that have the name of a wider item, such as `rank=3`."""

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """Every attribute. A caller can ask for any of them."""
        particular = (member for subtype in self.subtypes.values() for member in subtype.members)
        return tuple(dict.fromkeys((*self.members, *particular)))

    @cached_property
    def unsearchable(self) -> tuple[str, ...]:
        """The attributes that have no rule to list their values, such as a phone number."""
        return tuple(attribute for attribute in self.attributes if attribute not in self.values)

    def applies(self, attribute: str, subtype: str | None) -> bool:
        """Whether entries of `subtype` have the attribute. With no subtype: whether all entries do."""
        if attribute in self.members:
            return True
        return subtype is not None and attribute in self.subtypes[subtype].members

    def spelling(self, attribute: str, value: str) -> str | None:
        """The ontology's own spelling of a searchable value, or None if it has no such value."""
        return self._spellings.get((attribute, value.casefold()))

    def components(self, item: Item) -> list[Item]:
        """The items that a joint value stands for. Any other item stands for itself."""
        listed = self._listed.get(item.attribute)
        if not listed or item.value in listed:
            return [item]
        parts = parts_of_joint(item)
        return parts if all(part.value in listed for part in parts) else [item]

    def is_wider(self, item: Item) -> bool:
        """Whether the item is one of `sds.acts.wider`, and not of a column that has the same name."""
        attribute, value, _ = item
        if attribute not in WIDER or value is None or isinstance(value, Bounds):
            return False
        is_own = (
            value in (DONTCARE, NONE)
            or self.spelling(attribute, value)
            or Item(attribute, value) in self.lookalikes
        )
        return not (is_own and attribute in self.attributes)

    def is_constraint(self, item: Item) -> bool:
        """Whether a goal can hold the item: a searchable or joint value, bounds, or a wider search.

        `Venues.having` gives the venues that meet any of them.
        """
        attribute, value, negated = item
        if value is None:
            return False
        if value in self._listed.get(attribute, ()):
            return True
        if value == DONTCARE:
            return not negated and (attribute in self.attributes or attribute in SEARCHES)
        if isinstance(value, Bounds):
            return attribute in self.attributes
        if value in ("yes", "no") and attribute not in self.values:
            return attribute in self.attributes  # A feature without a rule can still be wished for.
        if attribute == CLOSE_TO and self.is_wider(item):
            return value in self._listed[NAME]
        return (attribute in SEARCHES and self.is_wider(item)) or len(self.components(item)) > 1

    def known(self, act: Act) -> Act:
        """The act in the ontology's spelling, without the attributes and values that the ontology lacks."""
        if act.rest:
            return together([self.known(part) for part in act.parts])
        return Act(act.type, tuple(filter(None, map(self._known_item, act.items))))

    def _known_item(self, item: Item) -> Item | None:
        attribute, value, _ = item
        if self.is_wider(item):
            return item if attribute not in SEARCHES or self.is_constraint(item) else None
        if value is not None and value.casefold() in (DONTCARE, NONE):
            item = item._replace(value=value.casefold())
        elif value is not None and attribute in self.values and not isinstance(value, Bounds):
            spelling = self.spelling(attribute, value)
            if spelling != value and len(self.components(item)) == 1:
                return item._replace(value=spelling) if spelling else None
        return item if attribute in self.attributes or item == Item("", DONTCARE) else None

    def with_names(self, names: Iterable[str]) -> "Ontology":
        return replace(self, values={**self.values, NAME: tuple(names)})

    @cached_property
    def fingerprint(self) -> str:
        """Names the ontology in fitted files. Adding a venue or changing a prior leaves it alone."""
        searchable = sorted((key, sorted(values)) for key, values in self.values.items() if key != NAME)
        subtypes = sorted((subtype.name, sorted(subtype.members)) for subtype in self.subtypes.values())
        return hashlib.sha256(repr((sorted(self.members), subtypes, searchable)).encode()).hexdigest()[:12]

    @cached_property
    def _spellings(self) -> dict[tuple[str, str], str]:
        return {(key, value.casefold()): value for key, values in self.values.items() for value in values}

    @cached_property
    def _listed(self) -> dict[str, frozenset[str]]:
        return {attribute: frozenset(values) for attribute, values in self.values.items()}
