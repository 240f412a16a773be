"""The items that go beyond the paper's `attribute=value`. docs/formats.md gives their notation.

A domain may have a column of the same name, such as `rank`. Its own values come first: see
`Ontology.is_wider`.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final, Self

from sds.acts.act import Item

UNKNOWN: Final = "unknown"
"""The caller's words for something that the domain lacks, or one of `Service`.

Beside the attributes of a question it is the question's subject: `request(phone,unknown=hospital)`.
A question about an unknown feature is an act of its own: `request(phone)&request(unknown="dress code")`.
"""
REF: Final = "ref"
"""Picks out a venue that was named earlier (`Position`, `described`), or relates a search to it."""
LIST: Final = "list"
COUNT: Final = "count"
"""`list=name` and `count=name` ask about the matches, and `list=food` about their values of an attribute."""
RANK: Final = "rank"
"""`ranking(...)`, `by_hours(...)`, `NEAREST` or `BEST`.

Of several in one act, the first that the matches have is used.
"""
MENTIONS: Final = "mentions"
"""Words that must all occur in a venue's name or free text, or a part of its address (`located`).

Several that must all hold are joined by "and".
"""
OPEN: Final = "open"
"""When a venue must be open: `now`, `today`, `tomorrow` or a weekday, with a time or not: `Sunday 18:30`.

A time alone is on the day last spoken of, and one past 24:00 is in the night after.
`always` is round the clock.
"""
CLOSE_TO: Final = "close_to"
"""The name of a venue that another must be within a short walk of, by their coordinates."""
METRES: Final = "metres"
"""In a system act: how far the venue is from the `close_to` that follows."""

SEARCHES: Final = frozenset({MENTIONS, OPEN, CLOSE_TO})
"""The wider items that are part of the caller's goal, and so of the belief."""
WIDER: Final = frozenset({UNKNOWN, REF, LIST, COUNT, RANK, *SEARCHES})

NEAREST: Final = Item(RANK, "nearest")
BEST: Final = Item(RANK, "best")
"""The caller has not said by what."""
NEAR_IT: Final = Item(REF, "near")
"""As in "a bar near there". Another `ref` in the act may say which venue is meant."""
HOW_FAR: Final = Item(REF, "distance")
"""The act's `name` is the venue asked about, and its other `ref` is the place to measure from."""
AS_ASKED: Final = Item(REF, "asked")
NOT_AS_ASKED: Final = Item(REF, "not asked")
"""As in "one that does" and "one that doesn't": what the caller has just asked of a venue."""
OPENING: Final = Item(REF, "opening")
CLOSING: Final = Item(REF, "closing")
"""Narrow a request for the hours to one end of the day."""
ABOUT_THE_SYSTEM: Final = Item(REF, "system")
"""With `help`: the caller asks who or what they are talking to."""

# Only the system uses these.
NEXT: Final = Item(REF, "next")
"""The list or ranking goes on from an earlier answer."""
ENDS_LIST: Final = Item(REF, "end")
PARTLY_KNOWN: Final = Item(REF, "known")
"""The ranking leaves out some matches, since the table lacks their value."""
OF_IT: Final = Item(REF, "it")
"""With `help`: the details on offer are those of the venue just named."""
NOW: Final = Item(REF, "now")
LATER: Final = Item(REF, "later")
"""With `ack` and a second goal: the system turns to it, or will come to it."""

_IN_ADDRESS: Final = "address="
_JOINT, _WITHOUT = "; ", "!"


class Service(StrEnum):
    """What callers ask a guide to do, and this one can't."""

    BOOKING = "booking"
    ORDERING = "ordering"
    CALLING = "calling"
    SENDING = "sending"
    TAXI = "taxi"
    DIRECTIONS = "directions"


