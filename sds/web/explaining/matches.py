"""The venues that fit the likeliest goal, led by those that the reply names."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from sds.acts import NAME, Item
from sds.acts.wider import CLOSE_TO, LIST
from sds.domain import Domain, Venue, Venues
from sds.turn import Turn

VENUES_SHOWN = 6


def named_in(turn: Turn, venues: Venues) -> list[Venue]:
    """The venues that the reply offers, lists or speaks of."""
    names: list[str | None] = []
    for act in turn.move.acts:
        names += act.venues
        if act.items[:1] == (Item(LIST, NAME),):
            names += [item.value for item in act.items[1:] if item.attribute == LIST]
    return list(_known(names, venues))


def origin_of(turn: Turn, venues: Venues) -> Venue | None:
    """The place that the reply measures from, or that the caller is searching near."""
    said = [item for act in turn.move.acts for item in act.items]
    wanted = [item for goal in turn.goals[:1] for item in goal.constraints]
    return next(_known([item.value for item in said + wanted if item.attribute == CLOSE_TO], venues), None)


def first_few(matches: int, named: Sequence[Venue], venues: Venues) -> list[Venue]:
    others = (venue for venue in venues.among(matches) if venue not in named)
    return list(islice(chain(named, others), max(VENUES_SHOWN, len(named))))


def is_among(matches: int, venue: Venue, venues: Venues) -> bool:
    return bool(matches & venues.having(NAME, venue.name))


def describe_venue(venue: Venue, domain: Domain) -> dict[str, Any]:
    searchable = [key for key in domain.ontology.values if key != NAME and key in venue.facts]
    return {NAME: venue.name, "facts": {key: venue.facts[key] for key in searchable}}


def describe_matches(matches: int, named: Sequence[Venue], domain: Domain) -> dict[str, Any]:
    """A reply may name a venue that doesn't fit the goal, such as the nearest thing to it."""
    listed = [
        {
            **describe_venue(venue, domain),
            "named": venue in named,
            "fits": is_among(matches, venue, domain.venues),
        }
        for venue in first_few(matches, named, domain.venues)
    ]
    return {"count": matches.bit_count(), "total": len(domain.venues), "venues": listed}


def _known(names: Iterable[str | None], venues: Venues) -> Iterator[Venue]:
    """A recording may name a venue that its domain has since lost."""
    return (venues.named(name) for name in dict.fromkeys(names) if name and name in venues.values(NAME))
