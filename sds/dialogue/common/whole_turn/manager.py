"""The manager that hears whole turns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sds.acts import NULL, Act, ActType, Bounds
from sds.acts.wider import LIST, MENTIONS, NEAR_IT
from sds.dialogue.common.discourse import ASIDES
from sds.dialogue.common.whole_turn.completing import is_question
from sds.dialogue.common.whole_turn.days import day_named
from sds.dialogue.common.whole_turn.extras import NO_EXTRAS, PROMPTS, Extras, needs_a_venue
from sds.dialogue.common.whole_turn.following import FollowUps
from sds.dialogue.common.whole_turn.goals import GoalStates
from sds.dialogue.common.whole_turn.joining import has_values_to_join, with_joint_values
from sds.dialogue.common.whole_turn.replying import Replier
from sds.dialogue.common.whole_turn.resolving import UNCLEAR_ORIGIN
from sds.dialogue.common.whole_turn.sorting import is_plain
from sds.dialogue.common.whole_turn.splitting import Splitter
from sds.dialogue.common.whole_turn.state import QueuedGoal, WholeTurnState
from sds.dialogue.manager import GoalBelief, Manager, Move
from sds.domain import Domain
from sds.nbest import NBest, merged


class _Hypothesis(NamedTuple):
    main: Act
    extras: Extras
    probability: float


class WholeTurnManager:
    """Every hypothesis is split by itself, so the manager weighs the whole N-best list as before.

    Of what the hypotheses ask besides, the likeliest is answered, with equal ones summed.
    """

    def __init__(self, domain: Domain, manager: Manager[Any]) -> None:
        self._ontology, self._manager = domain.ontology, manager
        self._goals = GoalStates(domain, manager)
        self._follow_ups, self._replier = FollowUps(domain, Splitter(domain)), Replier(domain, self._goals)

    def start(self) -> WholeTurnState:
        return WholeTurnState(self._manager.start())

    def hear(self, state: WholeTurnState, acts: NBest[Act]) -> WholeTurnState:
        best = acts[0][0] if acts else NULL
        if all(is_plain(act) for act, _ in acts) and not _needs_care(best, state):
            tracked, memory = self._manager.hear(state.tracked, acts), state.memory._replace(last_heard=best)
            return WholeTurnState(tracked, memory, served=state.served)
        if any(has_values_to_join(act) for act, _ in acts):
            goal = self._goals.search(state.tracked)
            acts = merged((with_joint_values(act, goal, self._ontology), p) for act, p in acts)
            best = acts[0][0]
        split = [
            _Hypothesis(*self._follow_ups.split(act, state.left_open, state.memory), p) for act, p in acts
        ]
        main, extras = _likeliest(split)
        state = self._goals.in_hand(main, extras, state)
        moved = main != NULL or extras == NO_EXTRAS
        heard = self._goals.reconciled([(each.main, each.probability) for each in split], state.tracked)
        queued = [
            QueuedGoal(wish, self._tracking(index, split)) for index, wish in enumerate(extras.later_goals)
        ]
        # "How far is it?" lapses if the caller asks something else and doesn't say where they are.
        has_moved_on = state.memory.discourse.last == UNCLEAR_ORIGIN and is_question(main)
        waiting = state.left_open.questions if moved and not has_moved_on else ()
        questions = dict.fromkeys(waiting + extras.questions)
        has_conditions = state.memory.has_conditions or any(
            isinstance(item.value, Bounds) or item.attribute == MENTIONS for item in main.items
        )
        return state._replace(
            tracked=self._manager.hear(state.tracked, heard) if moved else state.tracked,
            memory=state.memory._replace(
                here=extras.here or state.memory.here,
                has_conditions=has_conditions,
                last_heard=best,
                day=day_named(best) or state.memory.day,
            ),
            extras=extras._replace(questions=tuple(questions)),
            moved=moved,
            queue=(*state.queue, *queued),
        )

    def choose(self, state: WholeTurnState) -> Move:
        if state.extras == NO_EXTRAS and not state.queue:
            return self._manager.choose(state.tracked)
        return self._replier.reply(state)

    def said(self, state: WholeTurnState, move: Move) -> WholeTurnState:
        is_managers_own = state.extras == NO_EXTRAS and not (move.before or move.after)
        told = self._goals.said(state, move) if is_managers_own else self._goals.told(state, move)
        memory, left_open = state.memory.after(move), _left_open(state, move.act)
        return WholeTurnState(told.tracked, memory, left_open=left_open, queue=told.queue, served=told.served)

    def goals(self, state: WholeTurnState, count: int) -> list[GoalBelief]:
        return self._manager.goals(state.tracked, count)

    def _tracking(self, index: int, split: Sequence[_Hypothesis]) -> Any:
        """A fresh belief that has heard each hypothesis's version of a later goal."""
        versions = ((wish, p) for _, extras, p in split for wish in extras.later_goals[index : index + 1])
        own = ((Act(wish.type, tuple(i for i in wish.items if i != NEAR_IT)), p) for wish, p in versions)
        return self._manager.hear(self._goals.opened(), merged(own))


def _needs_care(best: Act, state: WholeTurnState) -> bool:
    """Whether even a plain turn may go on from an earlier one in a way that the manager can't follow."""
    if state.queue or state.memory.has_conditions or state.left_open != NO_EXTRAS:
        return True
    last = state.memory.last_heard
    if best.requested and (state.memory.here or not is_plain(last)):
        return True
    may_go_back = len(state.served) > 1 and (best.venue or (best.requested and best.valued))
    return bool(may_go_back or (best.type is ActType.REQALTS and best.venue))


def _likeliest(split: Sequence[_Hypothesis]) -> tuple[Act, Extras]:
    """The likeliest extras, with the best act that came with them. What meant nothing has no say."""
    meant = [each for each in split if (each.main, each.extras) != (NULL, NO_EXTRAS)]
    if not meant:
        return NULL, NO_EXTRAS
    extras, _ = merged((each.extras, each.probability) for each in meant)[0]
    return next(each.main for each in meant if each.extras == extras), extras


def _left_open(state: WholeTurnState, said: Act) -> Extras:
    extras, earlier = state.extras, state.left_open
    if extras == earlier == NO_EXTRAS or (said.type in ASIDES and not extras.survey):
        return earlier
    if ambiguity := extras.ambiguity:
        return Extras(ambiguity=ambiguity._replace(heard_of=ambiguity.heard_of + said.venues))
    survey = extras.survey
    if said.type in PROMPTS:
        return Extras(questions=tuple(filter(needs_a_venue, extras.questions)), survey=survey)
    if survey:
        entries = [str(item.value) for item in said.items[1:] if item.attribute == LIST]
        return Extras(survey=survey._replace(heard_of=(*survey.heard_of, *(entries or said.venues))))
    # After a question about the cheapest, "anything else?" still means the next cheapest.
    return (
        Extras(survey=earlier.survey)
        if earlier.survey and said.venue in earlier.survey.heard_of
        else NO_EXTRAS
    )
