"""Reads LibreOffice's .ods files, which store each cell's text as it is shown."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from sds.tables.table import as_text, check_size

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "style", "table", "text")
)

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of a merged cell's first corner and of its last, from zero."""


class Sheet(NamedTuple):
    name: str
    cells: list[list[str]]
    merges: Sequence[Merge]


def opendocument_sheets(path: Path, data: bytes) -> Iterator[Sheet]:
    content = fromstring(zipfile.ZipFile(io.BytesIO(data)).read("content.xml"))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    for table in content.iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield _sheet(path, table)


def _sheet(path: Path, table: Element) -> Sheet:
    """A run of equal rows or cells is stored once. The blank ones at the end may number a million."""
    texts: dict[tuple[int, int], str] = {}
    merges: list[Merge] = []
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        left, rows = 0, _count(row, "rows-repeated")
        for cell in row:
            columns = _count(cell, "columns-repeated")
            if text := _text(cell):
                check_size(path, top + rows, left + columns)
                texts |= {
                    (top + down, left + along): text for down in range(rows) for along in range(columns)
                }
                last = (top + _count(cell, "rows-spanned") - 1, left + _count(cell, "columns-spanned") - 1)
                merges += [((top, left), last)] if last != (top, left) else []
            left += columns
        top += rows
    height, width = (max((corner[axis] + 1 for corner in texts), default=0) for axis in (0, 1))
    check_size(path, height, width)
    cells = [[texts.get((row, column), "") for column in range(width)] for row in range(height)]
    return Sheet(table.get(f"{_TABLE}name", ""), cells, merges)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _text(cell: Element) -> str:
    for space in (*cell.iter(f"{_TEXT}s"), *cell.iter(f"{_TEXT}tab"), *cell.iter(f"{_TEXT}line-break")):
        space.text = " "
    paragraphs = ["".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p")]
    return as_text(paragraphs or cell.get(f"{_OFFICE}value"))
