"""The little grammar that it takes to make sentences of a table's headings and values."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from titlecase import titlecase

from sds.generation.utterance import Fragment, joined, with_article
from sds.understanding import dictionary

_UNCOUNTABLE = re.compile(
    r"(ing|[^s]s|ness|ware|wear|ment|care)$"
    r"|\b(access|alcohol|architecture|art|beer|breakfast|broadband|cash|change|coffee|credit|culture|delivery|dinner"
    r"|electricity|entry|fi|food|furniture|heritage|hire|history|internet|laundry|leisure|lunch|milk|music|nature"
    r"|nightlife|recreation|rental|scenery|service|sport|storage|sugar|support|takeaway|takeout|tea|terrain"
    r"|transport|water|wifi|wildlife|wine|\w+ball|badminton|golf|squash|yoga)$"
)
_COUNTABLE = re.compile(r"\b(apartment|basement|building|bus|campus|crossing|monument|ring|setting|swing)$")
COUNTED_DISHES = re.compile(
    r"\b(bagel|burger|burrito|cake|crepe|donut|dumpling|hotdog|kebab|noodle|pancake|salad|sandwich|snack|taco)$"
)
_KINDS_OF_VENUE = ("structure", "facility", "geographical area", "tract", "organization", "person", "path")
_LEVELS = 8
"""How far up WordNet's tree a kind of venue may lie from its general word."""
_CONSONANT = "[b-df-hj-np-tv-xz]"
_UNPRONOUNCEABLE = re.compile(rf"{_CONSONANT}{{2,4}}|[aeiou][bdfg][bcfv]|\w&\w|[a-z]{{1,2}}\d\w*")
_WRITTEN_SHORT = frozenset(
    {"st", "rd", "dr", "ln", "sq", "mt", "pl", "ct", "pk", "mr", "mrs", "ltd", "ctr", "blvd"}
)
_ACRONYMS = frozenset({"atm", "ev", "lpg", "tv", "wc"})
_SHORT_WORDS = frozenset({"by", "in", "is", "no", "of", "to", "up"})
_SHORTEST_GLUED = 7
_LONGEST_GLUED = 30
_PREFIXES = frozenset({"sub", "super", "over", "under", "inter", "multi"})
_SUFFIXES = frozenset({"able", "ability", "less", "ship", "hood", "like", "wise"})
"""They are words too, but "subcategory" and "refundable" are one word each."""


def a(noun: str) -> str:
    return with_article(Fragment.of(noun)).text


def is_countable(noun: str) -> bool:
    """Whether it takes "a", as "pool" does, while "parking" and "toilets" don't."""
    if _COUNTABLE.search(noun):
        return True
    is_stuff = dictionary.category(noun.lower().rpartition(" ")[-1]) in ("noun.food", "noun.substance")
    return not (is_stuff or _UNCOUNTABLE.search(noun.lower()))


def is_a_venue(noun: str) -> bool:
    """Whether one can go to it, as to a "museum" or a "dentist", but not to a "surface"."""
    senses = dictionary.senses(noun) or dictionary.senses(noun.rpartition(" ")[-1])
    concepts = {sense.concept for sense in senses if sense.part_of_speech == "noun" and not sense.is_proper}
    for _ in range(_LEVELS):
        concepts |= dictionary.linked(concepts, dictionary.Link.KIND_OF)
    return any(dictionary.senses(general)[0].concept in concepts for general in _KINDS_OF_VENUE)


def is_dish(value: str) -> bool:
    """ "Pizza" is, and "Italian" is not."""
    senses = dictionary.senses(value.lower()) or dictionary.senses(value.lower().rpartition(" ")[-1])
    is_food = any(sense.category == "noun.food" for sense in senses)
    is_style = any(sense.part_of_speech == "adj" for sense in senses)
    return (
        bool(COUNTED_DISHES.search(value.lower()))
        or value.lower().endswith("food")
        or (is_food and not is_style)
    )


def is_cuisine(value: str) -> bool:
    return is_dish(value) or _is_nationality(value.lower().partition(" ")[0])


def _is_nationality(word: str) -> bool:
    return any(sense.is_proper and sense.category == "adj.pert" for sense in dictionary.senses(word))


def some(noun: str) -> str:
    return a(noun) if is_countable(noun) else noun


