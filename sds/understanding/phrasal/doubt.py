"""How far a recogniser's unknown words are believed, and what they say about the known ones."""

import re
from collections import defaultdict
from functools import cached_property

from sds.acts import Act, ActType
from sds.nbest import NBest
from sds.understanding.phrasal.forms import standard
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question
from sds.understanding.setting import words_of

_OVERHEARD = 0.3
"""The chance that a lone value amid unknown words was meant for the system."""

_SAID_IF_AGREED = 0.9
"""The chance that an unknown word which every hypothesis has was said."""
_LEAST_AGREEMENT = 0.6
"""Below this the word is taken for a mishearing, and never read back."""
_FAINT = 0.125
"""A word with less than this probability could add little to any act, whatever it means."""

_FRAMING = frozenset({Kind.WANT, Kind.ANY_THERE, Kind.WHAT_ABOUT, Kind.IS_IT, Kind.IS, Kind.WHAT, Kind.QUERY})
_FRAMING |= {Kind.VALUE, Kind.ATTRIBUTE, Kind.HINT}
_OPENINGS = re.compile(r"(can|could|do|are|will) (i|we|you|it) |(some|any)where ")
"""A sentence that begins so is addressed to the system, whatever its other words."""
_SHORTEST_WITH_VARIANTS, _LEAST_LIKENESS = 5, 80
"""Hypotheses that spell a long word alike, by so much out of 100, agree that some such word was said."""
_EMPTY = frozenset({Kind.FILLER, Kind.OR, Kind.PAUSE, Kind.IS})
_ADDRESSED = frozenset({Kind.WANT, Kind.ANY_THERE, Kind.WHAT_ABOUT, Kind.IS_IT})
_FRAGMENTS = frozenset({Kind.SORRY, Kind.WHAT, Kind.NOT, Kind.NEED_NOT})
_ANSWERS = (ActType.AFFIRM, ActType.NEGATE)


class Agreement:
    """In speech an unknown word is often a mishearing, so it counts as far as the hypotheses agree on it."""

    def __init__(self, words: NBest[str], question: Question) -> None:
        self._words, self._question = words, question

    def on(self, act: Act, spans: list[Span]) -> float:
        """The probability that the unknown words of one hypothesis, on which its act rests, were said."""
        is_framed = any(token.kind in _FRAMING for span in spans for token in span.meaning)
        is_framed |= bool(_OPENINGS.match(" ".join(words_of(spans))))
        if not (is_framed or (self._question.asked and len(spans) == 1)):
            return 0.0
        left_over = {span.words[0] for span in spans if not span.meaning}
        reported = {word for part in act.parts for item in part.valued for word in str(item.value).split()}
        agreement = max(map(self._share_with, left_over & reported or left_over), default=0.0)
        return agreement * _SAID_IF_AGREED if agreement >= _LEAST_AGREEMENT else 0.0

    def faint_words(self, rank: int) -> frozenset[str]:
        """The words of one hypothesis that the best lacks, and that few others have."""
        if not rank:
            return frozenset()
        (own, _), (best, _) = self._hypotheses[rank], self._hypotheses[0]
        return frozenset(word for word in own - best if self._support[word] < _FAINT)

    @cached_property
    def _support(self) -> dict[str, float]:
        support: dict[str, float] = defaultdict(float)
        for heard, p in self._hypotheses:
            for word in heard:
                support[word] += p
        return support

    def _share_with(self, word: str) -> float:
        return sum(p for heard, p in self._hypotheses if word in heard or _has_variant(heard, word))

    @cached_property
    def _hypotheses(self) -> list[tuple[set[str], float]]:
        return [(set(standard(text)), p) for text, p in self._words]


def _has_variant(heard: set[str], word: str) -> bool:
    from rapidfuzz import fuzz  # It is slow to import, and typed turns never come here.

    is_long = len(word) >= _SHORTEST_WITH_VARIANTS
    return is_long and any(fuzz.ratio(word, other) >= _LEAST_LIKENESS for other in heard)


def relevance(act: Act, spans: list[Span], question: Question) -> float:
    """The probability that the act was meant. The rest goes to `null()`."""
    unknown = sum(not span.meaning for span in spans)
    if not unknown:
        return 1.0
    kinds = {token.kind for span in spans for token in span.meaning}
    known = sum(len(span.words) for span in spans if span.meaning and span.meaning[0].kind not in _EMPTY)
    if act.type == ActType.ACK or (kinds - _EMPTY <= _FRAGMENTS and not question.checked):
        return 0.0 if 2 * unknown >= known else 1.0
    if unknown < 2 or unknown <= known or len(act.items) > 1:
        return 1.0
    if not act.items:
        return 1.0 if act.type in _ANSWERS and question.checked and spans[0].meaning else 0.0
    is_answer = act.items[0].attribute in question.asked
    return 1.0 if is_answer or kinds & _ADDRESSED else _OVERHEARD
