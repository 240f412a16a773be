"""Tells "a pool and parking" from "a pool or parking", where a venue may have several values of a column."""

from collections.abc import Sequence
from functools import cache

from sds.acts import DONTCARE, NAME, Act, ActType, Item, together
from sds.acts.wider import all_of, joint
from sds.domain import Domain
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.setting import words_of

_ADDING = frozenset({"also", "additionally", "plus"})
_ADDING_AT_THE_START = (("and", "a"), ("and", "an"), ("and", "with"))
_ADDING_AT_THE_END = (("too",), ("as", "well"))
_LIMITING = frozenset({"but", "without", "and"})
_OF_ONE_VENUE = frozenset({"both", "with", "has", "have"})
_WISHES = (ActType.INFORM, ActType.HELLO, ActType.AFFIRM, ActType.NEGATE, ActType.REQALTS, ActType.REQUEST)


class Conjunctions:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._holds_lists = cache(self._is_a_column_of_lists)

    def marked(self, turn: Act, spans: Sequence[Span]) -> Act:
        """The turn with `all_of(attribute)` beside values that must all hold."""
        return together([self._marked(act, spans) for act in turn.parts])

    def _marked(self, act: Act, spans: Sequence[Span]) -> Act:
        given = [item for item in act.valued if item.value != DONTCARE and self._holds_lists(item.attribute)]
        marks = [
            all_of(attribute)
            for attribute in dict.fromkeys(item.attribute for item in given)
            if self._must_all_hold([item for item in given if item.attribute == attribute], act, spans)
        ]
        return Act(act.type, (*act.items, *marks))

    def _must_all_hold(self, items: Sequence[Item], act: Act, spans: Sequence[Span]) -> bool:
        wanted, words, kind = [item for item in items if not item.negated], words_of(spans), act.type
        if not wanted or _are_alternatives(wanted, spans):
            return False
        if len(items) == 1:
            # "I also need a bar with wine" is another search.
            return act == Act(ActType.INFORM, tuple(items)) and _adds_to_a_wish(words)
        if len(wanted) < len(items):
            # "Wine, not beer" only corrects, and is met by a bar that has both. "Wine but no beer" is not.
            return kind in _WISHES and not _LIMITING.isdisjoint(words)
        # "I like Indian and Thai food" takes either, unless some venue serves both.
        is_of_one_venue = self._venues.matching([joint(wanted)]) or _OF_ONE_VENUE.intersection(words)
        return kind is ActType.CONFIRM or (kind in _WISHES and bool(is_of_one_venue))

    def _is_a_column_of_lists(self, attribute: str) -> bool:
        if attribute not in self._ontology.values or attribute in (NAME, self._ontology.type_attribute):
            return False
        holders = (self._venues.having(attribute, value) for value in self._venues.values(attribute))
        return sum(map(int.bit_count, holders)) > self._venues.knowing(attribute).bit_count()


def _are_alternatives(values: Sequence[Item], spans: Sequence[Span]) -> bool:
    """As in "Thai or Indian" and "Thai and Indian restaurants", or where one word stands for several."""
    places = [at for at, span in enumerate(spans) if not set(_values_in(span)).isdisjoint(values)]
    if len(places) < len(values):
        return True
    is_before_a_plural = any(map(_is_plural_venue, spans[places[-1] + 1 : places[-1] + 2]))
    return is_before_a_plural or "or" in words_of(spans[places[0] : places[-1]])


def _is_plural_venue(span: Span) -> bool:
    is_a_noun = any(token.kind in (Kind.VALUE, Kind.HINT) for token in span.meaning)
    return is_a_noun and span.words[-1].endswith("s")


def _values_in(span: Span) -> list[Item]:
    return [item for token in span.meaning if token.kind == Kind.VALUE for item in token.readings]


def _adds_to_a_wish(words: tuple[str, ...]) -> bool:
    """As "and a pool" and "it must have a pool too" do. "And Italian?" turns to something else."""
    ends_so = any(words[-len(ending) :] == ending for ending in _ADDING_AT_THE_END)
    return words[:2] in _ADDING_AT_THE_START or ends_so or not _ADDING.isdisjoint(words)
