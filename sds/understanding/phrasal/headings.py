"""The ways to say an attribute that follow from its heading alone, so that no grammar needs to list them."""

from collections.abc import Iterable, Iterator

from sds.acts import NAME, Item
from sds.domain import THESAURUS, Ontology
from sds.understanding.phrasal.forms import Words, inflections, slug, standard
from sds.understanding.phrasal.phrasebook import Phrasebook
from sds.understanding.phrasal.qualities import heading_words, qualities
from sds.understanding.phrasal.syntax.tagger import word_classes
from sds.understanding.phrasal.syntax.terms import Tag
from sds.understanding.phrasal.vocabulary import NO, YES, is_yes_no

_EMPTY = frozenset({"number", "num", "total", "count", "has", "for", "the", "and", "good", "type", "name"})
"""Words of a heading that don't say what it is about."""
_EMPTY_CLASSES = (Tag.LIGHT, Tag.HAVE, Tag.PLAIN, Tag.CHAT)
_STAND_INS = (
    ("bed", "bedroom", "bed room", "room", "br"),
    ("bath", "bathroom", "bath room", "washroom"),
    ("kid", "child", "children", "family"),
    ("pet", "dog", "cat", "animal"),
    ("entry", "entrance", "admission"),
    ("wifi", "wi fi", "internet", "wireless"),
    ("furnished", "furniture", "furnishing"),
    ("directed", "director"),
    ("artist", "singer", "band"),
    ("author", "writer", "written by"),
)
"""Words that callers use for one another when a heading has any of them."""
_CHARGES = ("fee", "charge", "cost", "price")


def heading_phrases(ontology: Ontology) -> Iterator[tuple[Item, Words]]:
    """Callers shorten `dog_friendly` to "dogs". To name a yes/no attribute is to want it."""
    has_price = bool(qualities()["price"].among(ontology.attributes))
    for attribute in ontology.attributes:
        if attribute == NAME:
            continue
        is_feature = is_yes_no(ontology, attribute)
        item = Item(attribute, ontology.spelling(attribute, YES) if is_feature else None)
        phrases = [words for words in _parts(attribute) if words != standard(ontology.entity)]
        if is_feature:
            phrases = _of_feature(attribute, phrases, ontology.attributes)
        else:
            named = (quality for quality in qualities().values() if quality.is_named_in(attribute))
            phrases += [tuple(noun.split()) for quality in named for noun in quality.nouns]
            phrases += _rewordings(attribute)
        yield from ((item, form) for words in phrases for form in (words, *inflections(words)))
        others = [value for value in ontology.values.get(attribute, ()) if value.casefold() not in (YES, NO)]
        for value in others if is_feature else ():  # "Limited wheelchair access"
            yield from (
                (Item(attribute, value), (*standard(value), *words))
                for words in [standard(attribute), *phrases]
            )
        if is_feature and (no := ontology.spelling(attribute, NO)):
            yield from ((Item(attribute, no), words) for words in _opposites(attribute, phrases, has_price))


def entity_phrases(ontology: Ontology) -> Iterator[Words]:
    """In a table of hotels, "somewhere to stay" and "a room" mean no more than "a hotel"."""
    entry = slug(ontology.entity).upper()
    rules = Phrasebook(THESAURUS).rules() if not ontology.subtypes else {}
    described = [phrase for phrase in rules.get(entry, ()) if " to " in phrase or " can " in phrase]
    return map(standard, [*described, *rules.get(f"HINT_{entry}", ())])


def _parts(attribute: str) -> Iterator[Words]:
    words = [word for word in heading_words(attribute) if len(word) > 2 and word not in _EMPTY]
    if len(words) > 1:
        yield tuple(words)
    for word in filter(_is_telling, words) if len(words) > 1 else words:
        yield (word,)
        forms = {word, word.removesuffix("s")}
        groups = (group for group in _STAND_INS if forms.intersection(group))
        yield from (tuple(other.split()) for group in groups for other in group)


def _of_feature(attribute: str, parts: list[Words], attributes: Iterable[str]) -> list[Words]:
    """The parts that ask for it. "Gluten" doesn't for `gluten_free`, nor "session" beside `session_fee`."""
    if lacked := _free_of(attribute):
        return [(*lacked, "free")]
    others = {word.removesuffix("s") for key in attributes if key != attribute for word in key.split("_")}
    own = [words for words in parts if len(words) > 1 or words[0].removesuffix("s") not in others]
    return own if any(len(words) == 1 for words in own) else parts


def _free_of(attribute: str) -> Words:
    words = heading_words(attribute)
    return words[:1] if words[1:2] == ("free",) else ()


def _is_telling(word: str) -> bool:
    """Whether one word of a longer heading may stand for it, as "leaving" may not for `leaving_time`."""
    is_a_verb = any(word in quality.verbs for quality in qualities().values())
    return not is_a_verb and word_classes().get((word,)) not in _EMPTY_CLASSES


def _rewordings(attribute: str) -> Iterator[Words]:
    """`arrival_time` is also "time of arrival", and `leaving_time` is "departure time"."""
    match heading_words(attribute):
        case (noun, "of", modifier) | (modifier, noun):
            ends = (qualities()[end].headings for end in ("origin", "destination"))
            for word in next((words for words in ends if modifier in words), [modifier]):
                if word == modifier or word_classes().get((word,)) is None:
                    yield from ((word, noun), (noun, "of", word))


def _opposites(attribute: str, phrases: list[Words], has_price: bool) -> Iterator[Words]:
    """ "Unfurnished" denies `furnished`, and "an entry fee" denies `free_entry`."""
    yield from ((f"un{words[0]}",) for words in phrases if len(words) == 1 and words[0].endswith("ed"))
    yield from filter(None, [_free_of(attribute)])
    if heading_words(attribute)[0] == "free":
        charges = [form for charge in _CHARGES for form in (charge, f"{charge}s")]
        yield from ((*words, charge) for words in phrases for charge in charges)
        yield from ((charge,) for charge in (*charges, "pay") if not has_price)
