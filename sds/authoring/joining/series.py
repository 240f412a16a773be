"""Joins columns that only differ by a number, the ends of a range, and the parts of a person's name."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sds.authoring.columns import Column
from sds.authoring.features import as_answers

_NUMBERED = re.compile(r"(.+?)_(?:one|two|three|four|five|six)((?:_[a-z]+)*)")
_NOT_A_SERIES = re.compile(
    r"price|cost|tariff|fee|charge|rate(?!d)|hour|day|week|time|date|twenty|hundred|star"
)
"""In "Tariff 2 hours" the number counts something, and a second season's times aren't the first's."""
_COUNT = re.compile(r"\d{1,4}")
_ENDS_OF_RANGES = {
    "ages": (r"(\w+ )?(low|min|minimum) age|age from", r"(\w+ )?(high|maximum) age|age to"),
    "season": ("(open|season) (from|start)", "(open|season) (to|until|end)"),
}
_PART_OF_A_NAME = re.compile(r"(.+)_(title|(?:first|given|fore)_?name|(?:last|family|sur)_?name)")


def with_series_joined(columns: Sequence[Column]) -> list[Column]:
    """ "Connector 1 type" and "Connector 2 type" become one "connector type", which has several values."""
    series: dict[str, list[Column]] = defaultdict(list)
    people: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        if (found := _NUMBERED.fullmatch(column.attribute)) and not _needs_its_number(column):
            series[found[1] + found[2]].append(column)
        elif found := _PART_OF_A_NAME.fullmatch(column.attribute):
            people[found[1]].append(column)
    joined = list(columns)
    for groups, separator in ((series, "\n"), (people, " ")):
        for attribute, parts in groups.items():
            if len(parts) > 1 and all(column.attribute != attribute for column in joined):
                rows = zip(*(part.texts for part in sorted(parts, key=_place_in_a_name)), strict=True)
                texts = [separator.join(dict.fromkeys(filter(None, row))) for row in rows]
                joined[joined.index(parts[0])] = Column.of_texts(parts[0].heading, attribute, texts)
                joined = [column for column in joined if column not in parts[1:]]
    return joined


def with_ranges_joined(columns: Sequence[Column]) -> list[Column]:
    """A lowest and a highest age become the ages, and a first and a last month of opening the season."""
    joined = list(columns)
    for attribute, patterns in _ENDS_OF_RANGES.items():
        first, last = (next((c for c in joined if re.fullmatch(end, c.label)), None) for end in patterns)
        if first and last and all(column.attribute != attribute for column in joined):
            ends = zip(first.texts, last.texts, strict=True)
            texts = [_range(low, high) for low, high in ends]
            joined[joined.index(first)] = Column.of_texts(first.heading, attribute, texts)
            joined.remove(last)
    return joined


def _range(low: str, high: str) -> str:
    if low:
        return f"{low} to {high}" if high else f"from {low}"
    return f"up to {high}" if high else ""


def _needs_its_number(column: Column) -> bool:
    """A yes under "Type 2 connector", or a count under "Level 2 spaces", says nothing without the 2."""
    texts = [text for text in column.texts if text]
    are_counts = bool(texts) and all(_COUNT.fullmatch(text) for text in texts)
    return are_counts or bool(_NOT_A_SERIES.search(column.attribute) or as_answers(column))


def _place_in_a_name(part: Column) -> tuple[bool, bool]:
    """A key that sorts the title first and the surname last."""
    return not part.attribute.endswith("title"), bool(re.search("(last|family|sur)_?name$", part.attribute))
