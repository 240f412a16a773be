"""Gathers the frames of a turn's clauses into one for each search and each question."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sds.acts import NAME, Item
from sds.acts.wider import HOW_FAR, NEAR_IT, NEAREST, described
from sds.domain import Ontology
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import is_yes_no
from sds.understanding.question import Question

_MOST_FRAMES = 8
_AGAINST_HINTS = {Kind.BYE, Kind.REPEAT, Kind.DO_NOT_MIND, Kind.NOT, Kind.NEED_NOT, Kind.IS_IT}


@dataclass
class Gathering:
    ontology: Ontology
    question: Question
    whole: SemanticFrame = field(default_factory=lambda: SemanticFrame(Mood.WISH))
    """Everything that the turn has said, whatever the clause."""
    _frames: list[SemanticFrame] = field(default_factory=list)
    _has_a_sequel: bool = False
    _told: list[Item] = field(default_factory=list)
    """The features that statements have implied, as "I have a dog" does."""

    @property
    def is_a_search(self) -> bool:
        """Whether the caller has used the domain's own noun, as in "I need a film"."""
        return Item("") in self.whole.hints

    def add(self, frame: SemanticFrame, corrects: bool) -> None:
        """`corrects` says that the clause follows a "no" or a "sorry"."""
        self.whole.absorb(frame)
        self._has_a_sequel |= frame.is_a_sequel
        if frame.is_empty and not any(hint.value for hint in frame.hints):
            return
        is_of_the_next = frame.mood is Mood.CHECK and Kind.ANOTHER in self.whole.remarks and not frame.names
        if frame.mood is Mood.TELL:
            self._told += [item for item in frame.items if is_yes_no(self.ontology, item.attribute)]
        if frame.mood is Mood.TELL or (is_of_the_next and frame.is_plain):
            frame.mood = Mood.WISH
        if self._frames and _is_whereabouts(self._frames[-1]) and {NEAREST, HOW_FAR} & set(frame.wider):
            frame.wider += [item for item in self._frames.pop().wider if item != NEAR_IT]
        for wish in (other for other in self._frames if frame.shared and other.mood is Mood.WISH):
            shared = SemanticFrame(Mood.WISH, items=frame.shared)
            if any(self._suits(shared, kind) for kind in wish.values_of(self.ontology.type_attribute)):
                wish.absorb(shared)
        if earlier := self._continued(frame, corrects):
            earlier.absorb(frame, corrects)
        elif len(self._frames) < _MOST_FRAMES:
            self._frames.append(frame)

    def frames(self) -> list[SemanticFrame]:
        """What was only implied, guessed or named in passing counts where nothing says more."""
        self._drop_reasons()
        for frame in self._frames:
            self._take_hint(frame)
        frames, whole = [frame for frame in self._frames if not frame.is_empty], self.whole
        if whole.guesses and not any(frame.items for frame in frames):
            return [
                SemanticFrame(Mood.WISH, items=whole.guesses),
                *(frame for frame in frames if frame.requests),
            ]
        if whole.in_passing and not (frames or self.is_a_search or whole.remarks & {Kind.ANOTHER, Kind.BYE}):
            return [SemanticFrame(Mood.ASK, requests=whole.in_passing)]
        return list(self._without_guesses(frames))

    def _continued(self, frame: SemanticFrame, corrects: bool) -> SemanticFrame | None:
        """The earlier frame that this one adds to: the same search, or questions about the same venue."""
        last = self._frames[-1] if self._frames else None
        if last and _only_asks(frame):
            return last if _only_asks(last) or (last.mood is not Mood.CHECK and last.is_plain) else None
        if last is None or frame.mood is Mood.CHECK:
            return None
        if frame.mood is Mood.ASK or frame.requests:
            return last if _only_asks(last) and frame.requests else None
        wishes = [other for other in self._frames if other.mood is Mood.WISH and not _only_asks(other)]
        return wishes[-1] if wishes and (corrects or not self._is_another_goal(wishes[-1], frame)) else None

    def _is_another_goal(self, wish: SemanticFrame, later: SemanticFrame) -> bool:
        """As in "a hotel and a restaurant", "a hotel and dinner" or "a hotel and some Chinese food"."""
        kind = self.ontology.type_attribute
        sought, also = wish.values_of(kind), later.values_of(kind)
        if not also and later.remarks & {Kind.WANT, Kind.OR}:
            also = self._implied_types(later)
        if also and wish.names and (self._has_a_sequel or NEAR_IT in later.wider):
            return True
        if also and not sought and self._has_a_sequel:
            return bool(self._implied_types(wish) - also) or not any(self._suits(wish, one) for one in also)
        if sought and also:
            return sought != also
        return bool(sought) and not any(self._suits(later, subtype) for subtype in sought)

    def _implied_types(self, frame: SemanticFrame) -> set[str | None]:
        return {hint.value for hint in frame.hints if hint.attribute == self.ontology.type_attribute}

    def _suits(self, frame: SemanticFrame, subtype: str | None) -> bool:
        """Whether venues of that type have every attribute that the frame gives a value."""
        attributes = [item.attribute for item in frame.items if item.attribute in self.ontology.values]
        return all(self.ontology.applies(attribute, subtype) for attribute in attributes)

    def _drop_reasons(self) -> None:
        """In "I have a dog. Are pets allowed?", the statement only gives the reason for the question."""
        checks = [frame for frame in self._frames if frame.mood is Mood.CHECK]
        asked = {item.attribute for frame in checks for item in frame.items}
        reasons = [item for item in self._told if item.attribute in asked]
        for wish in (frame for frame in self._frames if frame.mood is Mood.WISH):
            wish.items = [item for item in wish.items if item not in reasons]

    def _take_hint(self, frame: SemanticFrame) -> None:
        """ "Hungry" implies a restaurant, unless the caller says what they are after."""
        hint = next((hint for hint in frame.hints if hint.value), None)
        if hint is None or frame.mood is not Mood.WISH or frame.requests or frame.names:
            return
        remarks, has_offer = self.whole.remarks, self.question.has_offer
        is_given = described(hint) in frame.wider or any(i.attribute == hint.attribute for i in frame.items)
        is_thanked_for = Kind.THANKS in remarks and not frame.is_sought
        is_in_passing = (has_offer and self.whole.in_passing) or Kind.ANY in remarks or is_thanked_for
        is_idle = remarks & _AGAINST_HINTS or (is_in_passing and Kind.WANT not in remarks)
        if is_given or (frame.services and has_offer) or (frame.is_empty and is_idle):
            return
        if hint.attribute != self.ontology.type_attribute or self._suits(frame, hint.value):
            frame.add([hint])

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


def _is_whereabouts(frame: SemanticFrame) -> bool:
    """Whether the frame only says where the caller is."""
    return NEAR_IT in frame.wider and not (frame.items or frame.requests or frame.unknowns or frame.hints)


def _only_asks(frame: SemanticFrame) -> bool:
    """Whether the frame asks for facts, and doesn't say of what."""
    return bool(frame.requests) and not (frame.items or frame.services) and frame.is_plain
