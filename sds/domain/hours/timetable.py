"""Opening hours, once they have been read."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby

from sds.domain.hours.periods import ALL_DAY, DAY, HOUR, Day

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
NOT_ON_HOLIDAYS = "except on public holidays"


@dataclass(frozen=True, eq=False)
class Hours:
    on: Callable[[date], Day]
    """A date's periods: none if the venue is closed that day, and None if that isn't known."""
    remark: str = ""
    """What else the hours say, such as "except in Easter term". It belongs after any answer from them."""
    is_seasonal: bool = False
    """Whether one week differs from another."""
    own_words: str = ""
    """How a person put the hours, where a list of weekdays would lose some of it."""
    has_shut: bool = False
    """Whether the venue opens on no day at all, for now or for good."""

    def is_open(self, moment: datetime) -> bool | None:
        """None if it can't be told. The small hours may belong to the day before."""
        minute = moment.hour * HOUR + moment.minute
        today, yesterday = self.on(moment.date()), self.on(moment.date() - timedelta(days=1))
        verdicts = [period.holds(minute) for period in today or ()]
        verdicts += [period.holds(minute + DAY) for period in yesterday or ()]
        if True in verdicts:
            return True
        return None if today is None or None in verdicts else False

    def remark_on(self, periods: Day) -> str:
        """The remark as it bears on one day. A closed day has no exception for public holidays."""
        return self.remark if periods else self.remark.removeprefix(NOT_ON_HOLIDAYS).lstrip(", ")

    def in_words(self, today: date | None = None) -> str:
        """What follows "it is open": "Monday to Friday from 8 a.m. to 5 p.m., and Saturday from ...".

        Hours that change with the season are given for the seven days from `today`. It is empty if the
        venue isn't known to open on any of them.
        """
        if self.own_words:
            return self.own_words
        dates = [(today or date.today()) + timedelta(days=ahead) for ahead in range(len(WEEKDAYS))]
        alike: dict[Day, list[int]] = {}
        for day in sorted(dates, key=date.weekday):
            alike.setdefault(self.on(day), []).append(day.weekday())
        parts = [_open_in_words(weekdays, periods) for periods, weekdays in alike.items() if periods]
        if not parts:
            return ""
        week = ", ".join([*parts[:-1], f"and {parts[-1]}"]) if parts[1:] else parts[0]
        return ", ".join(filter(None, [f"this week {week}" if self.is_seasonal else week, self.remark]))


def day_in_words(periods: Day) -> str:
    """As in "from 11 a.m. to 2 p.m. and from 5 p.m. to midnight". It is empty if no time is known."""
    return " and ".join(filter(None, (period.in_words() for period in periods or ())))


def _open_in_words(weekdays: list[int], periods: Day) -> str:
    if len(weekdays) == len(WEEKDAYS) and periods == (ALL_DAY,):
        return "24 hours a day, every day"
    return f"{_weekdays_in_words(weekdays)} {day_in_words(periods)}".strip()


def _weekdays_in_words(weekdays: list[int]) -> str:
    if len(weekdays) == len(WEEKDAYS):
        return "every day"
    runs = [[day for _, day in run] for _, run in groupby(enumerate(weekdays), lambda at: at[1] - at[0])]
    if runs[0][0] == 0 and WEEKDAYS[runs[-1][-1]] == "Sunday" and len(runs[0] + runs[-1]) > 2:
        runs = [runs[-1] + runs[0], *runs[1:-1]]
    names: list[str] = []
    for run in runs:
        names += [f"{WEEKDAYS[run[0]]} to {WEEKDAYS[run[-1]]}"] if run[2:] else [WEEKDAYS[d] for d in run]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
