"""One key for all the ways to say or spell a word of a name.

A name's words are reduced to keys once. The variety is all on the caller's side, where there are few words,
so a town's start-up time does not grow with the forms that its names can take.
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

from sds.understanding.names.numerals import DIGIT_WORDS, NUMBER_WORDS, ROMAN, spoken_number
from sds.understanding.phrasal.forms import Words, standard

Keys = tuple[str, ...]

OPTIONAL = frozenset({"the", "and", "n"})
"""Callers add and drop these freely, so they have no key."""

ABBREVIATIONS = {
    "st": ("saint", "street", "sankt"),
    "dr": ("doctor", "drive"),
    "mt": ("mount",),
    "ft": ("fort",),
    "rd": ("road",),
    "ln": ("lane",),
    "sq": ("square",),
    "ave": ("avenue", "av"),
    "blvd": ("boulevard",),
    "co": ("company",),
    "ltd": ("limited",),
    "bros": ("brothers",),
    "jr": ("junior",),
    "prof": ("professor",),
    "sgt": ("sergeant",),
    "capt": ("captain",),
    "apt": ("apartment",),
    "ctr": ("centre",),
    "gdn": ("garden",),
    "hosp": ("hospital",),
    "natl": ("national",),
    "pk": ("park",),
    "stn": ("station",),
    "mrs": ("missus",),
    "no": ("number", "nr"),
    "uni": ("university", "univ"),
    "intl": ("international",),
    "bbq": ("barbecue", "barbeque"),
    "cafe": ("caffe",),
}
_SAME_WORD = {word: short for short, words in ABBREVIATIONS.items() for word in (short, *words)}
_SAME_WORD |= {numeral: digits for numeral, digits in ROMAN.items() if len(numeral) > 1}
_UMLAUT_SPELLED_OUT = re.compile("(?<=[aou])e(?=.)")
_DIGITS = re.compile(r"([0-9]+)(?:(?:st|nd|rd|th|'?s)\b)?")
_BRANCH = re.compile(r"(.+?)\s*\((.+)\)")
_MOST_JOINED = 5
_LONGEST_SPLIT = 30
_MOST_INITIALS = 4
_REMEMBERED_WORDS = 50_000


@lru_cache(_REMEMBERED_WORDS)
def key(word: str) -> str:
    """The key of a word in its standard spelling. "King's" shares that of "King", and "Mueller" "Müller"."""
    stem = word.removesuffix("s") if len(word) > 3 else word
    return _SAME_WORD.get(word) or _SAME_WORD.get(stem) or _UMLAUT_SPELLED_OUT.sub("", stem)


def without_branch(name: str) -> tuple[str, str]:
    """`Bean House (south)` gives what callers say, and what tells it from the other branches."""
    parts = _BRANCH.fullmatch(name) if name.endswith(")") else None
    return (parts[1], parts[2]) if parts else (name, "")


def keys_of(name: str) -> Keys:
    """A last I, V or X may be a numeral, as in "Henry V"."""
    keys = [own for written in name.split() for own in _keys_of_written(written)]
    if len(keys) > 1 and keys[-1] in ROMAN:
        keys[-1] = ROMAN[keys[-1]]
    return tuple(keys)


@lru_cache(_REMEMBERED_WORDS)
def _keys_of_written(written: str) -> list[str]:
    keys = []
    for part in filter(None, _DIGITS.split(written.replace(",", ""))):
        words = (part,) if part.isdigit() else standard(part)
        keys += [key(word) for word in words if word not in OPTIONAL and word.isalnum()]
    return keys


def said_keys(words: Words, start: int, known: Container[str]) -> Iterator[tuple[int, Keys]]:
    """The known keys that the words from `start` may stand for, each with the position where they end.

    Words may be run together or apart: "guest house" for "Guesthouse", and "JK" for "J. K.".
    """
    word = words[start]
    end, numbers = spoken_number(words, start)
    spellings = [(word, start + 1), *((digits, end) for digits in numbers)]
    if word in NUMBER_WORDS and end > start + 1 and key(words[start + 1]) in known:
        spellings.append((str(NUMBER_WORDS[word]), start + 1))  # The 7 of "7-Eleven"
    for spelling, own_end in spellings:
        yield from ((own_end, keys) for keys in _divisions(spelling, known))
    for digits in numbers:  # "Restaurant 17" for "Restaurant One Seven"
        if len(digits) > 1 and all(DIGIT_WORDS[int(digit)] in known for digit in digits):
            yield end, tuple([DIGIT_WORDS[int(digit)] for digit in digits])
    if ROMAN.get(word, "") in known:
        yield start + 1, (ROMAN[word],)
    for end in range(start + 2, min(start + _MOST_JOINED, len(words)) + 1):
        if (joined := key("".join(words[start:end]))) in known:
            yield end, (joined,)


def _divisions(word: str, known: Container[str]) -> list[Keys]:
    if key(word) in known:
        return [(key(word),)]
    if len(word) > _LONGEST_SPLIT:
        return []
    divisions: list[Keys] = [(word[:at], key(word[at:])) for at in range(1, len(word)) if word[:at] in known]
    if 2 < len(word) <= _MOST_INITIALS:
        divisions.append(tuple(word))
    return [keys for keys in divisions if all(own in known for own in keys)]
