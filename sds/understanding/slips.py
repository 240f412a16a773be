"""Mends slips of the keyboard, in the grammar's words and in names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from sds.domain import Venues
from sds.domain.text_index import stem
from sds.understanding import dictionary
from sds.understanding.names.finder import NameFinder
from sds.understanding.names.keys import key
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Meaning
from sds.understanding.setting import words_of
from sds.understanding.sounds import sounds

_SHORTEST, _LONGEST = 4, 30
_ALLOWS_WRONG_LETTER = 5
"""A shorter word with one letter changed is as likely to be a name that the domain lacks: Nike, not nice."""
_ALLOWS_WRONG_INITIAL, _ALLOWS_TWO_SLIPS = 8, 9
_MOST_MENDED = 20


class TypingSlips:
    """A word can be a slip only if it is not a familiar one, and the domain has it nowhere."""

    def __init__(
        self, table: Mapping[Words, Meaning], lexer: Lexer, names: NameFinder, venues: Venues
    ) -> None:
        self._table, self._lexer, self._names, self._venues = table, lexer, names, venues
        self._meant = lru_cache(4096)(self._nearest)

    def revise(self, spans: list[Span], context: Context) -> Versions:
        left_over = [span.words[0] for span in spans if not span.meaning][:_MOST_MENDED]
        mended = {
            word: meant for word in left_over if (meant := self._owner(word, context) or self._meant(word))
        }
        if mended:
            spans = self._lexer.spans(tuple([mended.get(word, word) for word in words_of(spans)]))
        return [(spans, 1.0)]

    def _owner(self, word: str, context: Context) -> str | None:
        """Without its apostrophe, a possessive such as "the property's" looks like a slip."""
        owner = word.removesuffix("s")
        return owner if owner in self._grammar_words and f"{owner}'s" in context.text.lower() else None

    def _nearest(self, word: str) -> str | None:
        if (
            not _SHORTEST <= len(word) <= _LONGEST
            or dictionary.is_familiar(word)
            or self._is_the_domains(word)
        ):
            return None
        from rapidfuzz import process  # Most typed turns never need it, and it is slow to import.
        from rapidfuzz.distance import OSA

        spellings = self._spellings.get(word[0], [])
        if len(word) >= _ALLOWS_WRONG_INITIAL:
            spellings = [*spellings, *self._grammar_words]
        most_slips = 2 if len(word) >= _ALLOWS_TWO_SLIPS else 1
        near = process.extract(word, spellings, scorer=OSA.distance, score_cutoff=most_slips)
        return next((meant for meant, _, _ in near if _could_slip(meant, word)), None)

    def _is_the_domains(self, word: str) -> bool:
        is_named = key(word) in self._names.index.keys
        return is_named or word in self._grammar_words or stem(word) in self._venues.text_index.words

    @cached_property
    def _grammar_words(self) -> dict[str, None]:
        """The domain's own come first, and so win a tie."""
        phrases = sorted(self._table, key=lambda words: not self._table[words][-1].readings)
        return dict.fromkeys(word for words in phrases for word in words)

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        return _by_initial([*self._grammar_words, *self._names.index.keys, *self._venues.text_index.words])


def _by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for word in dict.fromkeys(words):
        if len(word) >= _SHORTEST:
            groups[word[0]].append(word)
    return groups


def _could_slip(meant: str, typed: str) -> bool:
    """A rare word of English is a slip only for one that sounds the same, as "cheep" does."""
    if dictionary.senses(typed):
        meant_sound, typed_sound = sounds([(meant,), (typed,)])
        is_vowel_slip = all(a == b or {a, b} <= set("aeiouy") for a, b in zip(meant, typed, strict=False))
        return len(meant) == len(typed) and is_vowel_slip and meant_sound == typed_sound
    has_wrong_letter = len(meant) == len(typed) and sorted(meant) != sorted(typed)
    return len(typed) >= _ALLOWS_WRONG_LETTER or not has_wrong_letter
