"""Joins a house number, a street and the lines of an address."""

import re
from collections.abc import Sequence

from sds.authoring.columns import Column
from sds.domain.addresses import names_a_street

_HOUSE = re.compile(r"(addr(ess)?_)?house_name")
_NUMBER = re.compile(
    r"(addr(ess)?_)?(house|street|building|property)_?(number|no|num|nr)|addr(ess)?_(number|no)"
)
_STREET = re.compile(r"(street|road)(_name)?|thoroughfare")
_LINE_NUMBERS = ("one", "two", "three", "four", "five", "six")
_LINE = re.compile(
    rf"((street|postal|site)_)?(add|addr|address|street)(_line)?(_({'|'.join(_LINE_NUMBERS)}))?"
)
_WITHIN_A_BUILDING = re.compile(r"(units?|suite|flat|floor|kiosk|stall) \S+$", re.IGNORECASE)
_NUMBER_FIRST = re.compile(
    r"^(rue|avenue|boulevard|place|quai|the)\b|\b(street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|close|square"
    r"|place|terrace|crescent|court|gardens|hill|row|parade|boulevard|blvd|walk|park|green|broadway|quay|grove"
    r"|north|south|east|west)\b",
    re.IGNORECASE,
)
"""English and French put the number before the street. Most other languages put it after."""


def with_address_joined(columns: Sequence[Column]) -> list[Column]:
    house, number, street = (
        next((column for column in columns if pattern.fullmatch(column.attribute)), None)
        for pattern in (_HOUSE, _NUMBER, _STREET)
    )
    lines = [column for column in columns if _LINE.fullmatch(column.attribute) and column is not street]
    lines.sort(key=_line_number)
    if number and not street and lines:
        street = lines.pop(0)
    parts = [column for column in (house, number, street, *lines) if column]
    if not (street or lines) or (len(parts) == 1 and not _line_number(parts[0])):
        return list(columns)
    blanks = [""] * len(parts[0].cells)
    houses, numbers, streets = (column.texts if column else blanks for column in (house, number, street))
    rows = zip(houses, _numbered(numbers, streets), *(line.texts for line in lines), strict=True)
    address = Column.of_texts("address", "address", list(map(_joined, rows)))
    first = min(parts, key=columns.index)
    return [
        address if column is first else column for column in columns if column is first or column not in parts
    ]


def _line_number(column: Column) -> int:
    last_word = column.label.split()[-1]
    return _LINE_NUMBERS.index(last_word) + 1 if last_word in _LINE_NUMBERS else 0


def _numbered(numbers: Sequence[str], streets: Sequence[str]) -> list[str]:
    names = set(streets) - {""}
    is_number_first = 2 * sum(bool(_NUMBER_FIRST.search(name)) for name in names) >= len(names)
    return [
        (f"{number} {street}" if is_number_first else f"{street} {number}").strip() if street else ""
        for number, street in zip(numbers, streets, strict=True)
    ]


def _joined(parts: Sequence[str]) -> str:
    """A part that another repeats is said once, and a bare house number stays with its street."""
    kept = [part.strip(" ,") for part in dict.fromkeys(parts) if part]
    kept = [
        part for part in kept if not any(part in other for other in kept if other != part and len(part) > 4)
    ]
    return re.sub(r"(^|, )(\d+[A-Za-z]?(?:-\d+)?), ", r"\1\2 ", ", ".join(kept))


def without_names(column: Column, names: Sequence[str]) -> Column:
    """Addresses often begin with the venue's own name, which a reply has just said."""
    texts = [
        address[len(name) + 2 :]
        if address.casefold().startswith(f"{name.casefold()}, ") and not names_a_street(name)
        else address
        for address, name in zip(column.texts, names, strict=True)
    ]
    return Column.of_texts(column.heading, column.attribute, texts)


def street_of(address: str) -> str:
    """ "12 Mill Road, Romsey" is on "Mill Road"."""
    parts = address.split(", ")
    parts = [part for part in parts if not _WITHIN_A_BUILDING.match(part)] or parts
    numbered = next((part for part in parts if re.search(r"\d", part)), parts[0])
    return re.sub(r"^\d[\w/-]*( ?- ?\d+)?(?<!st|nd|rd|th) | (?!\d+(st|nd|rd|th)\b)\d.*$", "", numbered)
