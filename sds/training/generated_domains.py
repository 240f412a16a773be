"""Made-up domains of many shapes, so that the shipped policy learns no one town."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from sds.acts import NAME
from sds.domain import Domain, Ontology, Venue, Venues
from sds.domain.ontology import Subtype

_VENUES = (8, 20, 40, 60, 110, 110, 200, 300)
_SUBTYPES = (0, 0, 0, 0, 2, 3, 5)
_SEARCHABLE = (2, 3, 3, 3, 3, 4, 5, 6, 6, 7, 8, 11)
_VALUES = (2, 2, 3, 3, 4, 5, 5, 8, 12, 25, 80)
_DETAILS = (2, 3, 4, 5)
"""Attributes that can be asked for and not searched by. Each number is drawn from its tuple."""
_TYPE = "type"


class _Column(NamedTuple):
    """How the cells of one attribute are filled."""

    values: tuple[str, ...]
    weights: list[float]
    """A few values are common. Some belong to no venue."""
    empty: float
    several: float
    """The chances that a cell has no value, and that it has two."""

    def cell(self, rng: Random) -> tuple[str, ...]:
        count = 0 if rng.random() < self.empty else 1 + (rng.random() < self.several)
        return tuple(dict.fromkeys(rng.choices(self.values, self.weights, k=count)))


def generated_domain(rng: Random) -> Domain:
    """A domain that has an ontology and venues, and no folder: it can be simulated and not talked to."""
    size, kinds = rng.choice(_VENUES), [f"kind {number}" for number in range(rng.choice(_SUBTYPES))]
    searchable = {f"feature{number}": _column(rng) for number in range(rng.choice(_SEARCHABLE))}
    details = {f"detail{number}": _detail(size, rng) for number in range(rng.choice(_DETAILS))}
    particular = list(searchable)[2:] if kinds else []
    subtypes = {
        kind: Subtype(kind, tuple(key for key in particular if rng.random() < 0.6), 1 / len(kinds))
        for kind in kinds
    }
    columns = searchable | details
    members = (NAME, *[_TYPE] * bool(kinds), *(key for key in columns if key not in particular))
    venues = []
    for number in range(size):
        name, facts = f"Venue {number}", {_TYPE: (kinds[number % len(kinds)],)} if kinds else {}
        keys = [*members, *(subtypes[facts[_TYPE][0]].members if kinds else ())]
        cells = {key: cell for key in keys if key in columns and (cell := columns[key].cell(rng))}
        venues.append(Venue(name, {NAME: (name,), **facts, **cells}))
    used = {*members, *(key for subtype in subtypes.values() for key in subtype.members)}
    values = {key: column.values for key, column in searchable.items() if key in used}
    values |= {_TYPE: tuple(kinds)} if kinds else {}
    ontology = Ontology("venue", members, _TYPE if kinds else None, subtypes, values)
    ontology = ontology.with_names(venue.name for venue in venues)
    return Domain(Path(), ontology, Venues(venues, ontology.values))


def _column(rng: Random) -> _Column:
    """Like a number of stars, or like a kind of food."""
    count, skew = rng.choice(_VALUES), rng.uniform(0, 1.3)
    template = rng.choice(("{}", "sort no. {}", "sort no. {}", "sort no. {}"))
    in_use = count if count < 10 else rng.randint(count // 3, count)
    weights = [(rank + 1) ** -skew * (rank < in_use) for rank in range(count)]
    values = tuple(template.format(rank + 1) for rank in range(count))
    return _Column(values, weights, rng.choice((0, 0, 0, 0.1, 0.4)), rng.choice((0, 0, 0, 0, 0.4)))


def _detail(size: int, rng: Random) -> _Column:
    """Like a price, which can be bounded, or like an address."""
    template = rng.choice(("{}", "text no. {}", "text no. {}"))
    values = tuple(template.format(number + 10) for number in range(size))
    return _Column(values, [1.0] * size, rng.choice((0, 0, 0.1, 0.6)), 0)
