"""What simulated callers want (section 5.2), and how they come to want something else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Annotated

from pydantic import PlainSerializer, WrapValidator

from sds.acts import NAME, Bounds, Item, read_act
from sds.domain import Domain, Venue

MOST_CONSTRAINTS = 5
MOST_REQUESTS = 3
BY_NAME = 0.1
"""The share of plain goals with one solution that name their venue."""
_TRIES = 200


class Solutions(StrEnum):
    """How many venues meet a goal."""

    NONE = "none"
    ONE = "one"
    SEVERAL = "several"


class Twist(StrEnum):
    """What the caller does on first hearing of a venue that suits."""

    NONE = "none"
    ALTERNATIVE = "alternative"
    CHANGE_OF_MIND = "change of mind"


TWISTS = {Twist.NONE: 0.75, Twist.ALTERNATIVE: 0.15, Twist.CHANGE_OF_MIND: 0.1}


def _written(item: Item) -> Item | str:
    return str(item) if isinstance(item.value, Bounds) else item


def _read(stored: object, validate: Callable[[object], Item]) -> Item:
    return read_act(f"inform({stored})").items[0] if isinstance(stored, str) else validate(stored)


Constraint = Annotated[Item, WrapValidator(_read), PlainSerializer(_written)]
"""A trial stores an item as a list, in which bounds would become plain text. So those are `"price<40"`."""


@dataclass(frozen=True)
class Goal:
    constraints: tuple[Constraint, ...]
    """Several values of one attribute are alternatives."""
    requests: tuple[str, ...]
    twist: Twist = Twist.NONE

    def by_attribute(self) -> dict[str, tuple[Item, ...]]:
        groups: dict[str, tuple[Item, ...]] = {}
        for item in self.constraints:
            groups[item.attribute] = (*groups.get(item.attribute, ()), item)
        return groups

    def without(self, attribute: str) -> tuple[Item, ...]:
        return tuple([item for item in self.constraints if item.attribute != attribute])


class Goals:
    """Draws goals for a domain. A caller's goal comes from the database, which they otherwise can't see."""

    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self.type_attribute = domain.ontology.type_attribute
        kinds: dict[str | None, list[Venue]] = {}
        for venue in domain.venues:
            kinds.setdefault(self._subtype(venue), []).append(venue)
        self._kinds = list(kinds.values())
        self._priors = [domain.ontology.subtypes[kind].prior if kind else 1.0 for kind in kinds]

    def solutions(self, constraints: Sequence[Item]) -> Solutions:
        count = self._venues.matching(constraints).bit_count()
        return (Solutions.NONE, Solutions.ONE, Solutions.SEVERAL)[min(count, 2)]

    def draw(self, rng: Random, solutions: Solutions | None = None, twist: Twist | None = None) -> Goal:
        """A goal with that many solutions, or with one where the domain has no such goal."""
        solutions = solutions or rng.choice(tuple(Solutions))
        twist = twist or rng.choices(tuple(TWISTS), tuple(TWISTS.values()))[0]
        by_name = solutions is Solutions.ONE and twist is Twist.NONE and rng.random() < BY_NAME
        for _ in range(0 if by_name else _TRIES):
            venue = self._any_venue(rng)
            constraints = self._description(venue, rng)
            if constraints and solutions is Solutions.NONE:
                constraints[-1] = self._other_value(constraints[-1], rng)
            if constraints and self.solutions(constraints) is solutions:
                return self._goal(constraints, venue, twist, rng)
        venue = self._any_venue(rng)
        return self._goal([Item(NAME, venue.name)], venue, Twist.NONE, rng)

    def relaxed(self, goal: Goal, rng: Random) -> Goal:
        """Give up one constraint that stands in the way, or settle for another value of it."""
        for blocking in self._negotiable(goal, rng):
            rest = goal.without(blocking.attribute)
            if self._venues.matching(rest):
                instead = self._values_on_offer(blocking, rest)
                if instead and (not rest or blocking.attribute == self.type_attribute or rng.random() < 0.5):
                    rest += (rng.choice(instead),)
                return replace(goal, constraints=rest)
        return replace(goal, constraints=goal.without(goal.constraints[-1].attribute))

    def changed(self, goal: Goal, rng: Random) -> Goal:
        """Want another value of one constraint. Like a person, the caller may pick one that has no match."""
        old = self._negotiable(goal, rng)[0]
        rest = goal.without(old.attribute)
        instead = self._values_on_offer(old, rest)
        new = rng.choice(instead) if instead else self._other_value(old, rng)
        return replace(goal, constraints=(*rest, new))

    def _any_venue(self, rng: Random) -> Venue:
        return rng.choice(rng.choices(self._kinds, self._priors)[0])

    def _subtype(self, venue: Venue) -> str | None:
        return venue.values(self.type_attribute)[0] if self.type_attribute else None

    def _description(self, venue: Venue, rng: Random) -> list[Item]:
        """Some facts of the venue. Its type comes first, since callers always know what they are after."""
        keys = [
            key
            for key in venue.facts
            if key in self._ontology.values and key not in (NAME, self.type_attribute)
        ]
        rng.shuffle(keys)
        chosen = ([self.type_attribute] if self.type_attribute else []) + keys
        return [Item(key, rng.choice(venue.facts[key])) for key in chosen[: rng.randint(1, MOST_CONSTRAINTS)]]

    def _goal(self, constraints: Sequence[Item], venue: Venue, twist: Twist, rng: Random) -> Goal:
        """Callers mostly ask for what they can't search by, such as a phone number."""
        settled = {NAME, self.type_attribute, *(item.attribute for item in constraints)}
        ontology, subtype = self._ontology, self._subtype(venue)
        keys = [key for key in ontology.attributes if key not in settled and ontology.applies(key, subtype)]
        keys.sort(key=lambda key: rng.expovariate(1 if key in ontology.values else 10))
        return Goal(tuple(constraints), tuple(keys[: rng.randint(1, MOST_REQUESTS)]) or (NAME,), twist)

    def _negotiable(self, goal: Goal, rng: Random) -> list[Item]:
        """The constraints in a random order, but the type last."""
        return sorted(
            goal.constraints, key=lambda item: rng.random() + (item.attribute == self.type_attribute)
        )

    def _other_value(self, item: Item, rng: Random) -> Item:
        others = [value for value in self._ontology.values.get(item.attribute, ()) if value != item.value]
        return Item(item.attribute, rng.choice(others)) if others else item

    def _values_on_offer(self, old: Item, rest: Sequence[Item]) -> list[Item]:
        found, key = self._venues.matching(rest), old.attribute
        values = self._ontology.values.get(key, ())
        return [Item(key, v) for v in values if v != old.value and found & self._venues.having(key, v)]
