"""Reads the tables that people save: CSV, spreadsheets, JSON, GeoJSON and OpenStreetMap's files."""

from pathlib import Path

import ftfy

from sds.errors import SdsError
from sds.tables.delimited import delimited_table
from sds.tables.records import json_tables
from sds.tables.sheets import SPREADSHEETS, sheet_tables
from sds.tables.table import Table

__all__ = ["SPREADSHEETS", "Table", "read_table", "read_tables"]

MOST_MEGABYTES = 50
MOST_MAP_MEGABYTES = 200
_MAPS = (".osm", ".pbf", ".osm.bz2", ".osm.gz")
_JSON = (".json", ".geojson")


def read_tables(path: Path) -> list[Table]:
    """Every table in the file. A workbook has one for each visible sheet that isn't empty."""
    is_map = path.name.lower().endswith(_MAPS)
    limit = MOST_MAP_MEGABYTES if is_map else MOST_MEGABYTES
    try:
        if path.stat().st_size > limit * 2**20:
            remedy = "Cut out one town, as `osmium extract` does" if is_map else "Keep only the rows you need"
            raise SdsError(f"{path} is larger than {limit} MB. {remedy}.")
        data = b"" if is_map else path.read_bytes()
    except OSError as error:
        raise SdsError(f"{path}: {error.strerror}. Check the path.") from error
    if is_map:
        from sds.tables.osm.extract import extract_table

        return [extract_table(path)]
    if path.suffix.lower() in SPREADSHEETS:
        return sheet_tables(path, data)
    text = _decoded(path, data)
    return json_tables(path, text) if path.suffix.lower() in _JSON else [delimited_table(path, text)]


def read_table(path: Path) -> Table:
    """The file's largest table."""
    return max(read_tables(path), key=lambda table: table.size)


def _decoded(path: Path, data: bytes) -> str:
    not_a_table = SdsError(f"{path} is not a table. Save it as CSV in UTF-8, as .xlsx or as JSON.")
    try:
        text = ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise not_a_table from error
    if "\0" in text:
        raise not_a_table
    return text
