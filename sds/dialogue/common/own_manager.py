"""Lets a researcher's manager, written for the paper's acts, serve callers who say more."""

from typing import Any, NamedTuple

from sds.acts import DONTCARE, NAME, Act, ActType, Bounds, Item
from sds.dialogue.common.answers import Answers
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.manager import GoalBelief, Manager, Move
from sds.domain import Domain
from sds.nbest import NBest, merged


class OwnState(NamedTuple):
    tracked: Any
    filters: tuple[Item, ...] = ()
    """The constraints that the manager wasn't given, from the best hypothesis of each turn."""
    discourse: Discourse = Discourse()


class OwnManager:
    """The manager hears bounds as the searchable values within them, and none of the wider items.

    Where its offer breaks a constraint that it never heard, a venue that meets them all is offered instead.
    """

    def __init__(self, domain: Domain, manager: Manager[Any]) -> None:
        self._ontology, self._venues, self._answers = domain.ontology, domain.venues, Answers(domain)
        self.manager = manager

    def start(self) -> OwnState:
        return OwnState(self.manager.start())

    def hear(self, state: OwnState, acts: NBest[Act]) -> OwnState:
        stated = acts[0][0].valued if acts else ()
        attributes = {item.attribute for item in stated}
        is_new_search = state.discourse.venue and attributes & {NAME, self._ontology.type_attribute}
        kept = [] if is_new_search else [item for item in state.filters if item.attribute not in attributes]
        added = [item for item in stated if item.value != DONTCARE and self._is_lost_on_the_manager(item)]
        heard = merged((self._narrowed(act), probability) for act, probability in acts)
        return OwnState(self.manager.hear(state.tracked, heard), (*kept, *added), state.discourse)

    def choose(self, state: OwnState) -> Move:
        move = self.manager.choose(state.tracked)
        if not (state.filters and move.act.type is ActType.INFORM and move.act.venue):
            return move
        wanted = [
            item for goal in self.goals(state, 1) for item in goal.constraints if item.value != DONTCARE
        ]
        is_new = move.act.venue != state.discourse.venue
        suits = self._venues.having(NAME, move.act.venue) & self._venues.matching(state.filters)
        if suits and not is_new:
            return move
        if suits:
            return self._answers.offer(self._venues.named(move.act.venue), wanted, move.act.requested)
        return self._answers.find(wanted, state.discourse)

    def said(self, state: OwnState, move: Move) -> OwnState:
        tracked = self.manager.said(state.tracked, move._replace(act=self._narrowed(move.act)))
        return OwnState(tracked, state.filters, state.discourse.after(move))

    def goals(self, state: OwnState, count: int) -> list[GoalBelief]:
        goals = self.manager.goals(state.tracked, count)
        filtered = {item.attribute for item in state.filters}
        own = ([item for item in goal.constraints if item.attribute not in filtered] for goal in goals)
        return [
            goal._replace(constraints=(*items, *state.filters))
            for goal, items in zip(goals, own, strict=True)
        ]

    def _is_lost_on_the_manager(self, item: Item) -> bool:
        """It hears the parts of a joint value, but takes them for alternatives."""
        return not self._as_values(item) or len(self._ontology.components(item)) > 1

    def _narrowed(self, act: Act) -> Act:
        return Act(act.type, tuple(value for item in act.items for value in self._as_values(item)))

    def _as_values(self, item: Item) -> list[Item]:
        """The item in the paper's language. It is empty if that can't say it."""
        if not isinstance(item.value, Bounds):
            return [] if self._ontology.is_wider(item) else self._ontology.components(item)
        numbers = self._venues.numbers(item.attribute) if item.attribute in self._ontology.values else {}
        within = [
            value for value in sorted(numbers, key=numbers.__getitem__) if item.value.holds(numbers[value])
        ]
        return [Item(item.attribute, value) for value in within]
