"""What English words are and how they are related, from WordNet 3.0 (Princeton University).

It tells an ordinary word from a name or a slip, and an opposite or a sibling from a synonym, which a model of
similarity can't. `scripts/make_dictionary.py` writes `dictionary.npz`, under `dictionary.LICENSE`.
"""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("dictionary.npz")
LONGEST_ENTRY = 20
FUNCTION_WORD = "function.word"
"""The category of pronouns, prepositions and the like, which WordNet leaves out."""
COUNTRY = "noun.country"
"""A category that is split from WordNet's `noun.location`."""

_REMEMBERED_WORDS = 50_000
_ENDINGS = {
    "noun": (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    "verb": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "adj": (("er", ""), ("er", "e"), ("est", ""), ("est", "e")),
}
_SHORTEST_BASE = 3


class Link(IntEnum):
    """How one concept points to another."""

    KIND_OF = 0
    PART_OF = 1
    DERIVED = 2
    """The same idea in another part of speech: "romantic" and "romance". Only one points to the other."""
    SHADE_OF = 3
    """From an adjective to the plain one that it resembles: "pricey" to "expensive"."""
    OPPOSITE = 4
    PERTAINS_TO = 5
    """From "French" and "Frenchman" to "France"."""
    DEFINED_WITH = 6
    """To the commonest sense of each telling word in the definition: from "cardiologist" to "heart"."""


class Sense(NamedTuple):
    base: str
    """The word without its inflection."""
    concept: int
    """Synonyms share it. WordNet calls it a synset."""
    category: str
    """A part of speech and WordNet's broad class, such as `noun.food`, `verb.motion` or `adj.all`."""
    uses: int
    """How often the word has this sense in WordNet's tagged texts. Most senses never occur there."""
    is_proper: bool

    @property
    def part_of_speech(self) -> str:
        return self.category.partition(".")[0]


@lru_cache(_REMEMBERED_WORDS)
def senses(word: str) -> tuple[Sense, ...]:
    """The senses of a word or a short phrase in lower case, inflected or not, the most used first."""
    found = _own_senses(word)
    for base in _irregular_bases().get(word, ()):
        found += _own_senses(base)
    for part_of_speech, endings in _ENDINGS.items():
        bases = {word.removesuffix(ending) + plain for ending, plain in endings if word.endswith(ending)}
        for base in sorted(base for base in bases if len(base) >= _SHORTEST_BASE and word[-2:] != "ss"):
            found += [sense for sense in _own_senses(base) if sense.part_of_speech == part_of_speech]
    return tuple(sorted(dict.fromkeys(found), key=lambda sense: -sense.uses))


def is_ordinary(word: str) -> bool:
    """Whether it is a word of English, and not just a name: "china" is, and "paris" is not."""
    return any(not sense.is_proper for sense in senses(word))


def is_familiar(word: str) -> bool:
    """Whether most people know the word or name. One who types a rare word has more likely slipped."""
    return any(_array("is_familiar")[_entry(base)] for base in base_forms(word))


def base_forms(word: str) -> list[str]:
    """The entries that the word is a form of: "dancing" gives "dance" and "dancing"."""
    return list(dict.fromkeys(sense.base for sense in senses(word)))


def category(word: str) -> str:
    """The category of the word's most used sense, or nothing if the dictionary lacks the word."""
    return next((sense.category for sense in senses(word)), "")


def category_of(concept: int) -> str:
    return _category_names()[int(_array("categories")[concept])]


def words_for(concept: int) -> list[str]:
    entries = _starts("sense_counts").searchsorted(np.flatnonzero(_array("concepts") == concept), "right") - 1
    return [word.decode() for word in _array("words")[entries].tolist()]


def linked(concepts: Iterable[int], *links: Link) -> set[int]:
    """The concepts that any of these points to by any of the links."""
    return {target for concept in concepts for link, target in _links(concept) if link in links}


@lru_cache(_REMEMBERED_WORDS)
def _links(concept: int) -> list[tuple[int, int]]:
    own = slice(*_starts("link_counts")[concept : concept + 2])
    return list(zip(_array("link_kinds")[own].tolist(), _array("link_targets")[own].tolist(), strict=True))


def _own_senses(word: str) -> list[Sense]:
    if (entry := _entry(word)) is None:
        return []
    own = slice(*_starts("sense_counts")[entry : entry + 2])
    columns = (_array(name)[own].tolist() for name in ("concepts", "uses", "is_proper"))
    return [
        Sense(word, concept, category_of(concept), uses, is_proper)
        for concept, uses, is_proper in zip(*columns, strict=True)
    ]


def _entry(word: str) -> int | None:
    words, spelling = _array("words"), word.encode()
    if len(spelling) > LONGEST_ENTRY:
        return None
    at = int(words.searchsorted(spelling))
    return at if at < len(words) and words[at] == spelling else None


@cache
def _irregular_bases() -> dict[str, list[str]]:
    lines = (line.decode().split() for line in _array("irregular").tolist())
    return {form: bases for form, *bases in lines}


@cache
def _category_names() -> list[str]:
    return [str(name) for name in _array("category_names")]


@cache
def _starts(counts: str) -> NDArray[np.int64]:
    """Where each row begins, in arrays that hold rows of these lengths end to end."""
    return np.concatenate(([0], _array(counts).cumsum(dtype=np.int64)))


@cache
def _array(name: str) -> NDArray[Any]:
    with np.load(FILE) as arrays:
        return np.asarray(arrays[name])
