"""The day and time of an `open=` item, by this machine's clock."""

import math
import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sds.domain.hours import WEEKDAYS, Hours
from sds.domain.hours.periods import ALL_DAY

ALWAYS = "always"
"""The value for "open 24 hours", on every day of the coming week."""
_WHEN = re.compile(r"(?P<day>[a-z]+)? ?(?:(?P<hour>[012]?\d):(?P<minute>[0-5]\d))?")
_DAYS_AHEAD = {"now": 0, "today": 0, "tomorrow": 1, ALWAYS: 0}


class When(NamedTuple):
    day: date
    day_name: str
    """ "today", "tomorrow", "always" or a weekday, as the caller put it."""
    minutes: int | None
    """Since the day began, and so past 24 hours in the night after. None for any time that day."""

    def finds_open(self, hours: Hours) -> bool | None:
        """None if the hours don't say."""
        if self.day_name == ALWAYS:
            week = {hours.on(self.day + timedelta(days=ahead)) for ahead in range(len(WEEKDAYS))}
            if week - {None, (ALL_DAY,)}:
                return False
            return None if None in week else True
        if self.minutes is None:
            spans = hours.on(self.day)
            return None if spans is None else bool(spans)
        return hours.is_open(datetime.combine(self.day, time()) + timedelta(minutes=self.minutes))

    def minutes_from_open(self, hours: Hours) -> float:
        """How far this time lies from the nearest opening or closing of its day. Infinite if not known."""
        ends = [end for period in hours.on(self.day) or () for end in (period.opens, period.closes)]
        times = [end for end in ends if isinstance(end, int)]
        if self.minutes is None or not times:
            return math.inf
        return min(abs(end - self.minutes) for end in times)


def read_when(value: str, now: datetime | None = None) -> When | None:
    """Read `now`, `tomorrow`, `Sunday 18:30` or `18:30`. A weekday is the next such day, today included."""
    found, now = _WHEN.fullmatch(value.casefold()), now or datetime.now()
    if not found:
        return None
    word = found["day"] or "today"
    minutes = int(found["hour"]) * 60 + int(found["minute"]) if found["hour"] else None
    if word == "now":
        return When(now.date(), "today", now.hour * 60 + now.minute)
    if word in _DAYS_AHEAD:
        return When(now.date() + timedelta(days=_DAYS_AHEAD[word]), word, minutes)
    if word.title() not in WEEKDAYS:
        return None
    ahead = (WEEKDAYS.index(word.title()) - now.weekday()) % len(WEEKDAYS)
    return When(now.date() + timedelta(days=ahead), word.title(), minutes)
