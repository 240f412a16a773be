"""Reads the days and the time of day that a clause gives, as the values of `open=`."""

import re
from itertools import product

from sds.domain.hours import WEEKDAYS
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at, text_of
from sds.understanding.phrasal.tokens import Kind

_DAYS: dict[str, tuple[str, ...]] = {day.casefold(): (day,) for day in WEEKDAYS}
_DAYS |= {"today": ("today",), "tonight": ("today",), "tomorrow": ("tomorrow",), "weekend": WEEKDAYS[-2:]}
_DAYS |= {"weekday": WEEKDAYS[:-2]}
PARTS_OF_THE_DAY: dict[str, float] = {
    "early": 7,
    "breakfast": 8,
    "morning": 10,
    "noon": 12,
    "midday": 12,
    "lunchtime": 13,
    "lunch": 13,
    "afternoon": 15,
    "evening": 19,
    "dinner": 19.5,
    "tonight": 20,
    "night": 22,
    "late": 22.5,
    "midnight": 24,
}
"""The hour that stands for each part of the day."""
_EARLIEST_MORNING = 8
"""With no "a.m.", an earlier hour than this is in the evening."""
_ALWAYS = re.compile(r"twenty four (hours?|hrs?|seven)|a?round the clock")
_LONGEST_ALWAYS = 3
"""The most terms that those words make."""


def days_in(words: list[str]) -> list[str]:
    return list(dict.fromkeys(day for word in words for day in _DAYS.get(word.removesuffix("s"), ())))


def hour_in(terms: list[Term], words: list[str]) -> float | None:
    """The time of day in hours: "at seven thirty", "after 10 pm", "in the morning"."""
    singulars = (word.removesuffix("s") for word in words)
    parts = [PARTS_OF_THE_DAY[word] for word in singulars if word in PARTS_OF_THE_DAY]
    numbers = [term.number for term in terms if term.tag == Tag.NUMBER and term.words != ("zero",)]
    if not numbers:
        return max(parts, default=None) if "early" not in words else min(parts)
    hour, minutes = divmod(numbers[0], 100) if numbers[0] > 100 else (numbers[0], sum(numbers[1:2]))
    hour, minutes = int(hour), minutes + round(100 * (hour % 1))
    if hour > 24 or minutes > 59:
        return None
    is_morning = "am" in words or "a m" in " ".join(words) or "morning" in words
    is_evening = "pm" in words or "p m" in " ".join(words) or any(part > 12 for part in parts)
    is_evening |= hour < _EARLIEST_MORNING or not {"until", "till", "after", "past"}.isdisjoint(words)
    if hour <= 12 and (is_morning or is_evening):
        hour = hour % 12 + (0 if is_morning else 12)
    return hour + minutes / 60


def moments(days: list[str], hour: float | None, is_until: bool = False) -> list[str]:
    """A place that is open until ten is open a minute before."""
    if hour is None:
        return days or ["now"]
    minutes = max(round(60 * hour) - is_until, 0)
    return [f"{day} {minutes // 60:02}:{minutes % 60:02}" for day in days or ["today"]]


def round_the_clock(terms: list[Term]) -> list[Term]:
    """The terms that say "24 hours", unless they are about certain days, or the reception or the like."""
    for start, length in product(range(len(terms)), range(1, _LONGEST_ALWAYS + 1)):
        end = start + length
        if _ALWAYS.fullmatch(text_of(terms[start:end])):
            rest = terms[end:]
            rest = rest[2:] if text_of(rest[:2]) == "a day" else rest
            is_of_the_venue = not term_at(rest, 0).is_a(Tag.WORD, Tag.FEATURE, Tag.LIGHT, Kind.ATTRIBUTE)
            is_of_every_day = not days_in(text_of(terms).split())
            return terms[start : len(terms) - len(rest)] if is_of_the_venue and is_of_every_day else []
    return []
