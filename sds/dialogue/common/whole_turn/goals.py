"""Keeps a manager's state for each of the caller's goals, and tells it what was said in its name."""

from collections.abc import Sequence
from typing import Any

from sds.acts import DONTCARE, NAME, Act, ActType, Bounds, Item
from sds.acts.wider import CLOSE_TO, COUNT, LIST, MENTIONS, NEAR_IT, NOW, RANK, located, words_and_place
from sds.dialogue.common.whole_turn.extras import PROMPTS, Extras
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.parts import with_mentions_joined
from sds.dialogue.common.whole_turn.relations import Relations
from sds.dialogue.common.whole_turn.state import QueuedGoal, WholeTurnState
from sds.dialogue.manager import GREETING, Manager, Move
from sds.domain import Domain
from sds.domain.purposes import Purpose, attributes_for
from sds.nbest import NBest, merged

_REFINING = (ActType.INFORM, ActType.REQALTS, ActType.NEGATE)


class GoalStates:
    def __init__(self, domain: Domain, manager: Manager[Any]) -> None:
        self._domain, self._ontology = domain, domain.ontology
        self._prices = attributes_for(Purpose.PRICE, domain.ontology.attributes)
        self._localities = attributes_for(Purpose.LOCALITY, domain.ontology.values)
        self._relations = Relations(domain)
        self.manager = manager

    def opened(self) -> Any:
        """The manager's state for a goal of which nothing has been said."""
        return self.manager.said(self.manager.start(), GREETING)

    def search(self, tracked: Any) -> list[Item]:
        """The likeliest goal, as a search. After a venue was asked for by name, that is for its type."""
        goal = self._likeliest(tracked)
        searched = [item for item in goal.items if item.value not in (DONTCARE, *goal.venues) or item.negated]
        kind = self._ontology.type_attribute
        if kind and goal.venue and not any(item.attribute == kind for item in searched):
            searched.insert(0, Item(kind, self._domain.subtype_of(goal.venue)))
        return searched

    def in_hand(self, main: Act, extras: Extras, state: WholeTurnState) -> WholeTurnState:
        """The state with the goal that the turn is about in hand: a queued, an earlier or a new one."""
        types = [item for item in main.valued if item.attribute == self._ontology.type_attribute]
        for goal in state.queue:
            if any(item in goal.wish.items for item in types):
                others = tuple(other for other in state.queue if other is not goal)
                return state._replace(tracked=self.taken_up(goal, (), state.memory), queue=others)
        memory = state.memory
        if memory.discussed and (earlier := self._referred_to(main, memory.recent)):
            subtype = self._domain.subtype_of(earlier)
            if subtype != self._domain.subtype_of(memory.discussed):
                return state._replace(tracked=state.served.get(subtype, state.tracked))
        is_answering = memory.discourse.act.type in PROMPTS
        is_new = not is_answering and self._starts_afresh(main, extras, state)
        return state._replace(tracked=self.opened()) if is_new else state

    def taken_up(self, goal: QueuedGoal, just_said: Sequence[Act], memory: Memory) -> Any:
        """The manager's state for a queued goal, which may have to be near the venue last named."""
        anchor = next((act.venue for act in reversed(just_said) if act.venue), memory.discussed)
        if NEAR_IT not in goal.wish.items or anchor is None:
            return goal.tracked
        near = self._relations.near(self._domain.venues.named(anchor), self.search(goal.tracked))
        return self.manager.hear(goal.tracked, [(Act(ActType.INFORM, tuple(near)), 1.0)])

    def reconciled(self, acts: NBest[Act], tracked: Any) -> NBest[Act]:
        """Each act with what it implies for those parts of the goal that a manager can't tell are related."""
        related = {MENTIONS, *self._localities, *self._prices}
        if related.isdisjoint([item.attribute for act, _ in acts for item in act.valued]):
            return merged(acts)
        goal = self.search(tracked)
        return merged((self._reconciled(act, goal), p) for act, p in acts)

    def _reconciled(self, act: Act, goal: list[Item]) -> Act:
        attributes = [item.attribute for item in act.valued]
        if act.type in _REFINING and not {MENTIONS, *self._localities}.isdisjoint(attributes):
            act = self._with_earlier_mentions(act, goal)
        if act.type is ActType.CONFIRM or not any(attribute in self._prices for attribute in attributes):
            return act
        # "Any price range" and "an expensive one" take back "under 40 pounds".
        bounded = [item.attribute for item in goal if isinstance(item.value, Bounds)]
        freed = [Item(key, DONTCARE) for key in bounded if key in self._prices and key not in attributes]
        return Act(act.type, (*act.items, *freed))

    def _referred_to(self, main: Act, recent: Sequence[str]) -> str | None:
        """The venue that has come up which the act names, or asks about as "the hotel's number" does."""
        if not (main.venue or (main.type is ActType.REQUEST and main.valued)):
            return None
        venues = self._domain.venues
        matches = venues.matching([Item(NAME, main.venue)] if main.venue else main.valued)
        return next((name for name in reversed(recent) if venues.having(NAME, name) & matches), None)

    def _with_earlier_mentions(self, act: Act, goal: list[Item]) -> Act:
        """One attribute holds both words and a street, and a street and an area each replace the other."""
        words, places = self._mentioned(act.valued)
        old_words, old_places = self._mentioned(goal)
        said = {item.attribute for item in act.valued if not item.negated}
        if self._ontology.type_attribute in said and any(
            item.attribute == self._ontology.type_attribute and item not in act.items for item in goal
        ):
            return act
        if not (words or places):
            leaves_the_street = old_places and not said.isdisjoint(self._localities)
            instead = old_words or [Item(MENTIONS, DONTCARE)]
            return Act(act.type, (*act.items, *instead)) if leaves_the_street else act
        # A lone "and a spa" adds to "with a pool" if some venue has both, and otherwise replaces it.
        both = with_mentions_joined([*old_words, *words], self._ontology)
        adds = act.type is ActType.INFORM and said == {MENTIONS} and self._domain.venues.matching(both)
        kept = [*(old_words if adds or not words else []), *([] if places else old_places)]
        areas = {item.attribute for item in goal if places and item.attribute in self._localities} - said
        freed = [Item(attribute, DONTCARE) for attribute in sorted(areas)]
        return Act(act.type, with_mentions_joined([*kept, *act.items, *freed], self._ontology))

    def _mentioned(self, items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
        """What the items want mentioned: words of a description, and parts of an address."""
        halves = [
            words_and_place(str(item.value))
            for item in items
            if item.attribute == MENTIONS and self._ontology.is_wider(item) and not item.negated
        ]
        described = [Item(MENTIONS, words) for words, _ in halves if words]
        return described, [located(place) for _, place in halves if place]

    def _starts_afresh(self, main: Act, extras: Extras, state: WholeTurnState) -> bool:
        """Whether the turn changes the subject in a way that the manager would take for a refinement."""
        kind, venues, last_said = (
            self._ontology.type_attribute,
            self._domain.venues,
            state.memory.discourse.act,
        )
        attributes = {item.attribute for item in main.valued}
        if extras.later_goals:
            return True
        if extras.survey and extras.survey.afresh:
            # A list of all that is in the east is narrowed by "only hotels", and not replaced.
            was_of_any_type = all(item.attribute != kind for item in last_said.items)
            return not (Item(LIST, NAME) in last_said.items and was_of_any_type)
        only_says_where = attributes <= {CLOSE_TO, NAME} and extras.survey and not extras.survey.listed
        is_around_it = extras.here == state.memory.discussed and not only_says_where
        if extras.here and attributes and (kind in attributes or is_around_it):
            return True
        mentions, _ = self._mentioned(main.valued)
        if kind in attributes and state.memory.has_conditions and not mentions:
            # After "punting", "what about swimming?" wants no pool that mentions punting.
            earlier, _ = self._mentioned(self.search(state.tracked))
            if earlier and not venues.matching([*earlier, *(i for i in main.valued if i.attribute == kind)]):
                return True
        if not (mentions or extras.survey):
            return False
        types = [item for item in self.search(state.tracked) if item.attribute == kind]
        is_of_another_type = mentions and not venues.matching([*types, *mentions])
        blamed = (
            {item.attribute for item in last_said.items} - {NAME, kind} if last_said.is_no_match else set()
        )
        is_exhausted = any(item.negated and item.attribute == NAME for item in last_said.items)
        leaves_a_failed_search = blamed and attributes and not is_exhausted and not blamed & attributes
        return bool(is_of_another_type or leaves_a_failed_search)

    def told(self, state: WholeTurnState, move: Move) -> WholeTurnState:
        """The state after a reply that the manager did not choose by itself."""
        for at, act in enumerate(move.before):
            if NOW in act.items and state.queue:
                tracked = self.taken_up(state.queue[0], move.before[:at], state.memory)
                state = state._replace(tracked=tracked, queue=state.queue[1:])
            elif act.venue:
                state = self._told_one(state, Move(act))
        for said in (move._replace(before=(), after=()), *map(Move, move.after)):
            state = self._told_one(state, said)
        return state

    def said(self, state: WholeTurnState, move: Move) -> WholeTurnState:
        """The state after one act in the manager's own language."""
        tracked, name = self.manager.said(state.tracked, move), move.act.venue
        served = {**state.served, self._domain.subtype_of(name): tracked} if name else state.served
        return state._replace(tracked=tracked, served=served)

    def _told_one(self, state: WholeTurnState, move: Move) -> WholeTurnState:
        act = move.act
        wider = {item.attribute for item in act.items if self._ontology.is_wider(item)}
        own = tuple(item for item in act.items if self._is_trackable(item, act))
        is_of_several_venues = act.venue and wider & {RANK, COUNT}
        if is_of_several_venues or (wider and not own and act.type is not ActType.INFORM):
            return state
        if (
            act.venue
            and act.type not in PROMPTS
            and self._likeliest(state.tracked).venue not in (None, act.venue)
        ):
            # A goal that names one venue would keep the manager on it after the talk has moved to another.
            naming = Act(ActType.INFORM, (Item(NAME, act.venue),))
            state = state._replace(tracked=self.manager.hear(state.tracked, [(naming, 1.0)]))
        return self.said(state, move._replace(act=Act(act.type, own)))

    def _is_trackable(self, item: Item, act: Act) -> bool:
        """A wider search is the manager's to confirm, but beside a venue it only frames a fact."""
        if self._ontology.is_wider(item):
            return self._ontology.is_constraint(item) and not act.venue
        return item.attribute in self._ontology.attributes

    def _likeliest(self, tracked: Any) -> Act:
        constraints = (item for goal in self.manager.goals(tracked, 1) for item in goal.constraints)
        return Act(ActType.INFORM, tuple(constraints))
