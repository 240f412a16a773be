"""A run of a caller's words among its neighbours, as the revisers look at it."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.tokens import Kind, Meaning


class Setting(NamedTuple):
    before: list[Span]
    inside: list[Span]
    """The spans that the run overlaps."""
    after: list[Span]
    words: Words

    @classmethod
    def around(cls, spans: list[Span], start: int, end: int) -> Self:
        return cls(spans[:start], spans[start:end], spans[end:], words_of(spans[start:end]))

    @property
    def previous_word(self) -> str:
        return self.before[-1].words[-1] if self.before else ""

    @property
    def left_over(self) -> Words:
        """The words of the run that the grammar has no meaning for."""
        return words_of(span for span in self.inside if not span.meaning)

    def with_meaning(self, meaning: Meaning) -> list[Span]:
        """All the spans, with the run as one of them."""
        return [*self.before, Span(self.words, meaning), *self.after]


def words_of(spans: Iterable[Span]) -> Words:
    return tuple([word for span in spans for word in span.words])


def has_own_capitals(written: str, text: str) -> bool:
    """Whether the text has a name or a title as the table writes it, by more than its first capital."""
    found = re.search(rf"(\w +)?(?<!\w){re.escape(written)}(?!\w)", text)
    has_later_capital = written[1:] != written[1:].lower()
    return found is not None and (has_later_capital or (written[0].isupper() and bool(found[1])))


def kinds_of(spans: Iterable[Span]) -> set[Kind]:
    return {token.kind for span in spans for token in span.meaning}
