"""The manager that hears whole turns."""

from typing import Any

from sds.acts import NAME, NULL, Act, ActType, Item
from sds.acts.wider import LIST, MENTIONS, NOW, RANK
from sds.dialogue.common.whole_turn.extras import NO_EXTRAS, Extras
from sds.dialogue.common.whole_turn.following import FollowUps
from sds.dialogue.common.whole_turn.memory import names_read_out
from sds.dialogue.common.whole_turn.replying import PROMPTS, Replier, waits
from sds.dialogue.common.whole_turn.splitting import Splitter
from sds.dialogue.common.whole_turn.state import QueuedGoal, WholeTurnState
from sds.dialogue.manager import GoalBelief, Manager, Move
from sds.domain import Domain
from sds.nbest import NBest, merged

_GREETING = Move(Act(ActType.HELLO))


class WholeTurnManager:
    """Every hypothesis is split by itself, so the manager weighs the whole N-best list as before.

    Of what the hypotheses ask besides, the likeliest is answered, with equal ones summed.
    """

    def __init__(self, domain: Domain, manager: Manager[Any]) -> None:
        self._ontology, self._venues, self._manager = domain.ontology, domain.venues, manager
        self._splitter, self._follow_ups = Splitter(domain), FollowUps(domain)
        self._replier = Replier(domain, manager)

    def start(self) -> WholeTurnState:
        return WholeTurnState(self._manager.start())

    def hear(self, state: WholeTurnState, acts: NBest[Act]) -> WholeTurnState:
        is_plain = all(self._splitter.is_plain(act) for act, _ in acts)
        if is_plain and state.left_open == NO_EXTRAS and not state.queue:
            tracked = self._manager.hear(state.tracked, acts)
            return WholeTurnState(tracked, state.memory, served=state.served)
        split = [(*self._split(act, state), probability) for act, probability in acts]
        meant = [(main, extras, p) for main, extras, p in split if (main, extras) != (NULL, NO_EXTRAS)]
        extras = merged((extras, p) for _, extras, p in meant)[0][0] if meant else NO_EXTRAS
        main = next((main for main, its_extras, _ in meant if its_extras == extras), NULL)
        state = self._with_goal_for(main, extras, state)
        moved = main != NULL or extras == NO_EXTRAS
        heard = merged((self._with_earlier_mentions(act, state), p) for act, _, p in split)
        return state._replace(
            tracked=self._manager.hear(state.tracked, heard) if moved else state.tracked,
            memory=state.memory._replace(here=extras.here or state.memory.here),
            extras=extras._replace(
                questions=tuple(dict.fromkeys(state.left_open.questions + extras.questions))
            ),
            moved=moved,
            queue=(
                *state.queue,
                *(self._queued(index, extras, split) for index in range(len(extras.later_goals))),
            ),
        )

    def choose(self, state: WholeTurnState) -> Move:
        if state.extras == NO_EXTRAS and not state.queue:
            return self._manager.choose(state.tracked)
        return self._replier.reply(state)

    def said(self, state: WholeTurnState, move: Move) -> WholeTurnState:
        tracked, queue, served = state.tracked, state.queue, state.served
        if state.extras == NO_EXTRAS and not (move.before or move.after):
            tracked = self._manager.said(tracked, move)
        else:
            for act in move.before:
                if NOW in act.items and queue:
                    served = {**served, self._type_of(self._last_venue(move.before, act)): tracked}
                    tracked, queue = queue[0].tracked, queue[1:]
                elif act.venue:
                    tracked = self._told(tracked, Move(act))
            tracked = self._told(tracked, move)
        memory = state.memory.after(move)
        if move.act.venue and memory.recent:
            served = {**served, self._type_of(memory.recent[-1]): tracked}
        return WholeTurnState(
            tracked, memory, left_open=self._left_open(state, move), queue=queue, served=served
        )

    def goals(self, state: WholeTurnState, count: int) -> list[GoalBelief]:
        return self._manager.goals(state.tracked, count)

    def _split(self, turn: Act, state: WholeTurnState) -> tuple[Act, Extras]:
        """Like `Splitter.split`, for a turn that may go on from what the last reply left open."""
        survey, ambiguity = state.left_open.survey, state.left_open.ambiguity
        turn = self._follow_ups.with_option(turn, state.memory.discourse.act)
        if ambiguity and self._follow_ups.asks_for_more(turn):
            return NULL, Extras(ambiguity=ambiguity)
        if ambiguity:
            turn = self._follow_ups.chosen(ambiguity, turn, state.memory) or turn
        if survey and (placed := self._follow_ups.with_origin(survey, turn)):
            return self._splitter.split(placed, state.memory)
        main, extras = self._splitter.split(turn, state.memory)
        if survey and not extras.survey:
            last = state.memory.discourse.last
            just_listed = any(item.attribute == LIST for item in last.items)
            if last.type in PROMPTS and not survey.heard_of and not main.venue and main != NULL:
                return main, extras._replace(survey=survey._replace(afresh=False))
            if carried_on := self._follow_ups.continued(survey, main, just_listed):
                return (main if main.items else NULL), extras._replace(survey=carried_on)
        return main, extras

    def _with_goal_for(self, main: Act, extras: Extras, state: WholeTurnState) -> WholeTurnState:
        """The state with the goal that the turn is about in hand: a queued, an earlier or a new one."""
        kind = self._ontology.type_attribute
        for goal in state.queue:
            if any(item.attribute == kind and item in goal.wish.items for item in main.valued):
                return state._replace(
                    tracked=goal.tracked, queue=tuple(g for g in state.queue if g is not goal)
                )
        recent = state.memory.recent
        if main.venue in recent and (subtype := self._type_of(main.venue)) != self._type_of(recent[-1]):
            return state._replace(tracked=state.served.get(subtype, state.tracked))
        is_answering = state.memory.discourse.act.type in PROMPTS
        starts_elsewhere = extras.here and any(item.attribute == kind for item in main.valued)
        is_fresh = (extras.survey and extras.survey.afresh) or extras.later_goals or starts_elsewhere
        return state._replace(tracked=self._opened()) if is_fresh and not is_answering else state

    def _with_earlier_mentions(self, act: Act, state: WholeTurnState) -> Act:
        """ "And a spa" adds to "with a pool", where a second value would replace the first."""
        new = [
            i for i in act.valued if i.attribute == MENTIONS and not i.negated and self._ontology.is_wider(i)
        ]
        if not new or act.type is not ActType.INFORM or len(act.items) > 1:
            return act
        earlier = [
            i for i in self._replier.constraints(state.tracked) if i.attribute == MENTIONS and not i.negated
        ]
        words = [word for item in (*earlier, *new) for word in str(item.value).split(" and ")]
        both = Item(MENTIONS, " and ".join(dict.fromkeys(words)))
        return Act(act.type, (both,)) if self._venues.matching([both]) else act

    def _queued(self, index: int, extras: Extras, split: list[tuple[Act, Extras, float]]) -> QueuedGoal:
        heard = merged(
            (other.later_goals[index], p) for _, other, p in split if len(other.later_goals) > index
        )
        return QueuedGoal(extras.later_goals[index], self._manager.hear(self._opened(), heard))

    def _opened(self) -> Any:
        return self._manager.said(self._manager.start(), _GREETING)

    def _told(self, tracked: Any, move: Move) -> Any:
        """Tell the manager what was said in its name, in items that it knows."""
        for act, nearest in [(move.act, move.nearest), *((act, None) for act in move.after)]:
            own = tuple(i for i in act.items if self._is_trackable(i, act))
            is_claim = (names_read_out(act) and act.type is ActType.SELECT) or any(
                i.attribute == RANK for i in act.items
            )
            if is_claim or (act.items and not own and act.type is not ActType.INFORM):
                continue
            if act.venue and act.type not in PROMPTS:
                tracked = self._turned_to(act.venue, tracked)
            tracked = self._manager.said(
                tracked, Move(Act(act.type, own), nearest, move.initiative, move.note)
            )
        return tracked

    def _is_trackable(self, item: Item, act: Act) -> bool:
        """A wider search is the manager's to confirm, but beside a venue it only frames a fact."""
        if not self._ontology.is_wider(item):
            return item.attribute in self._ontology.attributes
        return self._ontology.is_constraint(item) and not act.venue

    def _turned_to(self, name: str, tracked: Any) -> Any:
        """A goal that names one venue would keep the manager on it after the talk has moved to another."""
        wanted = tuple(item for goal in self._manager.goals(tracked, 1) for item in goal.constraints)
        if Act(ActType.INFORM, wanted).venue in (None, name):
            return tracked
        return self._manager.hear(tracked, [(Act(ActType.INFORM, (Item(NAME, name),)), 1.0)])

    def _left_open(self, state: WholeTurnState, move: Move) -> Extras:
        extras, act = state.extras, move.act
        if extras == NO_EXTRAS and state.left_open == NO_EXTRAS:
            return NO_EXTRAS
        if act.type in (ActType.REPEAT, ActType.HELP, ActType.NULL) and not (
            extras.survey or extras.questions
        ):
            return state.left_open
        if extras.ambiguity:
            heard_of = extras.ambiguity.heard_of + names_read_out(act)
            return Extras(ambiguity=extras.ambiguity._replace(heard_of=heard_of))
        survey = extras.survey
        if survey and act.type not in PROMPTS:
            given = [str(i.value) for i in act.items[1:] if i.attribute == LIST] or filter(None, [act.venue])
            survey = survey._replace(heard_of=(*survey.heard_of, *given))
        elif (earlier := state.left_open.survey) and not survey and act.venue in earlier.heard_of:
            survey = (
                earlier  # A question about the cheapest leaves "anything else?" meaning the next cheapest.
            )
        questions = tuple(filter(waits, extras.questions)) if act.type in PROMPTS else ()
        return Extras(questions=questions, survey=survey)

    def _type_of(self, name: str | None) -> str | None:
        kind = self._ontology.type_attribute
        return self._venues.named(name).values(kind)[0] if kind and name else None

    def _last_venue(self, acts: tuple[Act, ...], until: Act) -> str | None:
        return next((act.venue for act in reversed(acts[: acts.index(until)]) if act.venue), None)
