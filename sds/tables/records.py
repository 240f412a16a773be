"""Reads JSON: a list of objects, GeoJSON, or an answer of OpenStreetMap's Overpass service."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from sds.errors import SdsError
from sds.tables.osm.tags import are_tags, table_of_features
from sds.tables.table import Table, as_text, check_size, table_of_records

_WRAPPERS = ("properties", "attributes", "tags", "fields", "center")
"""Keys that only hold a feature's own keys, in GeoJSON and in the exports of ArcGIS, Overpass and others."""
_EXAMPLE = '{"name": "The Crown"}'


def json_tables(path: Path, text: str) -> list[Table]:
    """An object that holds several lists of venues is like a workbook with several sheets."""
    try:
        lists = _lists(json.loads(text))
        if not lists:
            raise SdsError(f"{path} is not a list of venues. Write it like [{_EXAMPLE}, ...].")
        tables = {key: _table(path, entries) for key, entries in lists.items()}
    except (ValueError, RecursionError, OverflowError) as error:
        raise SdsError(f"{path}: {error}. Mend the JSON there.") from error
    return [replace(table, sheet=key if len(tables) > 1 else "") for key, table in tables.items()]


def _lists(data: Any) -> dict[str, list[Any]]:
    if isinstance(data, list):
        return {"": data} if data else {}
    if not isinstance(data, dict):
        return {}
    if "features" in data or data.get("type") == "Feature":
        return _lists(data.get("features", [data]))
    return {
        key: value
        for key, value in data.items()
        if isinstance(value, list) and any(isinstance(entry, dict) for entry in value)
    }


def _table(path: Path, entries: list[Any]) -> Table:
    check_size(path, len(entries))
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            raise SdsError(f"{path}, row {number}: write each venue like {_EXAMPLE}.")
    are_named = any(key.casefold() == "name" for entry in entries for key in entry)
    records = [_record(entry, are_named) for entry in entries]
    if are_tags({key for record in records for key in record}):
        return table_of_features(path, records)
    return table_of_records(path, enumerate(records, 1))


def _record(entry: dict[str, Any], are_named: bool) -> dict[str, str]:
    """Where the entries have names of their own, they are the venues, and wrap nothing."""
    wrapped = [entry[key] for key in _WRAPPERS if isinstance(entry.get(key), dict)]
    is_feature = bool(wrapped) and not are_named
    own = {key: entry[key] for key in ("lat", "lon") if key in entry} if is_feature else entry
    for inner in wrapped if is_feature else ():
        own |= inner.pop("tags") if isinstance(inner.get("tags"), dict) else {}
        own |= inner
    record = dict(_flattened({key: value for key, value in own.items() if key != "geometry"}))
    if points := list(_points(entry.get("geometry"))):
        longitude, latitude = map(fmean, zip(*dict.fromkeys(points), strict=True))
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            record = {key: text for key, text in record.items() if key.casefold() not in ("lat", "lon")}
            record |= {"lat": as_text(latitude), "lon": as_text(longitude)}
    return record


def _points(geometry: Any) -> Iterator[tuple[float, float]]:
    """Every longitude and latitude in a geometry of any type."""
    match geometry:
        case [int() | float() as x, int() | float() as y, *_]:
            yield x, y
        case [str() as x, str() as y, *_] if all(re.fullmatch(r"-?\d+(\.\d+)?", text) for text in (x, y)):
            yield float(x), float(y)
        case {"x": x, "y": y} | {"lon": x, "lat": y}:
            yield from _points([x, y])
        case {"coordinates": parts} | {"geometries": parts} | {"rings": parts} | list(parts):
            for part in [parts] if isinstance(geometry, dict) else parts:
                yield from _points(part)


def _flattened(entry: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in entry.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix} {key}")
        elif value is not None:
            yield f"{prefix} {key}".strip(), as_text(value)
