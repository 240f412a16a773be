"""Reads the cells of a spreadsheet."""

import io
import re
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from sds.errors import SdsError

_WITH_FORMATS = (".xlsx", ".xlsm")
SPREADSHEETS = (*_WITH_FORMATS, ".xlsb", ".xls", ".ods")


def read_sheet(path: Path, data: bytes) -> list[list[Any]]:
    """The sheet with the most cells. The others tend to be covers and notes."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
        if path.suffix.lower() in _WITH_FORMATS and any(float in map(type, row) for row in rows):
            _add_signs(rows, data, sheet.name)
    except (CalamineError, OSError, TypeError, ValueError) as error:
        raise SdsError(f"{path} can't be read as a spreadsheet ({error}). Save it again.") from error
    return rows


def _add_signs(rows: list[list[Any]], data: bytes, sheet: str) -> None:
    """A cell that shows 10% or £12.50 holds a bare number, and calamine doesn't read its format."""
    from openpyxl import load_workbook

    cells = load_workbook(io.BytesIO(data), read_only=True)[sheet]
    for row, formatted in zip(rows, cells.iter_rows(1, len(rows), 1, len(rows[0])), strict=False):
        for at, (value, cell) in enumerate(zip(row, formatted, strict=True)):
            if isinstance(value, float):
                row[at] = _signed(value, cell.number_format or "")


def _signed(number: float, number_format: str) -> float | str:
    """In a format, `[$€-407]` is a euro sign and `[$-407]` is only a locale."""
    sign = re.search("[%£€$]", number_format.replace("[$", ""))
    if not sign:
        return number
    if sign[0] == "%":
        return f"{100 * number:.12g}%"
    return f"{sign[0]}{number:.2f}".removesuffix(".00")
