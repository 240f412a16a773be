"""What follows from where features lie: that two are one venue, and what each is near."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

_METRES_A_DEGREE = 111_200
_SAME_SITE = 100
"""Metres. Two features of one name and kind within this are a venue and its building, or two of its doors."""
_NEAR_A_DISTRICT = 1500
_BY_A_LANDMARK = 150


def without_doubles(venues: Sequence[dict[str, str]]) -> list[dict[str, str]]:
    """The first of each stays, and takes what only the others know. Two addresses make two venues.

    The map is cut into strips from west to east, so that a chain's branches aren't all compared.
    """
    kept = []
    strips: dict[tuple[str, str, float], list[dict[str, str]]] = defaultdict(list)
    for venue in venues:
        name, kind = venue["name"].casefold(), venue["type"]
        strip = _on_a_plane(venue, venue)[0] // _SAME_SITE
        nearby = [other for step in (-1, 0, 1) for other in strips.get((name, kind, strip + step), ())]
        if same := next((other for other in nearby if _is_same(venue, other)), None):
            same |= venue | same
        else:
            strips[name, kind, strip].append(venue)
            kept.append(venue)
    return kept


def _is_same(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    if any(one[key] != other[key] for key in ("street", "house number") if key in one and key in other):
        return False
    return math.dist(_on_a_plane(one, one), _on_a_plane(other, one)) < _SAME_SITE


def add_districts(venues: Sequence[dict[str, str]], districts: Sequence[Mapping[str, str]]) -> None:
    """A district is mapped as a point, so a venue is only said to be near it, and not in it."""
    if len(districts) < 2:
        return
    for venue, district, metres in _with_nearest(venues, districts):
        if metres < _NEAR_A_DISTRICT:
            venue["nearest district"] = district["name"]


def named_by_landmarks(
    nameless: Sequence[dict[str, str]], venues: Sequence[Mapping[str, str]]
) -> list[dict[str, str]]:
    """Each is called after the nearest venue, as in "Public toilet (by Café Central)", if one is in reach.

    A venue with an address is easier to find than a statue.
    """
    placed = [venue for venue in venues if not math.isnan(_on_a_plane(venue, venue)[0])]
    landmarks = [venue for venue in placed if "street" in venue] or placed
    return [
        feature
        | {"name": f"{feature['name']} ({'by' if metres < _BY_A_LANDMARK else 'near'} {landmark['name']})"}
        for feature, landmark, metres in _with_nearest(nameless, landmarks)
        if metres < _NEAR_A_DISTRICT
    ]


def _with_nearest(
    features: Sequence[dict[str, str]], others: Sequence[Mapping[str, str]]
) -> Iterator[tuple[dict[str, str], Mapping[str, str], float]]:
    """Each feature with the nearest of the others, and the metres between the two."""
    points = np.array([_on_a_plane(other, others[0]) for other in others])
    for feature in features if others else ():
        metres = np.hypot(*(points - _on_a_plane(feature, others[0])).T)
        yield feature, others[metres.argmin()], metres.min()


def _on_a_plane(feature: Mapping[str, str], origin: Mapping[str, str]) -> tuple[float, float]:
    """Metres north and east, on a map that is true around `origin`. They are NaN without a position."""
    try:
        narrowing = math.cos(math.radians(float(origin["lat"])))
        return float(feature["lat"]) * _METRES_A_DEGREE, float(feature["lon"]) * _METRES_A_DEGREE * narrowing
    except (KeyError, ValueError):
        return math.nan, math.nan
