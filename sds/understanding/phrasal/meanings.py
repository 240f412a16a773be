"""Gives every phrase that a domain understands its meaning. Names are left to `sds.understanding.names`."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from sds.acts import NAME, Item
from sds.domain import Ontology
from sds.understanding.phrasal.forms import Words, inflections, standard
from sds.understanding.phrasal.headings import entity_phrases, heading_phrases
from sds.understanding.phrasal.qualities import title_attributes
from sds.understanding.phrasal.syntax.tagger import word_classes
from sds.understanding.phrasal.syntax.terms import Tag
from sds.understanding.phrasal.tokens import Kind, Meaning, Token, alternatives
from sds.understanding.phrasal.vocabulary import YES, Role, Vocabulary, is_yes_no

Phrases = list[tuple[Item, Words]]


def meanings(vocabulary: Vocabulary) -> dict[Words, Meaning]:
    """Where two phrases are the same words, the one that is entered first stands."""
    ontology, table = vocabulary.ontology, _Table()
    fillers = {standard(phrase) for phrase in vocabulary.everyday[Kind.FILLER]}
    synonyms = [pair for pair in vocabulary.in_role(Role.SYNONYM) if not _is_name(pair[0])]
    attributes = [(Item(name), standard(name)) for name in ontology.attributes]
    attributes += [(item, words) for item, words in synonyms if item.value is None]
    values = [*_own_values(ontology, attributes), *(pair for pair in synonyms if pair[0].value)]

    for kind, phrases in vocabulary.everyday.items():
        said: Iterable[Words] = map(standard, phrases) if kind != Kind.FILLER else ()
        if kind == Kind.MORE:  # "What facilities" asks for a column of that heading, if there is one.
            said = [words for words in said if words[:1] != ("what",) or words[-1] not in ontology.attributes]
        table.update({words: (Token(kind),) for words in said if words not in table})
    values = _without_everyday_titles(values, ontology, [*table, *(words for _, words in attributes)])
    table.enter_beside_remarks(values)
    table.update({words: meaning for words, meaning in _shared_synonyms(values) if words not in table})
    table.enter(Kind.VALUE, values, weak=fillers | {w for item, w in values if _is_bare_number(item, w)})
    table.enter(Kind.VALUE, vocabulary.in_role(Role.RATHER), after=Kind.ANOTHER)
    table.enter(Kind.CUE, vocabulary.in_role(Role.BEFORE))
    table.enter(Kind.CUE, vocabulary.in_role(Role.BEFORE_NOT), after=Kind.NOT)
    table.enter(Kind.QUERY, vocabulary.in_role(Role.ASK))
    table.enter(Kind.ATTRIBUTE, [(item, words) for item, words in attributes if words not in fillers])
    table.update(dict.fromkeys(fillers - table.keys(), (Token(Kind.FILLER),)))
    other_nouns = [words for words in _forms_of_nouns(vocabulary.other_nouns) if words not in table]
    table.update(dict.fromkeys(other_nouns, (Token(Kind.FILLER),)))  # No heading's word takes their place.
    _enter_derived(table, ontology, attributes, values)
    table.update(dict.fromkeys(word_classes().keys() - table.keys(), (Token(Kind.FILLER),)))

    hints = [(Item(""), words) for words in (*_forms_of_nouns([ontology.entity]), *other_nouns)]
    hints += [(Item(""), words) for words in entity_phrases(ontology) if words not in table]
    for item, words in [*vocabulary.in_role(Role.HINT), *hints]:
        table[words] = (*table.get(words, ()), Token(Kind.HINT, (item,)))
    table.pop((), None)
    return table


class _Table(dict[Words, Meaning]):
    def enter(
        self,
        kind: Kind,
        phrases: Iterable[tuple[Item, Words]],
        after: Kind | None = None,
        weak: Container[Words] = (),
    ) -> None:
        """A phrase that is already of this kind gains a reading for each further attribute."""
        for item, words in phrases:
            if words not in self:
                token = Token(kind, (item,), words in weak)
                self[words] = (Token(after), token) if after else (token,)
            elif (old := self[words][-1]).kind == kind and item.attribute not in old.attributes:
                self[words] = (*self[words][:-1], old._replace(readings=(*old.readings, item)))

    def enter_beside_remarks(self, values: Phrases) -> None:
        """A value such as "good" keeps its everyday meaning too."""
        for item, words in values:
            if len(self.get(words, ())) == 1:
                self[words] = (*self[words], Token(Kind.VALUE, (item,), weak=True))


def _own_values(ontology: Ontology, attributes: Phrases) -> Iterator[tuple[Item, Words]]:
    """Each value as the ontology spells it. To name a yes/no attribute is to want it."""
    for attribute, values in ontology.values.items():
        if is_yes_no(ontology, attribute):
            wanted = Item(attribute, ontology.spelling(attribute, YES))
            yield from ((wanted, words) for item, words in attributes if item.attribute == attribute)
        elif attribute != NAME:
            yield from ((Item(attribute, value), standard(value)) for value in values)


def _forms_of_nouns(nouns: Iterable[str]) -> list[Words]:
    spellings = filter(None, map(standard, nouns))
    return list(dict.fromkeys(form for words in spellings for form in (words, *inflections(words))))


def _without_everyday_titles(values: Phrases, ontology: Ontology, phrases: list[Words]) -> Phrases:
    """An album called Thank You would take the phrase over. `sds.understanding.titles` finds such titles."""
    if not (titled := title_attributes(ontology)):
        return values
    nouns = _forms_of_nouns([ontology.entity])
    everyday = {word for words in (*phrases, *word_classes(), *nouns) for word in words}
    return [pair for pair in values if pair[0].attribute not in titled or not everyday.issuperset(pair[1])]


def _shared_synonyms(values: Phrases) -> Iterator[tuple[Words, Meaning]]:
    """ "Somewhere to stay" is a hotel or a hostel. A value's own spelling is never shared."""
    owners: dict[Words, dict[Item, None]] = defaultdict(dict)
    for item, words in values:
        owners[words][item] = None
    for words, items in owners.items():
        is_shared = len(items) > 1 and len({item.attribute for item in items}) == 1
        if is_shared and all(standard(item.value or "") != words for item in items):
            yield words, alternatives(items)


