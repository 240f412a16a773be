"""Noun phrases and verb phrases for sets of act items."""

from collections.abc import Iterable, Sequence

from sds.acts import DONTCARE, NAME, Item
from sds.domain import Ontology
from sds.generation.spoken import speakable
from sds.generation.templates import Templates, Wording
from sds.generation.utterance import Words, filled, joined, with_article


def grouped(items: Iterable[Item]) -> list[list[Item]]:
    """Items by attribute, with exclusions apart."""
    groups: dict[tuple[str, bool], list[Item]] = {}
    for item in items:
        groups.setdefault((item.attribute, item.negated), []).append(item)
    return list(groups.values())


class Phrasing:
    def __init__(self, ontology: Ontology, templates: Templates) -> None:
        self._ontology, self._templates = ontology, templates
        self._plain = Wording()
        self._order = {key: rank for rank, key in enumerate(templates.attributes)}

    def wording(self, attribute: str) -> Wording:
        return self._templates.attributes.get(attribute, self._plain)

    def label(self, attribute: str) -> str:
        return self.wording(attribute).label or attribute.replace("_", " ")

    def value(self, item: Item) -> Words:
        wording, value = self.wording(item.attribute), item.value or ""
        text = wording.words.get(value, value)
        return Words(text, self._templates.pronounce.get(value) or speakable(text, wording.spell))

    def values(self, group: Sequence[Item], conjunction: str = "and") -> Words:
        return joined(map(self.value, group), ", ", " or " if group[0].negated else f" {conjunction} ")

    def verb(self, group: Sequence[Item], conjunction: str = "and") -> Words:
        """As in "serves wine and beer"."""
        attribute, _, negated = group[0]
        wording = self.wording(attribute)
        if attribute == self._ontology.type_attribute:
            return joined(["isn't" if negated else "is", with_article(self.values(group, conjunction))])
        return self._fill(wording.verb_not if negated else wording.verb, group, conjunction)

    def option(self, item: Item) -> Words:
        """One side of "did you say this or that?"."""
        if item.value == DONTCARE:
            return Words.of(f"any {self.label(item.attribute)}")
        if item.attribute == self._ontology.type_attribute:
            return with_article(self.value(item))
        wording = self.wording(item.attribute)
        return self._fill(wording.adjective or wording.phrase or "{value}", [item], "or")

    def description(self, items: Iterable[Item], conjunction: str) -> Words:
        """A noun with its adjectives, phrases and clauses, in the order of the templates. No article."""
        noun = Words.of(self._templates.noun or self._ontology.entity)
        adjectives, phrases, clauses = [], [], []
        described = [item for item in items if item.attribute != NAME and item.value != DONTCARE]
        for group in grouped(
            sorted(described, key=lambda item: self._order.get(item.attribute, len(self._order)))
        ):
            attribute, _, negated = group[0]
            wording = self.wording(attribute)
            if attribute == self._ontology.type_attribute and not negated:
                noun = self.values(group, conjunction)
            elif wording.adjective and not negated:
                adjectives.append(self._fill(wording.adjective, group, conjunction))
            elif wording.phrase and not negated:
                phrases.append(self._fill(wording.phrase, group, conjunction))
            else:
                clauses.append(self.verb(group, conjunction))
        relative = [joined(["that", joined(clauses, ", ", " and ")])] if clauses else []
        return joined([*adjectives, noun, *phrases, *relative])

    def _fill(self, template: str, group: Sequence[Item], conjunction: str) -> Words:
        return filled(template, value=self.values(group, conjunction), label=self.label(group[0].attribute))
