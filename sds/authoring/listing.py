"""Finds the venues in a table: their names, their facts and their positions."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sds.acts import NONE
from sds.authoring.columns import Column, read_columns
from sds.authoring.findings import Findings
from sds.authoring.joining.address import with_address_joined, without_names
from sds.authoring.joining.position import take_positions
from sds.authoring.joining.seasons import with_seasons_joined
from sds.authoring.joining.series import with_ranges_joined, with_series_joined
from sds.authoring.joining.week import with_week_joined
from sds.authoring.naming import is_headed_as_names, name_candidates
from sds.authoring.nouns import nouns_of
from sds.authoring.relabelling import relabelled
from sds.authoring.thesaurus import thesaurus
from sds.domain.places import Coordinates
from sds.errors import SdsError
from sds.tables import Table
from sds.understanding.phrasal.forms import standard

_TOTAL = re.compile("(grand |sub)?totals?:?", re.IGNORECASE)
_MOST_ROWS_NAMED = 5


@dataclass(frozen=True)
class Listing:
    nouns: Sequence[str]
    """What one venue may be called, the most exact word first."""
    names: Column
    columns: Sequence[Column]
    positions: Sequence[Coordinates | None]
    origins: Sequence[tuple[Table, int]]
    """Each venue's table and row."""

    @property
    def noun(self) -> str | None:
        return next(iter(self.nouns), None)

    def of_rows(self, rows: Sequence[int]) -> "Listing":
        names, *columns = (
            replace(c, cells=[c.cells[at] for at in rows]) for c in (self.names, *self.columns)
        )
        return Listing(
            self.nouns, names, columns, [self.positions[at] for at in rows], [self.origins[at] for at in rows]
        )


@dataclass(frozen=True)
class ListingReader:
    name_column: str | None
    ignored: Collection[str]
    kept_apart: Collection[str]
    """The headings of columns that must not be joined to others."""
    findings: Findings

    def read(self, tables: Sequence[Table]) -> list[Listing]:
        """The tables of one file. Beside the largest, one that doesn't list venues is a cover or a key."""
        main = max(tables, key=lambda table: (self._has_names(table), table.size))
        listings: list[Listing] = []
        for table in tables:
            if table is main or self._has_names(table) or table.header[1][:2] == main.header[1][:2]:
                listings += filter(None, [self._listing(table)])
            else:
                self.findings.notes.append(f"Left out {table.source}, which has no column of names.")
        return listings

    def _has_names(self, table: Table) -> bool:
        columns = read_columns(replace(table, rows=table.rows[:50]), (), Findings())
        if self.name_column:
            return any(column.is_called(self.name_column) for column in columns)
        found = name_candidates(columns, table)
        facts = [column for column in columns if set(thesaurus().entries(column.label)) - {"comment"}]
        return bool(found) and (bool(facts) or is_headed_as_names(found[0]))

    def _listing(self, table: Table) -> Listing | None:
        table = self._without_remarks(table)
        columns = read_columns(table, self.ignored, self.findings)
        if not (names := self._names(columns, table)):
            return None
        others = [column for column in columns if column is not names]
        nouns = nouns_of(names, others, table)
        positions, others = take_positions(others, len(table.rows))
        facts = self._facts(others, next(iter(nouns), None))
        facts = [without_names(fact, names.texts) if fact.attribute == "address" else fact for fact in facts]
        origins = [(table, number) for number, _ in table.rows]
        return self._named_only(Listing(nouns, names, facts, positions, origins), table)

    def _facts(self, columns: Sequence[Column], noun: str | None) -> list[Column]:
        """The columns that hold anything, with the parts of each fact joined."""
        apart = [column for column in columns if any(map(column.is_called, self.kept_apart))]
        joined = with_address_joined([column for column in columns if column not in apart])
        joined = with_series_joined(with_ranges_joined(with_week_joined(joined, self.findings)))
        order = {column.heading: at for at, column in enumerate(columns)}
        facts = [column for column in (*joined, *apart) if any(column.cells)]
        facts.sort(key=lambda column: order.get(column.heading, 0))
        for at, column in enumerate(facts):
            facts[at] = relabelled(column, noun, facts)
        return with_seasons_joined(facts)

    def _without_remarks(self, table: Table) -> Table:
        """Subheadings, footnotes and totals are not venues."""
        is_wide = sum(map(bool, table.header[1])) > 2
        filled = {number: [cell for cell in cells if cell] for number, cells in table.rows}
        remarks = {
            number: cells[0]
            for number, cells in filled.items()
            if (is_wide and len(cells) == 1)
            or (_TOTAL.fullmatch(cells[0]) and not re.search("[a-z]", "".join(cells[1:])))
        }
        if not remarks or len(remarks) == len(table.rows) or table.credit:
            return table
        shown = [f"{number} ({text[:40]})" for number, text in remarks.items()]
        self.findings.notes.append(f"Left out what is not a venue in {table.source}: {_rows(shown)}.")
        return replace(table, rows=[row for row in table.rows if row[0] not in remarks])

    def _names(self, columns: Sequence[Column], table: Table) -> Column | None:
        if self.name_column:
            return find_column(columns, self.name_column)
        found = name_candidates(columns, table)
        if len(found) == 1 and any(found[0].cells):
            return found[0]
        if len(found) == 1:
            problem = (
                f"the column {found[0].heading!r} is blank. Fill it, or choose another with --name-column"
            )
        elif found:
            problem = f"any of {_headings(found)} could hold the names, so choose with --name-column"
        else:
            problem = (
                "no column is headed name. Add a row of headings, or choose the column with --name-column"
            )
        self.findings.doubt(table, table.header[0], problem)
        return None

    def _named_only(self, listing: Listing, table: Table) -> Listing | None:
        is_named = [bool(standard(name)) and name.casefold() != NONE for name in listing.names.texts]
        unnamed = [str(number) for (number, _), named in zip(table.rows, is_named, strict=True) if not named]
        if count := len(unnamed) + table.unnamed:
            where = "" if table.credit else f" ({_rows(unnamed)})"
            self.findings.notes.append(f"Skipped {count:,} with no name in {table.source}{where}.")
        if not any(is_named):
            self.findings.doubt(table, table.header[0], f"the column {listing.names.heading!r} has no names")
            return None
        return listing.of_rows([at for at, named in enumerate(is_named) if named]) if unnamed else listing


def find_column(columns: Sequence[Column], heading: str) -> Column:
    for column in columns:
        if column.is_called(heading):
            return column
    raise SdsError(f"There is no column {heading!r}. Choose from {_headings(columns)}.")


def _headings(columns: Sequence[Column]) -> str:
    return ", ".join(repr(column.heading) for column in columns)


def _rows(rows: Sequence[str]) -> str:
    more = f" and {len(rows) - _MOST_ROWS_NAMED:,} more" if rows[_MOST_ROWS_NAMED:] else ""
    return f"{'rows' if rows[1:] else 'row'} {', '.join(rows[:_MOST_ROWS_NAMED])}{more}"
