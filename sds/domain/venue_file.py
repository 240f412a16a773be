"""Reads `venues.json`, and checks it against the ontology."""

from functools import cache
from pathlib import Path
from typing import Any

from sds.acts import DONTCARE, NAME, NONE
from sds.domain.ontology import Ontology
from sds.domain.places import Coordinates
from sds.domain.venue import Venue
from sds.domain.venues import Venues
from sds.errors import SdsError
from sds.files import read_json

POSITION = "position"
"""The key of a venue's latitude and longitude, unless the ontology has an attribute of that name."""


def read_venues(path: Path, ontology: Ontology) -> Venues:
    venues: dict[str, Venue] = {}
    reader = _EntryReader(ontology)
    for number, entry in enumerate(read_json(path, list[dict[str, Any]]), 1):
        try:
            venue = reader.venue(entry)
            if venues.setdefault(venue.name.casefold(), venue) is not venue:
                raise SdsError("an earlier venue has this name, so rename one of them")
        except SdsError as error:
            raise SdsError(f"{path}, venue {number} ({entry.get(NAME) or 'no name'}): {error}.") from None
    if not venues:
        raise SdsError(f"{path} lists no venues. Add at least one.")
    return Venues(list(venues.values()), (NAME, *ontology.values))


class _EntryReader:
    """Most of a city's cells repeat an earlier one, so each text is checked once."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._text = cache(self._checked_text)
        self._allowed = {
            subtype: {key for key in ontology.attributes if ontology.applies(key, subtype)}
            for subtype in (None, *ontology.subtypes)
        }

    def venue(self, entry: dict[str, Any]) -> Venue:
        ontology, kind = self._ontology, self._ontology.type_attribute
        position = None if POSITION in ontology.attributes else _coordinates(entry.pop(POSITION, None))
        facts = {}
        for attribute, raw in entry.items():
            if values := self._text(attribute, raw) if type(raw) is str else self._others(attribute, raw):
                facts[attribute] = values
        for attribute in (NAME, kind) if kind else (NAME,):
            if len(facts.get(attribute, ())) != 1:
                raise SdsError(f"give it exactly one {attribute}")
        name, subtype = facts[NAME][0], facts[kind][0] if kind else None
        if name.casefold() in (NONE, DONTCARE):
            raise SdsError("this name is reserved, so choose another")
        if not self._allowed[subtype].issuperset(facts):
            stray = next(attribute for attribute in facts if attribute not in self._allowed[subtype])
            noun = subtype or ontology.entity
            raise SdsError(f"a {noun} has no {stray!r}, so remove it or add it to ontology.rules")
        return Venue(name, facts, position)

    def _checked_text(self, attribute: str, raw: str) -> tuple[str, ...]:
        """The value in the ontology's spelling, or no value if the text is blank."""
        if not (text := " ".join(raw.split())):
            return ()
        spelled = self._ontology.spelling(attribute, text) if attribute in self._ontology.values else text
        if spelled is None:
            raise SdsError(f"{text!r} is not a value of {attribute}, so mend it or add it to ontology.rules")
        return (spelled,)

    def _others(self, attribute: str, raw: object) -> tuple[str, ...]:
        """The values of a cell that holds a number, a list or nothing."""
        values: list[str] = []
        for value in raw if isinstance(raw, list) else [raw]:
            if isinstance(value, bool | list | dict):
                raise SdsError(f"{attribute} must be text, a number or a list of those")
            values += () if value is None else self._text(attribute, str(value))
        return tuple(dict.fromkeys(values))


def _coordinates(raw: object) -> Coordinates | None:
    match raw:
        case None:
            return None
        case [int() | float() as north, int() | float() as east] if abs(north) <= 90 and abs(east) <= 180:
            return Coordinates(north, east)
    raise SdsError(f"{POSITION} must be a latitude and a longitude in degrees, such as [52.2, 0.12]")
