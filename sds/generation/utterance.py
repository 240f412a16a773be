"""Sentences, each in two forms: one to read and one to hand to a voice."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sds.acts import Item

_SORRY = "Sorry, "


@dataclass(frozen=True)
class Sentence:
    text: str
    spoken: str
    conveys: Mapping[Item, str] = field(default_factory=dict)
    """The act items that the sentence carries, each with the words that give it away."""


@dataclass(frozen=True)
class Fragment:
    """Part of a sentence."""

    text: str
    spoken: str

    @classmethod
    def of(cls, words: "Fragment | str") -> "Fragment":
        return words if isinstance(words, Fragment) else cls(words, words)


def filled(template: str, **slots: Fragment | str) -> Fragment:
    parts = {key: Fragment.of(words) for key, words in slots.items()}
    return Fragment(
        template.format_map({key: words.text for key, words in parts.items()}),
        template.format_map({key: words.spoken for key, words in parts.items()}),
    )


def joined(parts: Iterable[Fragment | str], between: str = " ", last: str | None = None) -> Fragment:
    """`joined(parts, ", ", " or ")` gives "a, b or c"."""
    words = [Fragment.of(part) for part in parts]
    if last is not None and len(words) > 2:
        return joined([joined(words[:-1], between), words[-1]], last)
    glue = last or between
    return Fragment(glue.join(part.text for part in words), glue.join(part.spoken for part in words))


def sentences(
    template: str, conveys: Mapping[Item, str] | None = None, **slots: Fragment | str
) -> list[Sentence]:
    """The template is split before it is filled, so a full stop inside a value ends nothing."""
    said = [filled(part, **slots) for part in re.split(r"(?<=[.!?])\s+", template.strip())]
    return [Sentence(_tidy(words.text), _tidy(words.spoken), conveys or {}) for words in said]


def with_article(noun_phrase: Fragment) -> Fragment:
    vowel = re.match(r"(?!eu|uni|uk|one\b)([aeiou]|8|1[18]\b|hour)", noun_phrase.text, re.IGNORECASE)
    return joined(["an" if vowel else "a", noun_phrase])


def _tidy(sentence: str) -> str:
    return re.sub(r'(?<=[.!?])\.(?="?$)', "", sentence[:1].upper() + sentence[1:])


def apologising_once(said: Iterable[Sentence]) -> list[Sentence]:
    """Only the first sentence of a reply that begins with "sorry" keeps the word."""
    kept: list[Sentence] = []
    for sentence in said:
        if sentence.text.startswith(_SORRY) and any(earlier.text.startswith(_SORRY) for earlier in kept):
            text, spoken = (_tidy(form.removeprefix(_SORRY)) for form in (sentence.text, sentence.spoken))
            sentence = Sentence(text, spoken, sentence.conveys)
        kept.append(sentence)
    return kept
