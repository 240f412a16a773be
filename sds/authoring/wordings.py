"""Works out how to speak of an attribute, from its heading and its values."""

import re
from typing import Any

from sds.authoring.columns import Column, Use
from sds.authoring.design import Design
from sds.authoring.english import (
    COUNTED_DISHES,
    a,
    are_common_words,
    either,
    in_running_text,
    is_adjective,
    is_countable,
    is_dish,
    singular,
    some,
    with_acronyms,
    with_capitals,
)
from sds.authoring.feature_wordings import PARTICIPLES, feature_wording
from sds.authoring.kinds import MOST_OPTIONS, visitors_first
from sds.authoring.price_wordings import price_wording
from sds.authoring.thesaurus import thesaurus
from sds.domain.quantities import numbers_of
from sds.understanding.phrasal.vocabulary import NO, YES

TomlKeys = dict[str, Any]
"""The keys of one attribute in `replies.toml`."""

_PLACES = ("area", "city", "region", "near", "vicinity")
_PART_OF_TOWN = re.compile(
    r"((north|south) ?-?)?(east|west)?( side| end)?|(\w+ )?cent(re|er)|old town|riverside"
)
_COUNT = re.compile(r"(?:(?:total )?(?:number|no|num) of |num |no |total )(.+)|(.+) count|(.+[^s]s)")
_DONE_TO_IT = re.compile(
    r"\w+(ed|en) (by|with|in|on|at|for)|(run|built|made) (by|in)|(part|member) of"
    r"|(best|famous|good|ideal|known|suitable) for"
)
_YEAR = re.compile(r"(?:year|date) (\w+ed|built)|(\w+ed|built)(?: year| date| in)?")
_FACILITIES = re.compile("facilities|amenities|features")
_OF_PROPER_NAMES = re.compile(r".* (by|with|in|at|of)|lines?")
_LABELS = re.compile("categories|tags|keywords")
_STYLE = re.compile(
    r"(.* )?(genre|style|theme|colou?r|material|language|brand|make|sub ?type|sub ?category)"
    r"|(school |education )?phase( of .*)?|gender|religio(n|us character)|denomination|sector"
)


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
        if refine := {"food": _of_dishes, "price": price_wording, "vicinity": _of_districts}.get(
            column.entry
        ):
            keys |= refine(column)
    else:
        keys |= (
            _of_numbers(column)
            or _of_relations(column)
            or _of_other_values(column, keys["label"], design.noun)
        )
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
        keys |= _saying("is a", "isn't a")
    words = {value: said for value, said in nouns.items() if said != value}
    return keys | ({"words": words} if words else {})


def _words(column: Column) -> dict[str, str]:
    """How the values read in a sentence, where that differs from the table."""
    values = column.values
    if column.entry in (*_PLACES, "origin", "destination", "day"):
        named = dict(zip(values, with_capitals(values), strict=True))
        said = {value: _as_place(named[value], column.label) for value in values}
    elif column.entry == "food" or (
        are_common_words(values) and not _OF_PROPER_NAMES.fullmatch(column.label)
    ):
        said = {value: in_running_text(value.replace("_", " ")) for value in values}
        if _FACILITIES.fullmatch(column.label):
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
            when[value] |= (
                {"adjective": literal(singular(name))} if COUNTED_DISHES.search(singular(name)) else {}
            )
    return {"when": when}


def _of_districts(column: Column) -> TomlKeys:
    """A visitor may not know what the districts are called."""
    examples = either(column.values[:2])
    return {"ask": literal(f"Should it be near any area, such as {examples}?")} if examples else {}


