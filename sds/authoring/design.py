"""Proposes a domain for some tables."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sds.acts import NAME
from sds.authoring.branches import unique_names
from sds.authoring.columns import Column, Use
from sds.authoring.constants import ANY_NOUN, common_noun, common_town, constant, reason_to_leave_out
from sds.authoring.features import as_answers
from sds.authoring.findings import Findings
from sds.authoring.judgement import Judge
from sds.authoring.kinds import KindNouns
from sds.authoring.listing import Listing, ListingReader, find_column
from sds.authoring.merging import merged
from sds.authoring.naming import as_said
from sds.authoring.rows import with_closed_last, without_repeats
from sds.authoring.thesaurus import thesaurus
from sds.domain.places import Coordinates
from sds.errors import SdsError
from sds.tables import read_tables
from sds.tables.table import MOST_ROWS
from sds.words import normalise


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
    other_nouns: Sequence[str]
    """What else the tables call a venue."""
    kind_nouns: KindNouns
    columns: tuple[Column, ...]
    """The names come first."""
    positions: Sequence[Coordinates | None]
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
    noun = normalise(choices.noun or "") or common_noun(listing)
    kind_nouns = KindNouns(noun, listing.names.texts)
    facts = _with_destination_placed(_facts(listing, choices, kind_nouns, findings))
    findings.raise_doubts()
    names, initials = as_said(listing.names.texts)
    names = unique_names(names, facts)
    aliases = [column.texts for column in listing.columns if "alias" in thesaurus().entries(column.label)]
    return Design(
        noun,
        [other for other in listing.nouns if other != noun and noun != ANY_NOUN],
        kind_nouns,
        (replace(Column.of_texts(listing.names.heading, NAME, names), use=Use.NAME), *facts),
        listing.positions,
        [next(filter(None, own), "") for own in zip(*aliases, initials, strict=True)],
        common_town(listing),
        list(dict.fromkeys(table.credit for table, _ in listing.origins if table.credit)),
        findings,
    )


def _facts(listing: Listing, choices: Choices, kind_nouns: KindNouns, findings: Findings) -> list[Column]:
    """The columns that callers may hear, each with its use."""
    extra = {
        find_column(listing.columns, name).attribute: more for name, more in choices.extra_values.items()
    }
    wanted = {find_column(listing.columns, heading).attribute for heading in choices.searchable or ()}
    kinds = next((column.texts for column in listing.columns if column.is_kind), [""] * len(listing.origins))
    judge = Judge(kinds, listing.origins, findings)
    facts: list[Column] = []
    for column in listing.columns:
        is_chosen = column.attribute in wanted or column.attribute in extra
        if not is_chosen and (reason := reason_to_leave_out(column)):
            findings.leave_out(column.heading, reason)
        elif not is_chosen and _repeats_a_place(column, facts):
            findings.leave_out(column.heading, "a copy of another column")
        elif "alias" not in thesaurus().entries(column.label):
            is_pointless = bool(wanted or (constant(column) and as_answers(column)))
            column = judge.classified(column, is_chosen or (False if is_pointless else None))
            if column.use == Use.KIND:
                is_second = any(earlier.use == Use.KIND for earlier in facts)
                only_describes = not is_chosen and kind_nouns.are_mere_sorts(column.values)
                column = replace(column, use=Use.SEARCH) if is_second or only_describes else column
            facts.append(column.including(extra.get(column.attribute, ())))
    return facts


def _with_destination_placed(facts: list[Column]) -> list[Column]:
    """A train goes to its destination. A hotel has no origin, and is in its destination."""
    if any(fact.entry == "origin" for fact in facts):
        return facts
    return [replace(fact, entry="city") if fact.entry == "destination" else fact for fact in facts]


def _repeats_a_place(column: Column, earlier: Sequence[Column]) -> bool:
    """Exports often give the state or the town twice. Two features may agree by chance."""
    places = [other for other in earlier if other.entry in ("area", "city", "region")]
    return any(other.texts == column.texts for other in places)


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
    return with_closed_last(without_repeats(replace(listing, columns=kept), findings))
