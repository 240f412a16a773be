"""Finds the column of names, and writes them as they are said."""

import re
from collections.abc import Sequence

from sds.acts import NAME
from sds.authoring.clutter import clutter
from sds.authoring.columns import Column
from sds.authoring.english import with_capitals
from sds.authoring.nouns import noun_of_source
from sds.authoring.thesaurus import thesaurus
from sds.tables import Table

_TITLES = (NAME, "title")
_NAMES_OF_OTHER_THINGS = re.compile(
    r"\b(alt|alternative|area|authority|borough|city|contact|council|country|county|district|file|former|house"
    r"|manager|old|operator|other|owner|parish|region|road|short|state|street|town|user|ward)\b"
)
_BUSINESS = re.compile(
    "bank|business|cafe|chain|company|hotel|outlet|pharmacy|pub|restaurant|shop|store|venue"
)
_TIME = re.compile(r"\d\d?([:.]\d\d)? ?([ap]\.?m|-|to\b|hours)|closed", re.IGNORECASE)
_ARTICLE_LAST = re.compile(r"(.+?)(?:, | \()the\)?", re.IGNORECASE)
_WITH_INITIALS = re.compile(r"(.+[a-z].*) \(([A-Z&]{2,6})\)")
_PARTS_OF_A_NAME = ("first_name", "last_name", "given_name", "family_name")


def name_candidates(columns: Sequence[Column], table: Table) -> list[Column]:
    """The columns that could hold the names. There are several only if nothing decides between them."""
    if exact := [column for column in columns if column.attribute == NAME]:
        return exact
    if len(parts := [column for column in columns if column.attribute in _PARTS_OF_A_NAME]) > 1:
        return parts
    noun = noun_of_source(table)
    headed = [column for column in columns if is_headed_as_names(column, noun)]
    fitting = [column for column in headed if noun and noun in column.label] or headed
    found = list(filter(_is_varied, fitting)) or fitting or _leftmost_words(columns, table)
    return (found or list(filter(_is_a_service_number, columns)))[:1]


def is_headed_as_names(column: Column, noun: str | None = None) -> bool:
    words = column.label.split()
    is_title = words[-1] in _TITLES or words[0] == NAME
    return (is_title and not _NAMES_OF_OTHER_THINGS.search(column.label)) or column.label == noun


def _is_a_service_number(column: Column) -> bool:
    """A train or a flight has no name but its number."""
    return bool(re.fullmatch("(train|bus|flight|ferry|route|service|trip) (id|number|no|code)", column.label))


def _is_varied(column: Column) -> bool:
    return len({text for text in column.texts if re.search(r"[^\W\d]", text)}) > 0.7 * len(column.cells)


def _leftmost_words(columns: Sequence[Column], table: Table) -> list[Column]:
    """The first column of varied words, unless the table seems to have no headings.

    A chain's name repeats, but is a better name than its address is. In capitals, "Dive site"
    looks like a heading, and "Red Lion" like a table's first venue.
    """
    known = [column for column in columns if thesaurus().entries(column.label)]
    worded = [
        column for column in columns if _is_in_words(column) and not (clutter(column) or column.is_kind)
    ]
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


def as_said(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names, with "Crown, The" turned round, and the initials that any had in brackets."""
    said, initials = [], []
    for name in with_capitals([" ".join(name.split()) for name in names]):
        found = _WITH_INITIALS.fullmatch(name)
        has_initials = found and found[1].removeprefix("The ")[0] == found[2][0]
        name, own = found.groups() if found and has_initials else (name, "")
        said.append(f"The {turned[1]}" if (turned := _ARTICLE_LAST.fullmatch(name)) else name)
        initials.append(own)
    return said, initials
