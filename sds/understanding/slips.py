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
from sds.understanding.phrasal.tokens import Kind, Meaning
from sds.understanding.setting import words_of

_SHORTEST, _LONGEST = 4, 30
_ALLOWS_WRONG_LETTER = 5
"""A shorter word with one letter changed is as likely to be a name that the domain lacks: Nike, not nice."""
_ALLOWS_TWO_SLIPS = 9
_MOST_MENDED = 20


class Slips:
    """A word is a slip only if neither English nor the domain has it, and its first letter is right."""

    def __init__(
        self, table: Mapping[Words, Meaning], lexer: Lexer, names: NameFinder, venues: Venues
    ) -> None:
        self._table, self._lexer, self._names, self._venues = table, lexer, names, venues
        self._meant = lru_cache(4096)(self._nearest)

    def revise(self, spans: list[Span], context: Context) -> Versions:
        left_over = [span.words[0] for span in spans if not span.meaning][:_MOST_MENDED]
        mended = {word: meant for word in left_over if (meant := self._meant(word))}
        if mended:
            spans = self._lexer.spans(tuple([mended.get(w, w) for w in words_of(spans)]))
        return [(spans, 1.0)]

    def _nearest(self, word: str) -> str | None:
        if not _SHORTEST <= len(word) <= _LONGEST or dictionary.senses(word) or self._is_the_domains(word):
            return None
        from rapidfuzz import process  # Most typed turns never need it, and it is slow to import.
        from rapidfuzz.distance import OSA

        near = process.extract(
            word,
            self._spellings.get(word[0], ()),
            scorer=OSA.distance,
            score_cutoff=2 if len(word) >= _ALLOWS_TWO_SLIPS else 1,
        )
        for meant, _, _ in near:
            has_wrong_letter = len(meant) == len(word) and sorted(meant) != sorted(word)
            if len(word) >= _ALLOWS_WRONG_LETTER or not has_wrong_letter:
                return meant
        return None

    def _is_the_domains(self, word: str) -> bool:
        is_named = key(word) in self._names.index.keys
        return is_named or word in self._grammar_words or stem(word) in self._venues.text_index.words

    @cached_property
    def _grammar_words(self) -> dict[str, None]:
        """Those that say most come first, and so win a tie."""
        phrases = sorted(self._table, key=lambda words: self._table[words][-1].kind == Kind.FILLER)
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
