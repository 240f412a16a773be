"""Rewrites one act so that it holds names and constraints in place of references."""

from typing import NamedTuple

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import HOW_FAR, NEAR_IT, NEAREST, REF, Extreme, Position, Relation, ranking
from sds.dialogue.common.facts import Facts, statement
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.references import References
from sds.dialogue.common.whole_turn.relations import Relations
from sds.dialogue.common.whole_turn.sorting import SortedAct
from sds.domain import Domain, Venue

UNCLEAR_REFERENCE = Act(ActType.REQUEST, (Item(REF, NAME),))
"""The system doesn't know which venue is meant."""
UNCLEAR_ORIGIN = Act(ActType.REQUEST, (NEAR_IT,))
"""The system doesn't know where the caller is."""

_EXTREMES = {Relation.LOWER: Extreme.LOWEST, Relation.HIGHER: Extreme.HIGHEST}


class Resolved(NamedTuple):
    act: SortedAct
    trouble: Act | None = None
    """What the system must admit, if a reference led nowhere."""
    namesakes: tuple[str, ...] = ()
    """The venues that the caller could mean by one name or description, if that must be asked."""


class Resolver:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._references, self._relations, self._facts = References(domain), Relations(domain), Facts(domain)

    def resolve(self, act: SortedAct, memory: Memory) -> Resolved:
        references, act = self._references, self._seeking_the_nearest(_with_named_end(act))
        if len(act.names) > 1 and not act.rankings and references.are_namesakes(act.names):
            act = act._replace(names=tuple(references.narrowed(act.names, act.constraints, memory)))
            if len(act.names) > 1:
                return Resolved(act, namesakes=act.names)
        if NEAREST in act.rankings and act.positions == (Position.BOTH,) and act.descriptions:
            return self._nearer_of_them(act, memory)
        act = self._without_idle_positions(act, memory)
        picked: list[str] = []
        if act.positions or act.descriptions:
            picked = references.picked(act.positions, act.descriptions, memory, are_rivals=bool(act.rankings))
            if not (picked or act.positions) and (_is_relative(act) or HOW_FAR in act.marks):
                # "Near the station" needs no station to have come up.
                picked = [venue.name for venue in self._venues.among(self._venues.matching(act.descriptions))]
            if _wants_another_match(act) and not references.fitting(picked, act.constraints):
                constraints = (*act.constraints, *filter(self._ontology.is_constraint, act.descriptions))
                return Resolved(SortedAct(ActType.REQALTS, constraints=constraints, requested=act.requested))
            if not picked:
                return self._unmet(act)
            if not act.positions and len(picked := references.narrowed(picked, (), memory)) > 1:
                return Resolved(act, namesakes=tuple(picked))
        return self._with_picked(act, picked, memory)

    def _with_picked(self, act: SortedAct, picked: list[str], memory: Memory) -> Resolved:
        """The venues picked out are the ends of a distance, the anchor of a search, or else the subjects."""
        if HOW_FAR in act.marks:
            return Resolved(_with_both_ends(act, picked, memory))
        if act.type is ActType.CONFIRM and act.relations:
            return self._likeness(act, [*picked, *act.names], memory)
        if _is_relative(act):
            anchor = next(iter(picked), None) or self._implied_anchor(act, memory)
            return self._from(self._venues.named(anchor), act) if anchor else _without_an_anchor(act)
        trouble = UNCLEAR_REFERENCE if len(picked) < len(act.positions) else None
        return Resolved(act._replace(names=tuple(dict.fromkeys((*picked, *act.names)))), trouble)

    def _seeking_the_nearest(self, act: SortedAct) -> SortedAct:
        """ "How far is the nearest?" is a search, and so is a chain's name with "near there"."""
        if HOW_FAR in act.marks and NEAREST in act.rankings:
            return act._replace(marks=act.marks - {HOW_FAR})
        is_on_the_map = len(act.names) > 1 and any(self._venues.named(name).position for name in act.names)
        if is_on_the_map and NEAR_IT in act.marks and self._references.are_namesakes(act.names):
            return act._replace(type=ActType.INFORM, rankings=(NEAREST,))
        return act

    def _without_idle_positions(self, act: SortedAct, memory: Memory) -> SortedAct:
        """In "the second cheapest" and "how many of those", the positions pick out no venue."""
        if act.positions == (Position.BOTH,):
            is_of_the_matches = act.listed or (act.rankings and not self._has_rivals(act, memory))
            return act._replace(positions=()) if is_of_the_matches else act
        is_a_place = act.type is ActType.INFORM and act.rankings and len(act.positions) == 1
        is_an_origin = NEAREST in act.rankings and NEAR_IT in act.marks  # "The nearest to the first one"
        return act._replace(positions=(), place=act.positions[0]) if is_a_place and not is_an_origin else act

    def _nearer_of_them(self, act: SortedAct, memory: Memory) -> Resolved:
        """In "which is nearer to the museum?", the description is of the place to measure from."""
        origins = self._references.picked((), act.descriptions, memory)
        named = self._references.picked(act.positions, (), memory, are_rivals=True)
        rivals = [name for name in named if name not in origins]
        if len(origins) == 1 and len(rivals) > 1:
            return Resolved(act._replace(names=tuple(rivals), origin=origins[0]))
        return self.resolve(act._replace(type=ActType.INFORM, positions=()), memory)

    def _likeness(self, act: SortedAct, ends: list[str], memory: Memory) -> Resolved:
        """A yes/no question about two venues. Those that it doesn't name are the last to have come up."""
        if len(ends) < 2:
            missing = 2 - len(ends)
            unnamed = [name for name in memory.recent if name not in ends][-missing:]
            ends = [*unnamed, *ends] if act.names else [*ends, *unnamed]
        if len(ends) < 2:
            return Resolved(SortedAct(ActType.INFORM), UNCLEAR_REFERENCE)
        other, subject = ends[-2:]
        return self._from(self._venues.named(other), act._replace(names=(subject,), origin=other))

    def _has_rivals(self, act: SortedAct, memory: Memory) -> bool:
        """Whether "which is cheapest?" compares venues just offered. Otherwise it ranks all the matches."""
        is_of_a_list = memory.listed and memory.discussed not in memory.listed
        rivals = self._references.picked(act.positions, act.descriptions, memory, are_rivals=True)
        return bool(rivals) and not is_of_a_list

    def _unmet(self, act: SortedAct) -> Resolved:
        """Before any hotel has come up, "the hotel's number" is a search for one."""
        descriptions = tuple(filter(self._ontology.is_constraint, act.descriptions))
        if descriptions and not (act.positions or _is_relative(act) or HOW_FAR in act.marks):
            return Resolved(act._replace(constraints=act.constraints + descriptions))
        # A question whose subject is unclear can't be answered, but a search can go on.
        is_question = act.type is ActType.CONFIRM or act.requested or HOW_FAR in act.marks
        search = SortedAct(
            ActType.INFORM, constraints=() if is_question else act.constraints, unknown=act.unknown
        )
        return Resolved(search, UNCLEAR_REFERENCE)

    def _implied_anchor(self, act: SortedAct, memory: Memory) -> str | None:
        """After an offer, "near there" is near the offer, but "the nearest" is nearest to the caller."""
        if NEAREST not in act.rankings or NEAR_IT in act.marks:
            return memory.discussed or memory.here
        discussed = [memory.discussed] if memory.discussed else []
        is_a_candidate = self._references.fitting(discussed, act.constraints)
        return memory.here or (None if is_a_candidate else memory.discussed)

    def _from(self, anchor: Venue, act: SortedAct) -> Resolved:
        """A search, or a yes/no question, relative to a venue."""
        added, trouble = self._relations.related(anchor, act.relations), None
        if act.relations and not added:
            facts = self._facts.values(anchor, [attribute for _, attribute in act.relations][-1:])
            trouble = statement(anchor, facts) if facts else UNCLEAR_REFERENCE
        if _asks_for_nearness(act):
            near = self._relations.near(anchor, act.constraints)
            added, trouble = added + near, trouble if near else statement(anchor, [NEAR_IT])
            rankings = tuple(item for item in act.rankings if item != NEAREST or anchor.position)
            ranks_by_distance = anchor.position and not rankings and act.type is not ActType.CONFIRM
            act = act._replace(rankings=(NEAREST,) if ranks_by_distance else rankings, origin=anchor.name)
            if (
                act.names
                and act.rankings == (NEAREST,)
                and act.type is not ActType.CONFIRM
                and self._references.are_namesakes(act.names)
            ):
                return Resolved(self._nearest_branch(anchor, act))
        is_search = added and act.type is not ActType.CONFIRM
        kind = self._ontology.type_attribute
        is_comparative = any(relation is not Relation.SAME for relation, _ in act.relations)
        if is_search and is_comparative and kind and not act.values(kind):
            added.append(Item(kind, anchor.values(kind)[0]))  # What is cheaper than a hotel is a hotel.
        if is_search and self._references.fitting([anchor.name], [*act.constraints, *added]):
            added.append(Item(NAME, anchor.name, negated=True))
        return Resolved(act._replace(constraints=(*act.constraints, *added)), trouble)

    def _nearest_branch(self, anchor: Venue, act: SortedAct) -> SortedAct:
        """The caller who wants the nearest of a chain is told how far it is, or what they asked of it."""
        nearest = self._venues.nearest(act.names, anchor)
        return act._replace(
            names=(nearest,), rankings=(), marks=frozenset([] if act.requested else [HOW_FAR])
        )


