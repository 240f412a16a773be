"""Noun phrases and verb phrases for sets of act items."""

import re
from collections.abc import Iterable, Sequence

from sds.acts import DONTCARE, NAME, Bounds, Item
from sds.acts.wider import MENTIONS, words_and_place
from sds.domain import Ontology, Venues
from sds.domain.addresses import has_preposition, is_bare_street
from sds.generation.conditions import bounds_in_words, search_in_words
from sds.generation.coordination import coordinated, linked, merged, without_echoes
from sds.generation.spoken import speakable
from sds.generation.templates import Templates, Wording
from sds.generation.utterance import Fragment, filled, joined, with_article

_PLURAL_VERBS = {
    "is": "are",
    "isn't": "aren't",
    "has": "have",
    "does": "do",
    "doesn't": "don't",
    "was": "were",
}


def grouped(items: Iterable[Item]) -> list[list[Item]]:
    """Items by attribute, with exclusions and bounds apart."""
    groups: dict[tuple[str, bool, bool], list[Item]] = {}
    for item in items:
        groups.setdefault((item.attribute, item.negated, isinstance(item.value, Bounds)), []).append(item)
    return list(groups.values())


def spoken(text: str) -> Fragment:
    """Text from the table, with the way to say it."""
    return Fragment(text, speakable(text))


def plural(noun: str) -> str:
    """The plural of "bar", "guest house" or "place of worship". A word like "snacks" is left alone."""
    head, joint, rest = re.match(r"(.*?)((?: of | to )|$)(.*)", noun, re.DOTALL).groups()  # type: ignore[union-attr]
    if re.search(r"[^su]s$|food$|[^a-z]$", head, re.IGNORECASE):
        return noun
    ending = "es" if re.search("(s|x|ch|sh)$", head) else "s"
    return (head[:-1] + "ies" if re.search("[^aeiou]y$", head) else head + ending) + joint + rest


