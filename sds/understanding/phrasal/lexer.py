"""Cuts an utterance into the domain's phrases and skips the rest, in time linear in its length."""

from collections.abc import Mapping
from typing import NamedTuple

from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.tokens import Kind, Meaning, Token


class Span(NamedTuple):
    words: Words
    meaning: Meaning
    """Empty for a word that the domain doesn't know."""


class Lexer:
    def __init__(self, meanings: Mapping[Words, Meaning]) -> None:
        self._meanings = meanings
        self._prefixes = {words[:length] for words in meanings for length in range(1, len(words))}

    def spans(self, words: Words) -> list[Span]:
        """The division with the longest phrases. Reading greedily would let a short one spoil the next."""
        scores = [0] * (len(words) + 1)
        ends = list(range(1, len(words) + 1))
        for start in reversed(range(len(words))):
            scores[start] = scores[start + 1]
            for end in range(start + 1, len(words) + 1):
                phrase = words[start:end]
                if meaning := self._meanings.get(phrase):
                    score = scores[end] + _worth(end - start, meaning[-1])
                    if score >= scores[start]:
                        scores[start], ends[start] = score, end
                if phrase not in self._prefixes:
                    break
        spans, start = [], 0
        while start < len(words):
            phrase = words[start : ends[start]]
            spans.append(Span(phrase, self._meanings.get(phrase, ())))
            start = ends[start]
        return spans


def _worth(length: int, token: Token) -> int:
    """Length comes first. Between equals, the domain's phrases win, and then the fewer meanings."""
    return (
        4 * length**2 + 2 * (length - 1) * bool(token.readings) + (token.kind == Kind.FILLER and length == 1)
    )
