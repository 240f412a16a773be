"""A domain's phrases, tied to its attributes and values by the names of the grammar's rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum

from sds.acts import Item
from sds.domain import Domain, Ontology
from sds.errors import SdsError
from sds.understanding.phrasal.forms import Words, slug, standard
from sds.understanding.phrasal.phrasebook import Phrasebook
from sds.understanding.phrasal.tokens import Kind

PHRASES_FILE = "phrases.lark"
_EVERYDAY = "everyday"
OTHER_NOUNS = "entity"
"""The rule that lists what else callers call a venue of any type."""
YES, NO = "yes", "no"


class Role(StrEnum):
    """How a rule's name begins. The rest names an attribute or, as `attribute_value`, a value."""

    SYNONYM = ""
    ASK = "ask_"
    BEFORE = "before_"
    BEFORE_NOT = "not_"
    RATHER = "rather_"
    HINT = "hint_"
    SAY = "say_"


ATTRIBUTE_ROLES = (Role.SYNONYM, Role.ASK, Role.BEFORE, Role.BEFORE_NOT, Role.SAY)
VALUE_ROLES = (Role.SYNONYM, Role.RATHER, Role.HINT, Role.SAY)


@dataclass(frozen=True)
class Vocabulary:
    ontology: Ontology
    everyday: dict[Kind, tuple[str, ...]]
    listed: dict[tuple[Role, Item], tuple[str, ...]]
    """The grammar's phrases for each attribute and value."""
    other_nouns: tuple[str, ...] = ()

    def phrases(self, role: Role, item: Item) -> tuple[str, ...]:
        return self.listed.get((role, item), ())

    def in_role(self, role: Role) -> Iterator[tuple[Item, Words]]:
        for (listed_role, item), phrases in self.listed.items():
            if listed_role == role:
                yield from ((item, standard(phrase)) for phrase in phrases)


def read_vocabulary(domain: Domain) -> Vocabulary:
    """A domain's rule with the name of an everyday rule adds to it."""
    book = Phrasebook(domain.grammars / PHRASES_FILE)
    if _EVERYDAY not in book.imported:
        raise SdsError(
            f"{book.path}, line 1: the everyday phrases are missing, so add `%import english.everyday`."
        )
    english, rules = book.imported[_EVERYDAY].rules(), book.rules()
    everyday = {kind: (*english[kind], *rules.pop(kind, ())) for kind in Kind if kind in english}
    for name in english.keys() - {*Kind, _EVERYDAY}:
        rules[name] = (*english[name], *rules.get(name, ()))
    ontology = with_features(domain)
    other_nouns = rules.pop(OTHER_NOUNS, ())
    return Vocabulary(ontology, everyday, _listed(book, rules, ontology), other_nouns)


def with_features(domain: Domain) -> Ontology:
    """The ontology with values for each yes/no attribute that has no rule, which callers wish for too."""
    ontology = domain.ontology
    features = [
        key for key in ontology.attributes if key not in ontology.values and YES in domain.venues.values(key)
    ]
    return replace(ontology, values={**ontology.values, **dict.fromkeys(features, (YES, NO))})


def rule_name(role: Role, item: Item) -> str:
    """An attribute called `help`, say, gets a suffix that keeps it apart from the everyday rule."""
    if item.value is not None:
        return f"{role}{item.attribute}_{slug(item.value)}"
    return f"{role}{item.attribute}{'_words' if item.attribute.upper() in Kind.__members__ else ''}"


def is_yes_no(ontology: Ontology, attribute: str) -> bool:
    """Whether the attribute is a feature that a venue has or lacks. It may have other answers, too."""
    return all(ontology.spelling(attribute, answer) for answer in (YES, NO))


def _listed(
    book: Phrasebook, rules: dict[str, tuple[str, ...]], ontology: Ontology
) -> dict[tuple[Role, Item], tuple[str, ...]]:
    subjects = [Item(attribute) for attribute in ontology.attributes]
    subjects += [Item(attribute, value) for attribute, values in ontology.values.items() for value in values]
    stems = {rule_name(Role.SYNONYM, item): item for item in subjects}
    listed = {
        role + stem: (role, item)
        for stem, item in stems.items()
        for role in (VALUE_ROLES if item.value else ATTRIBUTE_ROLES)
        if role + stem in rules
    }
    for rule in rules:
        if rule not in listed and rule not in book.used:
            nearest = "".join(f" (the nearest is {stem})" for stem in get_close_matches(rule, stems, 1))
            book.refuse(rule, f"{rule} names no attribute or value{nearest}, so rename or remove it")
    return {key: rules[rule] for rule, key in listed.items()}
