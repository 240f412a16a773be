"""Opening hours, in OpenStreetMap's notation or as people type them."""

from functools import lru_cache

from sds.domain.hours.notation import read_notation
from sds.domain.hours.periods import Day, Period, time_in_words
from sds.domain.hours.timetable import WEEKDAYS, Hours, day_in_words
from sds.domain.hours.typed import read_typed, says_shut

__all__ = ["WEEKDAYS", "Day", "Hours", "Period", "day_in_words", "read_hours", "says_shut", "time_in_words"]

_LONGEST_TEXT = 1000
_REMEMBERED_TEXTS = 65_536


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def read_hours(text: str) -> Hours | None:
    """None if the text can't be read as hours. It can still be quoted."""
    if len(text) > _LONGEST_TEXT:
        return None
    try:
        return read_notation(text) or read_typed(text)
    except ValueError:
        return None
