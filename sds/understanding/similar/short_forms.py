"""Reads the short ways in which people write a value: "NYC", "San Fran", "Vegas". It needs no model."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from sds.acts import NAME, Item
from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.dictionary import Link
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.setting import Setting
from sds.understanding.similar.paraphrases import paraphrase
from sds.understanding.similar.placing import is_announced
from sds.understanding.similar.runs import left_over_runs
from sds.understanding.similar.targets import has_named_values

_HEARD_TRUST = 0.7
"""The chance that a short form which a recogniser wrote was meant."""
_BEFORE_A_NAME = frozenset({"in", "to", "at", "near", "around", "from", "by"})
_PET_ENDING = re.compile(r"(?<=\w{4})(?:ly|y|ie|o)?s?$")
_DOTS_OF_INITIALS = re.compile(r"(?<=\b[A-Z])\.(?=[A-Z]\b)")
_SHORTEST_CLIP = 3
_CODE_ENDINGS = "cx"
"""As in NYC, for the city, and LAX."""


class ShortForms:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._fitting = lru_cache(4096)(self._values_shortened_to)

    def revise(self, spans: list[Span], context: Context) -> Versions:
        """A form that two values of one attribute share means neither."""
        revised, untouched = spans, len(spans)
        for start, end in sorted(left_over_runs(spans), key=lambda run: (-run[1], run[0])):
            if end > untouched:
                continue
            setting = Setting.around(revised, start, end)
            items = [item for item in self._fitting(setting.words) if _is_meant(item, setting, context)]
            if items and (context.typed or not _is_scrap(setting.words)):
                revised, untouched = setting.with_meaning(paraphrase(setting.words, *items)), start
        if context.typed or revised is spans:
            return [(revised, 1.0)]
        return [(revised, _HEARD_TRUST), (spans, 1 - _HEARD_TRUST)]

    def _values_shortened_to(self, said: Words) -> list[Item]:
        found: dict[str, set[Item]] = defaultdict(set)
        for words, item in self._by_initial.get(said[0][0], ()):
            may_be_clipped = item.attribute in self._named_attributes or len("".join(said)) > _SHORTEST_CLIP
            is_clipped = may_be_clipped and _is_clipped(said, words)
            if is_clipped or _is_initials(said, words) or _is_part(said, words):
                found[item.attribute].add(item)
        for concept in _places_called(said):
            for item in self._places.get(concept, ()):
                found[item.attribute].add(item)
        return [item for item, *others in found.values() if not others]

    @cached_property
    def _values(self) -> list[tuple[Words, Item]]:
        return [
            (standard(_DOTS_OF_INITIALS.sub("", value)), Item(attribute, value))
            for attribute, values in self._ontology.values.items()
            for value in (values if attribute != NAME else ())
            if not any(map(str.isdigit, value))
        ]

    @cached_property
    def _by_initial(self) -> dict[str, list[tuple[Words, Item]]]:
        """Each value, under the first letter of each of its words."""
        groups = defaultdict(list)
        for words, item in self._values:
            for initial in {word[0] for word in words}:
                groups[initial].append((words, item))
        return groups

    @cached_property
    def _named_attributes(self) -> set[str]:
        return {
            key for key, values in self._ontology.values.items() if key != NAME and has_named_values(values)
        }

    @cached_property
    def _places(self) -> dict[int, list[Item]]:
        """The values that the dictionary knows as places, by concept."""
        places = defaultdict(list)
        for words, item in self._values:
            for concept in _place_concepts(words) if item.attribute in self._named_attributes else ():
                places[concept].append(item)
        return places


def _is_meant(item: Item, setting: Setting, context: Context) -> bool:
    """An ordinary word, such as "la" or "spa", needs a capital or a place where a name would stand."""
    own = dictionary.senses(" ".join(setting.words))
    value = standard(item.value or "")
    is_first_of_a_name = len(setting.words) < len(value) and setting.words[0] == value[0]
    if is_first_of_a_name and any(not span.meaning for span in setting.after[:1]):
        return False  # San Antonio is not San Diego.
    if not all(map(dictionary.is_ordinary, setting.left_over)) or (own and own[0].is_proper):
        return True
    if any(sense.uses for sense in own):
        return setting.words[0].upper() in re.findall(r"\w+", context.text) and not context.text.isupper()
    has_capital = re.search(rf"\w\W+(?=[A-Z])(?i:{setting.words[0]})\b|^[A-Z]{{2}}", context.text)
    is_expected = is_announced(item.attribute, setting, context.question)
    return bool(has_capital) or is_expected or setting.previous_word in _BEFORE_A_NAME


def _is_scrap(words: Words) -> bool:
    """A recogniser leaves such pieces of longer words that it has misheard."""
    return len(words) == 1 and dictionary.is_ordinary(words[0]) and len(words[0]) > 2


def _is_initials(said: Words, value: Words) -> bool:
    """A third letter may follow two, as in an airport's code."""
    letters, initials = "".join(said), "".join(word[0] for word in value)
    is_code = len(letters) == 3 and letters[:2] == initials and letters[2] in (_CODE_ENDINGS + value[-1][-1])
    is_spelled = len(said) in (1, len(letters))
    return len(value) > 1 and is_spelled and (letters == initials or is_code)


def _is_clipped(said: Words, value: Words) -> bool:
    """Each word is the start of the value's, maybe with a pet ending: "San Fran", "Philly"."""
    is_other_name = any(sense.is_proper for sense in dictionary.senses(" ".join(said)))
    return len(said) == len(value) and all(map(_is_clip, said, value)) and not is_other_name


def _is_clip(said: str, word: str) -> bool:
    return len(said) >= _SHORTEST_CLIP and word.startswith((said, _PET_ENDING.sub("", said)))


def _is_part(said: Words, value: Words) -> bool:
    """A word that is no ordinary one stands for the whole: "Vegas", "Hitchcock". York is not New York."""
    is_inside = any(value[at : at + len(said)] == said for at in range(len(value)))
    if len(said) > 1 and value == (*said, "city"):
        return True
    if not is_inside or all(map(dictionary.is_ordinary, said)):
        return False
    own = [sense for sense in dictionary.senses(" ".join(said)) if sense.base == " ".join(said)]
    if any(sense.part_of_speech == "adj" or sense.category == dictionary.COUNTRY for sense in own):
        return False
    is_initials = len("".join(said)) == 2
    return not (own and _place_concepts(value)) or said[0] == value[0] or is_initials


def _place_concepts(words: Words) -> list[int]:
    found = dictionary.senses(" ".join(words))
    return [sense.concept for sense in found if sense.is_proper and sense.category == "noun.location"][:1]


def _places_called(said: Words) -> Iterator[int]:
    """The place that the words name, and the one that it is part of: Manhattan is in New York."""
    own = _place_concepts(said)
    yield from (*own, *dictionary.linked(own, Link.PART_OF))