def either(options: Sequence[str]) -> str:
    return joined(options, ", ", " or ").text


def singular(noun: str) -> str:
    """The singular of a phrase's last word."""
    *rest, last = noun.split()
    if not last.endswith("s") or last.endswith(("ss", "us", "'s")):
        return noun
    bases = [sense.base for sense in dictionary.senses(last.lower()) if sense.part_of_speech == "noun"]
    base = next((base for base in bases if base != last.lower()), last)
    return " ".join([*rest, base])


def is_adjective(word: str) -> bool:
    is_participle = word.endswith("ed") and not word.endswith("eed") and len(word) > 4
    return is_participle or dictionary.category(word).startswith("adj") or word in ("free", "open")


@cache
def unglued(word: str) -> str:
    """ "openhours" is "open hours". A word of the dictionary stays whole, as does one with no parts."""
    if not _SHORTEST_GLUED <= len(word) <= _LONGEST_GLUED or not word.isalpha() or dictionary.senses(word):
        return word
    cuts: dict[int, list[str]] = {0: []}
    for end in range(2, len(word) + 1):
        ways = [[*parts, word[start:end]] for start, parts in cuts.items() if _is_a_part(word[start:end])]
        if ways:
            cuts[end] = min(ways, key=lambda parts: (len(parts), -_commonness(parts)))
    parts = cuts.get(len(word), [word])
    is_derived = len(parts) == 2 and (parts[0] in _PREFIXES or parts[1] in _SUFFIXES)
    return " ".join(parts) if len(word) >= 3.5 * len(parts) and not is_derived else word


def _is_a_part(word: str) -> bool:
    return word in _SHORT_WORDS or (
        len(word) > 2 and dictionary.is_ordinary(word) and dictionary.is_familiar(word)
    )


def _commonness(words: Sequence[str]) -> int:
    return min(sum(sense.uses for sense in dictionary.senses(word)) for word in words)


def are_common_words(values: Collection[str]) -> bool:
    """Whether values such as "Comedy" and "Easy" are ordinary words, and not names of people or places."""
    common = sum(all(map(_is_common, re.findall(r"[^\W\d]+", value.lower()))) for value in values)
    return common >= 0.8 * len(values)


def _is_common(word: str) -> bool:
    """The dictionary lacks many a regular form, such as "unpatrolled" and "snorkelling"."""
    stem = re.sub(r"^(?:un|non)(?=\w{4})|(?<=l)l(?=ing$|ed$)", "", word)
    return len(word) < 3 or dictionary.is_ordinary(word) or (stem != word and dictionary.is_ordinary(stem))


def in_running_text(value: str) -> str:
    """Capitals as a sentence has them: "Modern european" is "modern European". "B&B" stays as it is."""
    return re.sub(r"(?<![\w&'])[^\W\d]{2,}(?![\w&])", lambda word: _cased(word[0]), value)


def _cased(word: str) -> str:
    lower = word.lower()
    if word.isupper() and len(word) <= 3:
        return word
    if not dictionary.senses(lower):
        return lower if len(word) > 2 and _is_common(lower) else word
    return word.title() if _is_nationality(lower) or not dictionary.is_ordinary(lower) else lower


def with_capitals(texts: Sequence[str]) -> list[str]:
    """Names with capitals, if many were typed in one case. Where few were, their case is meant."""
    if sum(text.islower() or text.isupper() for text in texts) < 0.2 * sum(map(bool, texts)) + 1:
        return list(texts)
    return [_as_title(text) if text.islower() or text.isupper() else text for text in texts]


def _as_title(text: str) -> str:
    """Initials such as "P&R" and "NHS" get their capitals."""
    return " ".join(
        word.upper() if _are_initials(word.lower()) else word for word in titlecase(text.lower()).split(" ")
    )


def _are_initials(word: str) -> bool:
    return bool(_UNPRONOUNCEABLE.fullmatch(word)) and word not in _WRITTEN_SHORT


def with_acronyms(label: str, heading: str) -> str:
    """The label with the capitals of its acronyms: "RADAR key", "CCTV"."""
    is_mixed = heading != heading.upper()
    written = set(re.findall(r"[A-Z]{2,5}(?![a-z])", heading)) if is_mixed else set()
    return " ".join(
        word.upper() if word.upper() in written or word in _ACRONYMS or _are_initials(word) else word
        for word in label.split()
    )
