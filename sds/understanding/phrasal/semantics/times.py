"""Reads the days and the time of day that a clause gives, as the values of `open=`."""

import re
from itertools import pairwise, product

from sds.acts.wider import OPEN
from sds.domain import Venues
from sds.domain.hours import WEEKDAYS
from sds.understanding.phrasal.semantics.clock import hour_and_minutes, times_in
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
_NIGHTFALL, _DAWN = 20, 5
"""The parts of the day from the first on are the night, whose small hours end at the second."""
ALL_NIGHT, _DEAD_OF_NIGHT = ("all", "night"), 27.5
"""Those words, and the hour that stands for them."""
_STAYING_OPEN = frozenset({"until", "till", "after", "past"})
_OPENING_EARLY = frozenset({"before", "by", "early", "breakfast"})
_ALWAYS = re.compile(r"twenty four (hours?|hrs?|seven)|a?round the clock")
_LONGEST_ALWAYS = 3
"""The most terms that those words make."""


def days_in(words: list[str]) -> list[str]:
    return list(dict.fromkeys(day for word in words for day in _DAYS.get(word.removesuffix("s"), ())))


def hour_in(terms: list[Term], words: list[str], venues: Venues) -> float | None:
    """The time of day in hours: "at seven thirty", "in the morning". "Until 2 a.m." is 26."""
    singulars = (word.removesuffix("s") for word in words)
    parts = [PARTS_OF_THE_DAY[word] for word in singulars if word in PARTS_OF_THE_DAY]
    parts += [_DEAD_OF_NIGHT] if ALL_NIGHT in pairwise(words) else []
    if not (times := times_in(terms)):
        return max(parts, default=None) if "early" not in words else min(parts)
    hour, minutes = hour_and_minutes(times[0])
    if hour > 24 or minutes > 59:
        return None
    is_of_24_hours = hour > 12 or text_of(times[:1]).startswith("zero")
    if not is_of_24_hours:
        hour = _placed_in_the_day(hour % 12, words, parts, _Places(terms, venues))
    return hour + minutes / 60


def moments(days: list[str], hour: float | None, is_just_before: bool = False) -> list[str]:
    """A place that is open until ten, or before ten, is open a minute before. The day may be left unsaid."""
    if hour is None:
        return days or ["now"]
    minutes = max(round(60 * hour) - is_just_before, 0)
    clock = f"{minutes // 60:02}:{minutes % 60:02}"
    return [f"{day} {clock}" for day in days] or [clock]


class _Places:
    """The venues that a clause describes, whose usual hours tell which half of the day is meant."""

    def __init__(self, terms: list[Term], venues: Venues) -> None:
        described = [term.hint or term.readings[0] for term in terms if term.hint or term.is_value]
        self._venues, self._places = venues, venues.matching(described) if described else 0

    def run_late(self) -> bool:
        """Whether more of them close after midnight than soon after lunch, as bars do."""
        closing_after_lunch = self._open_at(12) & ~self._open_at(16)
        return self._open_at(24.5).bit_count() > closing_after_lunch.bit_count()

    def suit_the_evening(self, hour: int) -> bool:
        """Whether more of them are open at that hour of the evening than of the morning."""
        return self._open_at(hour + 12).bit_count() > self._open_at(hour).bit_count()

    def _open_at(self, hour: float) -> int:
        return self._places and self._places & self._venues.having(OPEN, moments(["Friday"], hour)[0])


def _placed_in_the_day(hour: int, words: list[str], parts: list[float], places: _Places) -> int:
    """An hour from 0 to 11, as one of the morning, of the twelve after noon, or of the night after."""
    is_nearer_before_noon = any(abs(hour - part) < abs(hour + 12 - part) for part in parts)  # "Lunch at 11"
    is_am = _says("am", words) or "morning" in words or (is_nearer_before_noon and not _says("pm", words))
    is_pm = _says("pm", words) or any(12 <= part < _NIGHTFALL for part in parts)
    is_at_night, stays_open = any(part >= _NIGHTFALL for part in parts), not _STAYING_OPEN.isdisjoint(words)
    if hour < _DAWN and not is_pm:
        follows_the_day = is_am and (stays_open or not days_in(words))  # "Friday at 2 a.m." is on Friday.
        if is_at_night or follows_the_day or (stays_open and places.run_late()):
            return hour + 24
    if is_am:
        return hour
    if is_pm or is_at_night or stays_open or hour < _DAWN:
        return hour + 12
    if not _OPENING_EARLY.isdisjoint(words):
        return hour
    return hour + 12 if hour < _EARLIEST_MORNING or places.suit_the_evening(hour) else hour


def _says(half_of_the_day: str, words: list[str]) -> bool:
    """Whether the words hold "am" or "pm", whole or letter by letter."""
    return half_of_the_day in (*words, *map("".join, pairwise(words)))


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
