"""Judges from the words, and the question that they answer, whether a caller who pauses has finished.

It is a logistic regression on whole turns against their beginnings. A domain's own phrases count only by
their role, so the same weights serve every domain. `scripts/fit_completeness.py` fits them.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from sds.acts import Act
from sds.domain import Ontology
from sds.files import read_json
from sds.understanding.dictionary import senses
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question
from sds.words import normalise

WEIGHTS = Path(__file__).with_suffix(".json")

_ROLES = (Kind.VALUE, Kind.ATTRIBUTE, Kind.NOUN, Kind.HINT)
_DETERMINERS = ("a", "an", "the", "some", "any", "another")
_LONG_TURN = 12
"""In words. Longer turns are not told apart by their length."""


class Completeness:
    def __init__(self, lexer: Lexer, ontology: Ontology) -> None:
        self._lexer, self._ontology = lexer, ontology

    def of(self, text: str, system_act: Act | None) -> float:
        """The probability that the turn ends with these words."""
        return probability(self.features(text, system_act), _shipped_weights())

    def features(self, text: str, system_act: Act | None) -> list[str]:
        """The names of the features that hold. `^` stands for the start of the turn."""
        spans = self._lexer.spans(tuple(normalise(text).split()))
        if not spans:
            return []
        question = Question.of(system_act, self._ontology)
        words = [word for span in spans for word in self._words(span)]
        classes = [self._class_of(span) for span in spans]
        found = [
            *_of_ending(words, classes),
            *_of_whole(words, classes),
            *_of_answer(question, spans, classes),
        ]
        return list(dict.fromkeys(found))

    def _words(self, span: Span) -> list[str]:
        """Transcripts differ in their use of apostrophes."""
        role = self._role(span)
        return [role] if role else [word.replace("'", "") for word in span.words]

    def _class_of(self, span: Span) -> str:
        """The kind of an everyday phrase, as in `THANKS`, or a role and a part of speech: `VALUE/adj`."""
        if span.meaning and span.meaning[-1].kind is not Kind.FILLER and not self._role(span):
            return span.meaning[-1].kind.upper()
        return f"{self._role(span)}/{_part_of_speech(span.words[-1])}"

    def _role(self, span: Span) -> str:
        """What stands for a phrase that differs between domains, or nothing for an everyday one.

        A kind of venue ends a noun phrase, where other values may only lead up to one.
        """
        if not span.meaning:
            return "OTHER"
        if (token := span.meaning[-1]).kind not in _ROLES or token.weak:
            return ""
        is_kind_of_venue = self._ontology.type_attribute in token.attributes or "" in token.attributes
        return "VENUE" if is_kind_of_venue and token.kind is not Kind.ATTRIBUTE else token.kind.upper()


def probability(features: list[str], weights: Mapping[str, float]) -> float:
    """Without features there are no words, and so no turn."""
    return 1 / (1 + math.exp(-sum(weights.get(name, 0.0) for name in features))) if features else 0.0


def _of_ending(words: list[str], classes: list[str]) -> Iterator[str]:
    for count in (1, 2, 3):
        yield "ends: " + " ".join(["^", *words][-count:])
        yield "ends in classes: " + " ".join(["^", *classes][-count:])
    yield f"ends in a word and a class: {['^', *words][-2]} {classes[-1]}"
    if determiners := [word for word in words[-4:-1] if word in _DETERMINERS]:
        yield f"noun phrase: {determiners[-1]} ... {classes[-1]}"


def _of_whole(words: list[str], classes: list[str]) -> Iterator[str]:
    """How a turn began tells how it may end: "what area is it in" is whole, and "a hotel in" is not."""
    yield "always"
    yield f"length: {min(len(words), _LONG_TURN)}"
    yield f"opens and ends: {words[0]} ... {classes[-1]}"
    for earlier in classes[:-1]:
        if not earlier.startswith("/"):  # A filler's class is only its part of speech.
            yield f"holds: {earlier}"
            yield f"holds and ends: {earlier} ... {words[-1]}"


def _of_answer(question: Question, spans: list[Span], classes: list[str]) -> Iterator[str]:
    if not (question.asked or question.checked):
        return
    kind = "asked for a value" if question.asked else "asked for a yes or a no"
    named = {attribute for span in spans for token in span.meaning for attribute in token.attributes}
    yield f"{kind}, ends: {classes[-1]}"
    yield f"{kind}, {'names' if named & {*question.asked, *question.checked} else 'omits'} the attribute"


def _part_of_speech(word: str) -> str:
    return next((sense.part_of_speech for sense in senses(word)), "unknown")


@cache
def _shipped_weights() -> dict[str, float]:
    return read_json(WEIGHTS, dict[str, float])