def _of_numbers(column: Column) -> TomlKeys:
    texts = {text for cell in column.cells for text in cell}
    label = column.label
    if (year := _YEAR.fullmatch(label)) and all(re.search(r"\d{4}", text) for text in texts):
        verb = year[1] or year[2]
        joint = "in" if all(text.isdigit() for text in texts) else "on"
        return {"verb": f"{'' if verb in ('opened', 'closed') else 'was '}{verb} {joint} {{value}}"}
    if not numbers_of(texts) or re.search(r"\b(year|date|code|number|no|floor|level)$", label):
        return {}
    count = _COUNT.fullmatch(label)
    if not count or not all(re.fullmatch(r"[\d.,]+", text) for text in texts):
        return _having(f"{a(label)} of {{value}}")
    things = count[1] or count[3] or f"{count[2]}s"
    few = {"0": f"no {things}", "1": f"1 {singular(things)}"}
    when = {number: _having(words) for number, words in few.items() if number in texts}
    ask = {"ask": f"How many {things} should it have?"} if column.is_searchable else {}
    return {"label": f"number of {things}", **ask, **_having(f"{{value}} {things}"), "when": when}


def _of_relations(column: Column) -> TomlKeys:
    """Headings such as "directed by" and "colocated with" are the start of a phrase.

    Under "materials accepted", the verb is "accepts".
    """
    things, _, last = column.label.rpartition(" ")
    if things and (verb := PARTICIPLES.get(last)):
        return _saying(f"{verb}s", f"doesn't {verb}")
    if not _DONE_TO_IT.fullmatch(column.label):
        return {}
    relation = f"{column.label} {{value}}"
    ask = f"{'Who' if column.label.endswith('by') else 'What'} should it be {column.label}?"
    phrase = {} if last == "for" else {"phrase": relation}  # It would seem to be said of the words before it.
    return {"ask": ask, **phrase, **_saying(f"is {column.label}", f"isn't {column.label}")}


def _of_other_values(column: Column, label: str, noun: str) -> TomlKeys:
    values = [value.lower() for value in column.values]
    is_plural = singular(label) != label
    if not column.is_searchable:
        return {"fact": "The {label}{of_name} are {value}."} if is_plural else {}
    if _LABELS.fullmatch(label):
        return {"phrase": "listed under {value}"} | _saying("is listed under", "isn't listed under")
    if label in ("line", "lines"):
        return {
            "phrase": "on the {value} line",
            "verb": "is on the {value} line",
            "verb_not": "isn't on the {value} line",
        }
    if label.endswith("rating"):
        return {"phrase": "rated {value}"} | _saying(f"has the {label}", f"doesn't have the {label}")
    if is_plural and all(len(cell) < 2 for cell in column.cells) and not are_common_words(values):
        label, is_plural = singular(label), False
    echoes_the_label = 2 * sum(label.split()[-1] in value or value in label for value in values) > len(values)
    if echoes_the_label and is_adjective(label.split()[-1]):  # "Partly fenced", under "Fenced"
        is_denied = any(value.startswith("not ") for value in values)
        return _saying("is", "isn't") | ({} if is_denied else {"adjective": "{value}"})
    if is_plural or echoes_the_label:
        return _having("{value}")
    describes_the_venue = " " not in label or label.endswith(("level", "status", "type"))
    if _STYLE.fullmatch(label) or (describes_the_venue and all(is_adjective(v.split()[-1]) for v in values)):
        what = f"a {{value}} {noun}" if _STYLE.fullmatch(label) else "{value}"
        return {"adjective": "{value}", "verb": f"is {what}", "verb_not": f"isn't {what}"}
    if are_common_words(values) and all(len(value.split()) <= 2 for value in values) and " " not in label:
        return _having(f"{'a ' * is_countable(label)}{{value}} {label}")
    return {
        "label": label,
        "phrase": f"whose {label} is {{value}}",
        "verb": f"has the {label} {{value}}",
        "verb_not": f"doesn't have the {label} {{value}}",
        "fact": "The {label}{of_name} is {value}.",
    }


def _saying(verb: str, denial: str) -> TomlKeys:
    return {"verb": f"{verb} {{value}}", "verb_not": f"{denial} {{value}}"}


def _having(thing: str) -> TomlKeys:
    return {"phrase": f"with {thing}", "verb": f"has {thing}", "verb_not": f"doesn't have {thing}"}
