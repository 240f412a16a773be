"""Reads hours in OpenStreetMap's notation, such as `Mo-Fr 08:00-17:00; Jul Sa off`.

The library decides which periods apply on a date, but isn't shown their times. It would end Friday's
`20:00-04:00` at midnight if Saturday has a rule, put sunset at seven, and take `17:00+` to end at midnight.
So each period is replaced by a marker, one minute long, and is looked up again afterwards.
"""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from sds.domain.hours.periods import HOUR, Day, Period, read_period
from sds.domain.hours.timetable import NOT_ON_HOLIDAYS, Hours

_TIME = r"\d?\d:\d\d|sunrise|sunset|dawn|dusk"
_PERIOD = re.compile(rf"({_TIME})(?: ?- ?({_TIME})\+?|\+)")
_CLOSED_FOR_A_WHILE = re.compile(rf"{_PERIOD.pattern} *(off|closed)")
_COMMENT = re.compile(r'"([^"]*)"')
_SEASON = re.compile(r"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|week|easter|\[")
_REMARKS = (
    (r"PH[^;\d]*(off|closed)", NOT_ON_HOLIDAYS),
    (r"(^|; ?)PH \d", "with other hours on public holidays"),
    (r"SH", "with other hours in school holidays"),
)
_SPACE_AMONG_DAYS = re.compile(r"(?<=Mo|Tu|We|Th|Fr|Sa|Su|PH), +(?=Mo|Tu|We|Th|Fr|Sa|Su|PH)")
_BEFORE_SMALL_HOURS = re.compile(r"(?<=24:00|00:00|23:59); *(?=[A-Za-z, -]+ 00:00-0[1-6]:\d\d *(?:;|$))")
_SAME_DAYS_AGAIN = re.compile(r"(^|; *)([A-Za-z,-]+) ([\d:,-]+); *\2 (?=\d)")
_AFTER_A_NAMED_PERIOD = re.compile(r'(\d open "[^"]*"); *(?=[^;]*\d open ")')
_TIMES_WITHOUT_DAYS = re.compile(r"(\d\d:\d\d); *((\d\d:\d\d)-\d\d:\d\d)")
_REMEMBERED_DAYS = 16


def read_notation(text: str) -> Hours | None:
    from opening_hours import OpeningHours, State, validate

    rules, _, otherwise = text.replace("24/7", "00:00-24:00").partition("||")
    rules, has_stray_times = _as_meant(rules)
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
        return _tidied(found) or (None if otherwise or has_stray_times else ())

    remarks = [remark for pattern, remark in _REMARKS if re.search(pattern, rules)]
    remarks += [f"otherwise {comment}" for comment in _COMMENT.findall(otherwise)]
    if comments := dict.fromkeys(_COMMENT.findall(rules)):
        remarks.append(f'with the note "{", ".join(comments)}"')
    return Hours(on, ", ".join(remarks), is_seasonal=bool(_SEASON.search(_COMMENT.sub("", rules))))


def _as_meant(rules: str) -> tuple[str, bool]:
    """Mends the slips that are valid notation for something that no mapper means.

    To the letter, `Tu, Fr 10:00-18:00` opens all Tuesday, and a rule after a semicolon replaces an earlier
    one even if it only adds the evening, or the hours after midnight. Times that have lost their days, and
    don't follow on from those before them, are dropped. The second result says whether any were.
    """
    rules = _AFTER_A_NAMED_PERIOD.sub(r"\1, ", _SPACE_AMONG_DAYS.sub(",", rules))
    rules = _SAME_DAYS_AGAIN.sub(r"\1\2 \3,", _BEFORE_SMALL_HOURS.sub(", ", rules))
    has_stray_times = any(opens < closes for closes, _, opens in _TIMES_WITHOUT_DAYS.findall(rules))
    return _TIMES_WITHOUT_DAYS.sub(r"\1" if has_stray_times else r"\1,\2", rules), has_stray_times


def _tidied(periods: Sequence[Period]) -> tuple[Period, ...]:
    """Of two periods that begin together, the one that the later rule gives stands."""
    return tuple({period.opens: period for period in periods}.values())
