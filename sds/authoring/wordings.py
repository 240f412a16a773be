"""Works out how to speak of an attribute, from its heading and its values."""

import re
from typing import Any

from sds.authoring.columns import Column, Use
from sds.authoring.design import Design
from sds.authoring.english import (
    a,
    are_common_words,
    either,
    in_running_text,
    is_adjective,
    is_countable,
    singular,
    some,
    with_capitals,
)
from sds.authoring.feature_wordings import feature_wording
from sds.authoring.kinds import MOST_OPTIONS, kind_noun, visitors_first
from sds.authoring.listing import is_kind
from sds.authoring.thesaurus import thesaurus
from sds.domain.quantities import numbers_of, price_band
from sds.understanding import dictionary
from sds.understanding.phrasal.vocabulary import NO, YES

Keys = dict[str, Any]
"""The keys of one attribute in `replies.toml`."""

_PLACES = ("area", "city", "near", "vicinity")
_PART_OF_TOWN = re.compile(
    r"((north|south) ?-?)?(east|west)?( side| end)?|(\w+ )?cent(re|er)|old town|riverside"
)
_COUNTED_DISHES = re.compile(
    r"\b(bagel|burger|burrito|cake|crepe|donut|dumpling|hotdog|kebab|noodle|pancake|salad|sandwich|snack|taco)$"
)
_COUNT = re.compile(r"(?:(?:total )?(?:number|no|num) of |num |total )(.+)|(.+) count|(.+[^s]s)")
_DONE_TO_IT = re.compile(r"\w+(ed|en) (by|with|in|on|at|for)|(run|built|made) (by|in)|(part|member) of")
_YEAR = re.compile(r"(?:year|date) (\w+ed|built)|(\w+ed|built)(?: year| date| in)?")
ROOM = re.compile(r"\b(single|double|twin|triple|family)\b")
_FACILITIES = re.compile("facilities|amenities|features")
_STYLE = re.compile(r"(.* )?(genre|style|theme|colou?r|material|language|brand|make|sub ?type|sub ?category)")


def wording(column: Column, design: Design) -> Keys:
    if column.values[:2] == (YES, NO):
        return feature_wording(column)
    if is_kind(column) and column.is_searchable:
        return _of_kinds(column, design)
    keys: Keys = {"label": column.label, "words": _words(column)}
    if column.entry and _suits(column.entry, column):
        known = thesaurus().attributes[column.entry]
        keys |= known.model_dump(exclude_unset=True, exclude={"headed", "words"})
        keys["words"] |= {v: known.words[v.lower()] for v in column.values if v.lower() in known.words}
        if refine := {"food": _of_dishes, "price": _of_prices, "vicinity": _of_districts}.get(column.entry):
            keys |= refine(column)
    else:
        keys |= _of_numbers(column) or _of_relations(column) or _of_other_values(column, design.noun)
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


def _of_kinds(column: Column, design: Design) -> Keys:
    nouns = {value: kind_noun(value, design) for value in column.values}
    options = [a(nouns[value]) for value in visitors_first(column.values)]
    options = options if len(options) <= MOST_OPTIONS else [*options[:3], "something else"]
    keys: Keys = {"ask": literal(f"Are you looking for {either(options)}?")}
    if column.use != Use.KIND:
        keys |= {"verb": "is a {value}", "verb_not": "isn't a {value}"}
    words = {value: said for value, said in nouns.items() if said != value}
    return keys | ({"words": words} if words else {})


def _words(column: Column) -> dict[str, str]:
    """How the values read in a sentence, where that differs from the table."""
    values = column.values
    if column.entry in _PLACES:
        named = dict(zip(values, with_capitals(values), strict=True))
        said = {v: f"the {v.lower()}" if _PART_OF_TOWN.fullmatch(v.lower()) else named[v] for v in values}
    elif column.entry == "food" or (are_common_words(values) and not _DONE_TO_IT.fullmatch(column.label)):
        said = {value: in_running_text(value.replace("_", " ")) for value in values}
        if _FACILITIES.fullmatch(column.label):
            said = {value: some(words) for value, words in said.items()}
    else:
        return {}
    return {value: words for value, words in said.items() if words != value}


