"""A table of text, whatever kind of file it came from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NoReturn
from unicodedata import normalize

from ftfy.fixes import fix_character_width, remove_terminal_escapes, unescape_html

from sds.errors import SdsError

MOST_ROWS = 50_000
MOST_CELLS = 5_000_000
_ROOM_FOR_TITLES = 100
"""Rows that a file may have beyond `MOST_ROWS`, for its title, headings and footnotes."""
_HTML_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div)>", re.IGNORECASE)
_HTML_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|div|font|ul|ol|li|h[1-6])(?: [^<>]*)?>", re.IGNORECASE
)
"""Websites export their descriptions with these."""

Row = tuple[int, list[str]]
"""The number that an editor shows for the row, and its cells. A line break in a cell parts two values."""


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: Sequence[Row]
    """Each is as long as the header."""
    sheet: str = ""
    """Its name, if the file holds several tables."""
    credit: str = ""
    """Whom the data's licence asks to be named."""
    unnamed: int = 0
    """How many features of a map were given no row, since they have no name."""

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.header[1])

    @property
    def source(self) -> str:
        return f"{self.path}, sheet {self.sheet!r}" if self.sheet else str(self.path)

    def refuse(self, row: int, problem: str) -> NoReturn:
        raise SdsError(f"{self.source}, row {row}: {problem}.")


def check_size(path: Path, rows: int, columns: int = 1) -> None:
    if rows > MOST_ROWS + _ROOM_FOR_TITLES:
        raise SdsError(f"{path} has more than {MOST_ROWS:,} rows or venues. Keep only those you need.")
    if rows * columns > MOST_CELLS:
        raise SdsError(f"{path} has more than {MOST_CELLS:,} cells. Keep only the columns that you need.")


def no_rows(path: Path) -> SdsError:
    return SdsError(f"{path} has no rows. It needs a row of column names, with the others under it.")


def as_text(cell: object) -> str:
    match cell:
        case None | "":
            return ""
        case bool():
            return "yes" if cell else "no"
        case float():
            return f"{cell:.15g}"
        case time():
            return f"{cell:%H:%M}"
        case timedelta():
            return "{:02}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case list() | dict():
            return "\n".join(filter(None, map(as_text, cell.values() if isinstance(cell, dict) else cell)))
    text = str(cell)
    if "<" in text or ";" in text:
        text = unescape_html(_HTML_TAG.sub("", _HTML_BREAK.sub("\n", text)))
    if not (text.isascii() and text.isprintable()):
        text = normalize("NFC", fix_character_width(remove_terminal_escapes(text))).replace("\u2212", "-")
    lines = (" ".join(line.split()) for line in text.splitlines())
    printable = (line if line.isprintable() else "".join(filter(str.isprintable, line)) for line in lines)
    return "\n".join(filter(None, printable))


def table_of_records(path: Path, records: Iterable[tuple[int, Mapping[str, str]]]) -> Table:
    """Each record has its number in the file. Keys that differ only in case are one column."""
    headings: dict[str, str] = {}
    folded = []
    for number, record in records:
        for key in record:
            headings.setdefault(key.casefold(), key)
        folded.append((number, {key.casefold(): text for key, text in record.items() if text}))
    check_size(path, len(folded), len(headings))
    rows = [(number, [record.get(key, "") for key in headings]) for number, record in folded if record]
    return Table(path, (1, list(headings.values())), rows)


def table_of_rows(path: Path, rows: Sequence[Row], sheet: str = "") -> Table | None:
    """The header is the first row that is about as full as the venues' rows. A title above it is not.

    It is None if nothing stands under the header.
    """
    rows = [row for row in rows if any(row[1])]
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = sorted(filled)[len(filled) * 2 // 3] if rows else 0
    top = next((at for at, count in enumerate(filled) if count >= min(usual, max(usual - 1, 3))), 0)
    if len(rows) < top + 2:
        return None
    (number, header), *body = rows[top:]
    if _is_a_row_of_groups(header, body[0][1]) and body[1:]:
        (number, header), *body = body
    elif _is_lower_tier(header, body[0][1]):
        tiers = zip(header, body.pop(0)[1], strict=False)
        header = [" ".join(dict.fromkeys(filter(None, tier))) for tier in tiers]
    width = len(header)
    body = [row for row in body if row[1] != header]
    table = Table(path, (number, header), [(n, (cells + [""] * width)[:width]) for n, cells in body], sheet)
    if overlong := [str(number) for number, cells in body if any(cells[width:])]:
        rows_named = f"row {overlong[0]}" if len(overlong) == 1 else f"rows {', '.join(overlong[:20])}"
        raise SdsError(
            f"{table.source}, {rows_named}: more cells than the header has, "
            "so put quotes round any cell with a comma."
        )
    return table


def _is_a_row_of_groups(header: Sequence[str], below: Sequence[str]) -> bool:
    """Whether the row only groups the headings below it, as "Contact" does "Phone" and "Email"."""
    is_wide = [header.count(heading) > 1 for heading in header if heading]
    return 3 * sum(is_wide) > 2 * len(is_wide) and is_wide[0] and len(set(below)) > len(set(header))


def _is_lower_tier(header: Sequence[str], below: Sequence[str]) -> bool:
    """Whether the next row divides a heading, as "Single" and "Double" do a merged "Price"."""
    has_wide_heading = any(left and left == right for left, right in pairwise(header))
    under_narrow_ones = [
        lower in ("", upper) for upper, lower in zip(header, below, strict=False) if header.count(upper) == 1
    ]
    return has_wide_heading and bool(under_narrow_ones) and all(under_narrow_ones)
