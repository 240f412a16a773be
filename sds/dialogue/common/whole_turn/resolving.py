"""Rewrites one act so that it holds names and constraints in place of references."""

from collections.abc import Sequence
from typing import NamedTuple

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import (
    CLOSE_TO,
    HOW_FAR,
    NEAR_IT,
    NEAREST,
    RANK,
    REF,
    Extreme,
    Position,
    Relation,
    ranking,
)
from sds.dialogue.common.facts import Facts
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.references import References, picks_a_venue
from sds.domain import Domain, Venue
from sds.words import normalise

UNCLEAR_REFERENCE = Act(ActType.REQUEST, (Item(REF, NAME),))
"""The system doesn't know which venue is meant."""
UNCLEAR_ORIGIN = Act(ActType.REQUEST, (NEAR_IT,))
"""The system doesn't know where the caller is."""

_EXTREMES = {Relation.LOWER: Extreme.LOWEST, Relation.HIGHER: Extreme.HIGHEST}


class Resolved(NamedTuple):
    act: Act
    trouble: Act | None = None
    """What the system must admit, if a reference led nowhere."""
    origin: str | None = None
    """The venue that a search or a distance starts from."""
    namesakes: tuple[str, ...] = ()
    """The venues that the caller could mean by one name or description, if that must be asked."""


