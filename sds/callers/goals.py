"""What simulated callers want (section 5.2), and how they come to want something else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from sds.acts import NAME, Item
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


@dataclass(frozen=True)
class Goal:
    constraints: tuple[Item, ...]
    requests: tuple[str, ...]
    twist: Twist = Twist.NONE


class Goals:
    """Draws goals for a domain. This is the only part of the user that sees the database."""

    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._type = domain.ontology.type_attribute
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
            rest = tuple(item for item in goal.constraints if item != blocking)
            if self._venues.matching(rest):
                instead = self._values_on_offer(blocking, rest)
                if instead and (not rest or blocking.attribute == self._type or rng.random() < 0.5):
                    rest += (rng.choice(instead),)
                return replace(goal, constraints=rest)
        return replace(goal, constraints=goal.constraints[:-1])

    def changed(self, goal: Goal, rng: Random) -> Goal:
        """Want another value of one constraint. Like a person, the caller may pick one that has no match."""
        old = self._negotiable(goal, rng)[0]
        rest = tuple(item for item in goal.constraints if item != old)
        instead = self._values_on_offer(old, rest)
        new = rng.choice(instead) if instead else self._other_value(old, rng)
        return replace(goal, constraints=(*rest, new))

    def _any_venue(self, rng: Random) -> Venue:
        return rng.choice(rng.choices(self._kinds, self._priors)[0])

    def _subtype(self, venue: Venue) -> str | None:
        return venue.values(self._type)[0] if self._type else None

    def _description(self, venue: Venue, rng: Random) -> list[Item]:
        """Some facts of the venue. Its type comes first, since callers always know what they are after."""
        keys = [key for key in venue.facts if key in self._ontology.values and key not in (NAME, self._type)]
        rng.shuffle(keys)
        chosen = ([self._type] if self._type else []) + keys
        return [Item(key, rng.choice(venue.facts[key])) for key in chosen[: rng.randint(1, MOST_CONSTRAINTS)]]

    def _goal(self, constraints: Sequence[Item], venue: Venue, twist: Twist, rng: Random) -> Goal:
        """Callers mostly ask for what they can't search by, such as a phone number."""
        settled = {NAME, self._type, *(item.attribute for item in constraints)}
        ontology, subtype = self._ontology, self._subtype(venue)
        keys = [key for key in ontology.attributes if key not in settled and ontology.applies(key, subtype)]
        keys.sort(key=lambda key: rng.expovariate(1 if key in ontology.values else 10))
        return Goal(tuple(constraints), tuple(keys[: rng.randint(1, MOST_REQUESTS)]) or (NAME,), twist)

    def _negotiable(self, goal: Goal, rng: Random) -> list[Item]:
        """The constraints in a random order, but the type last."""
        return sorted(goal.constraints, key=lambda item: rng.random() + (item.attribute == self._type))

    def _other_value(self, item: Item, rng: Random) -> Item:
        others = [value for value in self._ontology.values[item.attribute] if value != item.value]
        return Item(item.attribute, rng.choice(others)) if others else item

    def _values_on_offer(self, old: Item, rest: Sequence[Item]) -> list[Item]:
        found, key = self._venues.matching(rest), old.attribute
        values = self._ontology.values[key]
        return [Item(key, v) for v in values if v != old.value and found & self._venues.having(key, v)]
