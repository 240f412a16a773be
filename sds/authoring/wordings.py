"""Works out how to speak of an attribute, from its heading and its values."""

import re

from sds.authoring.columns import Column, Use
from sds.authoring.design import Design
from sds.authoring.drafts import TomlKeys
from sds.authoring.english import (
    COUNTED_DISHES,
    a,
    are_common_words,
    either,
    in_running_text,
    is_dish,
    singular,
    some,
    with_acronyms,
    with_capitals,
)
from sds.authoring.feature_wordings import feature_wording
from sds.authoring.kinds import MOST_OPTIONS, visitors_first
from sds.authoring.price_wordings import price_wording
from sds.authoring.thesaurus import thesaurus
from sds.authoring.unfamiliar_wordings import FACILITIES, saying, unfamiliar_wording
from sds.understanding.phrasal.vocabulary import NO, YES

_PLACES = ("area", "city", "region", "near", "vicinity")
_PART_OF_TOWN = re.compile(
    r"((north|south) ?-?)?(east|west)?( side| end)?|(\w+ )?cent(re|er)|old town|riverside"
)
_OF_PROPER_NAMES = re.compile(r".* (by|with|in|at|of)|lines?")


def wording(column: Column, design: Design) -> TomlKeys:
    if column.values[:2] == (YES, NO):
        return feature_wording(column)
    if column.is_kind and column.is_searchable:
        return _of_kinds(column, design)
    keys: TomlKeys = {"label": with_acronyms(column.label, column.heading), "words": _words(column)}
    if column.entry and _suits(column.entry, column):
        known = thesaurus().attributes[column.entry]
        keys |= known.model_dump(exclude_unset=True, exclude={"headed", "words"})
        keys["words"] |= {v: known.words[v.lower()] for v in column.values if v.lower() in known.words}
        refinements = {"food": _of_dishes, "price": price_wording, "vicinity": _of_districts}
        if refine := refinements.get(column.entry):
            keys |= refine(column)
    else:
        keys |= unfamiliar_wording(column, keys["label"], design.noun)
    if column.is_searchable and "ask" not in keys:
        options = [keys["words"].get(value, value) for value in column.values]
        listed = f": {either(options)}" if len(options) <= MOST_OPTIONS else ""
        keys["ask"] = literal(f"What {column.label} would you like{listed}?")
    return {key: value for key, value in keys.items() if value}


def _suits(entry: str, column: Column) -> bool:
    """The wording for a searchable "4-star" is no good for a rating of 4.3, but a place is always a place."""
    if thesaurus().attributes[entry].is_feature:
        return False
    return column.is_searchable == thesaurus().is_searchable(entry) or entry in _PLACES


def literal(text: str) -> str:
    """A table's text must not be taken for a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")


def _of_kinds(column: Column, design: Design) -> TomlKeys:
    nouns = {value: design.kind_nouns.of(value) for value in column.values}
    options = [a(nouns[value]) for value in visitors_first(column.values)]
    options = options if len(options) <= MOST_OPTIONS else [*options[:3], "something else"]
    keys: TomlKeys = {"ask": literal(f"Are you looking for {either(options)}?")}
    if column.use != Use.KIND and design.kind_nouns.are_mere_sorts(column.values):
        nouns = {value: design.kind_nouns.sort(value) for value in column.values}
        one = f"a {{value}} {literal(design.noun)}"
        keys |= {"adjective": "{value}", "verb": f"is {one}", "verb_not": f"isn't {one}"}
    elif column.use != Use.KIND:
        keys |= saying("is a", "isn't a")
    words = {value: said for value, said in nouns.items() if said != value}
    return keys | ({"words": words} if words else {})


def _words(column: Column) -> dict[str, str]:
    """How the values read in a sentence, where that differs from the table."""
    values = column.values
    are_plain = are_common_words(values) and not _OF_PROPER_NAMES.fullmatch(column.label)
    if column.entry in (*_PLACES, "origin", "destination", "day"):
        named = dict(zip(values, with_capitals(values), strict=True))
        said = {value: _as_place(named[value], column.label) for value in values}
    elif column.entry == "food" or are_plain or FACILITIES.fullmatch(column.label):
        said = {value: in_running_text(value.replace("_", " ")) for value in values}
        if FACILITIES.fullmatch(column.label):
            said = {value: some(words) for value, words in said.items()}
    else:
        return {}
    return {value: words for value, words in said.items() if words != value}


def _as_place(value: str, label: str) -> str:
    """As it follows "in": "the north", "the West End", "zone 2"."""
    if len(value) < 3 and (value.isdigit() or len(value) == 1):
        return f"{label} {value}"
    if _PART_OF_TOWN.fullmatch(value.lower()):
        return f"the {value if value.endswith((' End', ' Side')) else value.lower()}"
    return value


def _of_dishes(column: Column) -> TomlKeys:
    """A venue serves "Italian food", but "pizza" and "burgers"."""
    when = {}
    for value in column.values:
        name = in_running_text(value)
        if is_dish(name):
            dish = name + ("es" if name.endswith("ch") else "s") * bool(COUNTED_DISHES.search(name))
            when[value] = {"verb": literal(f"serves {dish}"), "verb_not": literal(f"doesn't serve {dish}")}
            if COUNTED_DISHES.search(singular(name)):
                when[value]["adjective"] = literal(singular(name))
    return {"when": when}


def _of_districts(column: Column) -> TomlKeys:
    """A visitor may not know what the districts are called."""
    examples = either(column.values[:2])
    return {"ask": literal(f"Should it be near any area, such as {examples}?")} if examples else {}
