"""Reads CSV, with commas, semicolons, tabs or bars."""

import csv
import io
from collections import Counter
from pathlib import Path

from sds.errors import SdsError
from sds.tables.osm.tags import are_tags, table_of_features
from sds.tables.table import Row, Table, as_text, check_size, no_rows, table_of_rows

_SEPARATORS = ",;\t|"
_SAMPLED_LINES = 200


def delimited_table(path: Path, text: str) -> Table:
    table = table_of_rows(path, _rows(path, text))
    if table is None:
        raise no_rows(path)
    headings = table.header[1]
    if are_tags(headings):
        return table_of_features(path, (dict(zip(headings, cells, strict=True)) for _, cells in table.rows))
    return table


def _rows(path: Path, text: str) -> list[Row]:
    rows: list[Row] = []
    number = 1
    try:
        separator = _separator(text)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if any(cells):
                rows.append((number, list(map(as_text, cells))))
                check_size(path, len(rows), len(cells))
            if any(_swallows_rows(cell, separator, len(rows[0][1])) for cell in cells if "\n" in cell):
                raise csv.Error("a quotation mark is never closed")
    except csv.Error as error:
        raise SdsError(f"{path}, row {number}: {error}. Check the quotation marks there.") from error
    return rows


def _separator(text: str) -> str:
    """The one that cuts most rows into the same number of cells."""
    sample = text.splitlines()[:_SAMPLED_LINES]

    def regularity(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in csv.reader(sample, delimiter=separator) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(_SEPARATORS, key=regularity)


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    return width > 1 and cell.count("\n") > 1 and cell.count(separator) > 2 * width
