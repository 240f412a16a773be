"""Fills in what a turn leaves unsaid, since the exchange before it has made that plain."""

from itertools import filterfalse

from sds.acts import NAME, Act, ActType, Item, together
from sds.acts.wider import (
    AS_ASKED,
    LIST,
    NOT_AS_ASKED,
    RANK,
    REF,
    UNKNOWN,
    Position,
)
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.references import References, at_index
from sds.dialogue.common.whole_turn.sorting import sort_items
from sds.domain import Domain

_BOTH = Item(REF, Position.BOTH)


class Completer:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues, self._references = domain.ontology, domain.venues, References(domain)

    def completed(self, turn: Act, memory: Memory) -> Act:
        if AS_ASKED in turn.items or NOT_AS_ASKED in turn.items:
            return self._as_asked(turn, memory)
        if implied := self._implied_subjects(turn, memory):
            return Act(turn.type, (*map(Item, turn.requested), *implied), turn.rest)
        prompt = memory.discourse.act
        if not (prompt.type is ActType.SELECT or turn.type is ActType.REQALTS or memory.listed):
            return turn
        act = sort_items(turn, self._ontology)
        subjects = tuple(filter(_is_subject, turn.items))
        if prompt.type is ActType.SELECT and not prompt.venue:
            # A position answers a choice between values as the value itself would.
            chosen = [option for position in act.positions for option in at_index(position, prompt.valued)]
            others = [item for item in turn.items if item.attribute != REF]
            return Act(turn.type, (*chosen, *others), turn.rest) if chosen else turn
        if (
            turn.type is ActType.REQALTS
            and subjects == turn.items
            and (act.names or act.positions or act.descriptions)
        ):
            # "And the first one?" puts the last question again.
            questions = [part for part in memory.last_heard.parts if is_question(part)] or [
                Act(ActType.INFORM)
            ]
            again = [Act(kind, (*filterfalse(_is_subject, items), *subjects)) for kind, items, _ in questions]
            return together([*again, *turn.rest])
        has_just_listed = memory.listed and Item(LIST, memory.listed[0]) in memory.discourse.last.items
        if (
            has_just_listed
            and is_question(turn)
            and not (subjects or act.rankings or act.listed or (act.requested and act.constraints))
        ):
            return Act(turn.type, (*turn.items, _BOTH), turn.rest)
        return turn

    def _implied_subjects(self, turn: Act, memory: Memory) -> list[Item]:
        """A question may be about the two venues of the one before, or about where the caller is staying."""
        if turn.type is not ActType.REQUEST or not turn.requested:
            return []
        types = [item for item in turn.valued if item.attribute == self._ontology.type_attribute]
        latest = [self._references.fitting(memory.recent, [kind])[-1:] for kind in types]
        if len(types) == len(turn.valued) > 1 and all(latest):  # "The numbers of the hotel and the bar"
            return [Item(NAME, name) for (name,) in latest]
        if turn.valued:
            is_described = not any(
                item.attribute == NAME or self._ontology.is_wider(item) for item in turn.valued
            )
            known = [*filter(None, [memory.here]), *memory.recent] if is_described else []
            return [Item(NAME, memory.here)] * (self._references.fitting(known, turn.valued) == [memory.here])
        last = memory.last_heard
        measures = [str(item.value).partition(" ")[2] for item in last.items if item.attribute == RANK]
        is_of_several = _BOTH in last.items or (len(last.venues) > 1 and len(memory.recent) > 1)
        is_of_the_winner = measures and set(turn.requested).isdisjoint(measures)
        are_answered = set(last.venues) <= set(memory.recent)
        return (
            list(filter(_is_subject, last.items))
            if is_of_several and are_answered and not is_of_the_winner
            else []
        )

    def _as_asked(self, turn: Act, memory: Memory) -> Act:
        """After "does it have a pool?", "one that does" seeks a pool, in a venue of the same type."""
        is_denied, kind = NOT_AS_ASKED in turn.items, self._ontology.type_attribute
        asked = [item for part in memory.last_heard.parts if is_question(part) for item in part.items]
        features = [
            Item(key, self._ontology.spelling(key, "yes")) for key, value, _ in asked if value is None
        ]
        guesses = [item for item in (*asked, *features) if item.value and not _picks_or_ranks(item)]
        wishes = [item._replace(negated=is_denied and item.attribute != UNKNOWN) for item in guesses]
        own = [item for item in turn.items if item not in (AS_ASKED, NOT_AS_ASKED)]
        if kind and memory.discussed and all(item.attribute != kind for item in (*own, *wishes)):
            own += [Item(kind, value) for value in self._venues.named(memory.discussed).values(kind)[:1]]
        return Act(ActType.REQALTS, (*own, *wishes), turn.rest)


def is_question(act: Act) -> bool:
    return act.type is ActType.CONFIRM or bool(act.requested)


def _is_subject(item: Item) -> bool:
    """Whether the item says which venue is meant."""
    picks = item.attribute == REF and ("=" in str(item.value) or item.value in list(Position))
    return picks or (item.attribute == NAME and item.value is not None and not item.negated)


def _picks_or_ranks(item: Item) -> bool:
    return item.attribute in (NAME, REF, RANK)
