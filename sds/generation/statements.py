"""Sentences about one venue: offers, facts, and a yes or a no."""

import re
from collections.abc import Sequence

from sds.acts import NAME, NONE, NULL, Act, ActType, Item
from sds.acts.wider import CLOSE_TO, MENTIONS, METRES, NEAR_IT, OPEN, UNKNOWN
from sds.domain import Domain
from sds.domain.hours import read_hours
from sds.domain.purposes import Purpose, attributes_for
from sds.generation.conditions import distance_in_words, walk_in_words, when_in_words
from sds.generation.coordination import coordinated
from sds.generation.phrasing import Phrasing, grouped, spoken
from sds.generation.templates import Replies
from sds.generation.utterance import Fragment, Sentence, joined, sentences, with_article


class Statements:
    """`named` says that the sentence before was about the same venue, which is then "it"."""

    def __init__(self, domain: Domain, phrasing: Phrasing, replies: Replies) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._phrasing, self._replies = phrasing, replies
        self._prices = attributes_for(Purpose.PRICE, domain.ontology.unsearchable)

    def offer(self, act: Act, template: str, previous: Act = NULL) -> list[Sentence]:
        """An offer describes a venue. An answer to a request only gives facts.

        What the previous act of the reply has just said of the same venue is not said again.
        """
        name, kind = Item(NAME, act.venue), self._ontology.type_attribute
        named = [item for item in previous.items if item.attribute == NAME] == [name]
        items = [item for item in act.valued if item != name]
        described = list(filter(self._is_searchable, items))
        kinds = {item.attribute for item in described}
        if items and len(kinds) < 2 and kind not in kinds and template == self._replies.offer:
            return self._facts(name, items, named)
        said = [*described, *(item for item in previous.items if named and item.value == "yes")]
        facts = self._facts(name, [item for item in items if item not in said], named=True)
        conveys = self._phrasing.conveys([name, *described])
        if named:
            described = [item for item in described if item.attribute == kind or item not in previous.items]
            news = [item for item in described if item not in previous.items]
            if len({item.attribute for item in news}) < 2 and not any(i.attribute == kind for i in news):
                return self._facts(name, news, named=True) + facts
        if template == self._replies.nearest and not kinds - {kind}:
            template = self._replies.nearest_by_name
        description = with_article(self._phrasing.description(described, "and"))
        return sentences(template, conveys, name=self._subject(name, named), description=description) + facts

    def yes_or_no(self, act: Act) -> list[Sentence]:
        name, is_yes = Item(NAME, act.venue), act.type is ActType.AFFIRM
        items = [item for item in act.valued if item != name]
        features = {item.attribute for item in items if item.value == "yes"}
        values = [item for item in items if self._is_searchable(item) or item.attribute in features]
        asked = [item for item in values if is_yes or item.negated]
        if not asked:
            verdict = sentences(self._replies.bare_yes if is_yes else self._replies.bare_no)
            return verdict + self._facts(name, items, named=False)
        opening = sentences(
            self._replies.yes if is_yes else self._replies.no,
            self._phrasing.conveys([name, *asked]),
            name=self._phrasing.value(name),
            verb=coordinated(map(self._phrasing.verb, grouped(asked))),
        )
        denied = {item.attribute for item in asked if str(item.value).casefold() == "yes"}
        rest = [item for item in items if item not in asked and item.attribute not in denied]
        return opening + self._facts(name, rest, named=True)

    def _is_searchable(self, item: Item) -> bool:
        return (
            item.attribute in self._ontology.values
            and item.value != NONE
            and not self._ontology.is_wider(item)
        )

    def _subject(self, name: Item, named: bool) -> Fragment:
        return Fragment.of("it") if named else self._phrasing.value(name)

    def _facts(self, name: Item, items: Sequence[Item], named: bool) -> list[Sentence]:
        """A sentence for each attribute. The text that follows a `mentions` item is quoted."""
        said: list[Sentence] = []
        is_quoted, metres = False, NONE
        for group in grouped(self._without_moot_price(items)):
            first = group[0]
            if first.attribute == METRES and first.attribute not in self._ontology.attributes:
                metres = str(first.value)
            elif first.attribute == MENTIONS and self._ontology.is_wider(first):
                is_quoted = True
            else:
                template, slots = self._quotation(group) if is_quoted else self._fact(group, metres)
                conveys = self._phrasing.conveys(group if named else [name, *group])
                of_name = "" if named else joined([" of", self._phrasing.value(name)])
                said += sentences(
                    template, conveys, name=self._subject(name, named), of_name=of_name, **slots
                )
                named, is_quoted = True, False
        return said

    def _without_moot_price(self, items: Sequence[Item]) -> Sequence[Item]:
        """ "How much?" is read as the first of several prices. If another is known, that will do."""
        has_price = any(item.attribute in self._prices[1:] and item.value != NONE for item in items)
        return [item for item in items if item != Item(self._prices[0], NONE)] if has_price else items

    def _quotation(self, group: Sequence[Item]) -> tuple[str, dict[str, Fragment]]:
        return self._replies.quotation, {"value": spoken(str(group[0].value).rstrip("."))}

    def _fact(self, group: Sequence[Item], metres: str) -> tuple[str, dict[str, Fragment]]:
        """The template for one attribute of a venue, and what fills it besides the venue's name."""
        first, phrasing = group[0], self._phrasing
        if self._ontology.is_wider(first):
            return self._wider_fact(group, metres)
        hours = read_hours(str(first.value)) if first.attribute == self._venues.hours_attribute else None
        if hours and len(group) == 1 and (week := hours.in_words()):
            return self._replies.open, {"value": spoken(week)}
        if hours and (closure := re.fullmatch(r"(?i)(\w+ly |)closed ?(.*)", str(first.value))):
            adverb, when = closure[1].strip().lower(), closure[2]
            return self._replies.closed, {"value": spoken(when or adverb or "at present")}
        wording = phrasing.wording(first.attribute)
        if first.value == NONE and "yes" in wording.words:
            return self._replies.unknown_whether, {"verb": phrasing.verb([Item(first.attribute, "yes")])}
        has_verb = "verb" in wording.model_fields_set or first.attribute == self._ontology.type_attribute
        template = wording.fact or ("{name} {verb}." if has_verb else "The {label}{of_name} is {value}.")
        label = Fragment.of(phrasing.label(first.attribute))
        slots = {"label": label, "value": phrasing.values(group), "verb": phrasing.verb(group)}
        return self._replies.unknown if first.value == NONE else template, slots

    def _wider_fact(self, group: Sequence[Item], metres: str) -> tuple[str, dict[str, Fragment]]:
        first, replies = group[0], self._replies
        if first.attribute == OPEN:
            days = joined([spoken(when_in_words(str(item.value))) for item in group], ", ", " and ")
            return replies.closed if first.negated else replies.open, {"value": days}
        if first.attribute == CLOSE_TO:
            origin = self._phrasing.value(Item(NAME, first.value))
            if metres == NONE:
                return replies.distance_unknown, {"value": origin}
            distance = spoken(
                ", or ".join(filter(None, [distance_in_words(int(metres)), walk_in_words(int(metres))]))
            )
            return replies.distance, {
                "value": origin,
                "distance": joined([distance, "," * ("," in distance.text)], ""),
            }
        if first == NEAR_IT:
            return replies.surroundings_unknown, {}
        words = joined([f'"{item.value}"' for item in group if item.attribute == UNKNOWN], ", ", " or ")
        return replies.unknown_of_venue, {"words": words}
