"""Goals in the wider language: with "not", "or" and bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from sds.acts import NAME, Bounds, Item
from sds.acts.wider import Extreme, ranking
from sds.callers.goals import Goal
from sds.callers.habits import Way
from sds.dialogue.common.facts import Facts
from sds.domain import Domain

_LOOSENINGS = (Way.BOUNDS, Way.NOT, Way.OR)


class WiderGoals:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._facts = Facts(domain)
        self._fixed = (NAME, domain.ontology.type_attribute)

    def widened(self, goal: Goal, ways: frozenset[Way], rng: Random) -> Goal:
        """The goal with one attribute reworded for each of the ways, and still no, one or several matches."""
        plain = [key for key in goal.by_attribute() if key not in self._fixed]
        for way in filter(ways.__contains__, _LOOSENINGS):
            keys = plain + [key for key in goal.requests[1:] if way is Way.BOUNDS]
            fitting = [
                (key, (*goal.without(key), *items))
                for key in keys
                for items in self._wordings(way, key, goal, rng)
                if self._solutions([*goal.without(key), *items]) == self._solutions(goal.constraints)
            ]
            if fitting and NAME not in goal.by_attribute():
                key, constraints = rng.choice(fitting)
                plain = [other for other in plain if other != key]
                requests = tuple(other for other in goal.requests if other != key)
                goal = replace(goal, constraints=constraints, requests=requests)
        return goal

    def ranking(self, goal: Goal, rng: Random) -> Item | None:
        """Something like "the cheapest", by an attribute that the goal leaves open."""
        matches, settled = self._venues.matching(goal.constraints), goal.by_attribute()
        ordered = [key for key in self._ontology.attributes if self._venues.order(key)]
        keys = [key for key in ordered if key not in settled and matches & self._venues.knowing(key)]
        return ranking(rng.choice(tuple(Extreme)), rng.choice(keys)) if keys else None

    def _wordings(self, way: Way, key: str, goal: Goal, rng: Random) -> Iterator[tuple[Item, ...]]:
        if self._facts.is_feature(key):
            return
        if way is Way.BOUNDS:
            if numbers := list(self._venues.numbers(key).values()):
                yield from ((Item(key, Bounds(f"{sign}{rng.choice(numbers):.15g}")),) for sign in ("<", ">="))
            return
        wanted = goal.by_attribute().get(key, ())
        others = [Item(key, value) for value in self._venues.values(key) if Item(key, value) not in wanted]
        if way is Way.OR and len(others) > 1:
            yield (*wanted, rng.choice(others))
        elif way is Way.NOT and len(others) > 1 and self._is_known(key, goal):
            yield (rng.choice(others)._replace(negated=True),)

    def _is_known(self, key: str, goal: Goal) -> bool:
        """Nobody can say whether a venue whose food isn't known is "not Indian"."""
        return not self._venues.matching(goal.without(key)) & ~self._venues.knowing(key)

    def _solutions(self, constraints: Sequence[Item]) -> int:
        return min(self._venues.matching(constraints).bit_count(), 2)
