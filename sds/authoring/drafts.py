"""The text of a new domain's venues, ontology and phrases, laid out for a person to edit."""

import json
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping

from sds.acts import NAME, Item
from sds.authoring.columns import Column, Use
from sds.authoring.design import Design
from sds.authoring.thesaurus import Thesaurus
from sds.understanding.phrasal.forms import slug
from sds.understanding.phrasal.vocabulary import ATTRIBUTE_ROLES, VALUE_ROLES, Role, rule_name

_RULES_HEADER = """\
# What a caller can want.
#   class -> subtype(attributes) prior     a kind of thing, and how often callers want it
#   attribute = (value | value)            the values that a caller can search by
# An attribute with no values here can be asked for but not searched by. Add the values that no venue
# has but that callers may want, so that they are told that there is none.
"""
_PHRASES_HEADER = """\
// What callers say. Every value and name is understood as it is spelled, so list only other ways:
//   colour_red: "scarlet" | ["deep"] "crimson"    a value (words in [] are optional)
//   name_the_crown: "the old crown"               a name
//   colour: "shade"                               what an attribute is called
//   ask_colour: "what does it look like"          a question that asks for it
// Names in capitals come from the built-in thesaurus.

%import english.everyday
"""


def quoted(text: str) -> str:
    """A string that JSON, TOML and the ontology's rules all read."""
    return json.dumps(text, ensure_ascii=False)


def venues_json(design: Design) -> str:
    venues = [
        {c.attribute: cell[0] if len(cell) == 1 else cell for c in design.columns if (cell := c.cells[row])}
        for row in range(len(design.names))
    ]
    return json.dumps(venues, indent=2, ensure_ascii=False) + "\n"


def ontology_rules(design: Design) -> str:
    """With a column of kinds, an attribute belongs to the kinds that have it anywhere in the table."""
    kind = design.kind
    kinds = Counter(cell[0] for cell in kind.cells) if kind else Counter[str]()
    owners = {
        column.attribute: {of for (of,), cell in zip(kind.cells, column.cells, strict=True) if cell}
        for column in design.columns
        if kind and column.values
    }
    particular = [attribute for attribute, having in owners.items() if len(having) < len(kinds)]
    common = [column.attribute for column in design.columns if column.attribute not in particular]
    lines = [_RULES_HEADER, f"entity -> {quoted(design.noun)}({', '.join(common)}) 1.0", ""]
    for value in kind.values if kind else ():
        members = ", ".join(attribute for attribute in particular if value in owners[attribute])
        prior = max(kinds[value] / kinds.total(), 0.01)
        lines.append(f"{kind and kind.attribute} -> {quoted(value)}({members}) {prior:.2f}")
    for column in design.columns:
        if column.use in (Use.SEARCH, Use.FLAG):
            lines += ["", _wrapped(f"{column.attribute} = (", sorted(map(quoted, column.values)), " |")]
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"


def _wrapped(opening: str, parts: list[str], separator: str) -> str:
    """Lines break only between parts."""
    unbroken = " ".join(part.replace(" ", "\0") + separator.replace(" ", "\0") for part in parts)
    text = textwrap.fill(
        opening + unbroken, 110, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return text.replace("\0", " ").removesuffix(separator) + ")"


def phrases_lark(design: Design, thesaurus: Thesaurus, by_sound: Mapping[Item, str]) -> str:
    by_sound = dict(by_sound)
    lines = [_PHRASES_HEADER]
    for column in design.columns:
        borrowed = list(_borrowed(column, thesaurus))
        if borrowed:
            lines.append(f"%import thesaurus ({', '.join(dict.fromkeys(name for _, _, name in borrowed))})")
        for role, item, name in borrowed:
            spelling = by_sound.pop(item, None) if role == Role.SYNONYM else None
            lines.append(f"{rule_name(role, item)}: {name}{f' | {quoted(spelling)}' if spelling else ''}")
        lines += [""] if borrowed else []
    if by_sound:
        lines.append("// Guessed spellings by sound, in words that Vosk knows. Say them aloud and mend them.")
    rules = {rule_name(Role.SYNONYM, item): spelling for item, spelling in by_sound.items()}
    lines += [f"{name}: {quoted(spelling)}" for name, spelling in rules.items()]
    return "\n".join(lines).rstrip() + "\n"


def _borrowed(column: Column, thesaurus: Thesaurus) -> Iterator[tuple[Role, Item, str]]:
    """The thesaurus's entries for a column and its values."""
    if column.attribute == NAME:
        return
    wanted = [(role, Item(column.attribute), column.entry) for role in ATTRIBUTE_ROLES if column.entry]
    if column.use in (Use.SEARCH, Use.KIND):
        values = [value for value in sorted(column.values) if slug(value) not in thesaurus.wordings]
        wanted += [
            (role, Item(column.attribute, value), slug(value)) for value in values for role in VALUE_ROLES
        ]
    for role, item, entry in wanted:
        if (name := f"{role}{entry}".upper()) in thesaurus.phrases:
            yield role, item, name
