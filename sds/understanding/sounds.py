"""Finds the value or name that some unknown words sound like."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from sds.acts import NAME
from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.names.evidence import Likelihood, likelihood_of_name
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Kind, Meaning
from sds.understanding.setting import Setting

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
_FEW_NAMES = 100
_CROWDING = 0.06
"""Each tenfold of names beyond a few takes this from the distance that is allowed."""


class _Match(NamedTuple):
    likeness: float
    meaning: Meaning


def sounds(phrases: Iterable[Words]) -> list[str]:
    """A rough spelling by sound, which merges what recognisers confuse. One pass serves a whole list."""
    text = "\n".join(" ".join(words) for words in phrases)
    for spelling, sound in _SPELLING_TO_SOUND:
        text = spelling.sub(sound, text)
    return text.split("\n")


class _Targets:
    """Phrases to match by sound. They are listed when first needed, since a city has many."""

    def __init__(self, phrases: Callable[[], Mapping[Words, Meaning]]) -> None:
        self._phrases = phrases
        self.nearest = lru_cache(20_000)(self._nearest)

    @cached_property
    def _by_first_sound(self) -> dict[str, tuple[list[str], list[tuple[Words, Meaning]]]]:
        """The sounds that begin alike, and beside them each one's spelling and meaning."""
        phrases = self._phrases()
        groups: dict[str, tuple[list[str], list[tuple[Words, Meaning]]]] = defaultdict(lambda: ([], []))
        for sound, (words, meaning) in zip(sounds(phrases), phrases.items(), strict=False):
            groups[sound[:1]][0].append(sound)
            groups[sound[:1]][1].append((words, meaning))
        return dict(groups)

    def _nearest(self, words: Words) -> _Match | None:
        from rapidfuzz import fuzz, process  # Most typed turns never need it, and it is slow to import.

        (sound,) = sounds([words])
        own_sounds, targets = self._by_first_sound.get(sound[:1], ([], []))
        near = process.extract(sound, own_sounds, scorer=fuzz.ratio, score_cutoff=70, limit=_CANDIDATES)
        matches = (_Match(_likeness(words, targets[at][0]), targets[at][1]) for _, _, at in near)
        return max(matches, key=lambda match: match.likeness, default=None)


def _likeness(said: Words, target: Words) -> float:
    """From 0 to 1, by sound and spelling. A shared word counts half, or any two bistros would be alike."""
    from rapidfuzz import fuzz

    def between(one: Words, other: Words) -> float:
        return (fuzz.ratio(*sounds([one, other])) + fuzz.ratio("".join(one), "".join(other))) / 200

    said_only, target_only = (
        tuple(w for w in own if w not in said or w not in target) for own in (said, target)
    )
    return (between(said, target) + between(said_only, target_only)) / 2


class SoundAlikes:
    def __init__(
        self, table: Mapping[Words, Meaning], ontology: Ontology, names: Callable[[], Mapping[Words, Meaning]]
    ) -> None:
        """`names` lists the venues' names as they are said."""
        self._values = _Targets(partial(_distinctive_phrases, table, ontology))
        self._names = _Targets(names)
        self._crowding = _CROWDING * math.log10(max(1, len(ontology.values.get(NAME, ())) / _FEW_NAMES))

    def revise(self, spans: list[Span], context: Context) -> Versions:
        """The spans with their best sound-alike put right, and as they stand."""
        best, mended = _LEAST_TRUST, None
        for start, end in _windows(spans):
            setting = Setting.around(spans, start, end)
            if len("".join(setting.words)) > _MOST_LETTERS or (context.typed and _is_meant_as_typed(setting)):
                continue
            for trust, meaning in self._guesses(setting, context):
                if trust > best:
                    best, mended = trust, setting.with_meaning(meaning)
        return [(mended, best), (spans, 1 - best)] if mended else [(spans, 1.0)]

    def _guesses(self, setting: Setting, context: Context) -> Iterator[tuple[float, Meaning]]:
        """The nearest value and the nearest name, each with the probability that it was meant."""
        words = setting.words
        if (value := self._values.nearest(words)) and (len(words) > 1 or value.meaning[0].kind == Kind.VALUE):
            is_expected = (
                value.meaning[0].reading((*context.question.asked, *_announced(setting))) is not None
            )
            yield _trust(value, setting, is_expected), value.meaning
        likelihood = likelihood_of_name(setting, context)
        if likelihood >= (Likelihood.EXPECTED if self._crowding else Likelihood.NEUTRAL):
            name = self._names.nearest(words)
            if name and name.likeness < 1:  # The name's own spelling has been weighed already, and rejected.
                yield _trust(name, setting, likelihood >= Likelihood.EXPECTED, self._crowding), name.meaning


def _distinctive_phrases(table: Mapping[Words, Meaning], ontology: Ontology) -> dict[Words, Meaning]:
    """Values as the domain spells them, and attributes of two words.

    Synonyms are left out: between them they sound like a good part of the dictionary.
    """
    searchable = (values for attribute, values in ontology.values.items() if attribute != NAME)
    spellings = {standard(value) for values in searchable for value in values}

    def is_plural(words: Words) -> bool:
        return words[-1].endswith("s") and (*words[:-1], words[-1][:-1]) in table

    return {
        words: meaning
        for words, meaning in table.items()
        if words in spellings
        or (meaning[0].kind == Kind.ATTRIBUTE and len(words) == 2 and not is_plural(words))
        if meaning[0].readings and not meaning[0].weak
    }


def _is_meant_as_typed(setting: Setting) -> bool:
    """One who types a word of English means it, whatever it sounds like."""
    return all(map(dictionary.senses, setting.left_over))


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


def _announced(setting: Setting) -> Iterator[str]:
    """The attributes that the words on either side lead one to expect."""
    before = [token for span in setting.before[-3:] for token in span.meaning if token.kind != Kind.FILLER]
    if before and before[-1].kind == Kind.CUE:
        yield from before[-1].attributes
    for span in setting.after[:1]:
        yield from (a for token in span.meaning if token.kind == Kind.ATTRIBUTE for a in token.attributes)


def _trust(match: _Match, setting: Setting, is_expected: bool, crowding: float = 0.0) -> float:
    """It passes one half at the distance that is allowed. Short words sound like many, so get less."""
    letters = len("".join(setting.words))
    unknown_letters = len("".join(setting.left_over))
    distance = (1 - match.likeness) * (letters / unknown_letters) ** 0.5
    length = min(letters + 2 * (len(setting.words) - 1), 10)
    allowed = (0.25 if is_expected else 0.13) + (length - 8) * 0.02 - crowding
    return min(0.9, 0.5 + 3 * (allowed - distance))
