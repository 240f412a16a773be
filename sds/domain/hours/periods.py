"""One stretch of opening, such as "9am-5:30pm", however it is written."""

import re
from dataclasses import dataclass

HOUR = 60
NOON = 12 * HOUR
DAY = 24 * HOUR
_EARLIEST_MORNING = 7 * HOUR
"""A bare "2-5" or "6-11" lies after noon, and a bare "7-3" begins before it."""

DASH = r"\s*(?:[-\u2010-\u2015~]+|\b(?:to|till?|until|through|thru)\b)\s*"
_CLOCK = r"(?<![\d:])\d{1,2}(?:[:.h]?[0-5]\d)?(?::00)?(?!\d)(?:\s*[ap]\.?\s?m\b\.?|[ap]\b|\s*h(?:rs)?\b)?"
_NAMED = r"(?:12\s*)?(?:noon|midday|midnight)|sunrise|sunset|dawn|dusk|late|close\b|closing"
TIME = rf"(?:{_NAMED}|{_CLOCK})"
"""A pattern for a time of day. Like `DASH`, it has no groups, and is for text in lower case."""

Time = int | str | None
"""Minutes since the day began, which pass `DAY` in the night after. Or a word such as "dusk", or unknown."""


@dataclass(frozen=True)
class Period:
    """With neither time, the venue opens that day but it isn't known when."""

    opens: Time = None
    closes: Time = None

    def holds(self, minute: int) -> bool | None:
        """Whether the venue is open at that minute of the period's own day, or None if it can't be told."""
        if isinstance(self.opens, int) and minute < self.opens:
            return False
        if isinstance(self.closes, int) and minute >= self.closes:
            return False
        if isinstance(self.opens, int) and isinstance(self.closes, int):
            return True
        may_run_late = self.closes in (None, "late") and self.opens is not None
        return None if minute < DAY + (_EARLIEST_MORNING if may_run_late else 0) else False

    @property
    def ends_the_night_before(self) -> bool:
        """Whether it only runs from midnight into the small hours, and so is no opening of its own day."""
        return self.opens == 0 and isinstance(self.closes, int) and self.closes < _EARLIEST_MORNING

    def until(self, closes: Time) -> "Period":
        """The period with another end, if that is known. It may lie after midnight."""
        if isinstance(closes, int) and isinstance(self.opens, int) and closes <= self.opens:
            closes += DAY
        return Period(self.opens, closes or self.closes)

    def overlaps(self, other: "Period") -> bool:
        return not (self._ends_before(other) or other._ends_before(self))

    def _ends_before(self, other: "Period") -> bool:
        return isinstance(self.closes, int) and isinstance(other.opens, int) and self.closes <= other.opens

    def in_words(self) -> str:
        """As in "from 8 a.m. to 5:30 p.m."."""
        if self == ALL_DAY:
            return "24 hours"
        joint = "until" if self.opens is None or self.closes == "late" else "to"
        ends = [("from", self.opens), (joint, self.closes)]
        return " ".join(f"{word} {time_in_words(time)}" for word, time in ends if time is not None)


ALL_DAY = Period(0, DAY)

Day = tuple[Period, ...] | None
"""When a venue is open on one day: nothing if it is closed, and None if that isn't known."""


def time_in_words(time: int | str) -> str:
    """As in "8 a.m.", "5:30 p.m." or "midnight"."""
    if isinstance(time, str):
        return time
    if time % NOON == 0:
        return "noon" if time % DAY else "midnight"
    hours, minutes = divmod(time % NOON, HOUR)
    return f"{hours or 12}{f':{minutes:02}' if minutes else ''} {'a.m.' if time % DAY < NOON else 'p.m.'}"


def read_period(opening: str | None, closing: str | None) -> Period:
    """Two matches of `TIME`. It raises ValueError for a time that no clock shows."""
    opens, opening_is_exact = _read_time(opening) if opening else (None, False)
    closes, closing_is_exact = _read_time(closing) if closing else (None, False)
    if not isinstance(opens, int) or not isinstance(closes, int):
        if isinstance(closes, int) and not closing_is_exact and closes < NOON:
            closes += NOON
        is_evening = isinstance(opens, int) and not opening_is_exact and opens < _EARLIEST_MORNING
        return Period(opens + NOON if isinstance(opens, int) and is_evening else opens, closes)
    if not opening_is_exact and opens < NOON:
        takes_pm_from_closing = "p" in (closing or "") and opens + NOON < closes
        if takes_pm_from_closing if closing_is_exact else opens < _EARLIEST_MORNING:
            opens += NOON
    if opens == 0 and (opening or "").startswith("12") and NOON < closes < DAY - 1:
        opens = NOON  # Whoever writes "12am-11pm" means noon.
    while closes <= opens % DAY:
        closes += DAY if closing_is_exact else NOON
    return Period(opens % DAY, DAY if closes == DAY - 1 else closes)


def _read_time(text: str) -> tuple[Time, bool]:
    """The time, and whether it says in which half of the day it lies."""
    if word := re.search("noon|midday|midnight|sunrise|sunset|dawn|dusk|late|clos", text):
        known: dict[str, Time] = {"noon": NOON, "midday": NOON, "midnight": 0, "clos": None}
        return known.get(word[0], word[0]), True
    digits = re.sub(r"\D", "", re.sub(r"(?<=:\d\d):00", "", text))
    hours, minutes = (int(digits), 0) if len(digits) <= 2 else (int(digits[:-2]), int(digits[-2:]))
    if hours > 30:
        raise ValueError(f"{text} is not a time")
    if half := re.search("[ap]", text):
        hours = hours if hours > 12 else hours % 12 + (12 if half[0] == "p" else 0)
    return hours * HOUR + minutes, bool(half) or hours > 12 or digits.startswith("0")