def _is_name(item: Item) -> bool:
    return item.attribute == NAME and item.value is not None


def _is_bare_number(item: Item, words: Words) -> bool:
    value = item.value or ""
    return (value.replace(".", "").isdigit() or len(value) == 1) and words == standard(value)


def _enter_derived(table: _Table, ontology: Ontology, attributes: Phrases, values: Phrases) -> None:
    """The forms that no grammar needs to list."""
    table.enter(Kind.VALUE, _unambiguous(_forms_of_values(values)))
    table.enter(Kind.ATTRIBUTE, _inflected(attributes))
    shortened = [(item, words) for item, words in heading_phrases(ontology) if words not in table]
    table.enter(Kind.VALUE, [(item, words) for item, words in shortened if item.value])
    table.enter(Kind.ATTRIBUTE, shortened)

    flags = [(item, words) for item, words in (*values, *shortened) if is_yes_no(ontology, item.attribute)]
    table.enter(Kind.VALUE, _preceded(flags, "no"), after=Kind.NOT)
    searchable = [pair for pair in attributes if pair[0].attribute in ontology.values.keys() - {NAME}]
    table.enter(Kind.ATTRIBUTE, _preceded(searchable, "no"), after=Kind.NOT)


def _forms_of_values(values: Phrases) -> Iterator[tuple[Item, Words]]:
    """The topic "news" is not "new"."""
    inflected = _inflected([pair for pair in values if not _is_bare_number(*pair)])
    yield from (pair for pair in inflected if word_classes().get(pair[1]) not in (Tag.CHAT, Tag.PLAIN))
    yield from ((item, words[1:]) for item, words in values if words[:1] == ("the",))


def _inflected(phrases: Phrases) -> Phrases:
    return [(item, form) for item, words in phrases if words for form in inflections(words)]


def _preceded(phrases: Phrases, *openings: str) -> Phrases:
    return [(item, (*opening.split(), *words)) for item, words in phrases for opening in openings]


def _unambiguous(phrases: Iterable[tuple[Item, Words]]) -> Phrases:
    """Without the forms that two values of one attribute share."""
    owners: dict[tuple[str, Words], set[Item]] = defaultdict(set)
    for item, words in phrases:
        owners[item.attribute, words].add(item)
    return [(items.pop(), words) for (_, words), items in owners.items() if len(items) == 1]
