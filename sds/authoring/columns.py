"""The columns of a table, each named as an attribute."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from sds.acts import DONTCARE
from sds.authoring.amounts import with_units
from sds.authoring.english import unglued
from sds.authoring.findings import Findings
from sds.authoring.thesaurus import thesaurus
from sds.tables import Table
from sds.understanding.phrasal.forms import standard
from sds.words import normalise

NOT_KNOWN = frozenset(
    {"", "-", "--", "\u2013", "\u2014", "?", "n/a", "#n/a", "na", "nan", "null", "<null>", DONTCARE}
    | {"unknown", "not known", "not applicable", "tbc", "tba", "#ref!", "#value!", "#div/0!"}
    | {"does not apply", "no data", "not provided", "not recorded", "not specified", "not stated", "\\n"}
)
"""What people put in a cell instead of leaving it empty."""
KIND = "type"
SAMPLE_SIZE = 200
_ANY_VENUE = "(?:venue|place|facility|site|business|establishment|premises|poi|main|service)"
_KIND_HEADING = re.compile(rf"({_ANY_VENUE} )?(type|kind|category|fclass)( of {_ANY_VENUE})?")
_ASIDE = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")
_LAST_UNIT = re.compile(
    r"(.+?)(?:[ _]in)?(?:[ _]|(?<=[a-z])(?=[A-Z£$€]))((?i:[£$€%]|gbp|eur|usd|ha|km|kw|m|sq_?m))"
)
_QUOTED = "\"[^\"]*\"|'[^']*'"
_LIST = re.compile(rf"\[(?:(?:{_QUOTED}),? ?)*\]")
_UNITS = {"ha": "hectares", "kw": "kW", "km": "km", "m": "m", "sqm": "m²", "sq_m": "m²"}
_LEADING_WORDS = re.compile(r"^(?:has|is|addr(?:ess)?|contact|location|properties|attributes) (?=.)")
_KEPT_AFTER = ("has ", "is ", "properties ", "attributes ")
_EMPTY_ENDING = re.compile(r"(?<=.) (flag|indicator|y n|yn|yes no)$")
_ABBREVIATIONS = {
    "amt": "amount",
    "avail": "available",
    "avg": "average",
    "hr": "hour",
    "hrs": "hours",
    "max": "maximum",
    "pcode": "postcode",
    "reqd": "required",
}
_WHOLE_WORDS = ("northing", "northings", "facebook", "linkedin", "tripadvisor", "wikidata", "youtube")
"""The dictionary lacks these, but they are not two words."""


class Use(StrEnum):
    NAME = "the name"
    KIND = "the kind of venue"
    SEARCH = "searchable"
    FEATURE = "searchable, yes or no"
    ASK = "can be asked for"


@dataclass(frozen=True)
class Column:
    heading: str
    attribute: str
    cells: Sequence[tuple[str, ...]]
    """Each venue's values. Until a column is found to be searchable, a cell is one text or empty."""
    use: Use = Use.ASK
    values: tuple[str, ...] = ()
    """The values that callers can search by or, for a feature, hear. The commonest come first."""
    entry: str | None = None
    """The thesaurus's attribute that it is."""

    @classmethod
    def of_texts(cls, heading: str, attribute: str, texts: Sequence[str]) -> "Column":
        return cls(heading, attribute, [(text,) if text else () for text in texts])

    @property
    def label(self) -> str:
        return self.attribute.replace("_", " ")

    @property
    def texts(self) -> list[str]:
        """Each cell's first value, or nothing."""
        return [cell[0] if cell else "" for cell in self.cells]

    @property
    def is_searchable(self) -> bool:
        return self.use in (Use.KIND, Use.SEARCH, Use.FEATURE)

    @property
    def sample(self) -> list[str]:
        """Enough of the filled cells to tell what the column holds."""
        return [text for text in self.texts if text][:SAMPLE_SIZE]

    @property
    def is_kind(self) -> bool:
        """Whether it is headed as a column of kinds."""
        return bool(_KIND_HEADING.fullmatch(self.label))

    def is_called(self, heading: str) -> bool:
        """Whether a user who types `heading` means this column."""
        as_typed = heading.strip().casefold() in (self.heading.casefold(), self.attribute)
        return as_typed or attribute_name(heading) in (self.attribute, attribute_name(self.heading) or None)

    def including(self, extra: Collection[str]) -> "Column":
        known = set(map(standard, self.values))
        added = {standard(value): value for value in extra if standard(value) not in known}
        return replace(self, values=(*self.values, *added.values()))


def attribute_name(heading: str) -> str:
    """`Has WiFi?` is `wifi`, `PhoneNo` is `phone_no`, `openhours` is `open_hours`, `addr:city` is `city`."""
    spaced = re.sub(r"(?<=[a-z])(?!Fi\b)(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", heading)
    words = normalise(spaced).replace("'", "").split()
    label = _EMPTY_ENDING.sub("", " ".join(_ABBREVIATIONS.get(word, word) for word in words))
    if not thesaurus().entries(label):
        label = " ".join(word if _is_whole(word) else unglued(word) for word in label.split())
    shorter = _LEADING_WORDS.sub("", label)
    is_enough = label.startswith(_KEPT_AFTER) or thesaurus().entries(shorter)
    return (shorter if is_enough else label).replace(" ", "_")


def _is_whole(word: str) -> bool:
    return word in _WHOLE_WORDS or bool(thesaurus().entries(word))


def _stem_and_unit(heading: str) -> tuple[str, str]:
    """`Length (km)` and `length_km` both give `length` and "km"."""
    found = _ASIDE.fullmatch(heading) or _LAST_UNIT.fullmatch(heading)
    if not found:
        return attribute_name(heading), ""
    return attribute_name(found[1]), _UNITS.get(found[2].lower(), found[2])


def _read(cell: str) -> str:
    """A list that a program wrote into one cell, as `["a", "b"]`, has a line for each entry."""
    if cell.startswith("[") and _LIST.fullmatch(cell):
        return "\n".join(entry[1:-1] for entry in re.findall(_QUOTED, cell))
    return "" if cell.casefold() in NOT_KNOWN else cell


def read_columns(table: Table, ignored: Collection[str], findings: Findings) -> list[Column]:
    """Every column that has a heading, as plain text."""
    number, headings = table.header
    stems = Counter(_stem_and_unit(heading)[0] for heading in headings)
    columns: dict[str, Column] = {}
    for at, heading in enumerate(headings):
        texts = [_read(row[at]) for _, row in table.rows]
        attribute, unit = _stem_and_unit(heading)
        if stems[attribute] > 1:
            attribute, unit = attribute_name(heading), ""
        column = Column.of_texts(heading, attribute, texts)
        if findings.is_ignored(column.is_called, ignored):
            continue
        if not re.fullmatch("[a-z_]+", attribute):
            if any(texts):
                findings.leave_out(heading or f"column {at + 1}", "lacking a heading in English")
        elif attribute not in columns or not any(columns[attribute].cells):
            columns[attribute] = Column.of_texts(
                heading, attribute, with_units(texts, column.label, unit, table, findings)
            )
        elif any(texts) and texts != columns[attribute].texts:
            findings.doubt(table, number, f"two columns are headed {heading!r}, so rename or remove one")
    return list(columns.values())
