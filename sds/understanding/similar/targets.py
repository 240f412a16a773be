"""What left-over words may be a paraphrase of."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from sds.acts import NAME, Item
from sds.acts.wider import MENTIONS
from sds.domain import Venues
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import standard
from sds.understanding.phrasal.qualities import title_attributes
from sds.understanding.phrasal.syntax.tagger import word_classes
from sds.understanding.phrasal.vocabulary import YES, Role, Vocabulary, is_yes_no
from sds.understanding.similar.mentions import commonest_words

_MOST_MENTIONED = 4000
"""Only this many of the descriptions' words are matched by meaning. Any is matched literally."""
_MOST_SYNONYMS = 20
_SAMPLED_VALUES = 50


class Sort(StrEnum):
    VALUE = auto()
    FEATURE = auto()
    """A yes/no attribute, which to name is to want."""
    ATTRIBUTE = auto()
    MENTION = auto()


class Target(NamedTuple):
    sort: Sort
    item: Item
    phrases: tuple[str, ...]
    """The domain's own wording, then for a value the same beside its attribute's name, then synonyms."""


def targets_of(vocabulary: Vocabulary, venues: Venues, known: Collection[str]) -> list[Target]:
    """`known` holds the words that are values or everyday phrases, which are never mere mentions."""
    return [*_in_ontology(vocabulary), *_in_descriptions(venues, known)]


def has_named_values(values: Sequence[str]) -> bool:
    """Whether the values are names, as of cities or people. To a model, any two such are alike."""
    sample = values[:_SAMPLED_VALUES]
    return 2 * sum(any(map(_is_name, standard(value))) for value in sample) > len(sample)


def _is_name(word: str) -> bool:
    is_adjective = any(sense.part_of_speech == "adj" for sense in dictionary.senses(word))
    return not is_adjective and not dictionary.is_ordinary(word)


def _in_ontology(vocabulary: Vocabulary) -> Iterator[Target]:
    """The words for a name or a description, such as "details", are somewhat like any question."""
    ontology = vocabulary.ontology
    unsearchable = ontology.attributes - ontology.values.keys()
    vague = {NAME, *attributes_for(Purpose.DESCRIPTION, unsearchable)}
    titled = title_attributes(ontology)
    for attribute in ontology.attributes:
        own, values = _spelled(attribute), ontology.values.get(attribute, ())
        phrases = (own, *_synonyms(vocabulary, Item(attribute)))
        if is_yes_no(ontology, attribute):
            parts = (word for word in own.split() if word != own and dictionary.category(word)[:4] == "noun")
            yield Target(Sort.FEATURE, Item(attribute, ontology.spelling(attribute, YES)), (*phrases, *parts))
        elif attribute not in vague:
            yield Target(Sort.ATTRIBUTE, Item(attribute), phrases)
            for value in () if attribute in titled or has_named_values(values) else values:
                if not any(map(str.isdigit, value)) and len(value) > 1:
                    item, said = Item(attribute, value), _spelled(value)
                    others = (*_synonyms(vocabulary, item), *_feelings(vocabulary, item))
                    yield Target(Sort.VALUE, item, (said, f"{said} {own}", *others))


def _synonyms(vocabulary: Vocabulary, item: Item) -> list[str]:
    """The shortest phrases that each bring a new word.

    A spelling by sound, or an everyday word such as "high", mostly means something else.
    """
    chosen: list[str] = []
    seen: set[str] = set()
    for words in sorted(map(standard, vocabulary.phrases(Role.SYNONYM, item)), key=len):
        is_english = dictionary.senses(" ".join(words)) or all(map(_is_everyday, words))
        has_other_uses = words in word_classes()
        if is_english and not has_other_uses and not seen.issuperset(words) and "".join(words) not in seen:
            chosen.append(" ".join(words))
            seen.update(words)
    return chosen[:_MOST_SYNONYMS]


def _feelings(vocabulary: Vocabulary, item: Item) -> list[str]:
    """The hints such as "hungry". Those such as "table" are like too much else."""
    return [hint for hint in vocabulary.phrases(Role.HINT, item) if dictionary.category(hint) == "adj.all"]


def _is_everyday(word: str) -> bool:
    return dictionary.is_ordinary(word) and dictionary.is_familiar(word)


def _in_descriptions(venues: Venues, known: Collection[str]) -> Iterator[Target]:
    found = 0
    for word in commonest_words(venues):
        is_content = dictionary.category(word)[:3] in ("nou", "ver", "adj") and dictionary.is_ordinary(word)
        if is_content and len(word) > 2 and word not in known:
            yield Target(Sort.MENTION, Item(MENTIONS, word), (word,))
            if (found := found + 1) == _MOST_MENTIONED:
                return


def _spelled(text: str) -> str:
    return " ".join(standard(text))