class Position(StrEnum):
    """Values of `ref` that pick venues by when they were named."""

    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    FOURTH = "fourth"
    FIFTH = "fifth"
    LAST = "last"
    PREVIOUS = "previous"
    """Also "the other one"."""
    BOTH = "both"
    """Also "all of them" and "which of them": the last list, or else the last venues offered."""


BOTH: Final = Item(REF, Position.BOTH)


class Relation(StrEnum):
    """How a search compares with a venue in one attribute: "the same area", "somewhere cheaper"."""

    SAME = "same"
    LOWER = "lower"
    HIGHER = "higher"


class Extreme(StrEnum):
    LOWEST = "lowest"
    HIGHEST = "highest"


def described(item: Item) -> Item:
    """A reference by a value or a name: "the hotel" is `ref="type=hotel"`. Several must all hold."""
    return Item(REF, f"{item.attribute}={item.value}")


def located(place: str) -> Item:
    """A search by a street, or by a locality that only addresses have: `mentions="address=Mill Lane"`."""
    return Item(MENTIONS, _IN_ADDRESS + place)


def words_and_place(mentions: str) -> tuple[str, str]:
    """The two halves of a value such as "pool and address=Mill Lane". Either may be empty."""
    words, _, place = mentions.partition(_IN_ADDRESS)
    return words.removesuffix(" and "), place


def place_in(item: Item) -> str:
    """The street or locality that the item searches by, if any."""
    return words_and_place(str(item.value))[1] if item.attribute == MENTIONS else ""


def all_of(attribute: str) -> Item:
    """`ref="all drinks"`: a venue must meet each of the act's items of drinks, and not just one."""
    return Item(REF, f"all {attribute}")


def joint(items: Iterable[Item]) -> Item:
    """One item for several of one attribute that must all hold: `drinks="beer; wine; !cocktails"`."""
    ordered = sorted(set(items), key=lambda item: (item.negated, item.value))
    values = (_WITHOUT * item.negated + str(item.value) for item in ordered)
    return Item(ordered[0].attribute, _JOINT.join(values))


def parts_of_joint(item: Item) -> list[Item]:
    """What `joint` was given. `Ontology.components` tells a joint value from one that only looks so."""
    values = str(item.value).split(_JOINT)
    parts = [
        Item(item.attribute, value.removeprefix(_WITHOUT), value.startswith(_WITHOUT)) for value in values
    ]
    return parts if len(parts) > 1 and not item.negated else [item]


def related(relation: Relation, attribute: str) -> Item:
    """`ref="same area"`, `ref="lower price"`."""
    return Item(REF, f"{relation} {attribute}")


def ranking(extreme: Extreme, attribute: str) -> Item:
    """`rank="lowest price"`. With two names or `ref=both`, it compares those venues."""
    return Item(RANK, f"{extreme} {attribute}")


def by_hours(end: Item, day: str | None) -> Item:
    """`rank="closing Friday"` puts the last to close first, and `rank="opening Friday"` the first to open."""
    return Item(RANK, f"{end.value} {day}" if day else end.value)


def end_and_measure(rank: Item) -> tuple[str, str]:
    """The halves of a value such as "lowest price" or "closing Friday". "Nearest" has no measure."""
    end, _, measure = str(rank.value).partition(" ")
    return end, measure


class Paraphrase(str):
    """A value that was matched by meaning. It equals the plain value, and remembers the caller's words.

    A reply can then say what it took the words for, while acts that mean the same still merge.
    """

    said: str

    def __new__(cls, value: str, said: str = "") -> Self:
        paraphrase = super().__new__(cls, value)
        paraphrase.said = said
        return paraphrase


class Unlisted(str):
    """Unknown words that would be a value of `attribute`, as "Peruvian" would be a kind of food.

    It equals the plain words. A reply can offer the values that there are in its place.
    """

    attribute: str

    def __new__(cls, words: str, attribute: str = "") -> Self:
        unlisted = super().__new__(cls, words)
        unlisted.attribute = attribute
        return unlisted
