"""Draws whole callers, for simulation and trials alike."""

from collections.abc import Sequence
from random import Random

from sds.acts import NAME, Item
from sds.acts.wider import LIST
from sds.callers.goals import Goal, Goals
from sds.callers.habits import KINDS, Way, draw_habits
from sds.callers.user import User
from sds.callers.wider_goals import WiderGoals
from sds.domain import Domain


class Population:
    def __init__(self, domain: Domain) -> None:
        self._goals, self._wider = Goals(domain), WiderGoals(domain)

    def caller(self, rng: Random, kinds: Sequence[str] = tuple(KINDS), goal: Goal | None = None) -> User:
        """A caller of one of the kinds. One who speaks the wider language rewords the goal in it."""
        goal = goal or self._goals.draw(rng)
        habits = draw_habits(rng, kinds)
        goal = self._wider.widened(goal, habits.ways, rng)
        return User(self._goals, goal, rng, habits, self._browsing(goal, habits.ways, rng))

    def _browsing(self, goal: Goal, ways: frozenset[Way], rng: Random) -> Item | None:
        if NAME in goal.by_attribute():
            return None
        ranking = self._wider.ranking(goal, rng) if Way.RANKINGS in ways else None
        return ranking or (Item(LIST, NAME) if Way.LISTS in ways else None)
