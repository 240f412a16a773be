"""Decides what each column of a table is: the name, the kind, something to search by or to ask for."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from sds.acts import DONTCARE, NAME, NONE
from sds.authoring.thesaurus import Thesaurus
from sds.tables.table import Table
from sds.understanding.phrasal.forms import standard
from sds.understanding.phrasal.vocabulary import NO, YES
from sds.words import normalise

_EMPTY = {
    "",
    "-",
    "--",
    "\u2013",
    "\u2014",
    "?",
    "n/a",
    "#n/a",
    "na",
    "nan",
    "null",
    "unknown",
    NONE,
    DONTCARE,
}
_TICKS, _CROSSES = "\u2713\u2714\u2611\u2705", "\u2717\u2718\u00d7\u274c"
_FLAGS = {
    **dict.fromkeys((YES, "y", "true", "1", *_TICKS), YES),
    **dict.fromkeys((NO, "n", "false", "0", *_CROSSES), NO),
}
_COUNTER_HEADINGS = ("", "n", "no", "nr", "num", "number", "index", "row", "unnamed_zero")
_SIGNS = re.compile(r"[+#<>]|(?<=\w)-$|^-")
"""They tell A+ from A, but aren't part of what a caller is heard to say."""
_KIND_HEADINGS = ("type", "kind", "category")
_BETWEEN_VALUES = re.compile(r"\s*(?:[;|\n]|(?<![0-9]),|,(?![0-9])|(?<![0-9])/)\s*")
_ASIDE = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")
_SHORT_TABLE = 15
"""With no more rows than this, values can't be expected to repeat."""


class Use(StrEnum):
    NAME = "the name"
    KIND = "the kind of venue"
    SEARCH = "searchable"
    FLAG = "searchable, yes or no"
    ASK = "can be asked for"


@dataclass(frozen=True)
class Column:
    heading: str
    attribute: str
    cells: Sequence[tuple[str, ...]]
    use: Use = Use.ASK
    values: tuple[str, ...] = ()
    """What callers can search by, commonest first."""
    entry: str | None = None
    """The thesaurus's attribute that it is."""

    @property
    def label(self) -> str:
        return self.attribute.replace("_", " ")

    def including(self, extra: Collection[str]) -> "Column":
        known = set(map(standard, self.values))
        added = {standard(value): value for value in extra if standard(value) not in known}
        return replace(self, values=(*self.values, *added.values()))


