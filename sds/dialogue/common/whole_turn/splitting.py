"""Splits one hypothesis into the single act that a manager hears, and the rest."""

from dataclasses import dataclass, field
from functools import lru_cache

from sds.acts import NAME, NONE, NULL, Act, ActType, Bounds, Item
from sds.acts.wider import (
    CLOSE_TO,
    CLOSING,
    COUNT,
    HOW_FAR,
    LIST,
    MENTIONS,
    OPEN,
    OPENING,
    RANK,
    SEARCHES,
    UNKNOWN,
    WIDER,
    Paraphrase,
    Service,
)
from sds.dialogue.common.whole_turn.extras import NO_EXTRAS, Ambiguity, Extras, Survey
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.resolving import Resolved, Resolver
from sds.domain import Domain, Ontology

MOST_ACTS = 6
"""A reply to more than this many acts would be too long to take in."""
_ANSWERS = (ActType.AFFIRM, ActType.NEGATE)


class Splitter:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._resolver = domain.ontology, Resolver(domain)
        self._fits_the_paper = lru_cache(maxsize=20_000)(_fits_the_paper)

    def is_plain(self, turn: Act) -> bool:
        """Whether a manager can hear the turn as it is."""
        return self._fits_the_paper(turn) and not any(type(item.value) is Paraphrase for item in turn.items)

    def split(self, turn: Act, memory: Memory) -> tuple[Act, Extras]:
        if self.is_plain(turn):
            return turn, NO_EXTRAS
        parts = _Parts(self._ontology, memory.recent[-1] if memory.recent else None)
        for act in turn.parts[:MOST_ACTS]:
            resolved = self._resolver.resolve(act, memory)
            if resolved.namesakes:
                return NULL, Extras(ambiguity=Ambiguity(resolved.namesakes, turn))
            parts.add(resolved)
        return parts.main_and_extras()


def _fits_the_paper(act: Act) -> bool:
    names = [item for item in act.items if item.attribute == NAME and item.value and not item.negated]
    is_wider = any(item.attribute in WIDER or item.value == NONE for item in act.items)
    asks_of_bounds = act.type is ActType.CONFIRM and any(isinstance(i.value, Bounds) for i in act.items)
    return not (act.rest or is_wider or asks_of_bounds or len(names) > 1)


