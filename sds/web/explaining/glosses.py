"""Goals and the caller's acts in plain words, for a reader who hasn't met the Cambridge notation."""

from collections.abc import Iterable, Sequence

from sds.acts import DONTCARE, NAME, NONE, Act, ActType, Bounds, Item
from sds.acts.wider import (
    ABOUT_THE_SYSTEM,
    AS_ASKED,
    BEST,
    BOTH,
    CLOSE_TO,
    CLOSING,
    COUNT,
    HOW_FAR,
    LIST,
    MENTIONS,
    NEAR_IT,
    NEAREST,
    NOT_AS_ASKED,
    OPEN,
    OPENING,
    RANK,
    REF,
    SEARCHES,
    UNKNOWN,
    WIDER,
    Position,
    by_hours,
    parts_of_joint,
)
from sds.domain import Ontology
from sds.generation.conditions import SIGNS_IN_WORDS

_SEARCHES = {MENTIONS: "mentioning “{}”", OPEN: "open {}", CLOSE_TO: "close to {}"}
_WHOLE_ITEMS = {
    Item(LIST, NAME): "a list of the matches",
    Item(COUNT, NAME): "the number of matches",
    BOTH: "each one named",
    AS_ASKED: "with what was just asked about",
    NOT_AS_ASKED: "without what was just asked about",
    NEAREST: "the nearest",
    BEST: "the best",
    NEAR_IT: "near there",
    HOW_FAR: "the distance",
    OPENING: "when it opens",
    CLOSING: "when it closes",
    by_hours(OPENING, None): "the first to open",
    by_hours(CLOSING, None): "the last to close",
    ABOUT_THE_SYSTEM: "who the system is",
}
_WIDER_ITEMS = {
    LIST: "the values of {}",
    COUNT: "the number of values of {}",
    RANK: "the {}",
    UNKNOWN: "“{}” (not in the table)",
}
_VERBS = {
    # What an act does alone, and how it leads into its items.
    ActType.INFORM: ("wants something", "wants"),
    ActType.REQUEST: ("asks", "asks for"),
    ActType.CONFIRM: ("asks for a yes or no", "asks for a yes or no on"),
    ActType.REQALTS: ("wants another", "turns to"),
    ActType.REQMORE: ("wants to hear more", "wants to hear more of"),
    ActType.AFFIRM: ("says yes", "says yes, and wants"),
    ActType.NEGATE: ("says no", "says no, and wants"),
    ActType.DENY: ("objects", "objects, and wants"),
    ActType.HELLO: ("says hello", "says hello, and wants"),
    ActType.RESTART: ("starts again", "starts again, and wants"),
    ActType.HELP: ("asks for help", "asks"),
    ActType.REPEAT: ("wants it said again", "wants to hear again"),
    ActType.ACK: ("says okay", "says okay to"),
    ActType.THANKYOU: ("says thanks", "says thanks for"),
    ActType.BYE: ("says goodbye", "says goodbye after"),
    ActType.NULL: ("nothing that the system understands", ""),
}


def act_in_words(turn: Act, ontology: Ontology | None) -> str:
    """`inform(stars>=2)&request(phone)` is "wants stars: at least 2; asks for phone"."""
    return "; ".join(_part_in_words(act, ontology) for act in turn.parts)


def is_wider(item: Item, ontology: Ontology | None) -> bool:
    """With no ontology to say otherwise, a wider item's name is taken to mean that item."""
    return ontology.is_wider(item) if ontology else item.attribute in WIDER and item.value is not None


def by_attribute(items: Iterable[Item]) -> dict[str, list[Item]]:
    grouped: dict[str, list[Item]] = {}
    for item in items:
        grouped.setdefault(item.attribute, []).append(item)
    return grouped


def wish_in_words(items: Sequence[Item]) -> str:
    """All that a goal says of one attribute: "area: east or west", "food: not Indian", "any price"."""
    attribute = items[0].attribute
    label = attribute.replace("_", " ")
    if any(item.value == DONTCARE for item in items):
        return f"any {label}" if label else "anything"
    wanted = " or ".join(sorted(_value_in_words(item) for item in items if not item.negated))
    excluded = sorted(f"not {_value_in_words(item)}" for item in items if item.negated)
    values = ", ".join(filter(None, [wanted, *excluded]))
    return values if attribute in SEARCHES else f"{label}: {values}"


def wishes_in_words(items: Iterable[Item]) -> list[str]:
    return [wish_in_words(group) for group in by_attribute(items).values()]


def wider_in_words(item: Item) -> str:
    """A reference, an unknown word, or a question about the matches."""
    value = str(item.value).replace("_", " ")
    if item in _WHOLE_ITEMS:
        return _WHOLE_ITEMS[item]
    if item.attribute != REF:
        return _WIDER_ITEMS[item.attribute].format(value)
    if value in list(Position):
        return f"the {value} one"
    attribute, equals, described = value.partition("=")
    if not equals:
        return value
    return described if attribute == NAME else f"the one whose {attribute} is {described}"


def _value_in_words(item: Item) -> str:
    if isinstance(item.value, Bounds):
        return " and ".join(f"{SIGNS_IN_WORDS[sign]} {number:.15g}" for sign, number in item.value.limits)
    if item.attribute in SEARCHES and item.value != NONE:
        return _SEARCHES[item.attribute].format(item.value)
    parts = parts_of_joint(item._replace(negated=False))
    return " and ".join(f"no {part.value}" if part.negated else str(part.value) for part in parts)


def _extras_in_words(extras: Sequence[Item]) -> list[str]:
    """Beside `ref=near`, another reference says which place to be near."""
    places = [item for item in extras if item.attribute == REF and item != NEAR_IT]
    if NEAR_IT not in extras or len(places) != 1:
        return list(map(wider_in_words, extras))
    others = [item for item in extras if item.attribute != REF]
    return [f"near {wider_in_words(places[0])}", *map(wider_in_words, others)]


def _part_in_words(act: Act, ontology: Ontology | None) -> str:
    items = list(act.valued)
    if act.type is ActType.DENY and items:
        items[0] = items[0]._replace(negated=True)  # `deny(a=x,a=y)` denies x, and gives y in its place.
    extras = [item for item in items if item.attribute not in SEARCHES and is_wider(item, ontology)]
    wishes = wishes_in_words(item for item in items if item not in extras)
    asked = [attribute.replace("_", " ") for attribute in act.requested]
    rest = [*wishes, *_extras_in_words(extras)]
    alone, lead = _VERBS.get(act.type, (act.type, act.type))
    if asked and rest:
        return f"{lead} {', '.join(asked)} ({', '.join(rest)})"
    return f"{lead} {', '.join(asked or rest)}".strip() if asked or rest else alone
