"""One table, which the page rounds for reading and a CSV file keeps for computing."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from sds.trials.report.inference import Estimate


class PValue(float):
    """Shown to three places, or as less than the least of them."""


class Decibels(float):
    """A noise level, which is shown as it was given."""


Cell: TypeAlias = str | float | Estimate | None
ReportRow: TypeAlias = Mapping[str, Cell]
"""By heading. None is a figure that can't be had."""

MINUS = "\N{MINUS SIGN}"
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Shown(NamedTuple):
    text: str
    interval: str = ""


@dataclass(frozen=True)
class ReportTable:
    name: str
    """Its file's stem."""
    title: str
    rows: Sequence[ReportRow]
    note: str = ""

    @property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(heading for row in self.rows for heading in row))

    def holds(self, heading: str, kind: type) -> bool:
        return any(isinstance(row.get(heading), kind) for row in self.rows)

    def interval_width(self, heading: str) -> int:
        """The characters in the column's longest interval, by which the page lines its figures up."""
        return max(len(shown(row.get(heading), heading).interval) for row in self.rows)

    def as_csv(self) -> str:
        """An interval takes two more columns. The byte order mark tells Excel that the file is UTF-8."""
        text = io.StringIO()
        columns = [(heading, self.holds(heading, Estimate)) for heading in self.headings]
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(name for heading, wide in columns for name in _names(heading, wide))
        for row in self.rows:
            writer.writerow(field for heading, wide in columns for field in _fields(row.get(heading), wide))
        return "\ufeff" + text.getvalue()


def shown(cell: Cell, heading: str) -> Shown:
    """Percentages get one decimal place, and other measurements two."""
    places = 1 if "%" in heading else 2
    match cell:
        case None:
            return Shown("\N{EN DASH}")
        case Estimate(value, low, high):
            ends = [_number(end, places) for end in (low, high) if end is not None]
            return Shown(_number(value, places), f"[{', '.join(ends)}]" if ends else "")
        case PValue():
            return Shown(f"{cell:.3f}" if cell >= 0.001 else "< 0.001")
        case Decibels():
            return Shown(f"{cell:g}".replace("-", MINUS))
        case str():
            return Shown(cell)
    return Shown(_number(cell, 0 if isinstance(cell, int) else places))


def _number(value: float, places: int) -> str:
    return f"{value:z,.{places}f}".replace("-", MINUS)


def _names(heading: str, wide: bool) -> list[str]:
    return [heading, f"{heading} low", f"{heading} high"] if wide else [heading]


def _fields(cell: Cell, wide: bool) -> Iterator[str]:
    parts = cell if isinstance(cell, Estimate) else (cell, None, None) if wide else (cell,)
    for part in parts:
        if isinstance(part, str):
            yield "'" + part if part.lstrip(" ").startswith(_FORMULA) else part
        else:
            yield "" if part is None else f"{part:.8g}"