@dataclass
class _Parts:
    """Collects the acts of one turn, in the order in which they were said."""

    ontology: Ontology
    discussed: str | None
    wishes: list[Act] = field(default_factory=list)
    """One for each goal."""
    questions: list[Act] = field(default_factory=list)
    remarks: list[Act] = field(default_factory=list)
    notices: list[Act] = field(default_factory=list)
    survey: Survey | None = None
    here: str | None = None

    def add(self, resolved: Resolved) -> None:
        act = resolved.act
        self.notices += filter(None, [resolved.trouble])
        self.notices += [
            Act(ActType.ACK, (item,)) for item in act.items if isinstance(item.value, Paraphrase)
        ]
        self.here = resolved.origin or self.here
        if HOW_FAR in act.items and resolved.origin:
            act = Act(act.type, (*act.items, Item(CLOSE_TO, resolved.origin)))
        unknown = self._wider(act, UNKNOWN)
        if unknown and self._asks_about_a_stranger(act):
            self.notices += [Act(ActType.INFORM, (item,)) for item in unknown]
        elif self._is_question(act):
            self._add_question(act)
        elif act.items:
            self._add_wish(act, resolved.origin)
        elif not resolved.trouble:
            self.remarks.append(act)

    def main_and_extras(self) -> tuple[Act, Extras]:
        questions, main = self.questions, self.wishes[0] if self.wishes else None
        is_of_one_venue = not any(question.venue for question in questions[1:])
        if not main and questions and is_of_one_venue and _fits_the_paper(questions[0]) and not self.survey:
            main, *questions = questions
        answer = next((remark for remark in self.remarks if remark.type in _ANSWERS), None)
        if answer and (main is None or main.type in (ActType.INFORM, ActType.REQUEST)):
            main = Act(answer.type, main.items if main else ())
        elif main is None and self.remarks and not (questions or self.survey or self.notices):
            main = self.remarks[-1]
        elif main is None and Act(ActType.REQALTS) in self.remarks:
            main = Act(ActType.REQALTS)
        notices = tuple(dict.fromkeys(self.notices))
        return main or NULL, Extras(
            notices, tuple(questions), self.survey, tuple(self.wishes[1:]), None, self.here
        )

    def _wider(self, act: Act, *attributes: str) -> list[Item]:
        return [item for item in act.items if item.attribute in attributes and self.ontology.is_wider(item)]

    def _asks_about_a_stranger(self, act: Act) -> bool:
        """As in "the phone number of the hospital", which must not be answered for any other venue."""
        guesses = [item for item in act.valued if item.attribute not in (NAME, UNKNOWN)]
        asks = act.requested or HOW_FAR in act.items or (act.type is ActType.CONFIRM and guesses)
        is_service = all(item.value in list(Service) for item in self._wider(act, UNKNOWN))
        return bool(asks) and not (is_service and act.venue)

    def _is_question(self, act: Act) -> bool:
        """Whether the act asks about particular venues, as opposed to searching."""
        names = sum(item.attribute == NAME and not item.negated for item in act.valued)
        if self._wider(act, RANK):
            return names > 1 or (act.type is ActType.CONFIRM and bool(names or self.discussed))
        if self._wider(act, LIST, COUNT):
            return False
        if names > 1 or any(item in act.items for item in (HOW_FAR, OPENING, CLOSING)):
            return True
        has_subject = bool(names or self.discussed or self.wishes)
        if act.type is ActType.CONFIRM:
            return has_subject
        if act.requested and self._wider(act, OPEN):
            return has_subject
        searches = any(item.attribute != NAME for item in act.valued if item.attribute != UNKNOWN)
        if self._wider(act, UNKNOWN):
            return act.type is ActType.REQUEST and not searches
        return act.type is ActType.REQMORE or bool(act.requested and not searches)

    def _add_question(self, act: Act) -> None:
        names = [item for item in act.valued if item.attribute == NAME and not item.negated]
        if len(names) > 1 and not self._wider(act, RANK):
            rest = [item for item in act.items if item not in names]
            self.questions += [Act(act.type, (name, *rest)) for name in names]
        else:
            self.questions.append(act)

    def _add_wish(self, act: Act, origin: str | None) -> None:
        if self.discussed and not self.wishes:
            # What was asked before the wish is about the venue under discussion, not about the new one.
            subject = Item(NAME, self.discussed)
            self.questions = [q if q.venue else Act(q.type, (*q.items, subject)) for q in self.questions]
        for item in self._wider(act, UNKNOWN):
            if item.value in list(Service):
                self.questions.append(Act(ActType.REQUEST, (item,)))
            else:
                self.notices.append(Act(ActType.INFORM, (item,)))
        kept = [
            item
            for item in act.items
            if item.value != NONE and (item.attribute in SEARCHES or not self.ontology.is_wider(item))
        ]
        if self._note_survey(act, origin):
            self.questions += [
                Act(ActType.REQUEST, asked) for asked in [tuple(map(Item, act.requested))] if asked
            ]
            act, kept = Act(ActType.INFORM), [item for item in kept if item.value is not None]
        if not kept:
            return
        kind = ActType.INFORM if act.type is ActType.CONFIRM else act.type
        kind = ActType.INFORM if kind is ActType.REQUEST and all(item.value for item in kept) else kind
        wish = Act(kind, _with_mentions_joined(kept, self.ontology))
        if self.wishes and not self._is_another_goal(wish):
            earlier = self.wishes.pop()
            wish = Act(earlier.type, _with_mentions_joined([*earlier.items, *wish.items], self.ontology))
        self.wishes.append(wish)

    def _note_survey(self, act: Act, origin: str | None) -> bool:
        listed = next((item.value for item in self._wider(act, LIST, COUNT)), None)
        lacking = next((item.attribute for item in act.items if item.value == NONE), None)
        rankings = tuple(self._wider(act, RANK))
        if not (listed or lacking or rankings) or (self.wishes and self._is_another_goal(act)):
            return False
        if listed and listed not in self.ontology.attributes:
            self.notices.append(Act(ActType.INFORM, (Item(UNKNOWN, listed),)))
            return False
        names_a_type = any(item.attribute == self.ontology.type_attribute for item in act.valued)
        self.survey = Survey(listed, rankings, lacking, origin, afresh=names_a_type and not lacking)
        return True

    def _is_another_goal(self, wish: Act) -> bool:
        """A wish is for another venue if it and the last wish each say what is sought."""
        subjects = (NAME, self.ontology.type_attribute)
        last, this = (
            [i for i in act.valued if i.attribute in subjects and not i.negated]
            for act in (self.wishes[-1], wish)
        )
        return bool(last and this)


def _with_mentions_joined(items: list[Item], ontology: Ontology) -> tuple[Item, ...]:
    """Two values of an attribute are alternatives, but "a pool and a spa" asks for both."""
    mentions = [
        item for item in items if item.attribute == MENTIONS and ontology.is_wider(item) and not item.negated
    ]
    others = [item for item in items if item not in mentions]
    joined = (
        [Item(MENTIONS, " and ".join(dict.fromkeys(str(item.value) for item in mentions)))]
        if mentions
        else []
    )
    return tuple(dict.fromkeys([*others, *joined]))
