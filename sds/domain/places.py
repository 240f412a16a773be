"""How far apart venues are, as the crow flies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SHORT_WALK = 600.0
"""Metres. A venue this near another counts as close to it."""
EARTH_RADIUS = 6_371_000.0


class Coordinates(NamedTuple):
    """Degrees north and east."""

    latitude: float
    longitude: float


class Atlas:
    def __init__(self, positions: Sequence[Coordinates | None]) -> None:
        known = [position or (np.nan, np.nan) for position in positions]
        self._latitudes, self._longitudes = np.radians(np.array(known).reshape(-1, 2)).T

    def metres_from(self, origin: Coordinates) -> NDArray[np.float64]:
        """The haversine distance to every venue. It is NaN for one whose position isn't known."""
        latitude, longitude = np.radians(origin)
        north_south = np.sin((self._latitudes - latitude) / 2) ** 2
        east_west = np.sin((self._longitudes - longitude) / 2) ** 2
        haversine = north_south + np.cos(latitude) * np.cos(self._latitudes) * east_west
        metres: NDArray[np.float64] = 2 * EARTH_RADIUS * np.arcsin(np.sqrt(np.minimum(haversine, 1)))
        return metres
