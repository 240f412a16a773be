"""A user act with its items sorted by what they do."""

from typing import NamedTuple

from sds.acts import NAME, NONE, Act, ActType, Bounds, Item
from sds.acts.wider import COUNT, LIST, RANK, REF, SEARCHES, UNKNOWN, WIDER, Paraphrase, Position, Relation
from sds.domain import Ontology


class SortedAct(NamedTuple):
    type: ActType
    names: tuple[str, ...] = ()
    """The venues that are asked for or about."""
    constraints: tuple[Item, ...] = ()
    """The other items that a goal can hold. In a yes/no question they are the guesses."""
    requested: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    positions: tuple[Position, ...] = ()
    descriptions: tuple[Item, ...] = ()
    """What a venue that was named earlier is known by: "the hotel"."""
    relations: tuple[tuple[Relation, str], ...] = ()
    marks: frozenset[Item] = frozenset()
    """The other references, such as `NEAR_IT`."""
    rankings: tuple[Item, ...] = ()
    listed: str | None = None
    """`name` to list or count the matches, or the attribute whose values to list or count."""
    lacking: str | None = None
    """An attribute of which the caller wants no value at all."""
    origin: str | None = None
    """The venue that a search or a distance starts from, once that has been worked out."""
    place: Position | None = None
    """Which place in the ranking is meant, as in "the second cheapest", once that has been worked out."""

    @property
    def plain(self) -> Act:
        """As much of it as a manager can hear."""
        names = (Item(NAME, name) for name in self.names)
        return Act(self.type, (*map(Item, self.requested), *names, *self.constraints))

    def values(self, attribute: str | None) -> list[Item]:
        return [item for item in self.constraints if item.attribute == attribute and not item.negated]


def sort_items(act: Act, ontology: Ontology) -> SortedAct:
    wider = [item for item in act.items if item.attribute not in SEARCHES and ontology.is_wider(item)]
    own = [item for item in act.valued if item not in wider]
    names = () if act.type is ActType.DENY else act.venues  # A denial takes back its first name.
    references = _values(wider, REF)
    ways = [reference.partition(" ")[::2] for reference in references]
    is_question = act.type is ActType.CONFIRM
    return SortedAct(
        act.type,
        names,
        constraints=tuple(
            item
            for item in own
            if not (item.attribute == NAME and not item.negated and item.value in names)
            if item.value != NONE or is_question
        ),
        requested=act.requested,
        unknown=_values(wider, UNKNOWN),
        positions=tuple(Position(reference) for reference in references if reference in list(Position)),
        descriptions=tuple(_description(reference, ontology) for reference in references if "=" in reference),
        relations=tuple((Relation(way), attribute) for way, attribute in ways if way in list(Relation)),
        marks=frozenset(item for item in wider if item.attribute == REF),
        rankings=tuple(item for item in wider if item.attribute == RANK),
        listed=next(iter(_values(wider, LIST) + _values(wider, COUNT)), None),
        lacking=next((item.attribute for item in own if item.value == NONE and not is_question), None),
    )


def _values(items: list[Item], attribute: str) -> tuple[str, ...]:
    return tuple(item.value for item in items if item.attribute == attribute and item.value)


def _description(reference: str, ontology: Ontology) -> Item:
    attribute, _, value = reference.partition("=")
    return Item(attribute, ontology.spelling(attribute, value) or value)


def is_plain(turn: Act) -> bool:
    """Whether a manager can hear the turn as it is, and the reply need explain no paraphrase."""
    return fits_the_paper(turn) and Paraphrase not in [type(item.value) for item in turn.items]


def fits_the_paper(act: Act) -> bool:
    """Whether it is one act, of equalities, and about one venue at most."""
    names = 0
    for attribute, value, _ in act.items:
        if attribute in WIDER or value == NONE or type(value) is Bounds:
            return False
        names += attribute == NAME
    return not act.rest and (names < 2 or len(act.venues) < 2)
