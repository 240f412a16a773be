"""Finds the venues' coordinates, in two columns or in one."""

import re
from collections.abc import Sequence

from sds.authoring.columns import Column
from sds.domain.places import Coordinates

_LATITUDE = re.compile(r"(\w+_)?(lat|latitude)(_\w+)?|(geo_|point_)?y(_coord\w*)?")
_LONGITUDE = re.compile(r"(\w+_)?(lon|lng|longitude)(_\w+)?|(\w+_)?long|(geo_|point_)?x(_coord\w*)?")
_DEGREES = r"[-+]?\d{1,3}\.\d{3,}"
_PAIR = re.compile(rf"(POINT ?)?[(\[]?({_DEGREES})[,;\s]+({_DEGREES})[)\]]?", re.IGNORECASE)
_PLACES = 6
"""Decimal places of a degree that are kept, which is to a tenth of a metre."""


def take_positions(columns: Sequence[Column], rows: int) -> tuple[list[Coordinates | None], list[Column]]:
    """Each row's position, and the columns that are left."""
    columns = [part for column in columns for part in _with_pair_apart(column)]
    norths = [column for column in columns if _LATITUDE.fullmatch(column.attribute)]
    easts = [column for column in columns if _LONGITUDE.fullmatch(column.attribute)]
    pairs = [column for column in columns if _holds_pairs(column)]
    candidates = [list(map(_position, north.texts, east.texts)) for north in norths for east in easts]
    candidates += [[_paired(text, column.attribute) for text in column.texts] for column in pairs]
    best = max(candidates, key=lambda positions: sum(map(bool, positions)), default=[])
    if not any(best):
        return [None] * rows, list(columns)
    used = {column.attribute for column in (*pairs, *((*norths, *easts) if norths and easts else ()))}
    return best, [column for column in columns if column.attribute not in used]


def _with_pair_apart(column: Column) -> list[Column]:
    """Some portals write the coordinates as the last line of an address."""
    parted = [text.rpartition("\n") for text in column.texts]
    pairs = Column.of_texts(column.heading, f"{column.attribute}_coordinates", [last for *_, last in parted])
    if not _holds_pairs(pairs) or _holds_pairs(column):
        return [column]
    texts = [rest if _PAIR.fullmatch(last) else rest + line_break + last for rest, line_break, last in parted]
    return [Column.of_texts(column.heading, column.attribute, texts), pairs]


def _holds_pairs(column: Column) -> bool:
    texts = [text for text in column.texts[:1000] if text]
    return 2 * sum(bool(_PAIR.fullmatch(text)) for text in texts) > len(texts)


def _paired(text: str, attribute: str) -> Coordinates | None:
    """People write the latitude first. Mapping programs write it last."""
    if not (found := _PAIR.fullmatch(text)):
        return None
    is_reversed = found[1] or re.search("(lon|lng).*lat|geometry", attribute) or abs(float(found[2])) > 90
    return _position(found[3], found[2]) if is_reversed else _position(found[2], found[3])


def _degrees(text: str) -> float:
    """West and south may be written as letters: "0.125° W"."""
    degrees = float(text.rstrip("°NSEW ").replace(",", "."))
    return round(-abs(degrees) if text.endswith(("S", "W")) else degrees, _PLACES)


def _position(north: str, east: str) -> Coordinates | None:
    """Nought and nought is how a database says that it doesn't know."""
    try:
        latitude, longitude = (_degrees(text) for text in (north, east))
    except ValueError:
        return None
    is_on_earth = abs(latitude) <= 90 and abs(longitude) <= 180
    return Coordinates(latitude, longitude) if is_on_earth and (latitude or longitude) else None
