"""The text of a new domain's `replies.toml`."""

import re
from collections.abc import Iterator
from typing import Any

from sds.authoring.columns import Column, Use
from sds.authoring.design import Design
from sds.authoring.drafts import quoted
from sds.authoring.thesaurus import Thesaurus
from sds.understanding.phrasal.vocabulary import NO, YES

_HEADER = (
    "# How the system speaks. {value} stands for a value, and `words` says how to put particular values."
)
_ADJECTIVE = re.compile(r"(friendly|free|[ai]ble|[^e]ed|ian|an|al|open)$|^(open|good for|suitable)\b")
_MOST_OPTIONS = 5


def replies_toml(design: Design, thesaurus: Thesaurus) -> str:
    wordings = {column.attribute: _wording(column, thesaurus) for column in design.columns[1:]}
    wanted = (
        _either([_a(_common_noun(v)) for v in design.kind.values[:3]]) if design.kind else _a(design.noun)
    )
    hello = f"Hello. I can help you find {wanted}. What are you looking for?"
    examples = ", ".join(map(quoted, _examples(design, wordings)))
    lines = [_HEADER, "", f"noun = {quoted(design.noun)}", f"examples = [{examples}]"]
    lines += ["", "[replies]", f"hello = {quoted(_literal(hello))}"]
    order = {entry: rank for rank, entry in enumerate(thesaurus.wordings)}
    for column in sorted(design.columns[1:], key=lambda column: order.get(column.entry or "", len(order))):
        lines += ["", f"[attributes.{column.attribute}]"]
        lines += [f"{key} = {_toml(value)}" for key, value in wordings[column.attribute].items()]
    return "\n".join(lines) + "\n"


def _wording(column: Column, thesaurus: Thesaurus) -> dict[str, Any]:
    label = column.label
    if column.use == Use.KIND:
        kinds = [_a(_common_noun(value)) for value in column.values]
        words = {value: _common_noun(value) for value in column.values if value != _common_noun(value)}
        options = kinds if len(kinds) <= _MOST_OPTIONS else [*kinds[:3], "something else"]
        return {"ask": _literal(f"Are you looking for {_either(options)}?")} | (
            {"words": words} if words else {}
        )
    if column.use == Use.FLAG and _ADJECTIVE.search(label):
        ask, words = f"Does it need to be {label}?", {YES: label, NO: f"not {label}"}
        return {"ask": ask, "verb": "is {value}", "verb_not": "isn't {value}", "words": words}
    if column.use == Use.FLAG:
        verbs = {"phrase": "with {value}", "verb": "has {value}", "verb_not": "doesn't have {value}"}
        return {"ask": f"Do you need {label}?", **verbs, "words": {YES: label, NO: f"no {label}"}}
    wording: dict[str, Any] = {"label": label}
    if column.use == Use.SEARCH:
        listing = f": {_either(list(column.values))}" if len(column.values) <= _MOST_OPTIONS else ""
        wording["ask"] = _literal(f"What {label} would you like{listing}?")
    if column.entry and (column.use == Use.SEARCH) == thesaurus.is_searchable(column.entry):
        known = thesaurus.wordings[column.entry]
        words = {value: known.words[value.lower()] for value in column.values if value.lower() in known.words}
        wording = known.model_dump(exclude_unset=True) | {"words": words}
    return {key: value for key, value in wording.items() if value}


def _examples(design: Design, wordings: dict[str, dict[str, Any]]) -> Iterator[str]:
    noun = design.kind.values[0] if design.kind else design.noun
    fits = [not design.kind or design.kind.cells[row] == (noun,) for row in range(len(design.names))]
    noun, searches = _common_noun(noun), []
    for column in design.columns:
        value = next((cell[0] for cell, fit in zip(column.cells, fits, strict=True) if cell and fit), None)
        if column.use != Use.SEARCH or value is None:
            continue
        wording = wordings[column.attribute]
        parts = {"value": wording.get("words", {}).get(value, value), "label": wording["label"]}
        after = wording.get("phrase", "with {value} {label}")
        template = f"{wording['adjective']} {{noun}}" if "adjective" in wording else f"{{noun}} {after}"
        searches.append(template.format(noun=noun, **parts))
    for opening, search in zip(("I'm looking for", "Is there"), searches or [noun], strict=False):
        yield f"{opening} {_a(search)}{'?' if opening == 'Is there' else ''}"
    for column in [column for column in design.columns if column.use == Use.ASK][:1]:
        yield f"What's the {wordings[column.attribute]['label']}?"
    yield f"Tell me about {design.names[0]}"


def _common_noun(kind: str) -> str:
    """Tables capitalise their cells, but "B&B" is to stay as it is."""
    return " ".join(word.lower() if word.isalpha() and word.istitle() else word for word in kind.split())


def _a(noun: str) -> str:
    return f"{'an' if re.match('(?!one|eu|uni)[aeiou]', noun.lower()) else 'a'} {noun}"


def _either(options: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))


def _literal(text: str) -> str:
    """A table's text must not be taken for a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")


def _toml(value: str | bool | dict[str, str]) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{quoted(key)} = {quoted(text)}' for key, text in value.items())} }}"
    return str(value).lower() if isinstance(value, bool) else quoted(value)
