"""Gives the venues that share a name one each, such as "Bean House (south)"."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sds.authoring.columns import Column, Use
from sds.authoring.english import with_capitals
from sds.authoring.joining.address import street_of
from sds.understanding.phrasal.forms import standard

_Labels = Sequence[str]
"""For each venue, something that might tell it from its namesakes, or nothing."""


def unique_names(names: Sequence[str], columns: Sequence[Column]) -> list[str]:
    namesakes: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for row, name in enumerate(names):
        namesakes[standard(name)].append(row)
    unique = list(names)
    taken = {name.casefold() for name in names}
    labellings = _labellings(columns) if len(namesakes) < len(names) else []
    for rows in namesakes.values():
        for row, label in zip(rows, _told_apart(rows, labellings), strict=True) if rows[1:] else ():
            unique[row] = f"{names[rows[0]]} ({label})"
            while unique[row].casefold() in taken:
                unique[row] = f"{unique[row][:-1]}, another)"
            taken.add(unique[row].casefold())
    return unique


def _labellings(columns: Sequence[Column]) -> list[_Labels]:
    """The ways in which a caller would tell branches apart, the most natural first."""

    def of(*entries: str) -> list[_Labels]:
        return [
            with_capitals(column.texts) if column.entry == "city" else column.texts
            for column in columns
            if column.entry in entries
        ]

    streets = [[street_of(address) if address else "" for address in addresses] for addresses in of("addr")]
    numbered = [[address.partition(", ")[0] for address in addresses] for addresses in of("addr")]
    kinds = [column.texts for column in columns if column.use == Use.KIND]
    return [*of("area", "city"), *streets, *numbered, *of("vicinity", "near"), *kinds]


def _told_apart(rows: Sequence[int], labellings: Sequence[_Labels]) -> list[str]:
    """One way that tells all apart. Failing that each takes a label that is its alone, or a number."""
    options = [[labels[row] for row in rows] for labels in labellings]
    for labels in options:
        if all(labels) and len({label.casefold() for label in labels}) == len(rows):
            return labels
    counts = [Counter(label.casefold() for label in labels) for labels in options]
    chosen = []
    for at in range(len(rows)):
        own = [(labels[at], count) for labels, count in zip(options, counts, strict=True) if labels[at]]
        unshared = [label for label, count in own if count[label.casefold()] == 1]
        shared = [label for label, count in own if count[label.casefold()] < len(rows)]
        chosen.append(next(iter(unshared + shared), ""))
    return _numbered(chosen)


def _numbered(labels: Sequence[str]) -> list[str]:
    totals, seen = Counter(labels), Counter[str]()
    numbered = []
    for label in labels:
        seen[label] += 1
        is_enough = label and totals[label] == 1
        numbered.append(label if is_enough else ", ".join(filter(None, [label, f"branch {seen[label]}"])))
    return numbered
