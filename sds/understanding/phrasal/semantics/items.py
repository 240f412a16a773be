"""Turns a frame into items, and the frame of a question into acts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import COUNT, HOW_FAR, LIST, NEAR_IT, REF, UNKNOWN, Relation, described
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import Mood

Items = tuple[Item, ...]


class FrameItems(NamedTuple):
    """The fields are those of `SemanticFrame`."""

    requests: Items
    values: Items
    wider: Items
    unknowns: Items
    strangers: Items
    services: Items
    is_wish: bool

    @classmethod
    def of(cls, frame: SemanticFrame) -> Self:
        """A caller who gives an attribute's value is not asking for it, unless they are only guessing."""
        values, wider = frame.items, frame.wider
        if frame.refers_back and not frame.requests:
            values, wider = [], [*wider, *map(described, values)]
        given = {item.attribute for item in values if frame.mood is Mood.WISH}
        requests = [attribute for attribute in frame.requests if attribute not in given]
        return cls(
            requests=tuple(map(Item, requests)),
            values=tuple(item for item in values if item.attribute not in requests or item.attribute == NAME),
            wider=tuple(_of_venues(item) if item.value in given else item for item in wider),
            unknowns=_unknown(frame.unknowns),
            strangers=_unknown(frame.strangers),
            services=_unknown(frame.services),
            is_wish=frame.mood is Mood.WISH,
        )

    @property
    def subject(self) -> Items:
        """The items that say which venue is meant."""
        return tuple(filter(_picks_a_venue, (*self.values, *self.wider)))

    @property
    def is_only_subject(self) -> bool:
        return len(self.subject) == len(self.values) + len(self.wider)

    def as_yes_no_question(self) -> Iterator[Act]:
        """What is unknown is asked about by itself, so that the rest can still get its yes or no."""
        subject = self.subject
        if not self.is_only_subject or (self.strangers and not self.requests):
            yield Act(ActType.CONFIRM, (*self.values, *self.wider, *self.strangers))
        elif subject and not (self.requests or self.unknowns):
            yield Act(ActType.CONFIRM if self.values else ActType.INFORM, subject)
        if self.requests:
            yield Act(ActType.REQUEST, (*self.requests, *subject, *self.strangers))
        yield from (Act(ActType.CONFIRM, (*subject, unknown)) for unknown in self.unknowns)

    def as_open_question(self) -> Iterator[Act]:
        if self.requests and HOW_FAR in self.wider:
            yield Act(ActType.REQUEST, (*self.requests, *self.values, *self.strangers))
            yield Act(ActType.REQUEST, (*self.values, *self.wider, *self.strangers))
        elif (
            self.requests or self.strangers or not (self.is_only_subject and (self.unknowns or self.services))
        ):
            yield Act(ActType.REQUEST, (*self.requests, *self.values, *self.wider, *self.strangers))
        kind = ActType.INFORM if self.is_wish and not self.is_only_subject else ActType.REQUEST
        yield from (Act(kind, (*self.subject, unknown)) for unknown in self.unknowns)

    def as_services(self) -> Iterator[Act]:
        subject = self.subject if self.is_only_subject and not self.requests else ()
        return (Act(ActType.REQUEST, (service, *subject)) for service in self.services)


def _picks_a_venue(item: Item) -> bool:
    if item.attribute != REF:
        return item.attribute == NAME and not item.negated
    return item not in (NEAR_IT, HOW_FAR) and str(item.value).split()[0] not in list(Relation)


def _of_venues(item: Item) -> Item:
    """ "A hotel, what have you got?" lists no types, since the caller has chosen one."""
    return item._replace(value=NAME) if item.attribute in (LIST, COUNT) else item


def _unknown(phrases: Iterable[str]) -> Items:
    return tuple(Item(UNKNOWN, words) for words in phrases)
