"""Joins a column for each day, or one for opening and one for closing, into a week's hours."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sds.authoring.columns import Column
from sds.authoring.findings import Findings
from sds.domain.hours import WEEKDAYS, read_hours
from sds.domain.hours.dates import WEEKDAY, read_dates

_DAYS = re.compile(rf"\b(?:{WEEKDAY}(?: (?:to )?{WEEKDAY})?|week ?days?|week ?ends?|week(?= open| close))")
_OPENS = re.compile(r"\b(open|opens|opening|from|start)( time| at)?$")
_CLOSES = re.compile(r"\b(close|closes|closing|to|until|end)( time| at)?$")
_ONE_TIME = re.compile(r"\d?\d(?:[:.]?\d\d){0,2}(?: ?[ap]\.?m\.?)?|noon|midnight", re.IGNORECASE)
_CLOSED = re.compile(r"closed?|shut|off|none|no|n|false|0|00:00-00:00", re.IGNORECASE)
_OPEN = re.compile(r"open|yes|y|true", re.IGNORECASE)
_EVERY_DAY = frozenset(range(len(WEEKDAYS)))

_Days = frozenset[int]


def with_week_joined(columns: Sequence[Column], findings: Findings) -> list[Column]:
    """Of a day's several columns, such as staffed and unstaffed hours, the first that is filled counts."""
    by_days: dict[_Days, list[Column]] = defaultdict(list)
    for column in columns:
        if mention := _DAYS.search(column.label):
            by_days[_days_of(mention[0])].append(column)
    if len(by_days) < 2:
        about_opening = [column for column in columns if re.search("open|clos", column.label)]
        ends = [_end(about_opening, pattern) for pattern in (_OPENS, _CLOSES)]
        by_days = {_EVERY_DAY: [end for end in ends if end]} if all(ends) else {}
    texts = {days: _hours_of(parts) for days, parts in by_days.items()}
    given = {text for cells in texts.values() for text in cells if text}
    if 2 * sum(read_hours(f"Mon {text}") is not None for text in given) <= len(given):
        return list(columns)
    blank = "unknown" if "closed" in given else "closed"
    rows = [dict(zip(texts, cells, strict=True)) for cells in zip(*texts.values(), strict=True)]
    if blank == "closed" and any(any(row.values()) and not all(row.values()) for row in rows):
        findings.notes.append("A day left blank among a venue's hours counts as closed.")
    used = {part.attribute for parts in by_days.values() for part in parts}
    weeks = [_week(row, blank) for row in rows]
    if whole := next((column for column in columns if column.attribute == "hours"), None):
        weeks = [week or text for week, text in zip(weeks, whole.texts, strict=True)]
    others = [column for column in columns if column.attribute not in used and column is not whole]
    return [Column.of_texts("hours", "hours", weeks), *others]


def _days_of(mention: str) -> _Days:
    as_range = re.sub(rf"(?<=[a-z]) (?:to )?(?={WEEKDAY})", "-", mention)
    return read_dates(["weekdays" if mention == "week" else as_range]).weekdays


def _end(columns: Sequence[Column], pattern: re.Pattern[str]) -> Column | None:
    """The first column that is headed so and holds single times."""
    for column in columns:
        texts = set(column.texts) - {""} if pattern.search(column.label) else set()
        times = [
            text for text in texts if _ONE_TIME.fullmatch(text) and not re.fullmatch(r"(19|20)\d\d", text)
        ]
        if 2 * len(times) > len(texts):
            return column
    return None


def _hours_of(parts: Sequence[Column]) -> list[str]:
    opens, closes = _end(parts, _OPENS), _end(parts, _CLOSES)
    if opens and closes:
        ends = zip(opens.texts, closes.texts, strict=True)
        texts = [f"{first}-{last}" if _ONE_TIME.fullmatch(first) else first for first, last in ends]
    else:
        texts = [next(filter(None, cells), "") for cells in zip(*(part.texts for part in parts), strict=True)]
    if any(re.search(r"\d:0\b", text) for text in texts):  # Some programs write 01:00 as 1:0.
        texts = [re.sub(r"\b\d\b", r"0\g<0>", text) for text in texts]
    return [
        "closed" if _CLOSED.fullmatch(text) else "open" if _OPEN.fullmatch(text) else text for text in texts
    ]


def _week(row: dict[_Days, str], blank: str) -> str:
    """A day that has no column at all is not known."""
    if not any(row.values()):
        return ""
    if _EVERY_DAY in row:
        return row[_EVERY_DAY]
    by_day = {day: re.sub("[;\n]", ", ", text) or blank for days, text in row.items() for day in days}
    return "; ".join(f"{name[:3]} {by_day.get(day, 'unknown')}" for day, name in enumerate(WEEKDAYS))
