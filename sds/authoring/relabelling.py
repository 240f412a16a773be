"""Renames the columns whose headings don't say what they hold, since a name decides how a column is used."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from sds.acts import NAME
from sds.authoring.clutter import are_telephones
from sds.authoring.columns import KIND, SAMPLE_SIZE, Column
from sds.authoring.english import is_cuisine
from sds.authoring.features import as_answers
from sds.authoring.thesaurus import thesaurus
from sds.authoring.values import as_values
from sds.domain.addresses import names_a_street
from sds.domain.hours import read_hours
from sds.domain.purposes import Purpose, attributes_for

_IN_PLACE_OF_RESERVED = {
    NAME: "other_name",
    "count": "total",
    "entity": "body",
    "list": "listing",
    "position": "placing",
    "rank": "ranking",
}
"""The domain's files or the acts need these names for themselves."""
_ABOUT_OPENING = frozenset({"hours", "open", "opening", "schedule", "time", "times"})
_OF_THE_WHOLE_VENUE = _ABOUT_OPENING | frozenset(
    {"access", "and", "day", "days", "general", "normal", "of", "office", "one", "operating", "operation"}
    | {"regular", "season", "service", "shop", "standard", "store", "surgery", "trading", "usual", "when"}
)
"""With any other word, as in "ticket office hours" or "winter hours", they are not the venue's own."""
_LABELS = re.compile(r"categories|tags|keywords|types")
_MONEY = re.compile(r"[£$€]\d.*|free", re.IGNORECASE)
_PAID_FOR = re.compile(
    r"\b(adult|child|student|senior|single|double|twin|family|ticket|entry|hour|day|night)s?\b"
)
"""Other sums, such as a prize or a turnover, are not what a visitor pays."""
_EXTENT = re.compile(r"[\d.,]+ (hectares|acres|sq.*|k?m[2²])")


def relabelled(column: Column, noun: str | None, columns: Sequence[Column]) -> Column:
    """`columns` are all those of the table. The column takes no name that another has."""
    taken = {other.attribute for other in columns}
    if other := _IN_PLACE_OF_RESERVED.get(column.attribute):
        return replace(column, attribute=f"own_{other}" if other in taken else other)
    if column.attribute == "open":
        return replace(column, attribute="in_business" if as_answers(column) else "open_hours")
    others = [other for other in columns if other.attribute != column.attribute]
    attribute = (
        _as_kind(column, noun, others) or _without_noun(column, noun) or _by_content(column, noun, others)
    )
    return replace(column, attribute=attribute) if attribute and attribute not in taken else column


def _as_kind(column: Column, noun: str | None, others: Sequence[Column]) -> str | None:
    """A table's one column of kinds is its `type`, however long its heading."""
    heads = {noun, noun.split()[-1]} if noun else set()
    is_kind = column.is_kind or any(column.label in (f"{head} type", f"type of {head}") for head in heads)
    return KIND if is_kind and "_" in column.attribute and not any(c.is_kind for c in others) else None


def _without_noun(column: Column, noun: str | None) -> str | None:
    """In a table of hospitals, "Hospital overall rating" is the overall rating."""
    first, _, rest = column.label.partition(" ")
    if not noun or first.removesuffix("s") != noun.split()[-1] or thesaurus().entries(column.label):
        return None
    return rest.replace(" ", "_") if thesaurus().entries(rest) else None


def _by_content(column: Column, noun: str | None, others: Sequence[Column]) -> str | None:
    def is_lacking(entry: str) -> bool:
        return not any(entry in thesaurus().entries(other.label) for other in others)

    label, entries = column.label, thesaurus().entries(column.label)
    if label == "location" and _mostly(column, names_a_street) and is_lacking("addr"):
        return "address"
    if re.fullmatch("(total |site |floor )?area", label) and _mostly(column, _EXTENT.fullmatch):
        return "size"
    if entries:
        return None
    words = set(label.split()).difference((noun or "").split())
    may_be_hours = words & _ABOUT_OPENING and words <= _OF_THE_WHOLE_VENUE
    if may_be_hours and is_lacking("hours") and _mostly(column, _gives_hours):
        return "hours"
    if label.startswith("contact") and is_lacking("phone") and are_telephones(column.texts):
        return "phone"
    if _LABELS.fullmatch(label) and is_lacking("food") and _lists_cuisines(column):
        return "cuisine"
    is_money = _PAID_FOR.search(label) and _mostly(column, _MONEY.fullmatch)
    return f"{column.attribute}_price" if is_money and not attributes_for(Purpose.PRICE, [label]) else None


def _mostly(column: Column, holds: Callable[[str], object]) -> bool:
    texts = column.sample
    return 2 * sum(bool(holds(text)) for text in texts) > len(texts)


def _gives_hours(text: str) -> bool:
    """Months or days alone don't, and nor does a bare "2-3", which may be how long something takes."""
    has_times = re.search(r"\d[:.]\d\d|\d ?[ap]\.?m|[a-z] \d|dusk|all day|24 ?(/|h)", text, re.IGNORECASE)
    return bool(has_times and read_hours(text))


def _lists_cuisines(column: Column) -> bool:
    values = as_values(column).values[:SAMPLE_SIZE]
    return 2 * sum(map(is_cuisine, values)) > len(values)
