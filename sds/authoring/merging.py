"""Puts the venues of several tables into one listing."""

from collections.abc import Sequence

from sds.acts import NAME
from sds.authoring.columns import KIND, Column
from sds.authoring.listing import Listing
from sds.authoring.thesaurus import thesaurus

_ONE_IN_EACH_TABLE = ("addr", "phone", "hours", "website", "email", "postcode", "comment", "food")
"""The thesaurus's attributes that two tables mean alike, however they head them."""


def merged(listings: Sequence[Listing]) -> Listing:
    """Where the tables list different things, such as hotels and museums, those become the kinds."""
    nouns = {listing.noun for listing in listings}
    total = sum(len(listing.origins) for listing in listings)
    texts: dict[str, list[str]] = {}
    firsts: dict[str, Column] = {}
    start = 0
    for listing in listings:
        columns = list(listing.columns)
        if len(nouns) > 1 and listing.noun and not any(column.is_kind for column in columns):
            columns.insert(0, Column.of_texts(KIND, KIND, [listing.noun] * len(listing.origins)))
        meanings = [_meaning(column) for column in columns]
        for at, (column, meaning) in enumerate(zip(columns, meanings, strict=True)):
            same_name = next(
                (key for key, first in firsts.items() if first.attribute == column.attribute), None
            )
            key = same_name or (meaning if meanings.index(meaning) == at else column.attribute)
            firsts.setdefault(key, column)
            texts.setdefault(key, [""] * total)[start : start + len(column.cells)] = column.texts
        start += len(listing.origins)
    return Listing(
        listings[0].nouns if len(nouns) == 1 else (),
        Column.of_texts(listings[0].names.heading, NAME, [n for each in listings for n in each.names.texts]),
        [Column.of_texts(first.heading, first.attribute, texts[key]) for key, first in firsts.items()],
        [position for listing in listings for position in listing.positions],
        [origin for listing in listings for origin in listing.origins],
    )


def _meaning(column: Column) -> str:
    """What matches the column with those of other tables. Capitals keep it from any attribute."""
    entries = thesaurus().entries(column.label)
    if len(entries) == 1 and entries[0] in _ONE_IN_EACH_TABLE:
        return entries[0].upper()
    return KIND.upper() if column.is_kind else column.attribute