def _of_dishes(column: Column) -> Keys:
    """A venue serves "Italian food", but "pizza" and "burgers"."""
    when = {}
    for value in column.values:
        name = in_running_text(value)
        senses = dictionary.senses(name.lower()) or dictionary.senses(name.lower().split()[-1])
        is_dish = any(s.category == "noun.food" for s in senses) and not any(
            s.category.startswith("adj") for s in senses
        )
        if _COUNTED_DISHES.search(name) or is_dish or name.endswith("food"):
            dish = name + ("es" if name.endswith("ch") else "s") * bool(_COUNTED_DISHES.search(name))
            when[value] = {"verb": literal(f"serves {dish}"), "verb_not": literal(f"doesn't serve {dish}")}
    return {"when": when}


def _of_districts(column: Column) -> Keys:
    """A visitor may not know what the districts are called."""
    examples = either(column.values[:2])
    return {"ask": literal(f"Should it be near any area, such as {examples}?")} if examples else {}


def _of_prices(column: Column) -> Keys:
    label = column.label
    what = re.sub(r"\b(price|cost|rate|charge|amount)s?\b( of| for)?", "", label).strip()
    free = next((text for text in set(column.texts) if text.casefold() == "free"), None)
    if room := ROOM.search(what):
        return {"label": f"price of a {room[1]} room", "verb": f"charges {{value}} for a {room[1]} room"}
    if what in ("adult", "child", "student", "senior"):
        return {"label": f"price for {a(what)}", "verb": f"charges {{value}} for {a(what)}"}
    if what and not what.startswith("per "):
        is_entry = re.search("entr|admission", what)
        when = {free: {"verb": "has free entry" if is_entry else "is free"}} if free else {}
        verb = (
            f"charges {{value}} for {what}" if what.endswith("admission") else f"has {a(label)} of {{value}}"
        )
        return {"label": label, "verb": verb, "when": when}
    bands = {text: band for text in sorted(set(column.texts)) if (band := price_band(text))}
    when = {text: {"verb": f"is in the {band} price range"} for text, band in bands.items()}
    when |= {free: {"verb": "is free"}} if free else {}
    return {"label": label, "verb": f"costs {{value}} {what}".strip(), "when": when}


def _of_numbers(column: Column) -> Keys:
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
    when = {"1": _having(f"1 {singular(things)}")} if "1" in texts else {}
    ask = {"ask": f"How many {things} should it have?"} if column.is_searchable else {}
    return {"label": f"number of {things}", **ask, **_having(f"{{value}} {things}"), "when": when}


def _of_relations(column: Column) -> Keys:
    """Headings such as "directed by" and "colocated with" are the start of a phrase."""
    if not _DONE_TO_IT.fullmatch(column.label):
        return {}
    relation = f"{column.label} {{value}}"
    ask = f"{'Who' if column.label.endswith('by') else 'What'} should it be {column.label}?"
    return {"ask": ask, "phrase": relation, "verb": f"is {relation}", "verb_not": f"isn't {relation}"}


def _of_other_values(column: Column, noun: str) -> Keys:
    label, values = column.label, [value.lower() for value in column.values]
    is_plural = singular(label) != label
    if not column.is_searchable:
        return {"fact": "The {label}{of_name} are {value}."} if is_plural else {}
    if is_plural or 2 * sum(label.split()[-1] in value for value in values) > len(values):
        return _having("{value}")
    if _STYLE.fullmatch(label) or all(is_adjective(value.split()[-1]) for value in values):
        what = f"a {{value}} {noun}" if _STYLE.fullmatch(label) else "{value}"
        what = "rated {value}" if label.endswith("rating") else what
        return {"adjective": "{value}", "verb": f"is {what}", "verb_not": f"isn't {what}"}
    if are_common_words(values) and all(len(value.split()) <= 2 for value in values) and " of " not in label:
        return _having(f"{'a ' * is_countable(label)}{{value}} {label}")
    return {
        "phrase": f"whose {label} is {{value}}",
        "verb": f"has the {label} {{value}}",
        "verb_not": f"doesn't have the {label} {{value}}",
        "fact": "The {label}{of_name} is {value}.",
    }


def _having(thing: str) -> Keys:
    return {"phrase": f"with {thing}", "verb": f"has {thing}", "verb_not": f"doesn't have {thing}"}
