"""Finds the column of names, and the word for what the rows are."""

import re
from collections.abc import Sequence

from sds.acts import NAME
from sds.authoring.clutter import clutter
from sds.authoring.columns import Column, attribute_name
from sds.authoring.english import singular
from sds.authoring.thesaurus import thesaurus
from sds.tables import Table
from sds.understanding import dictionary

_TITLES = (NAME, "title")
_NAMES_OF_OTHER_THINGS = re.compile(
    r"\b(alt|alternative|area|authority|borough|city|contact|council|country|county|district|file|former|house"
    r"|manager|old|operator|other|owner|parish|region|road|short|state|street|town|user|ward)\b"
)
_BUSINESS = re.compile(
    "bank|business|cafe|chain|company|hotel|outlet|pharmacy|pub|restaurant|shop|store|venue"
)
_TIME = re.compile(r"\d\d?([:.]\d\d)? ?([ap]\.?m|-|to\b|hours)|closed", re.IGNORECASE)
_PARTS_OF_A_NAME = ("first_name", "last_name", "given_name", "family_name")
_TOO_VAGUE = frozenset(
    {
        "asset",
        "business",
        "content",
        "datum",
        "detail",
        "entry",
        "establishment",
        "export",
        "facility",
        "feature",
        "full",
        "hour",
    }
    | {"item", "list", "listing", "location", "name", "note", "of", "point", "premise", "record", "result"}
    | {"property", "row", "sheet", "site", "table", "title", "value", "text"}
)


def name_candidates(columns: Sequence[Column], table: Table) -> list[Column]:
    """The columns that could hold the names. There are several only if nothing decides between them."""
    if exact := [column for column in columns if column.attribute == NAME]:
        return exact
    if len(parts := [column for column in columns if column.attribute in _PARTS_OF_A_NAME]) > 1:
        return parts
    noun = _noun_of_source(table)
    headed = [column for column in columns if is_headed_as_names(column, noun)]
    fitting = [column for column in headed if noun and noun in column.label] or headed
    return (list(filter(_is_varied, fitting)) or fitting or _leftmost_words(columns, table))[:1]


def is_headed_as_names(column: Column, noun: str | None = None) -> bool:
    words = column.label.split()
    is_title = words[-1] in _TITLES or words[0] == NAME
    return (is_title and not _NAMES_OF_OTHER_THINGS.search(column.label)) or column.label == noun


def _is_varied(column: Column) -> bool:
    return len({text for text in column.texts if re.search(r"[^\W\d]", text)}) > 0.7 * len(column.cells)


def _leftmost_words(columns: Sequence[Column], table: Table) -> list[Column]:
    """The first column of varied words, unless the table seems to have no headings.

    A chain's name repeats, but is a better name than its address is. In capitals, "Dive site"
    looks like a heading, and "Red Lion" like a table's first venue.
    """
    known = [column for column in columns if thesaurus().entries(column.label)]
    worded = [column for column in columns if _is_in_words(column) and not clutter(column)]
    varied = list(filter(_is_varied, worded))
    businesses = [column for column in worded if _BUSINESS.fullmatch(column.label)]
    places = [column for column in varied if re.search("location|address", column.label)]
    others = [column for column in varied if column not in (*known, *places)]
    candidates = [*others, *businesses] if businesses else [c for c in varied if c in (*others, *places)]
    if not candidates:
        return []
    first = candidates[0]
    looks_like_heading = "_" not in first.attribute or first.heading == first.heading.capitalize()
    has_data = any(re.search(r"\d{3}|^\W*\d", heading) for heading in table.header[1])
    return [first] if (known or looks_like_heading) and not has_data else []


def _is_in_words(column: Column) -> bool:
    """A day's hours, such as "6am-6pm", have letters too."""
    texts = list(filter(None, column.texts))
    return 2 * sum(not _TIME.match(text) for text in texts) > len(texts)


def noun_of(names: Column, table: Table) -> str | None:
    """From a heading such as "Trail name", a sheet called "Trails" or a file called `trails.csv`."""
    words = [word for word in names.label.split() if singular(word) not in _TOO_VAGUE]
    if words and dictionary.senses(names.label.split()[-1]) and not thesaurus().entries(names.label):
        return singular(
            " ".join(word for word in names.label.split() if word not in (*_TITLES, "of", "full"))
        )
    return _noun_of_source(table)


def _noun_of_source(table: Table) -> str | None:
    """The last plural in the name, with the word before it if the two are one noun: "car parks"."""
    for name in (table.sheet, table.path.stem):
        words = attribute_name(name.replace("'s", "")).split("_")
        for before, word in reversed(list(zip(["", *words], words, strict=False))):
            noun = singular(word) if word else word
            if noun != word and dictionary.is_ordinary(noun) and noun not in _TOO_VAGUE:
                is_compound = dictionary.senses(f"{before} {noun}") or noun in ("centre", "center", "point")
                return f"{before} {noun}".strip() if is_compound else noun
    return None
