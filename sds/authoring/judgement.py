"""Decides what each column is for: the kind of venue, something to search by, or a fact to ask for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sds.authoring.columns import Column, Use
from sds.authoring.english import with_capitals
from sds.authoring.features import CROSS_OR_MARK, as_answers
from sds.authoring.findings import Findings
from sds.authoring.rows import tells_closures
from sds.authoring.thesaurus import thesaurus
from sds.authoring.values import NOTHING, as_values, unsayable
from sds.tables import Table

SHORT_TABLE = 15
"""With no more rows than this, values can't be expected to repeat."""
_LEAST_FILLED = 0.1
"""A search by a column that is emptier than this would nearly always fail for want of knowing."""
_FEWEST_FILLED = 3
_LONGEST_VALUE = 8
"""Words. Anything longer is a sentence."""
_SHORT_VALUE = 3
_NOT_FOR_SEARCHING = re.compile(r"(?<![a-z]{3} )\d|\d\S|@|^http|^www|\.$")
"""A number, a link or a sentence. One digit after a word, as in "Zone 2", is none of them."""
_SHOUTED_TOWN = re.compile(r"(?<=, )[A-Z][A-Z -]{3,}(?=,|$)")
"""The post office likes the town in capitals."""


@dataclass(frozen=True)
class Judge:
    kinds: Sequence[str]
    """Each venue's kind, or nothing. A column need be well filled for one kind only."""
    origins: Sequence[tuple[Table, int]]
    findings: Findings

    def classified(self, column: Column, search: bool | None) -> Column:
        """`search` is the user's choice. Without one, a column of values that repeat is searchable."""
        entries = thesaurus().entries(column.label)
        searched_entry = next(filter(thesaurus().is_searchable, entries), None)
        asked_entry = next((entry for entry in entries if entry != searched_entry), searched_entry)
        may_search = search or (search is None and self._is_well_filled(column))
        if answers := as_answers(column):
            self._doubt(answers, {CROSS_OR_MARK}, "could be a tick or a cross in", "so write yes or no")
            entry = asked_entry if asked_entry and thesaurus().attributes[asked_entry].is_feature else None
            return replace(answers, use=Use.FEATURE if may_search else Use.ASK, entry=entry)
        is_fact = entries and not searched_entry and not thesaurus().attributes[entries[0]].is_feature
        if search or (may_search and not is_fact and not tells_closures(column)):
            split = as_values(column)
            if search:
                self._doubt(split, unsayable(split.values), "can't be said in", "so write it in words")
            if split.values and (search or _repeats(split, is_familiar=bool(entries) or column.is_kind)):
                has_kinds = column.is_kind and all(len(cell) == 1 for cell in split.cells)
                return replace(
                    split, use=Use.KIND if has_kinds else Use.SEARCH, entry=searched_entry or asked_entry
                )
        return _as_fact(column, asked_entry)

    def _is_well_filled(self, column: Column) -> bool:
        if len(self.kinds) <= SHORT_TABLE:
            return True
        sizes = Counter(self.kinds)
        filled = Counter(kind for kind, cell in zip(self.kinds, column.cells, strict=True) if cell)
        return any(
            count >= max(_FEWEST_FILLED, _LEAST_FILLED * sizes[kind]) or count > max(1, sizes[kind] / 2)
            for kind, count in filled.items()
        )

    def _doubt(self, column: Column, values: set[str], problem: str, remedy: str) -> None:
        for origin, cell in zip(self.origins, column.cells, strict=True):
            for value in values.intersection(cell):
                self.findings.doubt(*origin, f"{value!r} {problem} the column {column.heading!r}, {remedy}")


def _repeats(column: Column, is_familiar: bool) -> bool:
    """Whether the values are few enough, and plain enough, for callers to ask for them."""
    values, mentions = column.values, sum(map(len, column.cells))
    if all(value.isdigit() for value in values):
        return all(len(value) == 1 for value in values)
    is_repeated = 2 * len(values) <= mentions
    longest = _LONGEST_VALUE if is_repeated or is_familiar else _SHORT_VALUE
    odd = sum(len(value.split()) > longest or bool(_NOT_FOR_SEARCHING.search(value)) for value in values)
    are_codes = all(value.isupper() and len(value) <= 3 for value in values) and not is_familiar
    offers_no_choice = len(values) == 1 and not is_familiar
    if odd > len(values) / 4 or are_codes or offers_no_choice or unsayable(values):
        return False
    if len(column.cells) <= SHORT_TABLE:
        are_plain_words = all(" " not in value for value in values) and not column.label.endswith("name")
        return is_familiar or len(values) < mentions or are_plain_words
    return is_repeated or (is_familiar and len(values) <= max(SHORT_TABLE, 0.9 * mentions))


def _as_fact(column: Column, entry: str | None) -> Column:
    texts = [
        text.replace(",\n", "\n").replace("\n", "; " if entry == "hours" else ", ") for text in column.texts
    ]
    texts = ["" if text.casefold() in NOTHING else text.strip(", ") for text in texts]
    if entry == "addr":
        texts = [_SHOUTED_TOWN.sub(lambda town: town[0].title(), text) for text in with_capitals(texts)]
    elif entry == "comment":
        texts = [text[:1].upper() + text[1:] for text in texts]
    elif entry == "postcode":
        texts = [text.upper() for text in texts]
    return replace(Column.of_texts(column.heading, column.attribute, texts), entry=entry)
