"""The agenda-based user (section 5.2). It hears system acts, and knows of a venue only what it was told."""

from collections.abc import Sequence
from random import Random

from sds.acts import DONTCARE, NAME, NONE, Act, ActType, Item
from sds.acts.wider import LIST, REF, Position
from sds.callers.goals import Goal, Goals, Solutions, Twist
from sds.callers.habits import CAREFUL, Habits, Way
from sds.callers.listener import exclusions
from sds.callers.teller import Teller

MOST_TURNS = 25
BYE = Act(ActType.BYE)
ORDINALS = (Position.FIRST, Position.SECOND, Position.THIRD, Position.FOURTH, Position.FIFTH)

_OKAY, _THANKS, _YES = _PLEASANTRIES = Act(ActType.ACK), Act(ActType.THANKYOU), Act(ActType.AFFIRM)
"""A caller who says one of these has invited "anything else?", and doesn't tire of it."""
_ADDS_TO_YES = 0.5
_PICKS_BY_NUMBER = 0.7
"""A caller who has said a value twice, and is then given a choice, says "the second one"."""


class User(Teller):
    """One caller. `browsing` is an item such as `list=name`, which they add to their last constraint."""

    def __init__(
        self, goals: Goals, goal: Goal, rng: Random, habits: Habits = CAREFUL, browsing: Item | None = None
    ) -> None:
        super().__init__(goal, rng, habits, goals.type_attribute, browsing)
        self.turns = 0
        self.twist = goal.twist
        self.said: Act | None = None
        self._goals = goals
        self._heard: list[tuple[ActType, frozenset[Item]]] = []

    def respond(self, system_act: Act) -> Act | None:
        """The caller's next act, or None if either side has hung up. After `bye()` the call is over."""
        self.note(system_act)
        act = system_act.parts[0]
        gist = (act.type, frozenset(act.items))
        invited = act.type is ActType.REQMORE and self.said in _PLEASANTRIES
        annoyed = not invited and gist in self._heard[-1:] and self._happens(self.habits.storms_off)
        self._heard += [] if invited else [gist]
        worn_out = self._heard.count(gist) >= self.habits.patience or self.turns >= MOST_TURNS
        if act.type is ActType.BYE or annoyed or worn_out:
            return None
        self.turns += 1
        self.said = self._reply(act)
        return self.said

    def _reply(self, act: Act) -> Act:
        if act.type is ActType.REPEAT and self.said:
            return self.said
        if act.type is ActType.SELECT and act.items:
            return self._choose(act.items)
        if act.type is ActType.CONFIRM or act.requested:
            return self._answer(act)
        if act.is_no_match:
            return self._after_no_match(act)
        if Item(LIST, NAME) in act.items and (
            names := [str(i.value) for i in act.items[1:] if i.attribute == LIST]
        ):
            return self._pick(names, act.valued)
        if self.turns == 1 and self._happens(self.habits.chats):
            return Act(ActType.HELLO)
        return self._go_on(act)

    def _choose(self, options: Sequence[Item]) -> Act:
        key, habits = options[0].attribute, self.habits
        right = [place for place, item in zip(ORDINALS, options, strict=False) if item in self.wanted(key)]
        if not right:
            return self._refuse([key]) if self._happens(habits.bare_no) else self._tell(ActType.NEGATE, [key])
        by_number = Way.REFERENCES in habits.ways or self.agenda.times_said[key] >= 2
        if by_number and self._happens(_PICKS_BY_NUMBER):
            self.agenda.drop([key])
            return Act(ActType.INFORM, (Item(REF, right[0]),))
        return self._tell(ActType.INFORM, [key])

    def _pick(self, names: Sequence[str], search: Sequence[Item]) -> Act:
        """Take one venue from a list."""
        if wrong := self.mistaken(search):
            return self._correct(wrong, ActType.NEGATE)
        place = self._rng.randrange(min(len(names), len(ORDINALS)))
        by_number = Way.REFERENCES in self.habits.ways
        return Act(ActType.INFORM, (Item(REF, ORDINALS[place]) if by_number else Item(NAME, names[place]),))

    def _answer(self, question: Act) -> Act:
        if wrong := self.mistaken(question.valued):
            if question.type is ActType.CONFIRM and self._happens(self.habits.bare_no):
                return self._refuse(item.attribute for item in wrong)
            return self._correct(wrong, ActType.NEGATE)
        self.agenda.drop([item.attribute for item in question.valued])
        if asked := question.requested:
            return self._tell(ActType.INFORM, () if self._happens(self.habits.strays) else asked)
        if self.agenda.pending and self._happens(_ADDS_TO_YES):
            return self._tell(ActType.AFFIRM)
        return _YES

    def _after_no_match(self, act: Act) -> Act:
        """Only a claim about the real goal, and a true one, makes the caller settle for less."""
        excluded = exclusions(act)
        claim = [item for item in act.valued if item.value != NONE and item not in excluded]
        if wrong := self.mistaken([item for item in claim if item.value != DONTCARE]):
            return self._correct(wrong, self._rng.choice((ActType.NEGATE, ActType.INFORM)))
        if half_heard := [key for key, items in self.wants.items() if _is_part(claim, items)]:
            return self._tell(ActType.INFORM, half_heard)
        if self._goals.solutions(claim + excluded) is not Solutions.NONE:
            return self._go_on(act)
        if self._goals.solutions(self.goal.constraints) is Solutions.NONE:
            return self._switch(self._goals.relaxed(self.goal, self._rng))
        self.unwanted = None
        left = [name for _, name, _ in excluded if name and not self.faults(name)]
        if left and self.venue not in left:
            return Act(ActType.INFORM, (Item(NAME, left[0]),))
        return self._go_on(act)

    def _go_on(self, act: Act) -> Act:
        """Take the initiative: describe the goal, judge the venue on offer, ask about it, or leave."""
        habits, rng = self.habits, self._rng
        if self.venue is None:
            return self._tell(ActType.INFORM)
        if faults := self._objections(self.venue, act):
            return self._correct_offer(faults, act)
        if self.venue == self.unwanted:
            return self._small_talk(act, done=False) or Act(ActType.REQALTS)
        facts = self.told[self.venue]
        self.agenda.pending = [k for k in reversed(self.wants) if k not in facts and k not in self.trusted]
        unanswered = [Item(key) for key in self.goal.requests if not facts.get(key)]
        done = not (self.agenda.pending or unanswered or self.twist is not Twist.NONE)
        if remark := self._small_talk(act, done):
            return remark
        if self.agenda.pending and not (unanswered and self._happens(habits.asks_early)):
            return self._check(unanswered)
        twist, self.twist = self.twist, Twist.NONE
        if twist is Twist.ALTERNATIVE:
            self.unwanted = self.venue
            return Act(ActType.REQALTS)
        if twist is Twist.CHANGE_OF_MIND:
            return self._switch(self._goals.changed(self.goal, rng))
        return self._request(unanswered) if unanswered else BYE

    def _objections(self, venue: str, act: Act) -> list[str]:
        """A caller may miss a wrong value, and may let one go that the system no longer mentions."""
        mentioned, habits = [item.attribute for item in act.items], self.habits
        faults = self.faults(venue)
        return [
            key for key in faults if self._happens(habits.notices if key in mentioned else habits.insists)
        ]

    def _correct_offer(self, faults: Sequence[str], act: Act) -> Act:
        kind = self._rng.choice((ActType.INFORM, ActType.REQALTS, ActType.NEGATE))
        wrong = [item for item in act.valued if item.attribute in faults]
        return self._correct(wrong, kind) if wrong else self._tell(kind, faults)

    def _small_talk(self, act: Act, done: bool) -> Act | None:
        if act.type is ActType.REQMORE and done:
            return self._rng.choice((Act(ActType.NEGATE), BYE))
        if self.said == _YES or not self._happens(self.habits.chats):
            return None
        if act.type is ActType.REQMORE:
            return _YES
        is_content = act.venue and self.venue != self.unwanted
        return self._rng.choice((_OKAY, _THANKS)) if is_content else None

    def _switch(self, goal: Goal) -> Act:
        """Take up a new goal, and say what has changed."""
        before, self.goal, self.wants, self.venue = self.wants, goal, goal.by_attribute(), None
        changed = [key for key, items in before.items() if self.wants.get(key) != items]
        self.agenda.drop(changed)
        self._heard.clear()
        self.trusted.difference_update(changed)
        return self._tell(self._rng.choice((ActType.INFORM, ActType.REQALTS)), changed)


def _is_part(claim: Sequence[Item], alternatives: Sequence[Item]) -> bool:
    """Whether the claim has some of the alternatives, and not all."""
    return 0 < sum([item in claim for item in alternatives]) < len(alternatives)
