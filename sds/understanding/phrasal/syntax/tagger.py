"""Gives each of the lexer's spans its word class, and puts the punctuation back."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from sds.acts import NAME, Item
from sds.domain import Ontology
from sds.understanding.phrasal.forms import Words, gerunds, standard
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.phrasebook import Phrasebook
from sds.understanding.phrasal.qualities import degrees_of, qualities
from sds.understanding.phrasal.syntax.kin import Kin
from sds.understanding.phrasal.syntax.numbers import LINKING_WORDS, NUMBER_WORDS, read_number
from sds.understanding.phrasal.syntax.terms import Tag, Term
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.phrasal.vocabulary import is_yes_no

_BESIDE_VALUES = frozenset(
    {Tag.COMPARATIVE, Tag.SUPERLATIVE, Tag.MOST_OF, Tag.LEAST_OF, Tag.MORE_OF, Tag.LESS_OF, Tag.SPEND}
    | {Tag.OPEN, Tag.SHUT, Tag.DIRECTIONS}
)
"""The classes that a domain's phrase keeps: "cheapest" is a superlative, though it is also a price range."""
_BEFORE_A_VERB = frozenset({"i", "we", "to"})
_MOST_NUMBER_WORDS = 14


@cache
def class_rules() -> Mapping[str, Sequence[str]]:
    """The phrases of each rule of `classes.lark`."""
    return Phrasebook(Path(__file__).parents[1] / "classes.lark").rules()


@cache
def word_classes() -> dict[Words, Tag]:
    """The class of each phrase of English that has one, whatever the domain."""
    rules = class_rules()
    classes = {standard(phrase): tag for tag in reversed(Tag) for phrase in rules.get(tag, ())}
    classes |= {(word,): Tag.NUMBER for word in NUMBER_WORDS - {"one"}}
    for quality in qualities().values():
        for unit in filter(str.isalpha, quality.units):
            classes = dict.fromkeys([(unit,), (f"{unit}s",)], Tag.UNIT) | classes
        for adjective, _ in quality.adjectives():
            comparative, superlative = degrees_of(adjective)
            classes |= dict.fromkeys(
                [(comparative,), ("more", adjective), ("less", adjective)], Tag.COMPARATIVE
            )
            classes |= dict.fromkeys(
                [(superlative,), ("most", adjective), ("least", adjective)], Tag.SUPERLATIVE
            )
            classes.setdefault(("how", adjective), Tag.HOW_MUCH)
        classes = {standard(question): Tag.HOW_MUCH for question in quality.questions} | classes
    return classes | {("later",): Tag.TIME, ("earlier",): Tag.TIME}


class Tagger:
    def __init__(self, ontology: Ontology, lexer: Lexer) -> None:
        self._ontology, self._lexer, self._classes = ontology, lexer, word_classes()
        self._kin = Kin(ontology)

    def terms(self, spans: list[Span], marks: Mapping[int, str]) -> list[Term]:
        return _with_numbers(list(self._with_marks(self._with_activities(spans), marks)))

    def _with_activities(self, spans: list[Span]) -> list[Span]:
        """In "can I park?" and "somewhere to shop", the value is a verb, and means what "parking" does."""
        revised = spans[:1]
        for before, span in pairwise(spans):
            is_a_verb = before.words[-1] in _BEFORE_A_VERB and len(span.words) == 1 and _is_a_value(span)
            activities = self._lexer.spans(gerunds(span.words[0])) if is_a_verb else []
            meaning = next(
                (activity.meaning for activity in activities if _is_a_value(activity)), span.meaning
            )
            revised.append(span._replace(meaning=meaning))
        return revised

    def _with_marks(self, spans: list[Span], marks: Mapping[int, str]) -> Iterator[Term]:
        """A value may hold a comma. Any other phrase that does is read again, as two."""
        position, waiting = 0, spans[::-1]
        while waiting:
            span = waiting.pop()
            words = span.words
            cut = next((n for n in range(1, len(words)) if position + n in marks), 0) if marks else 0
            if cut and not (span.meaning and span.meaning[0].kind == Kind.VALUE):
                waiting += reversed(self._lexer.spans(words[:cut]) + self._lexer.spans(words[cut:]))
                continue
            yield from self._of_span(span)
            position += len(words)
            if mark := marks.get(position):
                yield Term((mark,), tag=Tag.COMMA if mark == "," else Tag.STOP)

    def _of_span(self, span: Span) -> list[Term]:
        words, tag = span.words, self._classes.get(span.words, Tag.NONE)
        if not span.meaning:
            is_thing = (
                self._kin.includes(words[0]) or self._classes.get((words[0].removesuffix("s"),)) == Tag.THING
            )
            return [Term(words, tag=Tag.THING, hint=Item("")) if is_thing else Term(words, tag=Tag.WORD)]
        hints = [token.readings[0] for token in span.meaning if token.kind == Kind.HINT]
        *leading, last = [token for token in span.meaning if token.kind != Kind.HINT] or [Token(Kind.FILLER)]
        if any(token.kind == Kind.OR for token in leading):
            choices = tuple(item for token in span.meaning for item in token.readings)
            leading, last = [], last._replace(readings=choices)
        if last.kind == Kind.REPEAT:
            tag = Tag.NONE  # "Slower" compares no venues.
        if tag == Tag.COMPARATIVE:
            leading = []  # Whether "cheaper" asks for another venue depends on its sentence.
        hint = next((item for item in hints if item.value), None)
        if last.kind in (Kind.VALUE, Kind.ATTRIBUTE) and not last.weak and tag not in _BESIDE_VALUES:
            tag = self._of_value(last)
        if Item("") in hints and last.kind == Kind.FILLER:
            tag, hint = Tag.THING, hint or Item("")
        terms = [Term((), token.kind, self._of_value(token), token.readings, token.weak) for token in leading]
        return [*terms, Term(words, last.kind, tag, last.readings, last.weak, hint)]

    def _of_value(self, token: Token) -> Tag:
        if token.kind != Kind.VALUE or token.weak:
            return Tag.NONE
        if self._ontology.type_attribute in token.attributes:
            return Tag.THING
        if is_yes_no(self._ontology, token.attributes[0]):
            return Tag.FEATURE
        return Tag.NAME if NAME in token.attributes else Tag.NONE


def _is_a_value(span: Span) -> bool:
    return len(span.meaning) == 1 and span.meaning[0].kind == Kind.VALUE


def _with_numbers(terms: list[Term]) -> list[Term]:
    """The words of each number become one term. A lone "one" may yet prove to be a pronoun."""
    merged, at = [], 0
    while at < len(terms):
        term, end = terms[at], at + 1
        if term.words and term.words[0] in NUMBER_WORDS and term.tag != Tag.NAME:
            words: list[str] = []
            for following in terms[at : at + _MOST_NUMBER_WORDS]:
                if not all(word in NUMBER_WORDS or word in LINKING_WORDS for word in following.words):
                    break
                words += following.words
            number, length = read_number(words)
            while length > sum(len(part.words) for part in terms[at:end]):
                end += 1
            if length:
                own = term if end == at + 1 else Term(tuple(words[:length]))
                term = own._replace(tag=Tag.NUMBER, number=number)
        merged.append(term)
        at = end
    return merged
