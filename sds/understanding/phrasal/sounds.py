"""Finds the value or name that some unknown words sound like."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from sds.acts import NAME
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Kind, Meaning, Token

_SPELLING_TO_SOUND = [
    (re.compile(spelling, re.MULTILINE), sound)
    for spelling, sound in (
        (r"(?<=[aeiou][^aeiou\s])e\b|(?<=[aeiou])gh|\bk(?=n)|\bw(?=r)|(?<=[aeiou])r(?![aeiouyr])", ""),
        ("t?[cs]h|j|ti(?=[ao])", "C"),
        ("ph|v", "f"),
        ("c(?=[eiy])|z", "s"),
        ("que|[cq]|g", "k"),
        ("x", "ks"),
        ("d", "t"),
        ("b", "p"),
        ("m", "n"),
        ("[h ]", ""),
        ("[eiy]+", "i"),
        ("[aou][aouw]*", "a"),
        (r"(.)\1+", r"\1"),
    )
]
_MOST_WORDS = 3
_MOST_LETTERS = 40
_MOST_UNKNOWN = 20
_CANDIDATES = 5
_LEAST_TRUST = 0.25


class _Match(NamedTuple):
    likeness: float
    meaning: Meaning


def sounds(phrases: Iterable[Words]) -> list[str]:
    """A rough spelling by sound, which merges what recognisers confuse. One pass serves a whole list."""
    text = "\n".join(" ".join(words) for words in phrases)
    for spelling, sound in _SPELLING_TO_SOUND:
        text = spelling.sub(sound, text)
    return text.split("\n")


class SoundAlikes:
    def __init__(self, meanings: Mapping[Words, Meaning], own_spellings: Container[Words]) -> None:
        """Synonyms are left out: between them they sound like a good part of the dictionary."""
        targets = {
            words: meaning
            for words, meaning in meanings.items()
            if words in own_spellings or _is_distinctive(words, meaning[0])
            if meaning[0].readings and not meaning[0].weak
            if not (words[-1].endswith("s") and (*words[:-1], words[-1][:-1]) in meanings)
            or words in own_spellings
        }
        self._sounds: dict[str, list[str]] = defaultdict(list)
        self._targets: dict[str, list[tuple[str, Meaning]]] = defaultdict(list)
        for sound, (words, meaning) in zip(sounds(targets), targets.items(), strict=True):
            self._sounds[sound[:1]].append(sound)
            self._targets[sound[:1]].append(("".join(words), meaning))
        self._match = lru_cache(20_000)(self._nearest)

    def revise(self, spans: list[Span], context: Context) -> Versions:
        mended, trust = self.mend(spans, context.question.asked)
        return [(mended, trust), (spans, 1 - trust)] if trust < 1 else [(spans, 1.0)]

    def mend(self, spans: list[Span], asked: tuple[str, ...]) -> tuple[list[Span], float]:
        """The spans with their best sound-alike put right, and the probability that this was meant."""
        best, replacement = _LEAST_TRUST, None
        for start, end in _windows(spans):
            words = tuple([word for span in spans[start:end] for word in span.words])
            letters = len("".join(words))
            if letters <= _MOST_LETTERS and (match := self._match(words)):
                unknown = sum(len(span.words[0]) for span in spans[start:end] if not span.meaning)
                distance = (1 - match.likeness) * (letters / unknown) ** 0.5
                is_expected = match.meaning[0].reading((*asked, *_announced(spans, start, end))) is not None
                trust = _trust(distance, letters + 2 * (len(words) - 1), is_expected)
                if trust > best and (len(words) > 1 or match.meaning[0].kind == Kind.VALUE):
                    best, replacement = trust, (start, end, Span(words, match.meaning))
        if replacement is None:
            return spans, 1.0
        start, end, span = replacement
        return [*spans[:start], span, *spans[end:]], best

    def _nearest(self, words: Words) -> _Match | None:
        from rapidfuzz import fuzz, process  # Most typed turns never need it, and it is slow to import.

        (sound,), spelling = sounds([words]), "".join(words)
        near = process.extract(
            sound, self._sounds.get(sound[:1], ()), scorer=fuzz.ratio, score_cutoff=70, limit=_CANDIDATES
        )
        matches = []
        for _, by_sound, index in near:
            target, meaning = self._targets[sound[:1]][index]
            matches.append(_Match((by_sound + fuzz.ratio(spelling, target)) / 200, meaning))
        return max(matches, key=lambda match: match.likeness, default=None)


def _is_distinctive(words: Words, token: Token) -> bool:
    if token.kind == Kind.ATTRIBUTE:
        return len(words) == 2
    return token.kind == Kind.VALUE and NAME in token.attributes


def _windows(spans: list[Span]) -> list[tuple[int, int]]:
    """Short runs of words that include an unknown one."""
    unknown = [at for at, span in enumerate(spans) if not span.meaning][:_MOST_UNKNOWN]
    windows = {
        (start, end)
        for at in unknown
        for start in range(max(at - _MOST_WORDS + 1, 0), at + 1)
        for end in range(at + 1, min(start + _MOST_WORDS, len(spans)) + 1)
    }
    return sorted((start, end) for start, end in windows if _could_be_a_value(spans[start:end]))


def _could_be_a_value(spans: list[Span]) -> bool:
    is_led_by_filler = any(token.kind == Kind.FILLER for token in spans[0].meaning)
    return not is_led_by_filler and all(len(span.words) == 1 or span.meaning[0].readings for span in spans)


def _announced(spans: list[Span], start: int, end: int) -> Iterator[str]:
    """The attributes that the words on either side lead one to expect."""
    before = [token for span in spans[max(start - 3, 0) : start] for token in span.meaning]
    last = next((token for token in reversed(before) if token.kind != Kind.FILLER), None)
    if last and last.kind == Kind.CUE:
        yield from last.attributes
    if last and last.kind in (Kind.ATTRIBUTE, Kind.QUERY, Kind.IS, Kind.MORE, Kind.WHAT, Kind.BESIDES):
        yield NAME
    for span in spans[end : end + 1]:
        yield from (a for token in span.meaning if token.kind == Kind.ATTRIBUTE for a in token.attributes)


def _trust(distance: float, letters: int, is_expected: bool) -> float:
    """It passes one half at the distance that is allowed. Short words sound like many, so get less."""
    allowed = (0.25 if is_expected else 0.13) + (min(letters, 10) - 8) * 0.02
    return min(0.9, 0.5 + 3 * (allowed - distance))
