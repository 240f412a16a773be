"""Reads the days and the time of day that a clause gives, as the values of `open=`."""

import re
from itertools import pairwise, product

from sds.acts.wider import OPEN
from sds.domain import Venues
from sds.domain.hours import WEEKDAYS
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, term_at, text_of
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
_STAYING_OPEN = frozenset({"until", "till", "after", "past"})
_OPENING_EARLY = frozenset({"before", "by", "early", "breakfast"})
_BEFORE_AN_HOUR = _STAYING_OPEN | {"at", "before", "by", "around"}
_ALWAYS = re.compile(r"twenty four (hours?|hrs?|seven)|a?round the clock")
_LONGEST_ALWAYS = 3
"""The most terms that those words make."""


def days_in(words: list[str]) -> list[str]:
    return list(dict.fromkeys(day for word in words for day in _DAYS.get(word.removesuffix("s"), ())))


def with_one_as_an_hour(terms: list[Term]) -> list[Term]:
    """In "open until one", it is no pronoun."""
    return [
        term._replace(tag=Tag.NUMBER)
        if term.words == ("one",) and text_of([before]) in _BEFORE_AN_HOUR
        else term
        for before, term in pairwise([NOTHING, *terms])
    ]


def hour_in(terms: list[Term], words: list[str], venues: Venues) -> float | None:
    """The time of day in hours: "at seven thirty", "in the morning". "Until 2 a.m." is 26."""
    singulars = (word.removesuffix("s") for word in words)
    parts = [PARTS_OF_THE_DAY[word] for word in singulars if word in PARTS_OF_THE_DAY]
    numbers = [term.number for term in terms if term.tag == Tag.NUMBER and term.words != ("zero",)]
    if not numbers:
        return max(parts, default=None) if "early" not in words else min(parts)
    hour, minutes = divmod(numbers[0], 100) if numbers[0] > 100 else (numbers[0], sum(numbers[1:2]))
    hour, minutes = int(hour), minutes + round(100 * (hour % 1))
    if hour > 24 or minutes > 59:
        return None
    if hour > 12:
        return hour + minutes / 60
    is_am = _says("am", words) or "morning" in words
    is_pm = _says("pm", words) or any(12 <= part < _NIGHTFALL for part in parts)
    is_at_night, stays_open = any(part >= _NIGHTFALL for part in parts), not _STAYING_OPEN.isdisjoint(words)
    if hour % 12 < _DAWN and not is_pm:
        follows_the_day = is_am and (stays_open or not days_in(words))  # "Friday at 2 a.m." is on Friday.
        if is_at_night or follows_the_day or (stays_open and _are_night_spots(terms, venues)):
            return 24 + hour % 12 + minutes / 60
    opens_early = hour % 12 >= _DAWN and not _OPENING_EARLY.isdisjoint(words)
    is_likely_pm = stays_open or hour == 12 or (hour < _EARLIEST_MORNING and not opens_early)
    is_after_noon = not is_am and (is_pm or is_at_night or is_likely_pm)
    return hour % 12 + 12 * is_after_noon + minutes / 60


def moments(days: list[str], hour: float | None, is_just_before: bool = False) -> list[str]:
    """A place that is open until ten, or before ten, is open a minute before. The day may be left unsaid."""
    if hour is None:
        return days or ["now"]
    minutes = max(round(60 * hour) - is_just_before, 0)
    clock = f"{minutes // 60:02}:{minutes % 60:02}"
    return [f"{day} {clock}" for day in days] or [clock]


def _says(half_of_the_day: str, words: list[str]) -> bool:
    """Whether the words hold "am" or "pm", whole or letter by letter."""
    return half_of_the_day in (*words, *map("".join, pairwise(words)))


def _are_night_spots(terms: list[Term], venues: Venues) -> bool:
    """Whether more of the places spoken of close after midnight than soon after lunch, as bars do."""
    described = [term.hint or term.readings[0] for term in terms if term.hint or term.is_value]
    if not described:
        return False
    at_noon, at_teatime, at_night = (
        venues.having(OPEN, f"Friday {clock}") for clock in ("12:00", "16:00", "24:30")
    )
    places = venues.matching(described)
    return (places & at_night).bit_count() > (places & at_noon & ~at_teatime).bit_count()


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
