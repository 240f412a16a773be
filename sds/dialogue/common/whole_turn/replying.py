"""Puts one reply together from the manager's move and the answers to the rest of the turn."""

from collections.abc import Sequence

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import CLOSE_TO, COUNT, LATER, NEAREST, NOW, UNKNOWN
from sds.dialogue.common.whole_turn.extras import DOUBTS, PROMPTS, Ambiguity, Survey, needs_a_venue
from sds.dialogue.common.whole_turn.goals import GoalStates
from sds.dialogue.common.whole_turn.questions import Questions
from sds.dialogue.common.whole_turn.state import QueuedGoal, WholeTurnState
from sds.dialogue.common.whole_turn.surveys import NAMES_AT_A_TIME, Surveys, next_few
from sds.dialogue.manager import Move
from sds.domain import Domain


class Replier:
    def __init__(self, domain: Domain, goals: GoalStates) -> None:
        self._ontology, self._goals = domain.ontology, goals
        self._surveys, self._questions = Surveys(domain), Questions(domain)

    def reply(self, state: WholeTurnState) -> Move:
        """A manager's doubt about what it heard comes first. A survey then takes the place of its move."""
        extras = state.extras
        notices = tuple(notice for notice in extras.notices if self._bears_on_the_reply(notice, state))
        if extras.ambiguity:
            return Move(_which(extras.ambiguity))
        move = self._goals.manager.choose(state.tracked) if state.moved else None
        if move and move.act.type in DOUBTS:
            notices = tuple(notice for notice in notices if notice.type is not ActType.ACK)
        elif extras.survey:
            move = self._survey(extras.survey, state)
        move = self._with_answers(move, notices, state) if move else self._answers_alone(notices, state)
        return self._with_next_goal(move, state) if state.queue else move

    def _bears_on_the_reply(self, notice: Act, state: WholeTurnState) -> bool:
        """A paraphrased wish that the manager doesn't believe was not taken to mean anything."""
        is_wish = all(part.type is not ActType.CONFIRM for part in state.memory.last_heard.parts)
        if notice.type is not ActType.ACK or not (is_wish and state.moved and notice.valued) or state.queue:
            return True
        believed = {
            item.attribute
            for goal in self._goals.manager.goals(state.tracked, 1)
            for item in goal.constraints
        }
        return notice.valued[0].attribute in believed

    def _survey(self, survey: Survey, state: WholeTurnState) -> Move:
        constraints = self._goals.search(state.tracked)
        only_says_where = survey.rankings == (NEAREST,) and all(i.attribute == CLOSE_TO for i in constraints)
        kind = self._ontology.type_attribute
        if (
            only_says_where
            and kind
            and len(self._ontology.subtypes) > 1
            and state.moved
            and not survey.listed
        ):
            return Move(Act(ActType.REQUEST, (Item(kind),)))  # "I'm at the station" doesn't say what to seek.
        return self._surveys.answer(survey, constraints, state.memory.discourse)

    def _with_answers(self, move: Move, notices: Sequence[Act], state: WholeTurnState) -> Move:
        """Questions about the venue that the move names follow it. While it names none, they wait."""
        named = None if move.act.type in PROMPTS else (move.nearest or move.act).venue
        before, after = list(notices), list(move.after)
        for question in state.extras.questions:
            if named and question.names in ((), (named,)):
                after += self._questions.answer(question, named, state.memory)
            elif not needs_a_venue(question):
                before += self._questions.answer(question, None, state.memory)
        after = [act for act in after if not set(act.items) <= set(move.act.items)]
        return move._replace(before=(*_without_repeats(before), *move.before), after=_without_repeats(after))

    def _answers_alone(self, notices: Sequence[Act], state: WholeTurnState) -> Move:
        """A reply that ends by admitting ignorance goes on to say what the system does know."""
        discussed, said = state.memory.discussed, list(notices)
        for question in state.extras.questions:
            said += self._questions.answer(question, discussed, state.memory)
            discussed = next((act.venue for act in reversed(said) if act.venue), discussed)
        if not said:
            return Move(Act(ActType.REPEAT))
        *before, last = _without_repeats(said)
        admits = any(item.attribute == UNKNOWN and self._ontology.is_wider(item) for item in last.items)
        if admits or last.type is ActType.ACK:
            return Move(self._questions.what_is_known(last, discussed), before=(*before, last))
        return Move(last, before=tuple(before))

    def _with_next_goal(self, move: Move, state: WholeTurnState) -> Move:
        """A queued goal is served with the last one if it needs no questions, or else at the next pause."""
        goal, just_queued = state.queue[0], len(state.extras.later_goals)
        following = self._goals.manager.choose(self._goals.taken_up(goal, move.acts, state.memory))
        if move.act.type is ActType.REQMORE:
            return following._replace(before=(*move.before, self._announcement(NOW, goal)))
        is_offer = move.act.type is ActType.INFORM and move.act.venue
        is_new_offer = is_offer and (just_queued or move.act.venue not in state.memory.recent)
        if is_new_offer and following.act.type not in PROMPTS:
            return following._replace(before=(*move.acts, self._announcement(NOW, goal)))
        promised = state.queue[len(state.queue) - just_queued :]
        return move._replace(
            before=(*(self._announcement(LATER, queued) for queued in promised), *move.before)
        )

    def _announcement(self, when: Item, goal: QueuedGoal) -> Act:
        subjects = (NAME, self._ontology.type_attribute)
        return Act(ActType.ACK, (when, *(item for item in goal.wish.valued if item.attribute in subjects)))


def _without_repeats(acts: Sequence[Act]) -> tuple[Act, ...]:
    """Admissions of the same venue, or of none, become one."""
    kept: dict[Act | str | None, Act] = {}
    for act in acts:
        key = act.venue if _is_admission(act) else act
        kept[key] = Act(act.type, tuple(dict.fromkeys(kept[key].items + act.items))) if key in kept else act
    return tuple(kept.values())


def _is_admission(act: Act) -> bool:
    return act.type is ActType.INFORM and {item.attribute for item in act.items} - {NAME} == {UNKNOWN}


def _which(ambiguity: Ambiguity) -> Act:
    """Once all the namesakes have been read out, it starts again."""
    few = next_few(ambiguity.names, ambiguity.heard_of, NAMES_AT_A_TIME)
    names = [Item(NAME, name) for name in few or next_few(ambiguity.names, (), NAMES_AT_A_TIME)]
    return Act(ActType.SELECT, (*names, Item(COUNT, str(len(ambiguity.names)))))
