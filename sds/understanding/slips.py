"""Mends slips of the keyboard, in the words of the grammar and of the descriptions."""

from collections.abc import Mapping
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
from sds.understanding.spelling import Spellings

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
        if dictionary.is_familiar(word) or self._is_the_domains(word):
            return None
        near = self._spellings.near(word)
        is_english = bool(dictionary.senses(word))
        return next((meant for meant in near if not is_english or _is_homophone(word, meant)), None)

    def _is_the_domains(self, word: str) -> bool:
        is_named = key(word) in self._names.index.keys or word in self._venues.addresses.words
        return is_named or word in self._grammar_words or stem(word) in self._venues.text_index.words

    @cached_property
    def _grammar_words(self) -> dict[str, None]:
        """The domain's own come first, and so win a tie."""
        phrases = sorted(self._table, key=lambda words: not self._table[words][-1].readings)
        return dict.fromkeys(word for words in phrases for word in words)

    @cached_property
    def _spellings(self) -> Spellings:
        """The words of names are mended where the rest of the name shows which was meant."""
        named = self._names.index.keys
        described = (word for word in self._venues.text_index.words if key(word) not in named)
        return Spellings([*self._grammar_words, *described])


def _is_homophone(typed: str, meant: str) -> bool:
    """A rare word of English is a slip only if it has the wrong vowel for the same sound, as "cheep" has."""
    differing = {letter for pair in zip(typed, meant, strict=False) if len(set(pair)) > 1 for letter in pair}
    typed_sound, meant_sound = sounds([(typed,), (meant,)])
    return len(typed) == len(meant) and differing <= set("aeiouy") and typed_sound == meant_sound
