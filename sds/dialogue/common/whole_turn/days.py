"""Keeps to the day that the caller last spoke of, so that "and after ten?" stays on Friday."""

from sds.acts import Act, Item, together
from sds.acts.wider import CLOSING, OPEN, OPENING, RANK, by_hours, end_and_measure
from sds.domain.when import ALWAYS, read_when

_UNDATED_RANKINGS = {by_hours(end, None): end for end in (OPENING, CLOSING)}
"""The rankings by hours that name no day, each with its end of the day."""


def day_named(turn: Act) -> str | None:
    for item in (item for part in turn.parts for item in part.valued):
        if item.attribute not in (OPEN, RANK):
            continue
        value = end_and_measure(item)[1] if item.attribute == RANK else str(item.value)
        if value[:1].isalpha() and value != ALWAYS and (when := read_when(value)):
            return when.day_name
    return None


def on_day(turn: Act, last_day: str) -> Act:
    """The turn, with a day for each time and each ranking by hours that has none."""
    if not any(_lacks_a_day(item) for part in turn.parts for item in part.items):
        return turn
    day = day_named(turn) or last_day
    return together([Act(part.type, tuple(_dated(item, day) for item in part.items)) for part in turn.parts])


def _lacks_a_day(item: Item) -> bool:
    return item in _UNDATED_RANKINGS or (item.attribute == OPEN and str(item.value)[:1].isdigit())


def _dated(item: Item, day: str) -> Item:
    if item in _UNDATED_RANKINGS:
        return by_hours(_UNDATED_RANKINGS[item], day)
    return item._replace(value=f"{day} {item.value}") if _lacks_a_day(item) else item
