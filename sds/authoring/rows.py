"""Which rows of a listing count, and in what order."""

import re
from dataclasses import replace
from datetime import date

from sds.authoring.clutter import clutter
from sds.authoring.columns import Column
from sds.authoring.features import as_answers
from sds.authoring.findings import Findings
from sds.authoring.listing import Listing
from sds.authoring.thesaurus import thesaurus
from sds.understanding.phrasal.vocabulary import NO

_HAS_CLOSED = re.compile(r"(year|date) closed|closed (year|date|in|on)|closure date")
_NOT_RUNNING = re.compile(
    r"(\w+ )?closed|out of (service|order|use)|not (in (service|use)|operational)|inactive|disused",
    re.IGNORECASE,
)


def without_repeats(listing: Listing, findings: Findings) -> Listing:
    """Rows that say just the same of a venue, ids apart, are one venue."""
    facts = [column.cells for column in listing.columns if not clutter(column)]
    firsts: dict[object, int] = {}
    for at, row in enumerate(
        zip(map(str.casefold, listing.names.texts), listing.positions, *facts, strict=True)
    ):
        firsts.setdefault(row, at)
    if not (repeats := len(listing.origins) - len(firsts)):
        return listing
    findings.notes.append(f"Skipped {repeats:,} that only repeat an earlier row.")
    return listing.of_rows(list(firsts.values()))


def with_closed_last(listing: Listing) -> Listing:
    """A venue that has closed can still be asked about, but is the last to be offered."""
    closures = next(filter(any, map(_closures, listing.columns)), None)
    if not closures:
        return listing
    columns = list(listing.columns)
    if not any("hours" in thesaurus().entries(column.label) for column in columns):
        columns.append(Column.of_texts("hours", "hours", closures))
    for at, column in enumerate(columns):
        if "hours" in thesaurus().entries(column.label):
            texts = [closure or text for text, closure in zip(column.texts, closures, strict=True)]
            columns[at] = Column.of_texts(column.heading, column.attribute, texts)
    open_first = sorted(range(len(closures)), key=lambda row: bool(closures[row]))
    return replace(listing, columns=columns).of_rows(open_first)


def tells_closures(column: Column) -> bool:
    return any(_closures(column))


def _closures(column: Column) -> list[str]:
    """For each venue that the column says has closed, what to give as its hours."""
    if _HAS_CLOSED.fullmatch(column.label):
        years = [re.search(r"\d{4}", text) for text in column.texts]
        return ["closed permanently" if year and int(year[0]) <= date.today().year else "" for year in years]
    if column.label.endswith("status"):
        return ["closed at present" if _NOT_RUNNING.match(text) else "" for text in column.texts]
    if column.label == "in business" and (answers := as_answers(column)):
        return ["closed at present" if answer == NO else "" for answer in answers.texts]
    return []