def _wants_another_match(act: SortedAct) -> bool:
    """ "The other one" may be one that has yet to come up."""
    needs_two = _is_relative(act) or HOW_FAR in act.marks or act.rankings or act.type is ActType.CONFIRM
    return act.positions == (Position.PREVIOUS,) and not needs_two


def _with_named_end(act: SortedAct) -> SortedAct:
    """In "how far is it from the Crown to the museum?", the name and the type describe different venues."""
    names = tuple(str(item.value) for item in act.descriptions if item.attribute == NAME)
    others = tuple(item for item in act.descriptions if item.attribute != NAME)
    has_two_ends = HOW_FAR in act.marks and names and others and not act.names
    return act._replace(names=names, descriptions=others) if has_two_ends else act


def _with_both_ends(act: SortedAct, picked: list[str], memory: Memory) -> SortedAct:
    """A question about a distance. In "how far is the museum?" it may be from the venue under discussion."""
    if len(ends := (*picked, *act.names)) >= 2:
        return act._replace(origin=ends[-2], names=ends[-1:])
    implied = memory.here or (memory.discussed if act.names else None)
    return act._replace(origin=picked[0] if picked else implied)


def _asks_for_nearness(act: SortedAct) -> bool:
    return NEAR_IT in act.marks or NEAREST in act.rankings


def _is_relative(act: SortedAct) -> bool:
    return bool(act.relations) or _asks_for_nearness(act)


def _without_an_anchor(act: SortedAct) -> Resolved:
    """With nothing to compare with, "cheaper" asks for the cheapest, and "nearby" for the nearest."""
    rankings = [ranking(_EXTREMES[way], attribute) for way, attribute in act.relations if way in _EXTREMES]
    rankings += [NEAREST] if _asks_for_nearness(act) else []
    return Resolved(act._replace(rankings=tuple(rankings))) if rankings else Resolved(act, UNCLEAR_REFERENCE)
