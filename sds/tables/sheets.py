"""Reads the cells of a workbook as its sheets show them.

Calamine reads values and merged cells quickly from all of Excel's files, but not number formats. Those come
from openpyxl or xlrd, and only for the sheets that hold numbers.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sds.errors import SdsError
from sds.tables.number_formats import shown
from sds.tables.opendocument import Merge, Sheet, opendocument_sheets
from sds.tables.table import Table, as_text, check_size, no_rows, table_of_rows

SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_MOST_UNPACKED_MEGABYTES = 250
_COORDINATE = re.compile(r"lat(itude)?|lon(g|gitude)?|lng", re.IGNORECASE)


def sheet_tables(path: Path, data: bytes) -> list[Table]:
    _check_unpacked_size(path, data)
    try:
        read = opendocument_sheets if path.suffix.lower() == ".ods" else _excel_sheets
        sheets = [sheet for sheet in read(path, data) if sheet.cells]
    except (
        CalamineError,
        zipfile.BadZipFile,
        LookupError,
        OSError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
        raise SdsError(f"{path} can't be read as a spreadsheet ({error}). Save it again.") from error
    tables = []
    for sheet in sheets:
        for merge in sheet.merges:
            _fill(sheet.cells, merge)
        name = sheet.name if len(sheets) > 1 else ""
        tables.append(table_of_rows(path, list(enumerate(sheet.cells, 1)), name))
    if not any(tables):
        raise no_rows(path)
    return [table for table in tables if table]


def _check_unpacked_size(path: Path, data: bytes) -> None:
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except zipfile.BadZipFile:
        return
    if size > _MOST_UNPACKED_MEGABYTES * 2**20:
        raise SdsError(f"{path} unpacks to over {_MOST_UNPACKED_MEGABYTES} MB. Keep only the rows you need.")


def _fill(cells: list[list[str]], merge: Merge) -> None:
    """A merged cell holds for every row and column that it covers, unless it is a title, alone in its row."""
    (top, left), (bottom, right) = merge
    if top >= len(cells) or left >= len(cells[top]) or (right > left and sum(map(bool, cells[top])) == 1):
        return
    for row in cells[top : bottom + 1]:
        row[left : right + 1] = [cells[top][left]] * len(row[left : right + 1])


def _excel_sheets(path: Path, data: bytes) -> Iterator[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
        check_size(path, sheet.total_height, sheet.total_width)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
        if any(float in map(type, row) or int in map(type, row) for row in rows):
            _show_numbers(rows, _formats(path, data, about.name, len(rows), len(rows[0])))
        yield Sheet(about.name, [list(map(as_text, row)) for row in rows], sheet.merged_cell_ranges)


def _show_numbers(rows: list[list[Any]], formats: Iterator[Sequence[str]]) -> None:
    """Coordinates are left exact, since two decimal places would move a venue by half a kilometre."""
    exact: set[int] = set()
    for row, row_formats in zip(rows, formats, strict=False):
        for at, (value, number_format) in enumerate(zip(row, row_formats, strict=False)):
            if isinstance(value, str) and _COORDINATE.fullmatch(value.strip()):
                exact.add(at)
            elif type(value) in (float, int) and number_format != "General" and at not in exact:
                row[at] = shown(value, number_format)


def _formats(path: Path, data: bytes, name: str, height: int, width: int) -> Iterator[Sequence[str]]:
    """The number formats of a sheet, row by row."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        from xlrd import open_workbook

        book = open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
        for row in book.sheet_by_name(name).get_rows():
            yield [book.format_map[book.xf_list[cell.xf_index].format_key].format_str for cell in row]
    elif path.suffix.lower() != ".xlsb":
        from openpyxl import load_workbook

        for row in load_workbook(io.BytesIO(data), read_only=True)[name].iter_rows(1, height, 1, width):
            yield [cell.number_format or "General" for cell in row]
