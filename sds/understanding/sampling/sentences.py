"""Samples what callers might say, for Vosk's language model and Whisper's prompt."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

from sds.acts import NAME, Act, ActType, Item
from sds.understanding.phrasal.phrasebook import Phrasebook
from sds.understanding.phrasal.vocabulary import NO, YES, Role, Vocabulary, is_yes_no
from sds.understanding.question import Question
from sds.words import normalise

Knows = Callable[[str], bool]

# How often each rule of sentences.lark follows each kind of system act.
_OPENING = Counter(search=20, by_name=1, control=1)
_ANSWERING = Counter(answer=12, indifferent=3, search=3, control=1)
_CHOOSING = Counter(answer=12, ordinal=3, indifferent=1, no=1, search=1, control=1)
_CONFIRMING = Counter(yes=10, no=4, yes_and=2, correction=4, search=1, control=1)
_AFTER_OFFER = Counter(request=6, question=4, check=2, another=2, closing=4, search=3, instead=1)
_AFTER_NO_MATCH = Counter(search=8, instead=6, answer=2, indifferent=2, yes=1, no=1, closing=1)
_ANYWHERE = _AFTER_OFFER + Counter(
    search=9, answer=4, by_name=4, yes=3, no=1, yes_and=1, correction=2, indifferent=2, instead=1, control=2
)

_PLAIN = ("{value} {noun}", "{value}")
_YES_NO = {
    YES: ("{noun} with {attribute}", "with {attribute}", "does it have {attribute}"),
    NO: ("{noun} without {attribute}", "without {attribute}"),
}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_BEFORE_VOWEL = re.compile(r"\ba (?!one|eu|uni)(?=[aeiou])")


class Sampler:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._templates = Phrasebook(Path(__file__).with_name("sentences.lark")).rules()

    def sample(
        self, rng: random.Random, count: int, system_act: Act | None, knows: Knows | None
    ) -> list[str]:
        question = Question.of(system_act, self._vocabulary.ontology)
        weights = _likely_kinds(system_act, question)
        writer = _Writer(self._vocabulary, rng, question, knows)
        kinds = rng.choices(list(weights), list(weights.values()), k=count)
        return [writer.sentence(rng.choice(self._templates[kind])) for kind in kinds]


def _likely_kinds(act: Act | None, question: Question) -> Mapping[str, int]:
    if act is None:
        return _ANYWHERE
    if question.options:
        return _CHOOSING
    if question.asked:
        return _ANSWERING
    if act.type == ActType.CONFIRM:
        return _CONFIRMING
    if act.is_no_match:
        return _AFTER_NO_MATCH
    if act.venue or act.type == ActType.REQMORE:
        return _AFTER_OFFER
    return _OPENING if act.type in (ActType.HELLO, ActType.REQUEST, ActType.HELP) else _ANYWHERE


@dataclass
class _Writer:
    vocabulary: Vocabulary
    rng: random.Random
    question: Question
    knows: Knows | None
    _decks: dict[str, Iterator[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        ontology = self.vocabulary.ontology
        self._searchable = [attribute for attribute in ontology.values if attribute != NAME]
        self._focus = list(self.question.asked or self.question.checked or self._searchable or [NAME])
        named = [
            a for a in ontology.attributes if a != NAME and self.vocabulary.phrases(Role.SYNONYM, Item(a))
        ]
        unsearchable = [attribute for attribute in ontology.attributes if attribute not in ontology.values]
        self._askable = [*named, *unsearchable, *unsearchable] or [NAME]
        self._questions = [
            phrase
            for attribute in ontology.attributes
            for phrase in self.vocabulary.phrases(Role.SAY, Item(attribute))
            if "{" not in phrase
        ]

    def sentence(self, template: str) -> str:
        return _BEFORE_VOWEL.sub("an ", normalise(_PLACEHOLDER.sub(self._fill, template)))

    def _fill(self, placeholder: re.Match[str]) -> str:
        choose = self.rng.choice
        match placeholder[1]:
            case "thing":
                return self._thing()
            case "name":
                return self._spelled(self._draw(NAME))
            case "answer":
                item = choose(self.question.options or [self._draw(choose(self._focus))])
                return self._say(item, _is_answer) or self._spelled(item)
            case "check":
                item = self._draw(choose(self._searchable or [NAME]))
                return self._say(item, _is_check) or f"is it {self._thing()}"
            case "question":
                return choose(self._questions or [f"what's the {self._called(choose(self._askable))}"])
        is_waived = re.search("any |care |matter", placeholder.string)
        return self._called(choose(self._focus if is_waived else self._askable))

    def _thing(self) -> str:
        """A noun with up to two constraints that entries of its kind can have."""
        ontology, rng = self.vocabulary.ontology, self.rng
        subtype, text = None, ontology.entity
        if ontology.type_attribute:
            subtypes = list(ontology.subtypes.values())
            subtype = rng.choices(subtypes, [subtype.prior for subtype in subtypes])[0].name
            text = self._spelled(Item(ontology.type_attribute, subtype))
        possible = [
            a for a in self._searchable if a != ontology.type_attribute and ontology.applies(a, subtype)
        ]
        for attribute in rng.sample(possible, min(len(possible), rng.choice((0, 1, 1, 1, 2, 2)))):
            text = self._say(self._draw(attribute), _is_description, text) or text
        return f"a {text}"

    def _say(self, item: Item, suits: Callable[[str], bool], noun: str = "") -> str | None:
        phrases = self.vocabulary.phrases
        is_flag = is_yes_no(self.vocabulary.ontology, item.attribute)
        general = [phrase for phrase in phrases(Role.SAY, Item(item.attribute)) if "{value}" in phrase]
        templates = (
            phrases(Role.SAY, item) or general or (_YES_NO[str(item.value).lower()] if is_flag else _PLAIN)
        )
        if not (suitable := list(filter(suits, templates))):
            return None
        parts = {"noun": noun, "value": self._spelled(item), "attribute": self._called(item.attribute)}
        return _PLACEHOLDER.sub(lambda placeholder: parts.get(placeholder[1], ""), self.rng.choice(suitable))

    def _draw(self, attribute: str) -> Item:
        """Values are dealt like cards, so that none comes twice before all have come once."""
        if attribute not in self._decks:
            values = self.vocabulary.ontology.values[attribute]
            self._decks[attribute] = cycle(self.rng.sample(values, len(values)))
        return Item(attribute, next(self._decks[attribute]))

    def _spelled(self, item: Item) -> str:
        own = normalise(item.value or "")
        if self.knows is None:
            return own
        spellings = (own, *map(normalise, self.vocabulary.phrases(Role.SYNONYM, item)))
        return next((words for words in spellings if all(map(self.knows, words.split()))), own)

    def _called(self, attribute: str) -> str:
        return (*self.vocabulary.phrases(Role.SYNONYM, Item(attribute)), attribute)[0]


def _is_description(template: str) -> bool:
    return "{noun}" in template


def _is_check(template: str) -> bool:
    return template.startswith(("is ", "does ", "do ", "are "))


def _is_answer(template: str) -> bool:
    return not _is_description(template) and not _is_check(template)
