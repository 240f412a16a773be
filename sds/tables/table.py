"""Reads a table of venues as people save it: CSV, a spreadsheet or JSON."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import time
from pathlib import Path
from typing import Any, NoReturn

import ftfy

from sds.errors import SdsError
from sds.tables.sheets import SPREADSHEETS, read_sheet

MAX_MEGABYTES = 50
_SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]
"""The number that an editor shows for the row, and its cells. A line break in a cell parts two values."""


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: Sequence[Row]
    """Each is as long as the header."""

    def refuse(self, row: int, problem: str) -> NoReturn:
        raise SdsError(f"{self.path}, row {row}: {problem}.")


def read_table(path: Path) -> Table:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise SdsError(f"{path} is larger than {MAX_MEGABYTES} MB. Keep only the rows that you need.")
        data = path.read_bytes()
    except OSError as error:
        raise SdsError(f"{path}: {error.strerror}. Check the path.") from error
    if path.suffix.lower() in SPREADSHEETS:
        sheet = enumerate(read_sheet(path, data), 1)
        return _under_header(path, [(number, list(map(_text, cells))) for number, cells in sheet])
    not_a_table = SdsError(f"{path} is not a table. Save it as CSV in UTF-8, as .xlsx or as JSON.")
    try:
        text = ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise not_a_table from error
    if "\0" in text:
        raise not_a_table
    if path.suffix.lower() == ".json":
        return _json_table(path, text)
    return _under_header(path, _csv_rows(path, text))


def _csv_rows(path: Path, text: str) -> list[Row]:
    """The separator is the one that cuts most rows into the same number of cells."""
    sample = text.splitlines()[:200]

    def regularity(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in csv.reader(sample, delimiter=separator) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    rows: list[Row] = []
    try:
        separator = max(_SEPARATORS, key=regularity)
        for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True):
            rows.append((len(rows) + 1, list(map(_text, cells))))
            if any(
                cell.count("\n") > 1 and cell.count(separator) > 2 * len(rows[0][1]) > 2 for cell in cells
            ):
                raise csv.Error("a quotation mark is never closed")
    except csv.Error as error:
        raise SdsError(f"{path}, row {len(rows) or 1}: {error}. Check the quotation marks there.") from error
    return rows


def _json_table(path: Path, text: str) -> Table:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SdsError(f"{path}: {error}. Mend the JSON there.") from error
    lists = (
        [value for value in data.values() if isinstance(value, list)] if isinstance(data, dict) else [data]
    )
    if len(lists) != 1 or not lists[0] or not isinstance(lists[0], list):
        raise SdsError(f'{path} is not a list of venues. Write it like [{{"name": "The Crown"}}, ...].')
    entries = []
    for number, entry in enumerate(lists[0], 1):
        if not isinstance(entry, dict):
            raise SdsError(f'{path}, row {number}: write each venue like {{"name": "The Crown"}}.')
        entries.append(dict(_flattened(entry)))
    header = list(dict.fromkeys(key for entry in entries for key in entry))
    rows = [(number, [entry.get(key, "") for key in header]) for number, entry in enumerate(entries, 1)]
    return Table(path, (1, header), [row for row in rows if any(row[1])])


def _flattened(entry: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in entry.items():
        name = f"{prefix} {key}".strip().lower()
        if isinstance(value, dict):
            yield from _flattened(value, name)
        else:
            yield name, _text(value)


def _text(cell: object) -> str:
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case float():
            return f"{cell:.15g}"
        case time():
            return f"{cell:%H:%M}"
        case list() | dict():
            return "\n".join(filter(None, map(_text, cell.values() if isinstance(cell, dict) else cell)))
    lines = (" ".join(line.split()) for line in str(cell).splitlines())
    return "\n".join(filter(None, ("".join(filter(str.isprintable, line)) for line in lines)))


def _under_header(path: Path, rows: list[Row]) -> Table:
    """The header is the first row that is about as full as the venues' rows. A title above it is not."""
    rows = [row for row in rows if any(row[1])]
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = sorted(filled)[len(filled) * 2 // 3] if rows else 0
    top = next((at for at, count in enumerate(filled) if count >= min(usual, max(usual - 1, 3))), 0)
    if len(rows) < top + 2:
        raise SdsError(f"{path} has no rows. It needs a row of column names, with the others under it.")
    header = rows[top][1]
    body = [row for row in rows[top + 1 :] if row[1] != header]
    table = Table(path, rows[top], [(n, (cells + [""] * len(header))[: len(header)]) for n, cells in body])
    for number, cells in body:
        if any(cells[len(header) :]):
            table.refuse(
                number, "it has more cells than the header, so put quotes round any cell with a comma"
            )
    return table
