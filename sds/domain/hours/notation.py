"""Reads hours in OpenStreetMap's notation, such as `Mo-Fr 08:00-17:00; Jul Sa off`.

The library decides which periods apply on a date, but isn't shown their times. It would end Friday's
`20:00-04:00` at midnight if Saturday has a rule, put sunset at seven, and take `17:00+` to end at midnight.
So each period is replaced by a marker, one minute long, and is looked up again afterwards.
"""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from sds.domain.hours.periods import HOUR, Day, Period, read_period
from sds.domain.hours.timetable import Hours

_TIME = r"\d?\d:\d\d|sunrise|sunset|dawn|dusk"
_PERIOD = re.compile(rf"({_TIME})(?: ?- ?({_TIME})\+?|\+)")
_CLOSED_FOR_A_WHILE = re.compile(rf"{_PERIOD.pattern} *(off|closed)")
_COMMENT = re.compile(r'"([^"]*)"')
_SEASON = re.compile(r"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|week|easter|\[")
_REMARKS = (
    (r"PH[^;\d]*(off|closed)", "except on public holidays"),
    (r"(^|; ?)PH \d", "with other hours on public holidays"),
    (r"SH", "with other hours in school holidays"),
)
_REMEMBERED_DAYS = 16


def read_notation(text: str) -> Hours | None:
    from opening_hours import OpeningHours, State, validate

    rules, _, otherwise = text.replace("24/7", "00:00-24:00").partition("||")
    periods: list[Period] = []

    def marker(found: re.Match[str]) -> str:
        periods.append(read_period(found[1], found[2]))
        hours, minutes = divmod(2 * len(periods), HOUR)
        return f"{hours:02}:{minutes:02}-{hours:02}:{minutes + 1:02}"

    marked = _PERIOD.sub(marker, rules).strip(" ;")
    if not periods or _CLOSED_FOR_A_WHILE.search(rules) or not validate(marked):
        return None
    calendar = OpeningHours(marked)

    @lru_cache(maxsize=_REMEMBERED_DAYS)
    def on(day: date) -> Day:
        start = datetime.combine(day, time())
        found = []
        for since, until, state, comment in calendar.intervals(start, start + timedelta(days=1)):
            is_marker = until - since == timedelta(minutes=1)
            if state == State.UNKNOWN or (state == State.OPEN and comment and not is_marker):
                return None
            if state == State.OPEN:
                found.append(periods[(since.hour * HOUR + since.minute) // 2 - 1] if is_marker else Period())
        return tuple(dict.fromkeys(found)) or (None if otherwise else ())

    remarks = [remark for pattern, remark in _REMARKS if re.search(pattern, rules)]
    remarks += [f"otherwise {comment}" for comment in _COMMENT.findall(otherwise)]
    if comments := dict.fromkeys(_COMMENT.findall(rules)):
        remarks.append(f'with the note "{", ".join(comments)}"')
    return Hours(on, ", ".join(remarks), is_seasonal=bool(_SEASON.search(_COMMENT.sub("", rules))))