class Resolver:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._references, self._facts = References(domain), Facts(domain)

    def resolve(self, act: Act, memory: Memory) -> Resolved:
        references = [str(i.value) for i in act.items if i.attribute == REF and self._ontology.is_wider(i)]
        picking = list(filter(picks_a_venue, references))
        picked = self._references.venues(picking, memory) if picking else []
        relations = _relations(references)
        rest = [
            i
            for i in act.items
            if not (i.attribute == REF and (i.value in picking or _relations([str(i.value)])))
        ]
        is_relative = bool(relations) or any(item in rest for item in (NEAR_IT, NEAREST, HOW_FAR))
        if len(picked) > 1 and not any(reference in list(Position) for reference in picking):
            picked = self._narrowed(picked, [], memory)
            if len(picked) > 1:
                return Resolved(act, namesakes=tuple(picked))
        if picking and not picked:
            return self._unmet(Act(act.type, tuple(rest)), picking, is_relative)
        if is_relative:
            return self._relative(Act(act.type, tuple(rest)), picked, relations, memory)
        return self._named(
            Act(act.type, (*rest, *(Item(NAME, name) for name in picked))), bool(picked), memory
        )

    def _unmet(self, act: Act, picking: Sequence[str], is_relative: bool) -> Resolved:
        """Before any hotel has come up, "the hotel's number" is a search for one."""
        if is_relative or not all("=" in reference for reference in picking):
            return Resolved(self._wishes_of(act), UNCLEAR_ORIGIN if is_relative else UNCLEAR_REFERENCE)
        described = (Item(*reference.split("=", 1)) for reference in picking)  # type: ignore[arg-type]
        return Resolved(self._ontology.known(Act(act.type, (*act.items, *described))))

    def _relative(
        self, act: Act, picked: Sequence[str], relations: Sequence[tuple[Relation, str]], memory: Memory
    ) -> Resolved:
        discussed = memory.recent[-1] if memory.recent else None
        from_here = NEAREST in act.items or HOW_FAR in act.items
        if NEAREST in act.items and discussed and self._is_sought(discussed, act):
            discussed = None  # "And the nearest?" after an offer doesn't mean the nearest to that offer.
        name = picked[0] if picked else (from_here and memory.here) or discussed
        if HOW_FAR in act.items:
            if not (picked or memory.here or act.venue):
                name = None
            return self._named(act, False, memory)._replace(origin=name)
        if name is None:
            # With nothing to compare with, "somewhere cheaper" asks for the cheapest.
            rankings = [ranking(_EXTREMES[way], key) for way, key in relations if way in _EXTREMES]
            kept = (*[item for item in act.items if item != NEAR_IT], *rankings)
            if rankings:
                return Resolved(Act(act.type, kept))
            if relations:
                return Resolved(Act(act.type, kept), UNCLEAR_REFERENCE)
            return Resolved(Act(act.type, tuple(dict.fromkeys((*kept, NEAREST)))))
        return self._from(self._venues.named(name), act, relations)

    def _is_sought(self, name: str, act: Act) -> bool:
        wanted = filter(self._ontology.is_constraint, act.items)
        return bool(self._venues.matching(wanted) & self._venues.having(NAME, name))

    def _from(self, anchor: Venue, act: Act, relations: Sequence[tuple[Relation, str]]) -> Resolved:
        """A search, or a yes/no question, relative to a venue."""
        items, trouble, origin = [item for item in act.items if item not in (NEAR_IT, NEAREST)], None, None
        wanted = [item for item in items if self._ontology.is_constraint(item)]
        same = [
            self._references.relative_to(anchor, way, key) for way, key in relations if way is Relation.SAME
        ]
        compared = [(way, key) for way, key in relations if way is not Relation.SAME]
        found = [*same, self._references.first_relation(anchor, compared)] if compared else same
        if not all(found):
            facts = self._facts.values(anchor, [attribute for _, attribute in relations][-1:])
            trouble = Act(ActType.INFORM, (Item(NAME, anchor.name), *facts)) if facts else UNCLEAR_REFERENCE
        if NEAR_IT in act.items or NEAREST in act.items:
            near, origin = self._references.near(anchor, wanted), anchor.name
            if not near:
                trouble = Act(ActType.INFORM, (Item(NAME, anchor.name), NEAR_IT))
            is_ranked = any(item.attribute == RANK for item in items) or act.type is ActType.CONFIRM
            found.append([*near, NEAREST] if anchor.position and not is_ranked else near)
        constraints = [item for group in found for item in group]
        is_search = act.type is not ActType.CONFIRM and not any(i.attribute == CLOSE_TO for i in constraints)
        finds_itself = self._is_sought(anchor.name, Act(act.type, (*wanted, *constraints)))
        if wanted and constraints and is_search and finds_itself:
            constraints.append(Item(NAME, anchor.name, negated=True))
        return Resolved(Act(act.type, (*items, *constraints)), trouble, origin)

    def _named(self, act: Act, is_picked: bool, memory: Memory) -> Resolved:
        """Several names are either a name that venues share, or several venues that are all meant."""
        names = [
            str(item.value) for item in act.items if item.attribute == NAME and Act(act.type, (item,)).venue
        ]
        if (
            len(names) < 2
            or is_picked
            or any(i.attribute == RANK for i in act.items)
            or not self._share_a_name(names)
        ):
            return Resolved(act)
        others = [item for item in act.items if item.value not in names or item.attribute != NAME]
        left = self._narrowed(names, others, memory)
        if len(left) > 1:
            return Resolved(act, namesakes=tuple(left))
        return Resolved(Act(act.type, (*others, Item(NAME, left[0]))))

    def _narrowed(self, names: Sequence[str], items: Sequence[Item], memory: Memory) -> list[str]:
        """The namesakes that fit the rest of the act or, of those, the one that was spoken of."""
        fitting = self._venues.matching(filter(self._ontology.is_constraint, items))
        left = [name for name in names if fitting & self._venues.having(NAME, name)] or list(names)
        return [name for name in memory.recent if name in left][-1:] or left

    def _share_a_name(self, names: Sequence[str]) -> bool:
        shared = set.intersection(*(set(normalise(name).split()) for name in names))
        generic = {
            "the",
            "and",
            "of",
            *(word for kind in self._ontology.subtypes for word in normalise(kind).split()),
        }
        return bool(shared - generic) or len(names) > 3

    def _wishes_of(self, act: Act) -> Act:
        """A question whose subject is unclear can't be answered, but a search can go on."""
        is_question = act.type is ActType.CONFIRM or act.requested or HOW_FAR in act.items
        return Act(
            ActType.INFORM, () if is_question else tuple(filter(self._ontology.is_constraint, act.items))
        )


def _relations(references: Sequence[str]) -> list[tuple[Relation, str]]:
    pairs = (reference.partition(" ")[::2] for reference in references)
    return [(Relation(way), attribute) for way, attribute in pairs if way in list(Relation) and attribute]
