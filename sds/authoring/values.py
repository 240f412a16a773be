"""Splits a column's cells into the values that callers could search by."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from sds.acts import NONE
from sds.authoring.columns import NOT_KNOWN, Column
from sds.domain.quantities import price_band
from sds.understanding.phrasal.forms import standard

NOTHING = frozenset({NONE, "not available"})
"""These are a no among yeses, and no value at all in any other column."""
_BETWEEN_VALUES = re.compile(r"\s*(?:[;|\n]|(?<![0-9]),|,(?![0-9])|(?<![0-9])/)\s*")
_SIGNS = re.compile(r"[+#<>]|(?<=\w)-$|^-")
"""They tell A+ from A, but aren't part of what a caller is heard to say."""


def as_values(column: Column) -> Column:
    """Cells split into values, each in its commonest spelling."""
    parts = {text: _parts(text) for text in set(column.texts)}
    options = [text for text in sorted(parts) if text.casefold() in column.label.split()]
    if len(options) == 2:  # Under "Indoor/Outdoor", "both" is each.
        parts |= {text: options for text in parts if text.casefold() == "both"}
    counts = Counter(value for text in column.texts for value in parts[text])
    usual: dict[object, str] = {}
    spelling = {
        value: usual.setdefault(_identity(value), value)
        for value in sorted(counts, key=lambda value: (-counts[value], value.isupper()))
    }
    spelled = {text: tuple(dict.fromkeys(spelling[value] for value in each)) for text, each in parts.items()}
    return replace(column, cells=[spelled[text] for text in column.texts], values=tuple(usual.values()))


def _parts(text: str) -> list[str]:
    if band := price_band(text):
        return [band]
    values = (re.sub(r"^([0-9]+)\.0+$|^(\w{4,})\.$", r"\1\2", value) for value in _BETWEEN_VALUES.split(text))
    return [value for value in values if value.casefold() not in NOT_KNOWN | NOTHING]


def unsayable(values: Collection[str]) -> set[str]:
    """The values that have no words, or that only a sign tells from another."""
    sounds = {value: _sound(value) for value in values}
    counts = Counter(sounds.values())
    alike = {value for value, sound in sounds.items() if counts[sound] > 1 and _SIGNS.search(value)}
    return alike | {value for value, sound in sounds.items() if not sound}


def _identity(value: str) -> tuple[str, ...]:
    return _sound(value) or value, *_SIGNS.findall(value)


def _sound(value: str) -> str:
    return "".join(standard(value))
