"""Finds the streets and localities in the venues' addresses, so that callers can search by them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sds.words import normalise

STREET_WORDS = {
    "street": "st",
    "road": "rd",
    "avenue": "ave",
    "lane": "ln",
    "boulevard": "blvd",
    "drive": "dr",
    "highway": "hwy",
    "parkway": "pkwy",
    "crescent": "cres",
}
"""The words that end the name of a street and little else, with their abbreviations."""

_STREET_ENDINGS = {*STREET_WORDS, *STREET_WORDS.values(), "way", "parade", "terrace", "square"}
_ONE_SPELLING = STREET_WORDS | {
    "saint": "st",
    "doctor": "dr",
    "mount": "mt",
    "square": "sq",
    "center": "centre",
}
_BETWEEN_PARTS = re.compile(r"[,;()\n]| - ")
_HOUSE_NUMBER = re.compile(r"(?<!\S)(?!\d+(?:st|nd|rd|th)\b)\S*\d\S*(?: [A-D]\b)?")
_LEAD_IN = re.compile(r"^(?:off|unit|suite|ste|floor|flat|no)\b\.? ?", re.IGNORECASE)
_COMPASS_POINT = re.compile(r"[NS]?[EW]?\.?|(North|South)(east|west)?|East|West")
_SHORTEST = 4
"""Letters. What is shorter is a staircase, a state or the like."""
_LONGEST_STREET = 3
"""Words. In a longer part, a building's name has probably run into the street's."""


@dataclass
class AddressPart:
    """A street, a locality or a building."""

    name: str
    is_street: bool = False
    venues: set[int] = field(default_factory=set)
    """The indices of the venues whose addresses have it."""


class AddressIndex:
    def __init__(self, addresses: Iterable[Sequence[str]]) -> None:
        """`addresses` holds the lines of each venue's address, in the order of the venues."""
        self.parts: dict[str, AddressPart] = {}
        """Each under its `address_key`."""
        holders = defaultdict(list)
        for index, lines in enumerate(addresses):
            for name, is_street in _parts_of(", ".join(lines)):
                holders[name, is_street].append(index)
        for (name, is_street), indices in holders.items():
            part = self.parts.setdefault(address_key(name), AddressPart(name))
            part.is_street |= is_street
            part.venues.update(indices)

    @cached_property
    def words(self) -> set[str]:
        return {
            word for part in self.parts.values() for word in normalise(part.name).replace("'", "").split()
        }

    def named(self, name: str) -> AddressPart:
        """A name that no address has is taken for a street with no venues."""
        return self.parts.get(address_key(name)) or AddressPart(name, is_street=True)


def address_key(name: str) -> str:
    """One key for "St Andrew's Street" and "Saint Andrews St.", and for a name with or without its spaces."""
    words = normalise(name).replace("'", "").removeprefix("the ").split()
    return "".join(_ONE_SPELLING.get(word, word) for word in words)


def is_bare_street(address: str) -> bool:
    """A venue is "on Mill Lane", but "at 2 Mill Lane"."""
    return address.lower().endswith(tuple(STREET_WORDS)) and not re.search(r"[\d,]", address)


def has_preposition(address: str) -> bool:
    """A venue is not "at between the road and the river"."""
    return address.lower().startswith(
        ("behind ", "between ", "inside ", "near ", "next to ", "off ", "opposite ")
    )


def names_a_street(text: str) -> bool:
    """Whether it is a line of an address, and not just the name of a district."""
    last_words = {line.lower().rstrip(". ").rpartition(" ")[-1] for line in _BETWEEN_PARTS.split(text)}
    return bool(re.match(r"\d+\w? [^\W\d]", text)) or not last_words.isdisjoint(_STREET_ENDINGS)


def _parts_of(address: str) -> Iterator[tuple[str, bool]]:
    """The names in an address, each with whether it is a street's."""
    lines = _BETWEEN_PARTS.split(address)
    for line in lines:
        pieces = _HOUSE_NUMBER.split(line)
        is_postal_town = line is not lines[0] and re.search(r"\d{4}|[A-Z]\d", line)
        is_street = (len(pieces) > 1 or len(lines) == 1) and not is_postal_town
        for piece in pieces:
            for name, is_known_as_street in _divided(_LEAD_IN.sub("", piece.strip(" -/")).split(), is_street):
                if len(name) >= _SHORTEST:
                    yield name, is_known_as_street


def _divided(words: list[str], is_street: bool) -> Iterator[tuple[str, bool]]:
    """An address without commas, such as "Mill Road Old Town", is cut after the street."""
    ends = [at + 1 for at, word in enumerate(words) if at and word.lower().rstrip(".") in _STREET_ENDINGS]
    if not ends:
        yield " ".join(words), is_street
        return
    street, locality = words[: ends[-1]], words[ends[-1] :]
    yield " ".join(street), True
    yield " ".join(locality), False
    if len(street) > 2 and _COMPASS_POINT.fullmatch(street[0]):
        yield " ".join(street[1:]), True
    elif len(street) > _LONGEST_STREET:
        yield from ((" ".join(street[-length:]), True) for length in range(2, _LONGEST_STREET + 1))
