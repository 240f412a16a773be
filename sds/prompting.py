"""Chooses the question to put to a caller who was silent, or who was not understood."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from sds.acts import DONTCARE, NULL, Act, ActType, Item
from sds.dialogue.common.asking import Asker
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.manager import GREETING, Initiative, Move
from sds.system import DialogueSystem

_QUESTIONS = (ActType.REQUEST, ActType.CONFREQ, ActType.CONFIRM, ActType.SELECT, ActType.REQMORE)


def open_question(prompt: Move) -> Move | None:
    """What the prompt asked, without the values that it confirmed on the way."""
    act, initiative = prompt.act, prompt.initiative
    if act.type is ActType.CONFREQ:
        items = tuple(item for item in act.items if item.value is None)
        return Move(Act(ActType.REQUEST, items), initiative=initiative) if items else None
    return Move(act, initiative=initiative) if act.type in _QUESTIONS else None


class Prompter:
    """It only ever asks. To guess at an answer would lead a caller who was objecting to accept a venue."""

    def __init__(self, system: DialogueSystem) -> None:
        self._domain, self._manager = system.domain, system.whole_turn_manager

    def leading_question(self, prompt: Move, state: Any) -> Move | None:
        """The question that is still open or, after a greeting, the one that the manager would start with."""
        if prompt.act.type is ActType.HELLO:
            return self._manager.choose(self._manager.hear(state, [(GREETING.act, 1.0)]))
        return open_question(prompt)

    def other_questions(self, state: Any, said_lately: Collection[Act]) -> list[tuple[Move, Any]]:
        """Changes of tack, each with the manager's state in which it is asked.

        The first is the manager's own, after a turn of nothing but noise. The second is about an attribute
        that has yet to come up, since a short answer is easier to hear than what the caller has been saying.
        """
        wishes = [item for goal in self._manager.goals(state, 1) for item in goal.constraints]
        if not wishes:
            return []
        unheard = self._manager.hear(state, [(NULL, 1.0)])
        own = self._manager.choose(unheard)
        asked = [attribute for act in said_lately for attribute in act.requested]
        settled = [*(wish.attribute for wish in wishes), *asked]
        questions = [(own, unheard)] if own.act.type in _QUESTIONS else []
        constraints = [wish for wish in wishes if wish.value != DONTCARE]
        for attribute in self._asker.worth_asking(constraints, settled, Discourse())[:1]:
            request = Act(ActType.REQUEST, (Item(attribute),))
            questions.append((Move(request, initiative=Initiative.MIXED), state))
        return questions

    @cached_property
    def _asker(self) -> Asker:
        return Asker(self._domain)