class Phrasing:
    def __init__(self, ontology: Ontology, templates: Templates, venues: Venues | None = None) -> None:
        """With `venues`, bounds are said in the unit of the table's own values."""
        self._venues = venues
        self._ontology, self._templates = ontology, templates
        self._plain = Wording()
        self._order = {key: rank for rank, key in enumerate(templates.attributes)}

    def wording(self, attribute: str) -> Wording:
        return self._templates.attributes.get(attribute, self._plain)

    def label(self, attribute: str) -> str:
        return self.wording(attribute).label or attribute.replace("_", " ")

    def thing(self, attribute: str) -> str:
        """The label as something that a venue can lack: "music", for "kind of music"."""
        return re.sub("^(kind|type|sort) of ", "", self.label(attribute))

    def conveys(self, items: Iterable[Item]) -> dict[Item, str]:
        """Each item with the words that give it away, for telling how much of a reply was played."""
        return {item: self.value(item).text for item in items}

    def listed(self, item: Item) -> Fragment:
        """A value as an entry of a list."""
        is_type = item.attribute == self._ontology.type_attribute
        return self.description([item], "and", many=True) if is_type else self.value(item)

    def value(self, item: Item) -> Fragment:
        if len(parts := self._ontology.components(item)) > 1:
            each = (joined(["no", self.value(part)]) if part.negated else self.value(part) for part in parts)
            return joined(each, ", ", " and ")
        wording, value = self.wording(item.attribute), item.value or ""
        text = wording.words.get(value, value)
        return Fragment(text, self._templates.pronounce.get(value) or speakable(text, wording.spell))

    def values(self, group: Sequence[Item], conjunction: str = "and") -> Fragment:
        return joined(map(self.value, group), ", ", " or " if group[0].negated else f" {conjunction} ")

    def verb(self, group: Sequence[Item], conjunction: str = "and") -> Fragment:
        """As in "serves wine and beer"."""
        attribute, _, negated = group[0]
        if self._is_condition(group[0]):
            return joined(map(self._condition, group), " or ")
        if attribute == self._ontology.type_attribute:
            return joined(["isn't" if negated else "is", with_article(self.values(group, conjunction))])
        return self._fill("verb_not" if negated else "verb", group, conjunction)

    def option(self, item: Item) -> Fragment:
        """One side of "did you say this or that?"."""
        if item.value == DONTCARE:
            return Fragment.of(f"any {self.label(item.attribute)}")
        if self._is_condition(item):
            if isinstance(item.value, Bounds):
                return self._bounds(item)
            words, place = words_and_place(str(item.value))
            return joined([*([spoken(f'"{words}"')] if words else []), *([self._at(place)] if place else [])])
        if item.attribute == self._ontology.type_attribute:
            return with_article(self.value(item))
        key = next((key for key in ("adjective", "phrase") if self._has(key, [item])), None)
        return self._fill(key, [item], "or") if key else self.value(item)

    def description(self, items: Iterable[Item], conjunction: str, many: bool = False) -> Fragment:
        """A noun with its adjectives, phrases and clauses, in the order of the templates. No article."""
        nouns = [Fragment.of(self._templates.noun or self._ontology.entity)]
        adjectives, phrases, limits, clauses = [], [], [], []
        streets: list[Fragment] = []
        described = [item for item in items if item.attribute != NAME and item.value != DONTCARE]
        for group in grouped(
            sorted(described, key=lambda item: self._order.get(item.attribute, len(self._order)))
        ):
            attribute, _, negated = group[0]
            if attribute == self._ontology.type_attribute and not negated:
                nouns = list(map(self.value, group))
            elif isinstance(group[0].value, Bounds):
                limits.append(joined(map(self._bounds, group), " or "))
            elif attribute == MENTIONS and not negated and self._is_condition(group[0]):
                words, places = zip(*(words_and_place(str(item.value)) for item in group), strict=True)
                streets += [self._at(place) for place in places if place]
                wanted = [Item(MENTIONS, own) for own in dict.fromkeys(words) if own]
                clauses += [self.verb(wanted)] if wanted else []
            elif self._is_condition(group[0]):
                clauses.append(self.verb(group))
            elif self._has("adjective", group) and not negated:
                adjectives.append(self._fill("adjective", group, conjunction))
            elif self._has("phrase", group) and not negated:
                phrases.append(self._fill("phrase", group, conjunction))
            else:
                clauses.append(self.verb(group, conjunction))
        adjectives, clauses = without_echoes(adjectives), merged(clauses)
        if many:
            nouns = [Fragment(plural(noun.text), plural(noun.spoken)) for noun in nouns]
            clauses = [Fragment(_agreeing(clause.text), _agreeing(clause.spoken)) for clause in clauses]
        relatives = [joined(["that", joined(clauses, ", ", " and ")])] if clauses else []
        relatives += [phrase for phrase in phrases if phrase.text.startswith("whose ")]
        phrases = [phrase for phrase in phrases if phrase not in relatives]
        phrases = linked(merged([*phrases, *(joined(["with", limit]) for limit in limits)]))
        phrases = [joined(streets, " or "), *phrases] if streets else phrases
        relative = [joined(relatives, " and ")] if relatives else []
        return joined([*adjectives, joined(nouns, ", ", f" {conjunction} "), *phrases, *relative])

    def _is_condition(self, item: Item) -> bool:
        return isinstance(item.value, Bounds) or self._ontology.is_wider(item)

    def _condition(self, item: Item) -> Fragment:
        if isinstance(item.value, Bounds):
            return joined(["doesn't have" if item.negated else "has", self._bounds(item)])
        words, place = words_and_place(str(item.value))
        if place:
            where = joined(["isn't" if item.negated else "is", self._at(place)])
            return joined([where, "and", self._condition(item._replace(value=words))]) if words else where
        return spoken(search_in_words(item, self.value(Item(NAME, item.value)).text))

    def _at(self, place: str) -> Fragment:
        is_street = self._venues is None or self._venues.addresses.named(place).is_street
        return spoken(f"{'on' if is_street else 'in'} {place}")

    def _bounds(self, item: Item) -> Fragment:
        numbers = self._venues.numbers(item.attribute) if self._venues else {}
        sample = max(numbers, key=numbers.__getitem__, default="")
        return spoken(bounds_in_words(Bounds(item.value), self.label(item.attribute), sample))

    def _has(self, key: str, group: Sequence[Item]) -> bool:
        return all(self.wording(item.attribute).template(key, item.value) for item in group)

    def _fill(self, key: str, group: Sequence[Item], conjunction: str) -> Fragment:
        """Values that have the same template fill it together."""
        attribute = group[0].attribute
        sharing: dict[str, list[Item]] = {}
        for item in group:
            sharing.setdefault(self.wording(attribute).template(key, item.value) or "", []).append(item)
        phrases = []
        for template, items in sharing.items():
            values = self.values(items, conjunction)
            if with_article(values).text.startswith("an "):
                template = re.sub(r"\ba \{value\}", "an {value}", template)
            if "is at {value}" in template and has_preposition(values.text):
                template = template.replace("is at {value}", "is {value}")
                values = Fragment(*(text[0].lower() + text[1:] for text in (values.text, values.spoken)))
            elif is_bare_street(values.text):
                template = template.replace("is at {value}", "is on {value}")
            phrases.append(filled(template, value=values, label=self.label(attribute)))
        return coordinated(phrases, "and" if group[0].negated else conjunction)


def _agreeing(clause: str) -> str:
    """A clause such as "serves wine" with its verb in the plural."""
    verb, space, rest = clause.partition(" ")
    return (_PLURAL_VERBS.get(verb) or re.sub("(?<=ch|sh|ss)es$|(?<!s)s$", "", verb)) + space + rest
