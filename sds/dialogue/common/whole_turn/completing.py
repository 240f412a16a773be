"""Fills in what a turn leaves unsaid, since the exchange before it has made that plain."""

from collections.abc import Sequence
from itertools import filterfalse

from sds.acts import NAME, Act, ActType, Item, together
from sds.acts.wider import AS_ASKED, BOTH, LIST, NOT_AS_ASKED, RANK, REF, UNKNOWN, Position, end_and_measure
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.references import References, at_index
from sds.dialogue.common.whole_turn.sorting import sort_items
from sds.domain import Domain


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
            return _with_chosen_values(turn, act.positions, prompt.valued)
        only_picks_venues = subjects == turn.items and (act.names or act.positions or act.descriptions)
        if turn.type is ActType.REQALTS and only_picks_venues:
            return together([*_asked_again(memory.last_heard, subjects), *turn.rest])
        has_just_listed = memory.listed and Item(LIST, memory.listed[0]) in memory.discourse.last.items
        says_of_what = subjects or act.rankings or act.listed or (act.requested and act.constraints)
        if has_just_listed and is_question(turn) and not says_of_what:
            return Act(turn.type, (*turn.items, BOTH), turn.rest)
        return turn

    def _implied_subjects(self, turn: Act, memory: Memory) -> list[Item]:
        """The venues that a request is about, where it doesn't name them."""
        if turn.type is not ActType.REQUEST or not turn.requested:
            return []
        if turn.valued:
            return [Item(NAME, name) for name in self._described_venues(turn.valued, memory)]
        return _subjects_still_in_question(turn.requested, memory)

    def _described_venues(self, description: Sequence[Item], memory: Memory) -> list[str]:
        """Those of "the numbers of the hotel and the bar", or the caller's own in "my hotel's number"."""
        fitting, attributes = self._references.fitting, {item.attribute for item in description}
        if len(description) > 1 and attributes == {self._ontology.type_attribute}:
            of_each_type = [fitting(memory.recent, [kind]) for kind in description]
            if all(of_each_type):
                return [names[-1] for names in of_each_type]
        has_only_values = NAME not in attributes and not any(map(self._ontology.is_wider, description))
        if not (memory.here and has_only_values):
            return []
        is_the_only_fit = fitting([memory.here, *memory.recent], description) == [memory.here]
        return [memory.here] if is_the_only_fit else []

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


def _with_chosen_values(turn: Act, positions: Sequence[Position], options: Sequence[Item]) -> Act:
    """A position answers a choice between values as the value itself would."""
    chosen = [option for position in positions for option in at_index(position, options)]
    others = [item for item in turn.items if item.attribute != REF]
    return Act(turn.type, (*chosen, *others), turn.rest) if chosen else turn


def _asked_again(last_heard: Act, subjects: Sequence[Item]) -> list[Act]:
    """ "And the first one?" puts the last questions again, of other venues."""
    questions = list(filter(is_question, last_heard.parts)) or [Act(ActType.INFORM)]
    return [Act(kind, (*filterfalse(_is_subject, items), *subjects)) for kind, items, _ in questions]


def _subjects_still_in_question(requested: Sequence[str], memory: Memory) -> list[Item]:
    """After a turn about several venues, a request is about them all, unless it is about the winner."""
    last = memory.last_heard
    measures = [end_and_measure(item)[1] for item in last.items if item.attribute == RANK]
    is_of_several = BOTH in last.items or (len(last.venues) > 1 and len(memory.recent) > 1)
    is_of_the_winner = measures and set(requested).isdisjoint(measures)
    were_answered = set(last.venues) <= set(memory.recent)
    if is_of_several and were_answered and not is_of_the_winner:
        return list(filter(_is_subject, last.items))
    return []


def _is_subject(item: Item) -> bool:
    """Whether the item says which venue is meant."""
    picks = item.attribute == REF and ("=" in str(item.value) or item.value in list(Position))
    return picks or (item.attribute == NAME and item.value is not None and not item.negated)


def _picks_or_ranks(item: Item) -> bool:
    return item.attribute in (NAME, REF, RANK)
