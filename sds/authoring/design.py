"""Proposes a domain for a table."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from sds.acts import NAME
from sds.authoring.columns import Column, Use, as_names, attribute_name, classified, read_columns
from sds.authoring.thesaurus import Thesaurus
from sds.errors import SdsError
from sds.tables.table import Table
from sds.words import normalise

_TITLES = (NAME, "title")
_TOTAL = re.compile("(grand |sub)?totals?:?", re.IGNORECASE)
_ANY_NOUN = "place"


@dataclass(frozen=True)
class Choices:
    """What the user decides. Whatever is left out is proposed."""

    noun: str | None = None
    name_column: str | None = None
    searchable: Collection[str] | None = None
    extra_values: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By column, values that no venue has but that callers may ask for."""


@dataclass(frozen=True)
class Design:
    noun: str
    columns: tuple[Column, ...]
    """The names come first."""
    skipped: tuple[tuple[int, str], ...]
    """The rows that are not venues: subheadings, footnotes and totals."""

    @property
    def kind(self) -> Column | None:
        return next((column for column in self.columns if column.use == Use.KIND), None)

    @property
    def names(self) -> list[str]:
        return [name for (name,) in self.columns[0].cells]


def propose(table: Table, choices: Choices, thesaurus: Thesaurus) -> Design:
    table, skipped = _without_remarks(table)
    columns = read_columns(table)
    names = (
        _find(columns, choices.name_column, table) if choices.name_column else _name_column(columns, table)
    )
    extra = {_find(columns, heading, table).attribute: more for heading, more in choices.extra_values.items()}
    wanted = {_find(columns, heading, table).attribute for heading in choices.searchable or ()}
    facts: list[Column] = []
    for column in columns:
        if column is names:
            continue
        if column.attribute == NAME:
            table.refuse(table.header[0], f"the names are in {names.heading!r}, so rename {column.heading!r}")
        chosen = column.attribute in wanted or column.attribute in extra
        column = classified(column, table, thesaurus, chosen or (False if wanted else None))
        if column.use == Use.KIND and any(earlier.use == Use.KIND for earlier in facts):
            column = replace(column, use=Use.SEARCH)
        facts.append(column.including(extra.get(column.attribute, ())))
    noun = normalise(choices.noun or "") or _noun(names, table)
    return Design(noun, (as_names(names, table), *facts), skipped)


def _without_remarks(table: Table) -> tuple[Table, tuple[tuple[int, str], ...]]:
    is_wide = sum(map(bool, table.header[1])) > 2
    filled = {number: [cell for cell in cells if cell] for number, cells in table.rows}
    lone = {
        number: cells[0]
        for number, cells in filled.items()
        if (is_wide and len(cells) == 1)
        or (_TOTAL.fullmatch(cells[0]) and not re.search("[a-z]", "".join(cells[1:])))
    }
    if len(lone) == len(table.rows):
        return table, ()
    return replace(table, rows=[row for row in table.rows if row[0] not in lone]), tuple(lone.items())


def _find(columns: list[Column], heading: str, table: Table) -> Column:
    for column in columns:
        if attribute_name(heading) in (column.attribute, attribute_name(column.heading)):
            return column
    raise SdsError(f"{table.path} has no column {heading!r}. Choose from {_headings(columns)}.")


def _name_column(columns: list[Column], table: Table) -> Column:
    """The one headed as names or, failing that, the first if it could be nothing else."""
    found = [column for column in columns if column.attribute == NAME] or [
        column
        for column in columns
        if column.attribute.rpartition("_")[2] in (*_TITLES, _noun_of_file(table))
    ]
    first = [column for column in columns[:1] if _could_be_names(column) and column not in found]
    if found and found[0].attribute != NAME:
        found = first + found
    if len(found) > 1:
        problem = f"any of {_headings(found)} could hold the names, so choose with --name-column"
        table.refuse(table.header[0], problem)
    if not found and first and not re.search("[0-9]", " ".join(table.header[1])):
        return first[0]
    if not found:
        problem = "no column is headed name. Add a row of headings, or choose the column with --name-column"
        table.refuse(table.header[0], problem)
    return found[0]


def _could_be_names(column: Column) -> bool:
    """In capitals, "Dive site" looks like a heading, and "Red Lion" like a table that has none."""
    texts = [text for cell in column.cells for text in cell if re.search(r"[^\W\d]", text)]
    is_heading = "_" not in column.attribute or column.heading == column.heading.capitalize()
    return len(set(texts)) > 0.8 * len(column.cells) and is_heading


def _noun(names: Column, table: Table) -> str:
    """From a heading such as "Trail name", or a file called `trails.csv`."""
    if words := [word for word in names.attribute.split("_") if word not in (*_TITLES, "of", "full")]:
        return " ".join(words)
    return _noun_of_file(table) or _ANY_NOUN


def _noun_of_file(table: Table) -> str | None:
    plurals = re.findall(r"\b[a-z]{2,}[^su ]s\b", normalise(table.path.stem.replace("'s", "")))
    if not plurals:
        return None
    return re.sub(r"(?<=ch|sh|ss)es$|s$", "", re.sub(r"(?<=[^aeiouv])ies$", "ys", plurals[-1]))


def _headings(columns: list[Column]) -> str:
    return ", ".join(repr(column.heading) for column in columns)
