"""A map of the matches, laid out from the venues' coordinates alone."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sds.domain import Venue, Venues
from sds.domain.places import EARTH_RADIUS

WIDTH, HEIGHT = 360, 220
"""The drawing's size. North is up."""
_MARGIN = 24
_LEAST_METRES_PER_UNIT = 2.0
"""Even a single match is shown with a few streets around it."""
_MATCH_SPACING, _OTHER_SPACING = 7, 12
"""Venues that fall in one square of this size share a dot, so a city costs no more than a town."""
_LONGEST_SCALE = WIDTH / 3


class MapMaker:
    def __init__(self, venues: Venues) -> None:
        self._indices = {venue: index for index, venue in enumerate(venues)}
        positions = [venue.position or (np.nan, np.nan) for venue in venues]
        self._radians = np.radians(np.array(positions).reshape(-1, 2))
        self._is_placed = ~np.isnan(self._radians[:, 0])

    def draw(self, matches: int, named: Sequence[Venue], origin: Venue | None) -> dict[str, Any] | None:
        """The frame holds every match and marked venue. With none of them placed, there is no map."""
        is_match = self._as_mask(matches)
        marked = [venue for venue in dict.fromkeys([origin, *named]) if venue and venue.position]
        is_framed = is_match & self._is_placed
        is_framed[[self._indices[venue] for venue in marked]] = True
        if not is_framed.any():
            return None
        points, metres_per_unit = self._laid_out(is_framed)
        is_inside = ((points >= 0) & (points <= (WIDTH, HEIGHT))).all(axis=1)
        scale_metres = _round_distance(_LONGEST_SCALE * metres_per_unit)
        return {
            "size": (WIDTH, HEIGHT),
            "matches": _dots(points[is_match & is_inside], _MATCH_SPACING),
            "others": _dots(points[~is_match & is_inside], _OTHER_SPACING),
            "marks": [
                {
                    "name": venue.name,
                    "at": points[self._indices[venue]].round().tolist(),
                    "origin": venue is origin,
                }
                for venue in marked
            ],
            "scale": {"metres": scale_metres, "length": round(scale_metres / metres_per_unit, 1)},
            "unplaced": int((is_match & ~self._is_placed).sum()),
        }

    def _laid_out(self, is_framed: NDArray[np.bool_]) -> tuple[NDArray[np.float64], float]:
        """Each venue's place in the drawing, and the scale. Across a town, the earth is as good as flat."""
        latitudes, longitudes = self._radians.T
        from_first = longitudes - longitudes[is_framed.argmax()]
        eastward = from_first - math.tau * np.round(from_first / math.tau)  # A town may span the date line.
        metres = EARTH_RADIUS * np.column_stack([eastward * np.cos(latitudes[is_framed].mean()), -latitudes])
        least, most = metres[is_framed].min(axis=0), metres[is_framed].max(axis=0)
        size = np.array([WIDTH, HEIGHT])
        metres_per_unit = max(_LEAST_METRES_PER_UNIT, *((most - least) / (size - 2 * _MARGIN)).tolist())
        return (metres - (least + most) / 2) / metres_per_unit + size / 2, metres_per_unit

    def _as_mask(self, matches: int) -> NDArray[np.bool_]:
        count = len(self._indices)
        packed = np.frombuffer(matches.to_bytes(count // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=count, bitorder="little").astype(bool)


def _dots(points: NDArray[np.float64], spacing: int) -> list[list[int]]:
    columns, rows = (points // spacing).astype(int).T
    _, firsts = np.unique(rows * WIDTH + columns, return_index=True)
    dots: list[list[int]] = points[firsts].round().astype(int).tolist()
    return dots


def _round_distance(most: float) -> int:
    """The longest distance of 1, 2 or 5 times a power of ten that is no longer than `most`."""
    power = int(10 ** math.floor(math.log10(most)))
    return max(step * power for step in (1, 2, 5) if step * power <= most)
