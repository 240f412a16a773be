"""The agenda-based user (section 5.2). It hears system acts, and knows of a venue only what it was told."""

from collections.abc import Sequence
from random import Random

from sds.acts import DONTCARE, NAME, NONE, Act, ActType, Item
from sds.callers.goals import Goal, Goals, Solutions, Twist

MOST_TURNS = 25
PATIENCE = (3, 5)
"""The caller hangs up on hearing an act this many times about one goal, in a row or not."""
PROGRESS_FEATURES = 11
BYE = Act(ActType.BYE)

_CONSTRAINTS_AT_ONCE = (1, 2, 2, 2, 3)
"""How many the caller would like to put in a turn. There are often fewer left, so the mean is 1.5."""
_REQUESTS_AT_ONCE = (1, 1, 1, 2, 2, 3)


class User:
    """One caller. `goal` is what they want now, and `venue` is the one that they would go to."""

    def __init__(self, goals: Goals, goal: Goal, rng: Random) -> None:
        self.goal = goal
        self.venue: str | None = None
        self.told: dict[str, dict[str, list[str]]] = {}
        """What the system has said of each venue."""
        self.unwanted: str | None = None
        """A venue that suits, to which the caller has asked for an alternative."""
        self.turns = 0
        self._goals, self._rng, self._twist = goals, rng, goal.twist
        self._wants = {item.attribute: item for item in goal.constraints}
        self._agenda = list(reversed(goal.constraints))
        """The constraints that are still to be said, the next one last."""
        self._patience = rng.randint(*PATIENCE)
        self._times_heard: dict[tuple[ActType, frozenset[Item]], int] = {}
        self._said: Act | None = None

    def respond(self, system_act: Act) -> Act | None:
        """The caller's next act, or None if either side has hung up. After `bye()` the call is over."""
        gist = (system_act.type, frozenset(system_act.items))
        self._times_heard[gist] = times = self._times_heard.get(gist, 0) + 1
        self.note(system_act)
        if system_act.type is ActType.BYE or times >= self._patience or self.turns >= MOST_TURNS:
            return None
        self.turns += 1
        self._said = self._reply(system_act)
        return self._said

    def progress(self) -> tuple[float, ...]:
        """How far along the caller is, in numbers from about 0 to 1, for training's critic."""
        facts = self.told[self.venue] if self.venue else {}
        constraints = self.goal.constraints
        return (
            self.turns / MOST_TURNS,
            (self.turns / MOST_TURNS) ** 4,
            len(constraints) / 5,
            len(self._agenda) / 3,
            self._goals.solutions(constraints) is Solutions.NONE,
            self._twist is not Twist.NONE,
            self.venue is not None and self.venue == self.unwanted,
            self.venue is not None and not self._faults(self.venue),
            sum([item.attribute not in facts for item in constraints]) / 3,
            sum([key not in facts for key in self.goal.requests]) / 3,
            self._said is not None and self._said.type is ActType.REQUEST,
        )

    def note(self, act: Act) -> None:
        """Take in what the act says of a venue, without answering."""
        if act.is_no_match:
            # "V is the only such place" says as much of V as an offer does.
            excluded = [item.value for item in act.items if _is_exclusion(item)]
            items = [item for item in act.items if item.attribute != NAME]
            act = Act(act.type, (Item(NAME, excluded[0]), *items)) if len(excluded) == 1 else act
        if act.type in (ActType.INFORM, ActType.AFFIRM, ActType.NEGATE) and (venue := act.venue):
            self.venue = venue
            facts = self.told.setdefault(venue, {})
            for attribute, value, negated in act.items:
                values = facts.setdefault(attribute, [])
                if value is not None and not negated and value not in values:
                    values.append(value)

    def _reply(self, act: Act) -> Act:
        if act.type is ActType.REPEAT and self._said:
            return self._said
        if act.type is ActType.SELECT and act.items:
            wanted = self._wanted(act.items[0].attribute)
            return self._tell(ActType.INFORM if wanted in act.items else ActType.NEGATE, [wanted])
        if act.type in (ActType.CONFIRM, ActType.CONFREQ, ActType.REQUEST):
            return self._answer(act)
        if act.is_no_match:
            return self._after_no_match(act)
        return self._go_on()

    def _answer(self, question: Act) -> Act:
        if wrong := self._mistaken(question.valued):
            if question.type is ActType.CONFIRM and self._rng.random() < 0.3:
                self._push([self._wants[i.attribute] for i in wrong if i.attribute in self._wants])
                return Act(ActType.NEGATE)
            return self._correct(wrong, ActType.NEGATE)
        self._drop(question.valued)
        if asked := question.requested:
            return self._tell(ActType.INFORM, [self._wanted(attribute) for attribute in asked])
        if self._agenda and self._rng.random() < 0.5:
            return self._tell(ActType.AFFIRM)
        return Act(ActType.AFFIRM)

    def _after_no_match(self, act: Act) -> Act:
        """Only a claim about the real goal, and a true one, makes the caller settle for less."""
        claim = [item for item in act.valued if item.value != NONE and not _is_exclusion(item)]
        if wrong := self._mistaken([item for item in claim if item.value != DONTCARE]):
            return self._correct(wrong, self._rng.choice((ActType.NEGATE, ActType.INFORM)))
        excluded = [item for item in act.valued if _is_exclusion(item)]
        if self._goals.solutions(claim + excluded) is not Solutions.NONE:
            return self._go_on()
        if self._goals.solutions(self.goal.constraints) is Solutions.NONE:
            return self._switch(self._goals.relaxed(self.goal, self._rng))
        self.unwanted = None
        left = [name for _, name, _ in excluded if name and not self._faults(name)]
        if left and self.venue not in left:
            return Act(ActType.INFORM, (Item(NAME, left[0]),))
        return self._go_on()

    def _go_on(self) -> Act:
        """Take the initiative: describe the goal, judge the venue on offer, ask about it, or leave."""
        if self.venue is None:
            return self._tell(ActType.INFORM)
        facts = self.told[self.venue]
        if faults := self._faults(self.venue):
            return self._tell(self._rng.choice((ActType.INFORM, ActType.REQALTS, ActType.NEGATE)), faults)
        if self.venue == self.unwanted:
            return Act(ActType.REQALTS)
        self._agenda = [item for item in self.goal.constraints if item.attribute not in facts]
        if self._agenda:
            if self._rng.random() < 0.3:
                return Act(ActType.CONFIRM, (self._agenda.pop(),))
            return self._tell(ActType.INFORM)
        twist, self._twist = self._twist, Twist.NONE
        if twist is Twist.ALTERNATIVE:
            self.unwanted = self.venue
            return Act(ActType.REQALTS)
        if twist is Twist.CHANGE_OF_MIND:
            return self._switch(self._goals.changed(self.goal, self._rng))
        if unanswered := [Item(key) for key in self.goal.requests if not facts.get(key)]:
            return Act(ActType.REQUEST, tuple(unanswered[: self._rng.choice(_REQUESTS_AT_ONCE)]))
        return BYE

    def _switch(self, goal: Goal) -> Act:
        """Take up a new goal, and say what has changed."""
        before, self.goal, self.venue = self.goal.constraints, goal, None
        self._wants = {item.attribute: item for item in goal.constraints}
        self._agenda = [item for item in self._agenda if item in goal.constraints]
        self._times_heard.clear()
        changes = [self._wanted(item.attribute) for item in before if item not in goal.constraints]
        return self._tell(self._rng.choice((ActType.INFORM, ActType.REQALTS)), changes)

    def _correct(self, wrong: Sequence[Item], kind: ActType) -> Act:
        right = [self._wanted(item.attribute) for item in wrong]
        if not wrong[0].negated and wrong[0].value != DONTCARE and self._rng.random() < 0.2:
            self._drop(right[:1])
            return Act(ActType.DENY, (wrong[0], right[0]))
        return self._tell(kind, right)

    def _tell(self, kind: ActType, urgent: Sequence[Item] = ()) -> Act:
        """Say the urgent items and then the top of the agenda. With nothing to say, start over."""
        self._push(urgent)
        if not self._agenda:
            self._agenda = list(reversed(self.goal.constraints))
        count = min(self._rng.choice(_CONSTRAINTS_AT_ONCE), len(self._agenda))
        return Act(kind, tuple([self._agenda.pop() for _ in range(count)]))

    def _push(self, items: Sequence[Item]) -> None:
        self._drop(items)
        self._agenda += reversed(dict.fromkeys(items))

    def _drop(self, items: Sequence[Item]) -> None:
        self._agenda = [item for item in self._agenda if item not in items]

    def _wanted(self, attribute: str) -> Item:
        return self._wants.get(attribute) or Item(attribute, DONTCARE)

    def _mistaken(self, items: Sequence[Item]) -> list[Item]:
        """The items that the system has wrongly put in the caller's mouth. "X or Y" is right if one is."""
        right = {item.attribute for item in items if not item.negated and self._holds(item)}
        return [i for i in items if not self._holds(i) and (i.negated or i.attribute not in right)]

    def _holds(self, item: Item) -> bool:
        wanted = self._wanted(item.attribute).value
        return wanted not in (item.value, DONTCARE) if item.negated else wanted == item.value

    def _faults(self, venue: str) -> list[Item]:
        """The constraints that the venue is known to break."""
        facts = {NAME: [venue], **self.told.get(venue, {})}
        return [i for i in self.goal.constraints if i.value not in facts.get(i.attribute, (i.value,))]


def _is_exclusion(item: Item) -> bool:
    return item.attribute == NAME and item.negated
