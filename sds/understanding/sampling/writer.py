"""Fills the templates of `sentences.lark` with one domain's words."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from sds.acts import NAME, Item
from sds.understanding.names.spoken import ways_to_say
from sds.understanding.phrasal.vocabulary import NO, YES, Role, Vocabulary, is_yes_no
from sds.understanding.question import Question
from sds.words import normalise

Knows = Callable[[str], bool]
"""Whether a recogniser has a word."""

_MOST_DEALT = 3000
"""Few samples have room for more of an attribute's values, and a city's names are slow to shuffle."""
_PLAIN = ("{value} {noun}", "{value}")
_YES_NO = {
    YES: ("{noun} with {attribute}", "with {attribute}", "does it have {attribute}"),
    NO: ("{noun} without {attribute}", "without {attribute}"),
}
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_BEFORE_VOWEL = re.compile(r"\ba (?!one|eu|uni)(?=[aeiou])")


@dataclass
class Writer:
    vocabulary: Vocabulary
    stock: Mapping[str, Sequence[str]]
    rng: random.Random
    question: Question
    knows: Knows | None
    _decks: dict[str, Iterator[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        ontology = self.vocabulary.ontology
        self._searchable = [attribute for attribute in ontology.values if attribute != NAME]
        self._qualities = [key for key in self._searchable if key != ontology.type_attribute]
        self._focus = list(self.question.asked or self.question.checked or self._searchable or [NAME])
        named = [
            a for a in ontology.attributes if a != NAME and self.vocabulary.phrases(Role.SYNONYM, Item(a))
        ]
        facts = [attribute for attribute in named if not is_yes_no(ontology, attribute)]
        self._askable = [*facts, *ontology.unsearchable, *ontology.unsearchable] or [NAME]
        self._questions = [
            phrase
            for attribute in ontology.attributes
            for phrase in self.vocabulary.phrases(Role.SAY, Item(attribute))
            if "{" not in phrase
        ]

    def sentence(self, template: str) -> str:
        return _BEFORE_VOWEL.sub("an ", normalise(PLACEHOLDER.sub(self._fill, template)))

    def _fill(self, placeholder: re.Match[str]) -> str:
        choose = self.rng.choice
        match placeholder[1]:
            case stocked if stocked in self.stock:
                return choose(self.stock[stocked])
            case "searchable":
                return self._called(choose(self._qualities or self._askable))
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
        possible = [attribute for attribute in self._qualities if ontology.applies(attribute, subtype)]
        for attribute in rng.sample(possible, min(len(possible), rng.choice((0, 1, 1, 1, 2, 2)))):
            text = self._say(self._draw(attribute), _is_description, text) or text
        return f"a {text}"

    def _say(self, item: Item, suits: Callable[[str], bool], noun: str = "") -> str | None:
        phrases = self.vocabulary.phrases
        general = [phrase for phrase in phrases(Role.SAY, Item(item.attribute)) if "{value}" in phrase]
        templates = phrases(Role.SAY, item) or general or self._default_templates(item)
        if not (suitable := list(filter(suits, templates))):
            return None
        parts = {"noun": noun, "value": self._spelled(item), "attribute": self._called(item.attribute)}
        return PLACEHOLDER.sub(lambda placeholder: parts.get(placeholder[1], ""), self.rng.choice(suitable))

    def _default_templates(self, item: Item) -> Sequence[str]:
        value = str(item.value).lower()
        if is_yes_no(self.vocabulary.ontology, item.attribute):
            return _YES_NO[NO if value == NO else YES]
        if value.isdigit():
            counted = item.attribute.rpartition("_of_")[2]
            return ("{noun} with {value} " + counted, "{value} " + counted, "{value}")
        return _PLAIN

    def _draw(self, attribute: str) -> Item:
        """Values are dealt like cards, so that none comes twice before all have come once."""
        if attribute not in self._decks:
            values = self.vocabulary.ontology.values[attribute]
            self._decks[attribute] = cycle(self.rng.sample(values, min(len(values), _MOST_DEALT)))
        return Item(attribute, next(self._decks[attribute]))

    def _spelled(self, item: Item) -> str:
        value = item.value or ""
        own = self.rng.choice(ways_to_say(value)) if item.attribute == NAME else normalise(value)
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
