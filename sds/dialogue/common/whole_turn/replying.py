"""Puts one reply together from the manager's move and the answers to the rest of the turn."""

from collections.abc import Sequence
from typing import Any

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.acts.wider import CLOSE_TO, COUNT, LATER, NEAREST, NOW, UNKNOWN
from sds.dialogue.common.whole_turn.extras import Ambiguity, Survey
from sds.dialogue.common.whole_turn.questions import Questions
from sds.dialogue.common.whole_turn.state import QueuedGoal, WholeTurnState
from sds.dialogue.common.whole_turn.surveys import NAMES_AT_A_TIME, Surveys, next_few
from sds.dialogue.manager import Manager, Move
from sds.domain import Domain

DOUBTS = (ActType.CONFIRM, ActType.SELECT, ActType.REPEAT)
PROMPTS = (*DOUBTS, ActType.REQUEST, ActType.CONFREQ)
_PAUSES = (ActType.REQMORE, ActType.HELLO)


class Replier:
    def __init__(self, domain: Domain, manager: Manager[Any]) -> None:
        self._ontology, self._venues, self._manager = domain.ontology, domain.venues, manager
        self._surveys, self._questions = Surveys(domain), Questions(domain)

    def reply(self, state: WholeTurnState) -> Move:
        extras = state.extras
        if extras.ambiguity:
            return Move(_which(extras.ambiguity), before=extras.notices)
        move = self._manager.choose(state.tracked) if state.moved else None
        if extras.survey and not (move and move.act.type in DOUBTS):
            move = self._survey(extras.survey, state) or move
        is_doubtful = move is not None and move.act.type in DOUBTS
        notices = [act for act in extras.notices if not (is_doubtful and act.type is ActType.ACK)]
        move = self._with_answers(move, notices, state)
        return self._with_next_goal(move, state) if state.queue else move

    def constraints(self, tracked: Any) -> list[Item]:
        """The likeliest goal, as a search. After a venue was asked for by name, that is its type."""
        wanted = [item for goal in self._manager.goals(tracked, 1) for item in goal.constraints]
        searched = [
            item for item in wanted if item.value != DONTCARE and (item.attribute != NAME or item.negated)
        ]
        kind, name = self._ontology.type_attribute, Act(ActType.INFORM, tuple(wanted)).venue
        if kind and name and not any(item.attribute == kind for item in searched):
            searched.insert(0, Item(kind, self._venues.named(name).values(kind)[0]))
        return searched

    def _survey(self, survey: Survey, state: WholeTurnState) -> Move | None:
        constraints = self.constraints(state.tracked)
        knows_only_where = all(item.attribute == CLOSE_TO for item in constraints)
        if (
            survey.rankings == (NEAREST,)
            and not survey.listed
            and knows_only_where
            and self._ontology.subtypes
            and state.moved
        ):
            return None  # "I'm at the station" doesn't say what to look for.
        return self._surveys.answer(survey, constraints, state.memory.discourse)

    def _with_answers(self, move: Move | None, notices: Sequence[Act], state: WholeTurnState) -> Move:
        """A question that names no venue waits while the manager is still asking what the caller wants."""
        is_asking = move is not None and move.act.type in PROMPTS
        offered = (move.nearest or move.act).venue if move and not is_asking else None
        discussed = offered or next(reversed(state.memory.recent), None)
        earlier: list[Act] = []
        later: list[Act] = []
        for question in state.extras.questions:
            if question.venue or not (move and (is_asking or not offered) and waits(question)):
                answers = self._questions.answer(question, None if is_asking else discussed, state.memory)
                follows_offer = offered and question.venue in (None, offered)
                (later if follows_offer else earlier).extend(answers)
        said = [act for act in dict.fromkeys([*notices, *earlier]) if not (move and act == move.act)]
        if move:
            later = [act for act in dict.fromkeys(later) if not set(act.items) <= set(move.act.items)]
            return move._replace(before=(*said, *move.before), after=(*move.after, *later))
        return self._without_the_manager(said, discussed)

    def _without_the_manager(self, said: Sequence[Act], discussed: str | None) -> Move:
        """A reply that only admits ignorance goes on to say what the system does know."""
        if not said:
            return Move(Act(ActType.REPEAT))
        *before, last = said
        admits = any(item.attribute == UNKNOWN for item in last.items)
        if admits or last.type is ActType.ACK:
            return Move(self._questions.what_is_known(last, discussed), before=tuple(said))
        return Move(last, before=tuple(before))

    def _with_next_goal(self, move: Move, state: WholeTurnState) -> Move:
        """A queued goal is served with the last one if it needs no questions, or at the next pause."""
        goal, is_new = state.queue[0], bool(state.extras.later_goals)
        following = self._manager.choose(goal.tracked)
        if move.act.type in _PAUSES:
            return following._replace(before=(*move.before, self._mention(goal, NOW), *following.before))
        is_settled = (
            move.act.type is ActType.INFORM and (move.act.venue or move.act.is_no_match) and not move.nearest
        )
        if (
            is_settled
            and following.act.type not in PROMPTS
            and (is_new or move.act.venue not in state.memory.recent)
        ):
            return following._replace(before=(*move.acts, self._mention(goal, NOW), *following.before))
        promises = [
            self._mention(queued, LATER) for queued in state.queue[-len(state.extras.later_goals) :] if is_new
        ]
        return move._replace(before=(*promises, *move.before))

    def _mention(self, goal: QueuedGoal, when: Item) -> Act:
        subjects = (NAME, self._ontology.type_attribute)
        return Act(ActType.ACK, (when, *(item for item in goal.wish.valued if item.attribute in subjects)))


def waits(question: Act) -> bool:
    """Whether the question needs a venue. One about the weather doesn't."""
    is_unknown_topic = question.type is ActType.REQUEST and any(
        i.attribute == UNKNOWN for i in question.items
    )
    return not question.venue and not is_unknown_topic


def _which(ambiguity: Ambiguity) -> Act:
    few = next_few(ambiguity.names, ambiguity.heard_of, NAMES_AT_A_TIME) or ambiguity.names[:NAMES_AT_A_TIME]
    return Act(ActType.SELECT, (*(Item(NAME, name) for name in few), Item(COUNT, str(len(ambiguity.names)))))
