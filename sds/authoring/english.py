"""The little grammar that it takes to make sentences of a table's headings and values."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from titlecase import titlecase

from sds.generation.utterance import Words, joined, with_article
from sds.understanding import dictionary

_UNCOUNTABLE = re.compile(
    r"(ing|[^s]s|ness|ware|wear|ment|care)$"
    r"|\b(access|alcohol|architecture|art|beer|breakfast|broadband|cash|change|coffee|culture|delivery|dinner"
    r"|electricity|entry|fi|food|furniture|heritage|hire|history|internet|laundry|leisure|lunch|milk|music|nature"
    r"|nightlife|recreation|rental|scenery|service|sport|storage|sugar|support|takeaway|takeout|tea|terrain"
    r"|transport|water|wifi|wildlife|wine|\w+ball|badminton|golf|squash|yoga)$"
)
_COUNTABLE = re.compile(r"\b(apartment|basement|building|bus|campus|crossing|monument|ring|setting|swing)$")
_SHORT_WORDS = frozenset({"by", "in", "is", "no", "of", "to", "up"})
_SHORTEST_GLUED = 7
_LONGEST_GLUED = 30


def a(noun: str) -> str:
    return with_article(Words.of(noun)).text


def is_countable(noun: str) -> bool:
    """Whether it takes "a", as "pool" does, while "parking" and "toilets" don't."""
    return bool(_COUNTABLE.search(noun) or not _UNCOUNTABLE.search(noun.lower()))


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
    return " ".join(parts) if len(word) >= 3.5 * len(parts) else word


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
    return len(word) < 3 or dictionary.is_ordinary(word)


def in_running_text(value: str) -> str:
    """Capitals as a sentence has them: "Modern european" is "modern European". "B&B" stays as it is."""
    return re.sub(r"(?<![\w&'])[^\W\d]{2,}(?![\w&])", lambda word: _cased(word[0]), value)


def _cased(word: str) -> str:
    senses = dictionary.senses(word.lower())
    if not senses or (word.isupper() and len(word) <= 3):
        return word
    is_nationality = any(sense.is_proper and sense.category == "adj.pert" for sense in senses)
    return word.title() if is_nationality or not dictionary.is_ordinary(word.lower()) else word.lower()


def with_capitals(texts: Sequence[str]) -> list[str]:
    """Names with capitals, if many were typed in one case. Where few were, their case is meant."""
    if sum(text.islower() or text.isupper() for text in texts) < 0.2 * sum(map(bool, texts)) + 1:
        return list(texts)
    return [titlecase(text.lower()) if text.islower() or text.isupper() else text for text in texts]
