"""The text of a new domain's venues and ontology, laid out for a person to edit."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sds.authoring.columns import Use
from sds.authoring.design import Design

_RULES_HEADER = """\
# What a caller can want.
#   class -> subtype(attributes) prior     a kind of thing, and how often callers want it
#   attribute = (value | value)            the values that a caller can search by
# An attribute with no values here can be asked for but not searched by. Add the values that no venue
# has but that callers may want, so that they are told that there is none.
"""
_LEAST_PRIOR = 0.001
_WIDTH = 110

TomlKeys = dict[str, Any]
"""The keys of one attribute in `replies.toml`."""


def quoted(text: str) -> str:
    """A string that JSON, TOML and the ontology's rules all read."""
    return json.dumps(text, ensure_ascii=False)


def venues_json(design: Design) -> str:
    venues = [
        {c.attribute: cell[0] if len(cell) == 1 else cell for c in design.columns if (cell := c.cells[row])}
        | ({"position": position} if position else {})
        for row, position in enumerate(design.positions)
    ]
    return json.dumps(venues, indent=2, ensure_ascii=False) + "\n"


def ontology_rules(design: Design) -> str:
    """With a column of kinds, an attribute belongs to the kinds that have it anywhere in the table."""
    kind = design.kind
    kinds = Counter(cell[0] for cell in kind.cells) if kind else Counter[str]()
    owners = {
        column.attribute: {of for (of,), cell in zip(kind.cells, column.cells, strict=True) if cell}
        for column in design.columns
        if kind and column.is_searchable
    }
    particular = [attribute for attribute, having in owners.items() if len(having) < len(kinds)]
    common = [column.attribute for column in design.columns if column.attribute not in particular]
    lines = [_RULES_HEADER, f"entity -> {quoted(design.noun)}({', '.join(common)}) 1.0", ""]
    for value in kind.values if kind else ():
        members = ", ".join(attribute for attribute in particular if value in owners[attribute])
        prior = max(kinds[value] / kinds.total(), _LEAST_PRIOR)
        lines.append(f"{kind and kind.attribute} -> {quoted(value)}({members}) {prior:.3f}")
    for column in design.columns:
        if column.use in (Use.SEARCH, Use.FEATURE):
            lines += ["", wrapped(f"{column.attribute} = (", sorted(map(quoted, column.values))) + ")"]
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"


def wrapped(opening: str, choices: Sequence[str]) -> str:
    """Choices parted by bars, on as many lines as they need."""
    lines = [opening + choices[0]]
    for choice in choices[1:]:
        if len(lines[-1]) + len(choice) + len(" | ") < _WIDTH:
            lines[-1] += f" | {choice}"
        else:
            lines.append(f"    | {choice}")
    return "\n".join(lines)
