"""Sentences about several venues at once: lists, rankings, comparisons, and which of them is meant."""

import re
from collections.abc import Sequence

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import (
    BEST,
    COUNT,
    ENDS_LIST,
    LIST,
    NEAREST,
    NEXT,
    PARTLY_KNOWN,
    RANK,
    REF,
    Extreme,
    Position,
    end_and_measure,
)
from sds.domain import Domain
from sds.domain.purposes import Purpose, attributes_for
from sds.generation.conditions import count_in_words
from sds.generation.phrasing import Phrasing, plural
from sds.generation.templates import Replies
from sds.generation.utterance import Fragment, Sentence, joined, sentences

_PLACES = (NEXT, *(Item(REF, position) for position in Position))
_BRANCH = re.compile(r"(.+) \((.+)\)")
_OF_PRICES = {Extreme.LOWEST: ("cheaper", "cheapest"), Extreme.HIGHEST: ("more expensive", "most expensive")}
_OF_HOURS = {"opening": ("open earlier", "earliest-opening"), "closing": ("open later", "latest-closing")}
_OF_YEARS = {Extreme.LOWEST: ("older", "oldest"), Extreme.HIGHEST: ("newer", "newest")}
_OF_MEASURES = {
    "size": {Extreme.LOWEST: ("smaller", "smallest"), Extreme.HIGHEST: ("bigger", "biggest")},
    "length": {Extreme.LOWEST: ("shorter", "shortest"), Extreme.HIGHEST: ("longer", "longest")},
    "duration": {Extreme.LOWEST: ("shorter", "shortest"), Extreme.HIGHEST: ("longer", "longest")},
    "difficulty": {Extreme.LOWEST: ("easier", "easiest"), Extreme.HIGHEST: ("harder", "hardest")},
    "weight": {Extreme.LOWEST: ("lighter", "lightest"), Extreme.HIGHEST: ("heavier", "heaviest")},
}
_OF_COUNTS = {Extreme.LOWEST: ("fewer", "fewest"), Extreme.HIGHEST: ("more", "most")}
_YEAR_OF_BEGINNING = re.compile("year|(year_)?(opened|built|founded|established|released)")
_COMPARATIVES = {Extreme.LOWEST: "lower", Extreme.HIGHEST: "higher"}