def attribute_name(heading: str) -> str:
    """`Has WiFi?` is `wifi`, and `priceRange` is `price_range`."""
    words = normalise(re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", heading)).replace("'", "").split()
    return "_".join(words[1:] if words[1:] and words[0] in ("has", "is") else words)


def read_columns(table: Table) -> list[Column]:
    """The columns that hold facts, all as plain text so far."""
    number, headings = table.header
    stems = Counter(attribute_name(_ASIDE.sub(r"\1", heading)) for heading in headings)
    columns: dict[str, Column] = {}
    for at, heading in enumerate(headings):
        cells: list[tuple[str, ...]] = [
            () if row[at].casefold() in _EMPTY else (row[at],) for _, row in table.rows
        ]
        attribute = attribute_name(heading)
        if (aside := _ASIDE.fullmatch(heading)) and stems[stem := attribute_name(aside[1])] == 1:
            attribute, cells = stem, [tuple(_with_unit(text, aside[2]) for text in cell) for cell in cells]
        if not any(cells) or attribute == "id" or (attribute in _COUNTER_HEADINGS and _counts_rows(cells)):
            continue
        if not re.fullmatch("[a-z_]+", attribute):
            row, (text,) = next((row, cell) for (row, _), cell in zip(table.rows, cells, strict=True) if cell)
            table.refuse(row, f"{text!r} is in column {at + 1}, so give that column a heading in English")
        if attribute in columns:
            table.refuse(number, f"two columns are headed {heading!r}, so rename or remove one")
        columns[attribute] = Column(heading, attribute, cells)
    return list(columns.values())


def _with_unit(text: str, unit: str) -> str:
    """Under `Length (km)`, 5 is 5 km."""
    if not re.fullmatch("-?[0-9.,]+", text) or re.search("[0-9]|y.*/n", unit.lower()):
        return text
    return unit + text if unit in ("$", "£", "€") else f"{text} {unit}"


def _counts_rows(cells: Sequence[tuple[str, ...]]) -> bool:
    return any(cells == [(str(n + first),) for n in range(len(cells))] for first in (0, 1))


def as_names(column: Column, table: Table) -> Column:
    rows: dict[tuple[str, ...], int] = {}
    for (row, _), cell in zip(table.rows, column.cells, strict=True):
        words = standard(cell[0]) if cell else ()
        if not words:
            table.refuse(
                row, f"there is no name in the column {column.heading!r}, so add one or remove the row"
            )
        if words in rows:
            table.refuse(row, f"{cell[0]!r} is also the name in row {rows[words]}, so rename or remove one")
        rows[words] = row
    names = [(" ".join(name.split()),) for (name,) in column.cells]
    return Column(column.heading, NAME, names, Use.NAME)


def classified(column: Column, table: Table, thesaurus: Thesaurus, search: bool | None) -> Column:
    """`search` is the user's choice. Without one, a column of short values that repeat is searchable."""
    entries = thesaurus.entries(column.attribute)
    entry = next(iter(entries), None)
    if search is not False and (flags := _as_flags(column, table)):
        return replace(flags, entry=entry if entry and not thesaurus.is_searchable(entry) else None)
    split = _as_values(column)
    searchable_entry = next(filter(thesaurus.is_searchable, entries), None)
    alike = _sounding_alike(split.values)
    if search is None:
        familiar = column.attribute in _KIND_HEADINGS or bool(entries)
        search = _repeats(split, familiar) and bool(searchable_entry or not entries) and not alike
    if not search:
        cells = [
            tuple(text.replace(",\n", "\n").replace("\n", ", ") for text in cell) for cell in column.cells
        ]
        return replace(column, cells=cells, entry=entry)
    for (row, _), cell in zip(table.rows, split.cells, strict=True):
        if unsayable := [value for value in cell if not standard(value) or value in alike]:
            table.refuse(row, f"a caller can't say {unsayable[0]!r}, so write {column.heading!r} in words")
    if column.attribute in _KIND_HEADINGS and all(len(cell) == 1 for cell in split.cells):
        return replace(split, use=Use.KIND)
    return replace(split, entry=searchable_entry or entry)


def _as_flags(column: Column, table: Table) -> Column | None:
    said = [(row, cell[0]) for (row, _), cell in zip(table.rows, column.cells, strict=True) if cell]
    flags = _flags({text for _, text in said})
    odd = [(row, text) for row, text in said if not flags[text]]
    in_words = sum(bool(flags[text]) and not text.isdigit() for _, text in said)
    if odd and in_words >= 2 * len(odd):
        problem = f"{odd[0][1]!r} is in the yes/no column {column.heading!r}, so write yes or no, or clear it"
        table.refuse(odd[0][0], problem)
    if odd or {text for _, text in said} == {"1"}:
        return None
    cells = [tuple(flags[text] for text in cell) for cell in column.cells]
    return replace(column, cells=cells, use=Use.FLAG, values=(YES, NO))


def _flags(texts: Collection[str]) -> dict[str, str]:
    """Yes, no or "" for each. An x is a cross among ticks, and a mark where nothing else says yes."""
    plain = {text: text.casefold().rstrip("\ufe0f") for text in texts}
    yeses = {text for text in plain.values() if _FLAGS.get(text) == YES}
    meanings = _FLAGS | {"x": NO if yeses & set(_TICKS) else "" if yeses else YES}
    return {text: meanings.get(plain[text], "") for text in texts}


def _as_values(column: Column) -> Column:
    """Cells split into values, each in its commonest spelling."""
    cells = [
        [value for text in cell for value in _BETWEEN_VALUES.split(text) if value.casefold() not in _EMPTY]
        for cell in column.cells
    ]
    counts = Counter(re.sub(r"^([0-9]+)\.0+$", r"\1", value) for cell in cells for value in cell)
    usual: dict[object, str] = {}
    for value in sorted(counts, key=lambda value: (-counts[value], value.isupper())):
        usual.setdefault(_identity(value), value)
    spelling = {value: usual[_identity(value)] for value in {value for cell in cells for value in cell}}
    spelled = [tuple(dict.fromkeys(spelling[value] for value in cell)) for cell in cells]
    return replace(column, cells=spelled, use=Use.SEARCH, values=tuple(usual.values()))


def _identity(value: str) -> tuple[str, ...]:
    return _sound(value), *_SIGNS.findall(value)


def _sounding_alike(values: Sequence[str]) -> set[str]:
    sounds = Counter(map(_sound, values))
    return {value for value in values if sounds[_sound(value)] > 1 and _SIGNS.search(value)}


def _sound(value: str) -> str:
    return "".join(standard(re.sub(r"^([0-9]+)\.0+$", r"\1", value))) or value


def _repeats(column: Column, familiar: bool) -> bool:
    values, mentions = column.values, sum(map(len, column.cells))
    if not values or not all(map(standard, values)):
        return False
    if all(value.isdigit() for value in values):
        return all(len(value) == 1 for value in values)
    if sum(len(value.split()) > 3 or bool(re.search("[0-9@]", value)) for value in values) > len(values) / 4:
        return False
    if len(column.cells) <= _SHORT_TABLE:
        return familiar or len(values) < mentions or all(" " not in value for value in values)
    return len(values) <= mentions * (0.9 if familiar else 0.5)
