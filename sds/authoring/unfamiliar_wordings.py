"""Works out how to speak of a column that the thesaurus lacks, from the form of its heading and values."""

import re

from sds.authoring.columns import Column
from sds.authoring.drafts import TomlKeys
from sds.authoring.english import a, are_common_words, is_adjective, is_countable, singular
from sds.authoring.feature_wordings import PARTICIPLES
from sds.domain.quantities import numbers_of

FACILITIES = re.compile("facilities|amenities|features")
_COUNT = re.compile(r"(?:(?:total )?(?:number|no|num) of |num |no |total )(.+)|(.+) count|(.+[^s]s)")
_DONE_TO_IT = re.compile(
    r"\w+(ed|en) (by|with|in|on|at|for)|(run|built|made) (by|in)|(part|member) of"
    r"|(best|famous|good|ideal|known|suitable) for"
)
_YEAR = re.compile(r"(?:year|date) (\w+ed|built)|(\w+ed|built)(?: year| date| in)?")
_LABELS = re.compile("categories|tags|keywords")
_STYLE = re.compile(
    r"(.* )?(genre|style|theme|colou?r|material|language|brand|make|sub ?type|sub ?category)"
    r"|(school |education )?phase( of .*)?|gender|religio(n|us character)|denomination|sector"
)


def unfamiliar_wording(column: Column, label: str, noun: str) -> TomlKeys:
    """`label` is the heading as it is said, and `noun` is the word for a venue."""
    return _of_numbers(column) or _of_relations(column) or _of_other_values(column, label, noun)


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
        return saying(f"{verb}s", f"doesn't {verb}")
    if not _DONE_TO_IT.fullmatch(column.label):
        return {}
    relation = f"{column.label} {{value}}"
    ask = f"{'Who' if column.label.endswith('by') else 'What'} should it be {column.label}?"
    phrase = {} if last == "for" else {"phrase": relation}  # It would seem to be said of the words before it.
    return {"ask": ask, **phrase, **saying(f"is {column.label}", f"isn't {column.label}")}


def _of_other_values(column: Column, label: str, noun: str) -> TomlKeys:
    values = [value.lower() for value in column.values]
    is_plural = singular(label) != label
    if not column.is_searchable:
        return {"fact": "The {label}{of_name} are {value}."} if is_plural else {}
    if _LABELS.fullmatch(label):
        return {"phrase": "listed under {value}"} | saying("is listed under", "isn't listed under")
    if label in ("line", "lines"):
        return {
            "phrase": "on the {value} line",
            "verb": "is on the {value} line",
            "verb_not": "isn't on the {value} line",
        }
    if label.endswith("rating"):
        return {"phrase": "rated {value}"} | saying(f"has the {label}", f"doesn't have the {label}")
    are_things = are_common_words(values) or FACILITIES.fullmatch(label)
    if is_plural and all(len(cell) < 2 for cell in column.cells) and not are_things:
        label, is_plural = singular(label), False
    echoes_the_label = 2 * sum(label.split()[-1] in value or value in label for value in values) > len(values)
    if echoes_the_label and is_adjective(label.split()[-1]):  # "Partly fenced", under "Fenced"
        is_denied = any(value.startswith("not ") for value in values)
        return saying("is", "isn't") | ({} if is_denied else {"adjective": "{value}"})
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


def saying(verb: str, denial: str) -> TomlKeys:
    return {"verb": f"{verb} {{value}}", "verb_not": f"{denial} {{value}}"}


def _having(thing: str) -> TomlKeys:
    return {"phrase": f"with {thing}", "verb": f"has {thing}", "verb_not": f"doesn't have {thing}"}