class Overviews:
    def __init__(self, domain: Domain, phrasing: Phrasing, replies: Replies) -> None:
        self._ontology, self._phrasing, self._replies = domain.ontology, phrasing, replies
        self._prices = attributes_for(Purpose.PRICE, domain.ontology.attributes)

    def listing(self, act: Act) -> list[Sentence]:
        """Its first `list` item says what is listed, and the others are the entries."""
        attribute, *entries = [str(item.value) for item in act.valued if item.attribute == LIST]
        count, constraints = _count(act), self._constraints(act)
        venues = self._phrasing.description(constraints, "or", many=count != 1 or attribute != NAME)
        rank = next((item for item in act.valued if item.attribute == RANK), None)
        label = self._phrasing.label(attribute)
        label = plural(label) if count > 1 else label
        return sentences(
            self._list_template(act, attribute, bool(entries)),
            dict.fromkeys(act.items, ""),
            count=count_in_words(count),
            options=joined(
                [self._phrasing.listed(Item(attribute, entry)) for entry in entries], ", ", " and "
            ),
            description=venues,
            among=joined([" among", venues]) if constraints else "",
            label=self._order(rank) if rank else label,
        )

    def _list_template(self, act: Act, attribute: str, has_entries: bool) -> str:
        replies, is_whole = self._replies, ENDS_LIST in act.items
        if NEXT in act.items:
            going_on = replies.list_end if is_whole else replies.list_next
            return going_on if has_entries else replies.list_over
        if attribute == NAME and any(item.attribute == RANK for item in act.items):
            return replies.list_ranked
        if attribute == NAME:
            several = replies.list_all if is_whole else replies.list_first
            return several if has_entries else replies.list_one
        if _count(act) > 1:
            return replies.values_all if is_whole else replies.values_first
        return replies.value_only if has_entries else replies.values_unknown

    def ranking(self, act: Act) -> list[Sentence]:
        rank = next(item for item in act.valued if item.attribute == RANK)
        if not act.venue:
            return sentences(self._replies.cannot_rank, label=self._measure(rank))
        if not any(item.attribute == COUNT for item in act.items):
            return self._comparison(act, rank)
        is_tied = _count(act) > 1
        noun = self._phrasing.description(self._constraints(act), "or", many=is_tied)
        place = next((f"{item.value} " for item in act.valued if item in _PLACES), "")
        if superlative := self._adjectives(rank)[1]:
            best = joined([f"the {place}{superlative}", noun])
        else:
            extreme = Extreme(end_and_measure(rank)[0])
            things = self._counted(rank)
            top = f"{_OF_COUNTS[extreme][1]} {things}" if things else f"{extreme} {self._measure(rank)}"
            has = "with" if " with " not in noun.text else "and"
            best = joined(["the", noun, f"{has} the {place}{top}"])
        template = self._replies.rank_tied if is_tied else self._replies.rank_top
        caveat = ", as far as I know" * (PARTLY_KNOWN in act.items)
        name = self._phrasing.value(Item(NAME, act.venue))
        return sentences(template, name=name, description=joined([best, caveat], ""))

    def which(self, act: Act) -> list[Sentence]:
        """Branches of a chain are told apart by what follows the name that they share."""
        names = [item for item in act.valued if item.attribute == NAME]
        branches = [found for item in names if (found := _BRANCH.fullmatch(str(item.value)))]
        count, conveys = _count(act), dict.fromkeys(act.items, "")
        options = list(map(self._phrasing.value, names))
        opening = sentences(self._replies.namesakes, conveys, count=count_in_words(count))
        if len(branches) == len(names) and len({found[1] for found in branches}) == 1:
            options = [self._phrasing.value(Item(NAME, found[2])) for found in branches]
            chain = self._phrasing.value(Item(NAME, branches[0][1]))
            opening = sentences(self._replies.branches, conveys, count=count_in_words(count), name=chain)
        template = self._replies.which if count == len(names) else self._replies.which_like
        return opening + sentences(template, options=joined(options, ", ", " or "))

    def _comparison(self, act: Act, rank: Item) -> list[Sentence]:
        ahead, behind = (self._names(act, negated) for negated in (False, True))
        measure = self._measure(rank)
        if len(ahead) > 1:
            return sentences(self._replies.level, options=joined(ahead, ", ", " and "), label=measure)
        if adjective := self._adjectives(rank)[0]:
            comparative = f"is {adjective}"
        else:
            extreme, things = Extreme(end_and_measure(rank)[0]), self._counted(rank)
            more = f"{_OF_COUNTS[extreme][0]} {things}" if things else f"a {_COMPARATIVES[extreme]} {measure}"
            comparative = f"has {more}"
        verb = joined([comparative, "than", joined(behind, ", ", " and ")])
        templates = {ActType.AFFIRM: self._replies.yes, ActType.NEGATE: self._replies.no}
        return sentences(templates.get(act.type, "{name} {verb}."), name=ahead[0], verb=verb)

    def _names(self, act: Act, negated: bool) -> list[Fragment]:
        return [self._phrasing.value(i) for i in act.valued if i.attribute == NAME and i.negated == negated]

    def _adjectives(self, rank: Item) -> tuple[str, str]:
        """The comparative and the superlative, where English has one word for the ranking."""
        extreme, attribute = end_and_measure(rank)
        if rank == NEAREST:
            return "nearer", "nearest"
        if extreme in _OF_HOURS:
            return _OF_HOURS[extreme]
        if attribute in _OF_MEASURES:
            return _OF_MEASURES[attribute][Extreme(extreme)]
        if _YEAR_OF_BEGINNING.fullmatch(attribute):
            return _OF_YEARS[Extreme(extreme)]
        return _OF_PRICES[Extreme(extreme)] if attribute in self._prices else ("", "")

    def _order(self, rank: Item) -> str:
        """ "Cheapest", or "highest rating"."""
        return self._adjectives(rank)[1] or f"{end_and_measure(rank)[0]} {self._measure(rank)}"

    def _counted(self, rank: Item) -> str:
        """ "Seats", if the ranking is by the number of seats."""
        return self._measure(rank).partition("number of ")[2]

    def _measure(self, rank: Item) -> str:
        extreme, attribute = end_and_measure(rank)
        if extreme in _OF_HOURS:
            return f"{extreme} time"
        return {NEAREST: "distance", BEST: "quality"}.get(rank) or self._phrasing.label(attribute)

    def _constraints(self, act: Act) -> Sequence[Item]:
        return list(filter(self._ontology.is_constraint, act.items))


def _count(act: Act) -> int:
    return next(int(str(item.value)) for item in act.valued if item.attribute == COUNT)
