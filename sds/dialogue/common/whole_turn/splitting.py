"""Splits one hypothesis into the single act that a manager hears, and the rest."""

from sds.acts import NULL, Act, ActType
from sds.acts.wider import (
    NEAR_IT,
    Paraphrase,
)
from sds.dialogue.common.whole_turn.extras import NO_EXTRAS, Ambiguity, Extras
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.parts import TurnParts
from sds.dialogue.common.whole_turn.references import References
from sds.dialogue.common.whole_turn.resolving import Resolver
from sds.dialogue.common.whole_turn.sorting import SortedAct, is_plain, sort_items
from sds.domain import Domain

MOST_ACTS = 8
"""A reply to more than this many acts would be too long to take in."""


class Splitter:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._resolver = domain.ontology, Resolver(domain)
        self._references = References(domain)

    def split(self, turn: Act, memory: Memory) -> tuple[Act, Extras]:
        if is_plain(turn):
            return turn, NO_EXTRAS
        parts = TurnParts(self._ontology, memory.discussed)
        for act in turn.parts[:MOST_ACTS]:
            said = self._of_an_earlier_venue(sort_items(act, self._ontology), memory, turn)
            if parts.wishes and said.marks == {NEAR_IT} and said.values(self._ontology.type_attribute):
                parts.add(said)  # In "a hotel, and a bar nearby", the hotel has yet to be found.
                continue
            resolved, trouble, namesakes = self._resolver.resolve(said, memory)
            if namesakes:
                return NULL, Extras(ambiguity=Ambiguity(namesakes, turn))
            parts.notices += [
                Act(ActType.ACK, (item,)) for item in act.items if isinstance(item.value, Paraphrase)
            ]
            parts.notices += [trouble] if trouble else []
            parts.add(resolved)
        return parts.main_and_extras()

    def _of_an_earlier_venue(self, act: SortedAct, memory: Memory, turn: Act) -> SortedAct:
        """ "The hotel's number and the bar's address" are two questions, if both venues have come up."""
        if not (turn.rest and act.requested and act.constraints) or act.names or act.descriptions:
            return act
        types = act.values(self._ontology.type_attribute)
        known = self._references.fitting(memory.recent, types) if tuple(types) == act.constraints else []
        return act._replace(names=(known[-1],), constraints=()) if known else act
