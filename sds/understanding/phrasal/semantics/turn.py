"""Puts the frames of a turn's clauses together as dialogue acts (section 3.1)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sds.acts import DONTCARE, NAME, Act, ActType, Item, together
from sds.acts.wider import HOW_FAR, NEAR_IT, NEAREST, Position
from sds.domain import Ontology
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.semantics.items import FrameItems, Items
from sds.understanding.phrasal.semantics.remarks import ANSWERS, act_of_remarks
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_MOST_FRAMES = 8
_AGAINST_HINTS = {Kind.BYE, Kind.REPEAT, Kind.DO_NOT_MIND, Kind.NOT, Kind.NEED_NOT, Kind.IS_IT}


@dataclass
class TurnBuilder:
    ontology: Ontology
    question: Question
    answer: Kind | None
    """The caller's yes or no, if it came before any value."""
    _frames: list[SemanticFrame] = field(default_factory=list)
    _all: SemanticFrame = field(default_factory=lambda: SemanticFrame(Mood.WISH))
    """Everything that the turn has said, whatever the clause."""

    def add(self, frame: SemanticFrame, corrects: bool) -> None:
        """`corrects` says that the clause follows a "no" or a "sorry"."""
        self._all.absorb(frame)
        if frame.is_empty and not any(hint.value for hint in frame.hints):
            return
        is_of_the_next = frame.mood is Mood.CHECK and Kind.ANOTHER in self._all.remarks and not frame.names
        if frame.mood is Mood.TELL or (is_of_the_next and frame.is_plain):
            frame.mood = Mood.WISH
        if self._frames and _is_whereabouts(self._frames[-1]) and {NEAREST, HOW_FAR} & set(frame.wider):
            frame.wider += [item for item in self._frames.pop().wider if item != NEAR_IT]
        if earlier := self._continued(frame, corrects):
            earlier.absorb(frame, corrects)
        elif len(self._frames) < _MOST_FRAMES:
            self._frames.append(frame)

    def act(self) -> Act:
        remarks = self._all.remarks
        for frame in self._frames:
            self._take_hint(frame)
        frames = [frame for frame in self._frames if not frame.is_empty]
        if self._all.guesses and not any(frame.items for frame in frames):
            frames = [SemanticFrame(Mood.WISH, items=self._all.guesses), *[f for f in frames if f.requests]]
        is_a_search = Item("") in self._all.hints
        if not (frames or is_a_search) and self._all.in_passing and not remarks & {Kind.ANOTHER, Kind.BYE}:
            frames = [SemanticFrame(Mood.ASK, requests=self._all.in_passing)]
        if not frames:
            return act_of_remarks(remarks, self.answer, self.question, self.ontology, is_a_search)
        frames = list(self._without_guesses(frames))
        first_wish = next((frame for frame in frames if frame.mood is Mood.WISH), None)
        acts = [act for frame in frames for act in self._acts(frame, frame is first_wish)]
        if Kind.ANOTHER in remarks and all(act.type in (ActType.REQUEST, ActType.CONFIRM) for act in acts):
            acts.insert(0, Act(ActType.REQALTS))
        if Kind.MORE in remarks and all(act.requested for act in acts):
            acts.append(Act(ActType.REQMORE))
        if self.answer and self.question.checked and acts[0].type not in (*ANSWERS.values(), ActType.REQALTS):
            is_denial = self.answer == Kind.NO and any(item.negated for item in acts[0].items)
            acts = acts if is_denial else [Act(ANSWERS[self.answer]), *acts]
        return together(list(dict.fromkeys(acts)))

    def _continued(self, frame: SemanticFrame, corrects: bool) -> SemanticFrame | None:
        """The earlier frame that this one adds to: the same search, or questions about the same venue."""
        last = self._frames[-1] if self._frames else None
        if last is None or (frame.mood is Mood.CHECK and not frame.is_empty and not _only_asks(frame)):
            return None
        if _only_asks(frame):
            return last if (last.mood is not Mood.CHECK and last.is_plain) or _only_asks(last) else None
        if frame.mood is Mood.ASK or frame.requests:
            return last if _only_asks(last) and frame.requests else None
        wish = next((f for f in reversed(self._frames) if f.mood is Mood.WISH and not _only_asks(f)), None)
        return wish if wish and (corrects or not self._is_another_goal(wish, frame)) else None

    def _is_another_goal(self, wish: SemanticFrame, later: SemanticFrame) -> bool:
        """As in "a hotel and a restaurant", or "a hotel and some Chinese food"."""
        kind = self.ontology.type_attribute
        hinted = {
            hint.value
            for hint in later.hints
            if hint.attribute == kind and later.remarks & {Kind.WANT, Kind.OR}
        }
        sought, also = wish.values_of(kind), later.values_of(kind) or hinted
        if sought and also:
            return sought != also
        attributes = [item.attribute for item in later.items if item.attribute in self.ontology.values]
        return (
            any(not any(self.ontology.applies(key, one) for one in sought) for key in attributes)
            if sought
            else False
        )

    def _without_guesses(self, frames: list[SemanticFrame]) -> Iterator[SemanticFrame]:
        """In "what area is it in, is it in the north?" the second question only guesses at the answer."""
        for frame in frames:
            subject = [item for item in frame.items if item.attribute in (NAME, self.ontology.type_attribute)]
            guessed = {item.attribute for item in frame.items if item not in subject}
            asking = next((other for other in frames if guessed <= set(other.requests)), frame)
            if frame.mood is Mood.CHECK and frame.is_plain and guessed and asking is not frame:
                asking.add(subject)
            else:
                yield frame

    def _take_hint(self, frame: SemanticFrame) -> None:
        """ "Hungry" implies a restaurant, unless the caller says what they are after."""
        hint = next((hint for hint in frame.hints if hint.value), None)
        if hint is None or frame.requests or frame.names or frame.mood is not Mood.WISH:
            return
        if any(item.attribute == hint.attribute for item in frame.items) or (
            frame.services and self.question.has_offer
        ):
            return
        remarks = self._all.remarks
        is_follow_up = self._all.in_passing and self.question.has_offer
        is_idle = is_follow_up or remarks & {Kind.ANY, Kind.THANKS}
        if frame.is_empty and (remarks & _AGAINST_HINTS or (is_idle and Kind.WANT not in remarks)):
            return
        attributes = [item.attribute for item in frame.items if item.attribute in self.ontology.values]
        is_type = hint.attribute == self.ontology.type_attribute
        if not is_type or all(self.ontology.applies(attribute, hint.value) for attribute in attributes):
            frame.add([hint])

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
        return Kind.ANOTHER in self._all.remarks or bool(is_what_about)

    def _with_indifference(self, items: Items) -> Items:
        """In "I don't mind, but it must be open late", the first part answers the system's question."""
        asked = self.question.attribute
        if asked and Kind.DO_NOT_MIND in self._all.remarks:
            items = (Item(asked, DONTCARE), *items)
        valued = {item.attribute for item in items if item.value != DONTCARE and not item.negated}
        return tuple(dict.fromkeys(i for i in items if i.value != DONTCARE or i.attribute not in valued))

    def _type_of_wish(self, frame: SemanticFrame, wider: Items) -> ActType:
        remarks = self._all.remarks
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


def _is_whereabouts(frame: SemanticFrame) -> bool:
    """Whether the frame only says where the caller is."""
    return NEAR_IT in frame.wider and not (frame.items or frame.requests or frame.unknowns or frame.hints)


def _only_asks(frame: SemanticFrame) -> bool:
    """Whether the frame asks for facts, and doesn't say of what."""
    return bool(frame.requests) and not (frame.items or frame.services) and frame.is_plain
