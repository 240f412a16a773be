"""Collects the resolved acts of one turn as wishes, questions and remarks, and picks the main one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sds.acts import NONE, NULL, Act, ActType, Item
from sds.acts.wider import (
    BOTH,
    CLOSING,
    HOW_FAR,
    MENTIONS,
    NEAR_IT,
    OPEN,
    OPENING,
    UNKNOWN,
    Service,
    Unlisted,
    located,
    words_and_place,
)
from sds.dialogue.common.whole_turn.extras import Extras, Survey
from sds.dialogue.common.whole_turn.sorting import SortedAct, fits_the_paper
from sds.domain import Ontology

_YES_OR_NO = (ActType.AFFIRM, ActType.NEGATE)


@dataclass
class TurnParts:
    """The acts are added in the order in which they were said."""

    ontology: Ontology
    discussed: str | None
    wishes: list[SortedAct] = field(default_factory=list)
    """One for each goal."""
    questions: list[SortedAct] = field(default_factory=list)
    remarks: list[ActType] = field(default_factory=list)
    notices: list[Act] = field(default_factory=list)
    survey: Survey | None = None
    here: str | None = None

    def add(self, act: SortedAct) -> None:
        self.here = act.origin or self.here
        if _asks_about_a_stranger(act):
            self.questions.append(SortedAct(ActType.REQUEST, unknown=act.unknown))
        elif self._is_question(act):
            is_of_each = len(act.names) > 1 and not act.rankings
            self.questions += [act._replace(names=(name,)) for name in act.names] if is_of_each else [act]
        elif act.plain.items or act.unknown or act.listed or act.rankings or act.lacking:
            self._add_wish(act)
        else:
            self.remarks.append(act.type)

    def main_and_extras(self) -> tuple[Act, Extras]:
        wishes, questions = [wish.plain for wish in self.wishes], self.questions
        main = wishes[0] if wishes else NULL
        if not (wishes or self.survey) and _can_lead(questions):
            main, questions = questions[0].plain, questions[1:]
        answer = next((remark for remark in self.remarks if remark in _YES_OR_NO), None)
        is_all_remarks = not (questions or self.survey or self.notices)
        if answer and main.type in (ActType.NULL, ActType.INFORM, ActType.REQUEST):
            main = Act(answer, main.items)
        elif main == NULL and ActType.REQALTS in self.remarks:
            main = Act(ActType.REQALTS)
        elif main == NULL and self.remarks and is_all_remarks:
            main = Act(self.remarks[-1])
        notices = tuple(dict.fromkeys(self.notices))
        later_goals = tuple(map(_as_later_goal, self.wishes[1:]))
        return main, Extras(notices, tuple(questions), self.survey, later_goals, here=self.here)

    def _admit(self, unknown: Iterable[str]) -> None:
        self.notices += [Act(ActType.INFORM, (Item(UNKNOWN, words),)) for words in unknown]

    def _is_question(self, act: SortedAct) -> bool:
        """Whether the act asks about particular venues, as opposed to searching."""
        has_subject = bool(act.names or self.discussed or self.wishes or any(q.names for q in self.questions))
        if act.listed:
            return False
        if len(act.names) > 1 or act.marks & {HOW_FAR, OPENING, CLOSING}:
            return True
        if act.type is ActType.CONFIRM or (act.requested and act.values(OPEN)):
            return has_subject
        if act.constraints or act.rankings or act.lacking:
            return False
        return (
            bool(act.requested)
            or act.type is ActType.REQMORE
            or (act.type is ActType.REQUEST and bool(act.unknown))
        )

    def _add_wish(self, act: SortedAct) -> None:
        if self.discussed and not self.wishes:
            # What was asked before the wish is about the venue under discussion, not about the new one.
            self.questions = [
                asked._replace(names=asked.names or (self.discussed,)) for asked in self.questions
            ]
        services = tuple(words for words in act.unknown if words in list(Service))
        self._admit(words for words in act.unknown if words not in services)
        self.questions += [SortedAct(ActType.REQUEST, unknown=services)] if services else []
        act = act if act.listed or act.rankings else act._replace(listed=self._lacking_a_value(act))
        is_another_goal = bool(self.wishes) and self._has_subject(self.wishes[-1]) and self._has_subject(act)
        if (act.listed or act.rankings or act.lacking) and not is_another_goal:
            self._add_survey(act)
            act = act._replace(type=ActType.INFORM, requested=())
        elif act.type in (ActType.CONFIRM, ActType.REQUEST) and not act.requested:
            act = act._replace(type=ActType.INFORM)
        if self.wishes and not is_another_goal:
            act = _merged(self.wishes.pop(), act)
        constraints = with_mentions_joined(
            [item for item in act.constraints if item.value != NONE], self.ontology
        )
        if (wish := act._replace(constraints=constraints)).plain.items:
            self.wishes.append(wish)
        elif wish.type is ActType.REQALTS and not self.survey:
            self.remarks.append(wish.type)

    def _add_survey(self, act: SortedAct) -> None:
        if act.listed and act.listed not in self.ontology.attributes:
            self._admit([act.listed])
            return
        is_of_the_last_list = BOTH in act.marks
        afresh = bool(act.values(self.ontology.type_attribute)) and not (act.lacking or is_of_the_last_list)
        self.survey = Survey(act.listed, act.rankings, act.lacking, act.origin, act.place, afresh)
        self.questions += [SortedAct(ActType.REQUEST, requested=act.requested)] if act.requested else []

    def _lacking_a_value(self, wish: SortedAct) -> str | None:
        """A caller who wants Peruvian food is told what kinds there are."""
        types = [item.value for item in wish.values(self.ontology.type_attribute)]
        attributes = (words.attribute for words in wish.unknown if isinstance(words, Unlisted))
        is_open = (key for key in attributes if not (wish.names or wish.values(key)))
        return next((key for key in is_open if all(self.ontology.applies(key, one) for one in types)), None)

    def _has_subject(self, wish: SortedAct) -> bool:
        """Whether the wish says what is sought. Two that each do are for two venues."""
        return bool(wish.names or wish.values(self.ontology.type_attribute))


def _as_later_goal(wish: SortedAct) -> Act:
    """It keeps `NEAR_IT` if it is to be near the venue that is found first."""
    is_waiting = NEAR_IT in wish.marks and wish.origin is None
    return Act(wish.type, (*wish.plain.items, NEAR_IT)) if is_waiting else wish.plain


def _asks_about_a_stranger(act: SortedAct) -> bool:
    """As in "the phone number of the hospital", which must not be answered for any other venue."""
    asks = act.requested or HOW_FAR in act.marks or (act.type is ActType.CONFIRM and act.constraints)
    return bool(act.unknown and asks and not act.names and not (act.requested and act.constraints))


def _can_lead(questions: Sequence[SortedAct]) -> bool:
    """Whether the manager can answer the first question, and the others are about the same venue."""
    if not questions or any(question.names for question in questions[1:]):
        return False
    first = questions[0]
    is_wider = first.unknown or first.rankings or first.relations or first.marks & {HOW_FAR, OPENING, CLOSING}
    return not is_wider and fits_the_paper(first.plain)


def _merged(earlier: SortedAct, later: SortedAct) -> SortedAct:
    return earlier._replace(
        names=earlier.names + later.names,
        constraints=earlier.constraints + later.constraints,
        requested=earlier.requested + later.requested,
    )


def with_mentions_joined(constraints: Sequence[Item], ontology: Ontology) -> tuple[Item, ...]:
    """Two streets are alternatives, as any two values are, but a pool and a spa are both wanted."""
    mentions = [item for item in constraints if item.attribute == MENTIONS and not item.negated]
    mentions = list(filter(ontology.is_wider, mentions))
    halves = [words_and_place(str(item.value)) for item in mentions]
    words = dict.fromkeys(word for own, _ in halves if own for word in own.split(" and "))
    places = dict.fromkeys(str(located(place).value) for _, place in halves if place)
    joined = [" and ".join([*words, place]) for place in places] or [" and ".join(words)]
    others = dict.fromkeys(item for item in constraints if item not in mentions)
    return (*others, *(Item(MENTIONS, value) for value in joined if value))
