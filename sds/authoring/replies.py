"""The text of a new domain's `replies.toml`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sds.acts import Item
from sds.authoring.columns import Use
from sds.authoring.design import Design
from sds.authoring.drafts import TomlKeys, quoted
from sds.authoring.english import a, either
from sds.authoring.kinds import visitors_first
from sds.authoring.thesaurus import thesaurus
from sds.authoring.wordings import literal, wording
from sds.domain import Ontology
from sds.generation.phrasing import Phrasing
from sds.generation.templates import Templates

_HEADER = """\
# How the system speaks. {value} stands for a value, `words` says how to put particular values, and `when`
# gives a value phrases of its own.
"""
_KINDS_IN_GREETING = 3


def replies_toml(design: Design) -> str:
    wordings = {column.attribute: wording(column, design) for column in design.columns[1:]}
    examples = ", ".join(map(quoted, _examples(design, wordings)))
    lines = [_HEADER, f"noun = {quoted(design.noun)}", f"examples = [{examples}]"]
    lines += [f"credit = {quoted('© ' + ' and '.join(design.credits))}"] if design.credits else []
    lines += ["", "[replies]", f"hello = {quoted(literal(_greeting(design)))}"]
    order = {entry: rank for rank, entry in enumerate(thesaurus().attributes)}
    # Of two areas, the one with more values is the smaller, and is said first.
    by_size = sorted(design.columns[1:], key=lambda c: -len(c.values) if c.entry == "area" else 0)
    for column in sorted(by_size, key=lambda column: order.get(column.entry or "", len(order))):
        keys = wordings[column.attribute]
        lines += ["", f"[attributes.{column.attribute}]"]
        lines += [f"{key} = {_toml(value)}" for key, value in keys.items() if key != "when"]
        lines += [f"when.{_key(value)} = {_toml(own)}" for value, own in keys.get("when", {}).items()]
    return "\n".join(lines) + "\n"


def _greeting(design: Design) -> str:
    """It names the data's makers, since a caller may have nothing but the voice."""
    kinds = visitors_first(design.kind.values) if design.kind else ()
    wanted = [a(design.kind_nouns.of(kind)) for kind in kinds[:_KINDS_IN_GREETING]] or [a(design.noun)]
    wanted += ["another place"] if kinds[_KINDS_IN_GREETING:] else []
    where = f" in {design.town}" if design.town else ""
    credit = f", with data from {' and '.join(design.credits)}" if design.credits else ""
    return f"Hello. I can help you find {either(wanted)}{where}{credit}. What are you looking for?"


def _examples(design: Design, wordings: Mapping[str, TomlKeys]) -> Iterator[str]:
    """Searches that have a match."""
    kind = visitors_first(design.kind.values)[0] if design.kind else None
    fits = [text == kind for text in design.kind.texts] if design.kind else [True] * len(design.names)
    of_kind = [Item(design.kind.attribute, kind)] if design.kind and kind else []
    searches = []
    for column in design.columns:
        held = {text for text, fit in zip(column.texts, fits, strict=True) if fit}
        commonest = next((value for value in column.values if value in held), None)
        if commonest and column.use in (Use.SEARCH, Use.FEATURE):
            searches.append([*of_kind, Item(column.attribute, commonest)])
    ontology = Ontology(design.noun, tuple(wordings), of_kind[0].attribute if of_kind else None, {}, {})
    phrasing = Phrasing(ontology, Templates.model_validate({"attributes": wordings}))
    for opening, search in zip(("I'm looking for {}", "Is there {}?"), searches or [of_kind], strict=False):
        yield opening.format(a(phrasing.description(search, "and").text))
    facts = [column for column in design.columns if column.use == Use.ASK and not column.values]
    for column in sorted(facts, key=lambda column: column.entry not in ("addr", "phone"))[:1]:
        yield f"What's the {phrasing.label(column.attribute)}?"
    yield f"Tell me about {next((name for name in design.names if '(' not in name), design.names[0])}"


def _key(value: str) -> str:
    return value if re.fullmatch("[A-Za-z_]+", value) else quoted(value)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {quoted(text)}' for key, text in value.items())} }}"
    return str(value).lower() if isinstance(value, bool) else quoted(value)
