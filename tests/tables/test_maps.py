import json

import osmium
import pytest

from sds.tables import read_table

CAFE = {"amenity": "cafe", "name": "Bean House", "addr:street": "Mill Road", "internet_access": "wlan"}
CAFE_ROW = {
    "type": "cafe",
    "name": "Bean House",
    "street": "Mill Road",
    "wifi": "yes",
    "lat": "52",
    "lon": "1",
}


def element(kind, number, tags, inside="", **position):
    attributes = " ".join(f'{key}="{value}"' for key, value in position.items())
    tagged = "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())
    return f'<{kind} id="{number}" {attributes}>{inside}{tagged}</{kind}>'


def extract(folder, *elements):
    (folder / "town.osm").write_text(f'<osm version="0.6">{"".join(elements)}</osm>', "utf-8")
    return folder / "town.osm"


def records(path):
    table = read_table(path)
    return [
        {key: text for key, text in zip(table.header[1], row, strict=True) if text} for _, row in table.rows
    ]


def test_only_named_venues_are_kept_and_the_makers_are_credited(tmp_path):
    path = extract(
        tmp_path,
        element("node", 1, CAFE | {"source": "survey"}, lat=52, lon=1),
        element("node", 2, {"amenity": "bench", "name": "Ann's bench"}, lat=52, lon=1),
        element("node", 3, {"amenity": "pub"}, lat=52, lon=1),
    )
    assert records(path) == [CAFE_ROW]
    assert (read_table(path).unnamed, read_table(path).credit) == (1, "OpenStreetMap contributors")
    with osmium.SimpleWriter(str(tmp_path / "town.osm.pbf")) as writer:
        osmium.apply(str(path), writer)
    assert records(tmp_path / "town.osm.pbf") == [CAFE_ROW]


def test_outlines_lie_at_their_middle_in_whatever_order_the_file_has_them(tmp_path):
    ring = '<nd ref="2"/><nd ref="1"/><nd ref="99"/><nd ref="2"/>'
    path = extract(
        tmp_path,
        element("relation", 1, {"leisure": "park", "name": "Green"}, '<member type="way" ref="1" role=""/>'),
        element("way", 1, {"tourism": "museum", "name": "Hall"}, ring),
        element("node", 2, {}, lat=52, lon=1),
        element("node", 1, {}, lat=54, lon=3),
    )
    assert {(r["name"], r["lat"], r["lon"]) for r in records(path)} == {
        ("Hall", "53", "2"),
        ("Green", "53", "2"),
    }


def test_a_venue_and_its_building_are_one_but_a_far_namesake_is_not(tmp_path):
    path = extract(
        tmp_path,
        element("node", 1, CAFE, lat=52, lon=1),
        element("node", 2, {"amenity": "cafe", "name": "Bean House", "phone": "123"}, lat=52.0001, lon=1),
        element("node", 3, {"amenity": "cafe", "name": "Bean House"}, lat=52.1, lon=1),
    )
    assert [record.get("phone") for record in records(path)] == ["123", None]


POINT = {"type": "Point", "coordinates": [1, 52]}
SQUARE = {"type": "MultiPolygon", "coordinates": [[[[0, 51], [2, 51], [2, 53], [0, 53], [0, 51]]]]}


@pytest.mark.parametrize(
    "content",
    [
        {"features": [{"type": "Feature", "geometry": POINT, "properties": CAFE}]},
        {"features": [{"geometry": SQUARE, "properties": {k.replace(":", "_"): v for k, v in CAFE.items()}}]},
        {"features": [{"geometry": POINT, "properties": {"id": 1, "tags": CAFE}}]},
        {"features": [{"geometry": {"x": 1, "y": 52}, "attributes": CAFE}], "fields": [{"name": "name"}]},
        {"elements": [{"type": "node", "lat": 52, "lon": 1, "tags": CAFE}]},
    ],
    ids=["geojson", "underscores", "nested tags", "arcgis", "overpass"],
)
def test_tags_are_understood_in_any_export(tmp_path, content):
    (tmp_path / "town.json").write_text(json.dumps(content))
    assert records(tmp_path / "town.json") == [CAFE_ROW]


def test_a_toilet_needs_no_name_and_a_castle_is_more_than_an_attraction(tmp_path):
    path = extract(
        tmp_path,
        element(
            "node", 1, {"name": "The Keep", "tourism": "attraction", "historic": "castle"}, lat=52, lon=1
        ),
        element("node", 2, {"amenity": "toilets"}, lat=52.001, lon=1),
        element("node", 3, {"amenity": "toilets"}, lat=53, lon=1),
    )
    kinds = {record["name"]: record["type"] for record in records(path)}
    assert kinds == {"The Keep": "castle", "Public toilet (by The Keep)": "public toilet"}
    assert read_table(path).unnamed == 1
