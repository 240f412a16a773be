"""Proposes a domain for some tables."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sds.acts import NAME
from sds.authoring.branches import unique_names
from sds.authoring.clutter import clutter
from sds.authoring.columns import Column, Use
from sds.authoring.english import in_running_text, singular, with_capitals
from sds.authoring.features import as_answers
from sds.authoring.findings import Findings
from sds.authoring.joining.position import Position
from sds.authoring.judgement import Judge
from sds.authoring.listing import Listing, ListingReader, find_column, is_kind, merged
from sds.authoring.thesaurus import thesaurus
from sds.errors import SdsError
from sds.tables import read_tables
from sds.tables.table import MOST_ROWS
from sds.understanding import dictionary
from sds.words import normalise

ANY_NOUN = "place"
_FEWEST_FOR_A_CONSTANT = 5
_NEARLY_ALL = 0.9
_HAS_CLOSED = re.compile(r"(year|date) closed|closed (year|date|in|on)|closure date")
_AUTHORITY = re.compile(r"(local )?authority|council|municipality")


@dataclass(frozen=True)
class Choices:
    """What the user decides. Whatever is left out is proposed."""

    noun: str | None = None
    name_column: str | None = None
    searchable: Collection[str] | None = None
    extra_values: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By column, values that no venue has but that callers may ask for."""
    ignored: Collection[str] = ()


@dataclass(frozen=True)
class Design:
    noun: str
    columns: tuple[Column, ...]
    """The names come first."""
    positions: Sequence[Position | None]
    other_names: Sequence[str]
    """What else each venue is called, or nothing."""
    town: str | None
    """Where all the venues are, if the tables say."""
    credits: Collection[str]
    findings: Findings

    @property
    def kind(self) -> Column | None:
        return next((column for column in self.columns if column.use == Use.KIND), None)

    @property
    def names(self) -> list[str]:
        return self.columns[0].texts


def propose(sources: Sequence[Path], choices: Choices) -> Design:
    findings = Findings()
    listing = _listing(sources, choices, findings)
    extra = {
        find_column(listing.columns, name).attribute: more for name, more in choices.extra_values.items()
    }
    wanted = {find_column(listing.columns, heading).attribute for heading in choices.searchable or ()}
    chosen = wanted | extra.keys()
    kinds = next((column.texts for column in listing.columns if is_kind(column)), [""] * len(listing.origins))
    judge = Judge(kinds, listing.origins, findings)
    facts: list[Column] = []
    for column in listing.columns:
        if column.attribute not in chosen and (reason := _reason_to_leave_out(column)):
            findings.leave_out(column.heading, reason)
        elif "alias" not in thesaurus().entries(column.label):
            column = judge.classified(column, column.attribute in chosen or (False if wanted else None))
            if column.use == Use.KIND and any(earlier.use == Use.KIND for earlier in facts):
                column = replace(column, use=Use.SEARCH)
            facts.append(column.including(extra.get(column.attribute, ())))
    findings.raise_doubts()
    names = unique_names(with_capitals([" ".join(name.split()) for name in listing.names.texts]), facts)
    aliases = [column.texts for column in listing.columns if "alias" in thesaurus().entries(column.label)]
    return Design(
        normalise(choices.noun or "") or _noun(listing),
        (replace(Column.of_texts(listing.names.heading, NAME, names), use=Use.NAME), *facts),
        listing.positions,
        aliases[0] if aliases else [""] * len(names),
        _town(listing),
        list(dict.fromkeys(table.credit for table, _ in listing.origins if table.credit)),
        findings,
    )


def _listing(sources: Sequence[Path], choices: Choices, findings: Findings) -> Listing:
    kept_apart = [*(choices.searchable or ()), *choices.extra_values]
    reader = ListingReader(choices.name_column, choices.ignored, kept_apart, findings)
    listings = [listing for source in sources for listing in reader.read(read_tables(source))]
    if not listings:
        findings.raise_doubts()
    if sum(len(listing.origins) for listing in listings) > MOST_ROWS:
        raise SdsError(f"There are more than {MOST_ROWS:,} venues. Keep only those that you need.")
    listing = merged(listings)
    kept = [c for c in listing.columns if not findings.is_ignored(c.is_called, choices.ignored)]
    for heading in set(choices.ignored) - findings.ignored:
        find_column(listing.columns, heading)
    return _with_closed_last(_without_repeats(replace(listing, columns=kept), findings))


def _without_repeats(listing: Listing, findings: Findings) -> Listing:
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


def _with_closed_last(listing: Listing) -> Listing:
    """A venue that has closed for good can still be asked about, but is the last to be offered."""
    closures = next((column.texts for column in listing.columns if _HAS_CLOSED.fullmatch(column.label)), None)
    if not closures:
        return listing
    columns = [
        replace(
            c,
            cells=[
                cell or ("closed permanently",) * bool(y) for cell, y in zip(c.cells, closures, strict=True)
            ],
        )
        if "hours" in thesaurus().entries(c.label)
        else c
        for c in listing.columns
    ]
    return replace(listing, columns=columns).of_rows(
        sorted(range(len(closures)), key=lambda at: bool(closures[at]))
    )


def _reason_to_leave_out(column: Column) -> str | None:
    """A constant stays if callers would ask about it: a shared telephone number, or a yes for all."""
    entries = thesaurus().entries(column.label)
    if entries == ["city"] and _usual(column) and len(column.cells) >= _FEWEST_FOR_A_CONSTANT:
        return "the same for all"
    if _constant(column) and not entries and not as_answers(column):
        return "the same for all"
    return clutter(column)


def _constant(column: Column) -> str | None:
    is_uniform = len({text.casefold() for text in column.texts if text}) == 1
    return _usual(column) if is_uniform and len(column.cells) >= _FEWEST_FOR_A_CONSTANT else None


def _usual(column: Column) -> str | None:
    """The text that nearly all the venues have, if there is no other that several have."""
    (text, count), *others = Counter(column.texts).most_common()
    is_rivalled = any(other and number > max(1, count / 100) for other, number in others)
    return text if text and count >= _NEARLY_ALL * len(column.cells) and not is_rivalled else None


def _noun(listing: Listing) -> str:
    """A file of hotels that tells hotels from guesthouses has no word for both."""
    kinds = {text.casefold() for column in listing.columns if is_kind(column) for text in column.texts}
    is_one_of_several = listing.noun in kinds and len(kinds - {""}) > 1
    return _only_kind(listing) or (None if is_one_of_several else listing.noun) or ANY_NOUN


def _only_kind(listing: Listing) -> str | None:
    """If every row is a restaurant, that is the word for one. A code or an adjective is no such word."""
    kind = next((_constant(column) for column in listing.columns if is_kind(column)), None)
    if not kind or not dictionary.category(singular(kind).split()[-1].lower()).startswith(("noun", "verb")):
        return None
    return singular(in_running_text(kind))


def _town(listing: Listing) -> str | None:
    for column in listing.columns:
        names_a_town = thesaurus().entries(column.label) == ["city"] or _AUTHORITY.fullmatch(column.label)
        if names_a_town and _reason_to_leave_out(column) and (town := _usual(column)):
            return with_capitals(
                [re.sub(r"( (city|borough|county|district|town))? council$", "", town, flags=re.I)] * 2
            )[0]
    return None
