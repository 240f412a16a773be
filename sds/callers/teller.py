"""How a caller puts wishes, corrections and questions into acts. When to say which is left to `user`."""

from collections.abc import Iterable, Sequence
from random import Random

from sds.acts import DONTCARE, NAME, NONE, Act, ActType, Item, together
from sds.acts.wider import WIDER, described
from sds.callers.agenda import Agenda
from sds.callers.goals import Goal
from sds.callers.habits import Habits, Way
from sds.callers.listener import Listener

_CHECKS_BY_QUESTION = 0.3
"""A caller asks whether the venue meets a constraint. Otherwise they say the constraint."""
_NOT_NAMEABLE = (DONTCARE, NONE, "yes", "no")
"""Nobody says these in "not this, that"."""
_NAMES_THE_VENUE = 0.05


class Teller(Listener):
    """A listener who also speaks, from an agenda and according to their habits."""

    def __init__(
        self, goal: Goal, rng: Random, habits: Habits, type_attribute: str | None, browsing: Item | None
    ) -> None:
        super().__init__(goal)
        self.habits = habits
        self.agenda = Agenda(self.wants)
        self.trusted: set[str] = set()
        """The attributes that they have said and won't check."""
        self._rng, self._type_attribute, self._browsing = rng, type_attribute, browsing

    def _check(self, unanswered: Sequence[Item]) -> Act:
        """Bring up a constraint that the offer left out."""
        first, *alternatives = self.wanted(self.agenda.pending[0])
        if alternatives or first.negated or not self._happens(_CHECKS_BY_QUESTION):
            return self._tell(ActType.INFORM)
        question = Act(ActType.CONFIRM, (first,))
        self.agenda.drop([first.attribute])
        if unanswered and Way.SEVERAL_ACTS in self.habits.ways:
            return together([question, Act(ActType.REQUEST, tuple(unanswered[:1]))])
        return question

    def _request(self, unanswered: Sequence[Item]) -> Act:
        items = tuple(unanswered[: self._rng.choice(self.habits.requests_at_once)])
        if Way.REFERENCES in self.habits.ways and (kind := self.wants.get(self._type_attribute or "")):
            items += (described(kind[0]),)
        elif self._happens(_NAMES_THE_VENUE):
            items += (Item(NAME, self.venue),)
        return Act(ActType.REQUEST, items)

    def _refuse(self, attributes: Iterable[str]) -> Act:
        self.agenda.push([key for key in attributes if key in self.wants])
        return Act(ActType.NEGATE)

    def _correct(self, wrong: Sequence[Item], kind: ActType) -> Act:
        first, keys = wrong[0], [item.attribute for item in wrong]
        right = self.wanted(first.attribute)
        deniable = all(not item.negated and item.value not in _NOT_NAMEABLE for item in (first, *right))
        if deniable and self._happens(self.habits.denies):
            self.agenda.push(keys)
            return Act(ActType.DENY, (first, *self._pop(1)))
        return self._tell(kind, keys)

    def _tell(self, kind: ActType, urgent: Sequence[str] = ()) -> Act:
        """Speak of the urgent attributes and then of the top of the agenda. With none left, start over."""
        self.agenda.push([key for key in urgent if key in self.wants or key not in WIDER])
        self.agenda.push(() if self.agenda.pending else self.wants)
        items = self._pop(self._rng.choice(self.habits.constraints_at_once))
        if self._browsing and kind is ActType.INFORM and not (self.agenda.pending or self.told):
            items, self._browsing = (*items, self._browsing), None
        return Act(kind, items)

    def _pop(self, count: int) -> tuple[Item, ...]:
        keys = self.agenda.pop(count)
        for key in keys:
            if key not in self.trusted and not self._happens(self.habits.checks):
                self.trusted.add(key)
        return tuple([item for key in keys for item in self.wanted(key)])

    def _happens(self, chance: float) -> bool:
        return self._rng.random() < chance
