"""The runs of left-over words that may mean something together."""

from collections.abc import Iterator, Sequence

from sds.understanding import dictionary
from sds.understanding.phrasal.lexer import Span
from sds.understanding.setting import words_of

_MOST_WORDS = 3
_MOST_LEFT_OVER = 4
"""It bounds the time of a turn. One with more is mostly chat."""
_MOST_SPANS = 200
_LONGEST_WORD = 25
_SOME_PLACE = frozenset({"somewhere", "anywhere", "someplace", "place", "places", "something"})


def left_over_runs(spans: list[Span]) -> list[tuple[int, int]]:
    """The start and end of each. Nouns and adjectives are taken first, if there are many words."""
    left_over = [at for at, span in enumerate(spans[:_MOST_SPANS]) if _is_content(span)]
    left_over.sort(key=lambda at: dictionary.category(spans[at].words[0]).startswith(("verb", "adv")))
    runs = sorted({run for at in left_over[:_MOST_LEFT_OVER] for run in _runs_through(spans, at)})
    idioms = [(start, end) for start, end in runs if end - start > 1 and _is_idiom(spans[start:end])]
    return [
        run for run in runs if not any(run != own and own[0] <= run[0] < run[1] <= own[1] for own in idioms)
    ]


def _is_noun_phrase(spans: list[Span]) -> bool:
    first = spans[0].words[0]
    is_verb = dictionary.category(first).startswith("verb") and first in dictionary.base_forms(first)
    return all(map(_is_content, spans)) and not is_verb


def _is_idiom(spans: list[Span]) -> bool:
    """Its words mean nothing apart: "air conditioning" is no kind of conditioning."""
    return all(map(_is_content, spans)) and bool(dictionary.senses(" ".join(words_of(spans))))


def is_purpose(words: Sequence[str]) -> bool:
    """Whether the words tell a place by its use, as "somewhere to crash" does."""
    return len(words) == 3 and words[0] in _SOME_PLACE and words[1] == "to"


def _runs_through(spans: list[Span], at: int) -> Iterator[tuple[int, int]]:
    """The word alone, with others left over, in a phrase of the dictionary, or in a purpose."""
    for start in range(max(at - _MOST_WORDS + 1, 0), at + 1):
        for end in range(at + 1, min(start + _MOST_WORDS, len(spans)) + 1):
            words = words_of(spans[start:end])
            is_compound = len(words) == 1 or (len(words) == 2 and _is_noun_phrase(spans[start:end]))
            if is_compound or (is_purpose(words) and end == at + 1) or dictionary.senses(" ".join(words)):
                yield start, end


def _is_content(span: Span) -> bool:
    word = span.words[0]
    is_word = not span.meaning and 1 < len(word) <= _LONGEST_WORD
    return is_word and dictionary.category(word) != dictionary.FUNCTION_WORD
