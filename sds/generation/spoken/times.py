"""Days, dates and times of day."""

import calendar
import re

from sds.domain.hours import time_in_words
from sds.domain.hours.dates import WEEKDAY, dates_in_words
from sds.domain.hours.periods import DASH, TIME, read_period
from sds.words import number_in_words

_PERIOD = re.compile(rf"({TIME}){DASH}({TIME})", re.IGNORECASE)
_CLOCK = re.compile(r"(?<![\d:])(?:[01]?\d|2[0-4]):[0-5]\d(?![\d:])(?: ?[ap]\.?m\b\.?)?", re.IGNORECASE)
_SHOWS_A_CLOCK = re.compile(r":|\d ?[ap]\.?m", re.IGNORECASE)
_DAYS = re.compile(
    rf"\b{WEEKDAY}(?:{DASH}{WEEKDAY}"
    rf"|(?=(?:, ?{WEEKDAY}|-{WEEKDAY}|,PH)*:? (?:\d+(?:[:-]| ?[ap]m)|off|closed)))",
    re.IGNORECASE,
)
"""A range of days, or days that times follow. Elsewhere "Sun" and "We" are ordinary words."""
_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b")


def say_times(text: str) -> str:
    """ "Mo-Fr 08:00-17:00" is "Monday to Friday 8 a.m. to 5 p.m."."""
    text = re.sub(r"\b24/7\b", "24 hours a day, every day", text)
    with_days = _DAYS.sub(lambda days: dates_in_words(days[0].lower()), text)
    if with_days != text:
        text = re.sub(r"\boff\b", "closed", re.sub(r"\bPH\b", "public holidays", with_days))
    text = _DATE.sub(_date, text)
    return _CLOCK.sub(_clock, _PERIOD.sub(_period, text))


def _date(found: re.Match[str]) -> str:
    return (
        f"the {number_in_words(int(found[3]), 'ordinal')} of {calendar.month_name[int(found[2])]} {found[1]}"
    )


def _period(found: re.Match[str]) -> str:
    if not _SHOWS_A_CLOCK.search(found[0]):
        return found[0]
    try:
        return read_period(found[1].lower(), found[2].lower()).in_words().removeprefix("from ")
    except ValueError:
        return found[0]


def _clock(found: re.Match[str]) -> str:
    """A time that doesn't say in which half of the day it lies is left as it is."""
    if not re.search(r"^(0|1[3-9]|2\d)|[ap]", found[0], re.IGNORECASE):
        return found[0]
    return time_in_words(read_period(found[0].lower(), None).opens or 0)
