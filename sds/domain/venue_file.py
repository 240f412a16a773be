"""Reads `venues.json`, and checks it against the ontology."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sds.acts import DONTCARE, NAME, NONE
from sds.domain.ontology import Ontology
from sds.domain.places import Coordinates
from sds.domain.venues import Venue, Venues
from sds.errors import SdsError
from sds.files import read_json

POSITION = "position"
"""The key of a venue's latitude and longitude, unless the ontology has an attribute of that name."""


def read_venues(path: Path, ontology: Ontology) -> Venues:
    venues: dict[str, Venue] = {}
    for number, entry in enumerate(read_json(path, list[dict[str, Any]]), 1):
        try:
            venue = _venue(entry, ontology)
            if venue.name.casefold() in venues:
                raise SdsError("an earlier venue has this name, so rename one of them")
        except SdsError as error:
            raise SdsError(f"{path}, venue {number} ({entry.get(NAME) or 'no name'}): {error}.") from None
        venues[venue.name.casefold()] = venue
    if not venues:
        raise SdsError(f"{path} lists no venues. Add at least one.")
    return Venues(list(venues.values()), (NAME, *ontology.values))


def _venue(entry: Mapping[str, Any], ontology: Ontology) -> Venue:
    entry = dict(entry)
    position = None if POSITION in ontology.attributes else _coordinates(entry.pop(POSITION, None))
    facts = {key: values for key, raw in entry.items() if (values := _values(key, raw, ontology))}
    for attribute in filter(None, (NAME, ontology.type_attribute)):
        if len(facts.get(attribute, ())) != 1:
            raise SdsError(f"give it exactly one {attribute}")
    if facts[NAME][0].casefold() in (NONE, DONTCARE):
        raise SdsError("this name is reserved, so choose another")
    subtype = facts[ontology.type_attribute][0] if ontology.type_attribute else None
    for attribute in facts:
        if not ontology.applies(attribute, subtype):
            kind = subtype or ontology.entity
            raise SdsError(f"a {kind} has no {attribute!r}, so remove it or add it to ontology.rules")
    return Venue(facts[NAME][0], facts, position)


def _values(attribute: str, raw: object, ontology: Ontology) -> tuple[str, ...]:
    values = []
    for value in raw if isinstance(raw, list) else [raw]:
        if isinstance(value, bool | list | dict):
            raise SdsError(f"{attribute} must be text, a number or a list of those")
        text = "" if value is None else " ".join(str(value).split())
        spelled = ontology.spelling(attribute, text) if text and attribute in ontology.values else text
        if spelled is None:
            raise SdsError(f"{text!r} is not a value of {attribute}, so mend it or add it to ontology.rules")
        values.append(spelled)
    return tuple(dict.fromkeys(filter(None, values)))


def _coordinates(raw: object) -> Coordinates | None:
    match raw:
        case None:
            return None
        case [int() | float() as north, int() | float() as east] if abs(north) <= 90 and abs(east) <= 180:
            return Coordinates(north, east)
    raise SdsError(f"{POSITION} must be a latitude and a longitude in degrees, such as [52.2, 0.12]")
