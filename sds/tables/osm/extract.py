"""Reads an extract of the map, in `.osm` or `.osm.pbf`, with osmium."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import osmium
from osmium.filter import IdFilter, KeyFilter
from osmium.osm import NODE, RELATION, WAY

from sds.errors import SdsError
from sds.tables.osm.tags import KIND_KEYS, table_of_features
from sds.tables.table import Table, as_text

_Point = tuple[float, float]


def extract_table(path: Path) -> Table:
    try:
        return table_of_features(path, _features(path))
    except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
        raise SdsError(f"{path} can't be read as OpenStreetMap data ({error}). Export it again.") from error


def _features(path: Path) -> Iterator[dict[str, str]]:
    """The tags of whatever may be a venue or a district. An outline's position is the mean of its corners.

    Nodes, relations and ways are read in passes of their own, so their order in the file doesn't matter.
    """
    locations = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
    locations.ignore_errors()
    suffix = path.suffix.lower()
    file_format = "osm" if suffix == ".osm" else f"osm{suffix}"

    def read(entities: Any, *filters: Any) -> Any:
        processor = osmium.FileProcessor(osmium.io.File(str(path), file_format), entities)
        for each in filters:
            processor.with_filter(each)
        return processor

    for node in read(NODE, locations, KeyFilter(*KIND_KEYS)):
        yield _placed(dict(node.tags), _points([node]))
    for way in read(WAY, KeyFilter(*KIND_KEYS), locations):
        yield _placed(dict(way.tags), _points(way.nodes))
    relations = [
        (dict(relation.tags), [member.ref for member in relation.members if member.type == "w"])
        for relation in read(RELATION, KeyFilter(*KIND_KEYS), KeyFilter("name"))
    ]
    members = IdFilter(way for _, ways in relations for way in ways if way > 0)
    outlines = {way.id: _points(way.nodes) for way in read(WAY, members, locations)} if relations else {}
    for tags, ways in relations:
        yield _placed(tags, [point for way in ways for point in outlines.get(way, ())])


def _points(nodes: Iterable[Any]) -> list[_Point]:
    return [(node.lat, node.lon) for node in nodes if node.location.valid()]


def _placed(tags: dict[str, str], points: list[_Point]) -> dict[str, str]:
    if not points:
        return tags
    latitude, longitude = map(fmean, zip(*dict.fromkeys(points), strict=True))
    return tags | {"lat": as_text(latitude), "lon": as_text(longitude)}
