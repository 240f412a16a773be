"""The days that a typed rule is for: "Mon-Fri", "weekends", "daily from 1 April to 31 October"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from sds.domain.hours.periods import DASH
from sds.domain.hours.timetable import WEEKDAYS

_INITIALS = [name[:2].lower() for name in WEEKDAYS]
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon?|tu(?:es?)?|we(?!\ are|\ open)(?:ds?)?"
    r"|th(?:u(?:rs?)?)?|fri?|sat?|sun?)(?![a-z])"
)
"""A pattern for a day's name or its abbreviation, in lower case."""
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)
_DAY_OF_MONTH = r"[0-3]?\d(?:st|nd|rd|th)?"
_DATE = rf"(?:{_DAY_OF_MONTH}\ {MONTH}|{MONTH}(?:\ {_DAY_OF_MONTH}\b(?![:.]\d|\ ?[ap]\.?m|{DASH}\d))?)"
_NAMED = {
    r"daily|every\ ?day|(?:7|seven)\ days(?:\ a\ week)?|all\ week": range(7),
    r"week\ ?days?|m-f\b": range(5),
    r"week\ ?ends?": range(5, 7),
    r"(?:bank\ |public\ )?(?:holidays?|hols)|ph(?![a-z])": range(0),
}
DATES = "|".join(
    [*_NAMED, rf"(?:every\ )?{WEEKDAY}\.?(?:{DASH}{WEEKDAY}\.?)?(?<!day\.)", rf"{_DATE}(?:{DASH}{_DATE})?"]
)
"""A pattern for one mention of days, in lower case."""

_MonthAndDay = tuple[int, int]


@dataclass(frozen=True)
class Dates:
    weekdays: frozenset[int] = frozenset(range(7))
    seasons: tuple[tuple[_MonthAndDay, _MonthAndDay], ...] = ()
    """The first and last day of each. With none, it is all year."""

    def __contains__(self, day: date) -> bool:
        at = (day.month, day.day)
        in_season = (
            first <= at <= last if first <= last else not last < at < first for first, last in self.seasons
        )
        return day.weekday() in self.weekdays and (not self.seasons or any(in_season))


def read_dates(mentions: Iterable[str]) -> Dates:
    """Matches of `DATES` that stand together."""
    weekdays: list[Iterable[int]] = []
    seasons = []
    for mention in mentions:
        if named := [days for pattern, days in _NAMED.items() if re.fullmatch(pattern, mention)]:
            weekdays += named
        elif ends := re.findall(_DATE, mention):
            seasons.append((_month_and_day(ends[0], 1), _month_and_day(ends[-1], 31)))
        else:
            days = [_INITIALS.index(name[:2]) for name in re.findall(rf"\b{WEEKDAY}", mention)]
            weekdays.append([(days[0] + ahead) % 7 for ahead in range((days[-1] - days[0]) % 7 + 1)])
    return Dates(frozenset().union(*weekdays) if weekdays else Dates.weekdays, tuple(seasons))


def dates_in_words(mention: str) -> str:
    """A match of `DATES` written out: "mon-fri" is "Monday to Friday"."""
    words = re.sub(rf"\b{WEEKDAY}\.?", lambda name: WEEKDAYS[_INITIALS.index(name[0][:2])], mention)
    words = re.sub(rf"\b{MONTH}", lambda name: name[0].title(), words)
    return re.sub(DASH, " to ", words) if words != mention else mention


def _month_and_day(text: str, default_day: int) -> _MonthAndDay:
    month = next(number for number, name in enumerate(_MONTHS, 1) if name in text)
    day = re.search(r"\d+", text)
    return month, int(day[0]) if day else default_day
