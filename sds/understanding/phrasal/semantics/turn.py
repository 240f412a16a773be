"""Chooses the dialogue acts (section 3.1) that a turn's frames amount to."""

from collections.abc import Iterator
from dataclasses import dataclass

from sds.acts import DONTCARE, Act, ActType, Item, together
from sds.acts.wider import Position
from sds.domain import Ontology
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.semantics.items import FrameItems, Items
from sds.understanding.phrasal.semantics.remarks import ANSWERS
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question


@dataclass
class ActChooser:
    ontology: Ontology
    question: Question
    remarks: set[Kind]
    """Those of the whole turn. They give the first wish its type, and make no act of their own."""
    answer: Kind | None
    """The caller's yes or no, if it came before any value."""

    def act(self, frames: list[SemanticFrame]) -> Act:
        first_wish = next((frame for frame in frames if frame.mood is Mood.WISH), None)
        acts = [act for frame in frames for act in self._acts(frame, frame is first_wish)]
        if Kind.ANOTHER in self.remarks and all(
            act.type in (ActType.REQUEST, ActType.CONFIRM) for act in acts
        ):
            acts.insert(0, Act(ActType.REQALTS))
        if Kind.MORE in self.remarks and all(act.requested for act in acts):
            acts.append(Act(ActType.REQMORE))
        if self.answer and self.question.checked and not any(map(_settles_a_check, acts[:1])):
            acts.insert(0, Act(ANSWERS[self.answer]))
        return together(list(dict.fromkeys(acts)))

    def _acts(self, frame: SemanticFrame, is_first_wish: bool) -> Iterator[Act]:
        items = FrameItems.of(frame)
        if frame.mood is Mood.CHECK:
            yield from items.as_yes_no_question()
        elif frame.mood is Mood.ASK or (items.requests and not self._seeks_another(frame)):
            yield from items.as_open_question()
        elif items.is_only_subject and frame.is_elliptical and items.subject and not items.unknowns:
            yield Act(ActType.REQALTS, items.subject)
        elif not (items.is_only_subject and frame.services and not items.unknowns):
            values = self._with_indifference(items.values) if is_first_wish else items.values
            kind = self._type_of_wish(frame, items.wider) if is_first_wish else ActType.INFORM
            yield Act(kind, (*values, *items.wider, *items.unknowns, *items.strangers))
            if facts := tuple(item for item in items.requests if item.attribute not in self.ontology.values):
                yield Act(ActType.REQUEST, facts)
        yield from items.as_services()

    def _seeks_another(self, frame: SemanticFrame) -> bool:
        is_what_about = Kind.WHAT_ABOUT in frame.remarks and frame.items and not frame.names
        return Kind.ANOTHER in self.remarks or bool(is_what_about)

    def _with_indifference(self, items: Items) -> Items:
        """In "I don't mind, but it must be open late", the first part answers the system's question."""
        asked = self.question.attribute
        if asked and Kind.DO_NOT_MIND in self.remarks:
            items = (Item(asked, DONTCARE), *items)
        valued = {item.attribute for item in items if item.value != DONTCARE and not item.negated}
        return tuple(dict.fromkeys(i for i in items if i.value != DONTCARE or i.attribute not in valued))

    def _type_of_wish(self, frame: SemanticFrame, wider: Items) -> ActType:
        remarks = self.remarks
        if Kind.RESTART in remarks:
            return ActType.RESTART
        if Kind.ANOTHER in remarks and not any(item.value in list(Position) for item in wider):
            return ActType.REQALTS
        if wider:
            return ActType.INFORM
        if Kind.WHAT_ABOUT in remarks or (Kind.ANY_THERE in remarks and self.question.has_offer):
            return ActType.REQALTS
        if self.answer == Kind.NO and frame.items and all(item.negated for item in frame.items):
            return ActType.INFORM
        if self.answer:
            return ANSWERS[self.answer]
        return ActType.HELLO if Kind.HELLO in remarks else ActType.INFORM


def _settles_a_check(act: Act) -> bool:
    """Whether the act itself says yes or no to what the system has just checked."""
    return act.type in (*ANSWERS.values(), ActType.REQALTS) or any(item.negated for item in act.items)
