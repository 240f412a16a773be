"""Reads a venue's values as numbers, so that callers can bound, rank and compare by them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

_NUMBER = r"-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_QUANTITY = re.compile(rf"[£$€¥]?\s?(?!0\d)({_NUMBER})\s?(?:[^\W\d]+\.?(?: [^\W\d]+){{0,3}}|[£$€¥%])?")
"""A number with a currency or a unit. One that begins with a zero is a code."""
_PRICE_FROM = re.compile(rf"(?:[Ff]rom )?([£$€]{_NUMBER})(?: ?(?:[-\u2013]|to) ?[£$€]?{_NUMBER})?")
_FREE = re.compile(r"free(?: entry| admission)?(?: \(.*\))?", re.IGNORECASE)
_LONGEST_QUANTITY = 7
"""More digits in a row than this make a telephone number or an id."""

_SCALES = (
    ("free", "cheap", "inexpensive", "budget", "moderate", "mid-range", "expensive", "pricey", "luxury"),
    ("free", "cheap", "inexpensive", "moderate", "expensive", "very expensive", "ultra high-end"),
    ("very low", "low", "medium", "moderate", "high", "very high"),
    ("tiny", "small", "medium", "large", "huge"),
    ("very easy", "easy", "medium", "moderate", "hard", "difficult", "very hard", "very difficult"),
    ("short", "medium", "long"),
    ("poor", "fair", "average", "good", "very good", "excellent"),
    *(tuple(sign * count for count in range(1, 6)) for sign in "$£€*★"),
)
"""Words that English puts in order."""
_PRICE_BANDS = ("cheap", "moderate", "expensive", "very expensive")


def price_band(value: str) -> str | None:
    """What one to four currency signs stand for, as in "$$"."""
    return _PRICE_BANDS[len(value) - 1] if re.fullmatch(r"([£$€])\1{0,3}", value) else None


def number_in(value: str) -> float | None:
    """The number of "12", "£1,250.50" or "3.5 km"."""
    found = _QUANTITY.fullmatch(_lowest_price(value))
    if not found or (found[1].isdigit() and len(found[1]) > _LONGEST_QUANTITY):
        return None
    return float(found[1].replace(",", ""))


def _lowest_price(value: str) -> str:
    """ "From £25" and "£25 - £40" are compared by the £25."""
    found = _PRICE_FROM.fullmatch(value)
    return found[1] if found else value


def numbers_of(values: Collection[str]) -> Mapping[str, float]:
    """Each value's number, if most of the values have one in the same unit. "Free" is nought."""
    numbers = {value: number for value in values if (number := number_in(value)) is not None}
    units = {value: re.sub(r"[\d.,\s-]|s\b", "", _lowest_price(value).casefold()) for value in numbers}
    counts = Counter(filter(None, units.values()))
    usual = max(sorted(counts), key=counts.__getitem__, default="")
    numbers = {value: number for value, number in numbers.items() if units[value] in ("", usual)}
    free = {value: 0.0 for value in values if numbers and _FREE.fullmatch(value)}
    if 2 * len(numbers | free) <= len(values):
        return {}
    return numbers | free


def ranks_of(values: Collection[str]) -> Mapping[str, float]:
    """Each value's place on a scale such as cheap, moderate, expensive, if most of them lie on one."""
    folded = {value: value.casefold() for value in values}
    scale = max(_SCALES, key=lambda scale: sum(word in scale for word in folded.values()))
    ranks = {value: float(scale.index(word)) for value, word in folded.items() if word in scale}
    return ranks if len(ranks) > max(1, len(values) / 2) else {}
