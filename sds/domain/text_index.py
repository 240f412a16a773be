"""Finds the venues whose names and descriptions mention a word."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, KeysView, Sequence
from functools import cache, lru_cache

from sds.words import normalise

_REMEMBERED_WORDS = 50_000
_CLAUSE_END = re.compile(r"[.;:!?,()]|\b(?:but|though|although)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])\s+(?=[A-Z])")
_DENIALS = frozenset({"no", "not", "without", "never", "nor", "isn't", "doesn't", "don't", "lacks"})
_WORD = re.compile(r"(?:without )?\S+")
_PLURAL = re.compile(r"(?<=\w\w[^su'])'?s$|(?<=ss|sh|ch)es$")
_NOT_PROSE = re.compile("addr|street|location|hours|open|phone|mail|web|url|link|code|price|fee|cost")
"""A venue on Park Road doesn't mention a park."""


def is_prose(attribute: str, values: Collection[str]) -> bool:
    """Whether a column that can't be searched by describes its venues in words."""
    in_words = sum(value[0].isalpha() and "://" not in value for value in values)
    return 2 * in_words > len(values) and not _NOT_PROSE.search(attribute)


@lru_cache(_REMEMBERED_WORDS)
def stem(word: str) -> str:
    """One form for a word's singular, plural and possessive."""
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 4 else _PLURAL.sub("", word)


def affirmed_words(text: str) -> list[str]:
    """The stems of a text's words, less those that it denies: "no parking" doesn't mention parking."""
    words = []
    for clause in _CLAUSE_END.split(text):
        for word in normalise(clause).split():
            if word in _DENIALS:
                break
            words.append(stem(word))
    return words


def _indexed_words(text: str) -> list[str]:
    """A lack that the text names, such as "without meat", can be looked for as one word."""
    lacks = [words for words in _stems(text) if " " in words] if "without" in text.casefold() else []
    return affirmed_words(text) + lacks


class TextIndex:
    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        """`texts` holds each venue's name and free text, in the order of the venues."""
        self._venues: dict[str, list[int]] = defaultdict(list)
        words_of = cache(_indexed_words)  # The branches of a chain share their descriptions.
        for index, own_texts in enumerate(texts):
            for word in set().union(*map(words_of, own_texts)):
                self._venues[word].append(index)

    @property
    def words(self) -> KeysView[str]:
        """Every stem that some venue mentions."""
        return self._venues.keys()

    def mentioning(self, words: str) -> set[int]:
        """The indices of the venues that mention all the words."""
        stems = _stems(words)
        return set.intersection(*(set(self._venues.get(word, ())) for word in stems)) if stems else set()


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def passage_about(words: str, text: str) -> str:
    """The sentences of the text that have the words, affirmed or denied. Empty unless it has them all."""
    missing, passage = set(_stems(words)), []
    for sentence in sentences_of(text):
        if found := missing.intersection([*_stems(sentence), *map(stem, normalise(sentence).split())]):
            missing -= found
            passage.append(sentence)
    return "" if missing else " ".join(passage)


def _stems(words: str) -> list[str]:
    """ "And" only joins the words that count, and "without" belongs to the next."""
    return [stem(word) for word in _WORD.findall(normalise(words)) if word != "and"]
