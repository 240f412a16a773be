"""Sentences about the system itself: what it doesn't know, can't do, has assumed, or can offer."""

from sds.acts import NAME, NONE, Act, Item
from sds.acts.wider import LATER, LIST, NOW, OF_IT, UNKNOWN, Paraphrase, Service
from sds.domain import Domain
from sds.generation.phrasing import Phrasing
from sds.generation.templates import Replies
from sds.generation.utterance import Fragment, Sentence, joined, sentences, with_article

_NAMED_AT_MOST = 4
_SERVICES = {
    Service.BOOKING: "make bookings",
    Service.ORDERING: "take orders or payments",
    Service.CALLING: "make calls",
    Service.SENDING: "send messages",
    Service.TAXI: "get you a taxi",
    Service.DIRECTIONS: "give directions",
}


class Notices:
    def __init__(self, domain: Domain, phrasing: Phrasing, replies: Replies) -> None:
        self._ontology, self._phrasing, self._replies = domain.ontology, phrasing, replies
        kind = domain.ontology.type_attribute
        subtypes = sorted(domain.ontology.subtypes.values(), key=lambda subtype: -subtype.prior)
        self._types = [Item(str(kind), subtype.name) for subtype in subtypes]

    def admission(self, act: Act) -> list[Sentence]:
        """For `inform(unknown=gym)`, and for `inform(music=none)`, which says that a lack isn't recorded."""
        unknown = [str(item.value) for item in act.valued if item.attribute == UNKNOWN]
        services = [_SERVICES[Service(words)] for words in unknown if words in list(Service)]
        things = [f'"{words}"' for words in unknown if words not in list(Service)]
        said = sentences(self._replies.unknown_words, words=joined(things, ", ", " or ")) if things else []
        said += sentences(self._replies.cannot, words=joined(services, ", ", " or ")) if services else []
        for lack in (item for item in act.valued if item.value == NONE):
            said += sentences(self._replies.lack_unknown, label=self._phrasing.thing(lack.attribute))
        return said

    def acknowledgement(self, act: Act) -> list[Sentence]:
        """What a paraphrase was taken for, or that the system comes to a second goal now or later."""
        if act.items[0] in (NOW, LATER):
            template = self._replies.goal_now if act.items[0] == NOW else self._replies.goal_later
            name = self._phrasing.value(Item(NAME, act.venue)) if act.venue else None
            return sentences(
                template, description=name or joined(["the", self._phrasing.description(act.items[1:], "or")])
            )
        paraphrases = [(item, item.value.said) for item in act.items if isinstance(item.value, Paraphrase)]
        return [
            sentence
            for item, words in paraphrases
            for sentence in sentences(
                self._replies.taken_as, words=f'"{words}"', description=self._meaning(item)
            )
        ]

    def _meaning(self, item: Item) -> Fragment:
        """A value is said with its noun, since "to mean with parking" is no English."""
        if item.attribute == NAME or self._ontology.is_wider(item):
            return self._phrasing.option(item)
        return with_article(self._phrasing.description([item], "or"))

    def abilities(self, act: Act) -> list[Sentence]:
        """`help(list=name)` offers a search, and `help(list=addr,list=phone)` a venue's details."""
        attributes = [str(item.value) for item in act.valued if item.attribute == LIST]
        if attributes != [NAME]:
            labels = joined(map(self._phrasing.label, attributes), ", ", " or ")
            template = self._replies.can_tell if OF_IT in act.items else self._replies.can_tell_of_any
            return sentences(template, options=labels)
        return sentences(self._replies.can_find, options=self._searches())

    def _searches(self) -> Fragment:
        if len(self._types) > 1:
            kinds: list[Fragment | str] = [
                self._phrasing.description([item], "or", many=True) for item in self._types[:_NAMED_AT_MOST]
            ]
            return joined([*kinds, *["more"] * (len(self._types) > _NAMED_AT_MOST)], ", ", " and ")
        searchable = [
            key for key in self._ontology.values if key not in (NAME, self._ontology.type_attribute)
        ]
        labels = joined(map(self._phrasing.label, searchable[:_NAMED_AT_MOST] or [NAME]), ", ", " or ")
        return joined([self._phrasing.description(self._types, "or", many=True), "by", labels])
