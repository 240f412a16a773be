"""Adds to the opening hours what other columns say of them: the season, and the days of closing."""

import re
from collections.abc import Sequence

from sds.authoring.columns import Column
from sds.authoring.thesaurus import thesaurus
from sds.domain.hours.dates import MONTH, WEEKDAY

_HOURS_OF_A_SEASON = re.compile(
    r"(open\w* )?(summer|winter) (open\w* )?(hours|times)|(open\w* )?\w+ (summer|winter)"
)
_SEASON = re.compile(r"(open\w* )?season( one)?( dates?)?|months open|open\w* (months|dates)")
_CLOSED_DAYS = re.compile(r"days? closed|clos(ed|ing)( on| days?)?")
_ALL_YEAR = re.compile(r"(open )?(all year|year.round).*", re.IGNORECASE)


def with_seasons_joined(columns: Sequence[Column]) -> list[Column]:
    """The columns stay, so that they can be asked for. No table says when its summer begins."""
    hours = next((column for column in columns if "hours" in thesaurus().entries(column.label)), None)
    times = [hours.texts] if hours else [_of_a_season(c) for c in columns if _holds_a_seasons_hours(c)]
    of_seasons = [column for column in columns if _SEASON.fullmatch(column.label)]
    if not times and of_seasons and _names_months(of_seasons[0]):
        times, of_seasons = [of_seasons[0].texts], []
    if not times:
        return list(columns)
    seasons = list(map(_in_season, of_seasons))
    closures = [_closed_on(column) for column in columns if _CLOSED_DAYS.fullmatch(column.label)]
    texts = []
    for at, own in enumerate(zip(*times, strict=True)):
        remarks = [cells[at] for cells in seasons if any(own)]
        opening = ", ".join(part.rstrip("; ") for part in (*own, *remarks) if part)
        texts.append("; ".join(filter(None, [opening, *(cells[at] for cells in closures)])))
    if not hours:
        return [Column.of_texts("hours", "hours", texts), *columns]
    return [Column.of_texts(c.heading, c.attribute, texts) if c is hours else c for c in columns]


def _holds_a_seasons_hours(column: Column) -> bool:
    return bool(_HOURS_OF_A_SEASON.fullmatch(column.label) and re.search("hours|times|open", column.label))


def _names_months(column: Column) -> bool:
    return any(re.search(rf"\b{MONTH}", text.lower()) for text in column.texts)


def _of_a_season(column: Column) -> list[str]:
    season = "summer" if "summer" in column.label else "winter"
    return [text and f"in {season} {text}" for text in column.texts]


def _in_season(column: Column) -> list[str]:
    return [
        f"in the season {text}" if text and not _ALL_YEAR.fullmatch(text) else "" for text in column.texts
    ]


def _closed_on(column: Column) -> list[str]:
    return [f"closed {text}" if re.search(rf"\b{WEEKDAY}", text.lower()) else "" for text in column.texts]
