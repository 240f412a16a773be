"""Turns tagged features into rows that a visitor would understand. `tags.toml` says what the tags mean."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import starmap
from pathlib import Path

from sds.errors import SdsError
from sds.files import read_toml
from sds.tables.osm.surroundings import add_districts, named_by_landmarks, without_doubles
from sds.tables.table import Table, as_text, check_size, table_of_records

CREDIT = "OpenStreetMap contributors"
KIND_KEYS = ("amenity", "tourism", "shop", "leisure", "historic", "railway", "place")
"""The keys that say what a feature is. The first that gives a kind of venue counts."""
_TYPICAL_KEY = re.compile(r"addr[:_]\w+|opening_hours|@id|osm_id|other_tags")
_OTHER_TAG = re.compile(r'"([^"]+)"=>"([^"]*)"')
"""GDAL packs the tags that have no column of their own into one cell."""
_REFINED_BY = {
    "place_of_worship": ("building", "religion"),
    "information": ("information",),
    "station": ("station",),
}
"""For these values other keys say more exactly what the feature is."""
_PLURAL = re.compile(r"(?<=ch)es$|(?<!clothe)(?<!good)(?<!sport)(?<!ic)(?<![su])s$")
"""A shop for `hats` is a hat shop, but one for `clothes` is a clothes shop."""
_DISTRICTS = ("suburb", "quarter", "neighbourhood", "village")
_TOWNS = ("city", "town")


@dataclass(frozen=True)
class _Meanings:
    needing_no_name: list[str]
    not_venues: dict[str, list[str]]
    kinds: dict[str, dict[str, str]]
    columns: dict[str, list[str]]
    features: dict[str, list[str]]
    answers: dict[str, str]
    cuisines: dict[str, str]


def are_tags(keys: Collection[str]) -> bool:
    """Whether these are the keys of OpenStreetMap's tags, maybe with `_` for `:`."""
    has_kinds = any(key in keys for key in ("amenity", "tourism", "shop", "leisure", "historic"))
    typical = [key for key in keys if _TYPICAL_KEY.fullmatch(key)]
    return "name" in keys and has_kinds and bool(typical)


def table_of_features(path: Path, features: Iterable[Mapping[str, str]]) -> Table:
    """The best described venues come first, since the first match is the one that is offered."""
    named, nameless, districts, towns = [], [], [], []
    unnamed = 0
    for feature in features:
        tags = dict(_OTHER_TAG.findall(feature.get("other_tags", ""))) | dict(feature)
        tags = {key.removeprefix("@").replace(":", "_"): value for key, value in tags.items() if value}
        if kind := _kind(tags):
            if any(key in tags for key in _meanings().columns["name"]):
                named.append((tags, kind))
            elif kind in _meanings().needing_no_name and "lat" in tags:
                nameless.append(_venue(tags | {"name": kind.capitalize()}, kind))
            else:
                unnamed += 1
            check_size(path, len(named) + len(nameless))
        elif tags.keys() >= {"name", "lat"} and tags.get("place") in _DISTRICTS:
            districts.append(tags)
        elif "name" in tags and tags.get("place") in _TOWNS:
            towns.append(tags.get("name_en", tags["name"]))
    if not named:
        raise SdsError(f"{path} has no named shops, amenities or sights. Export an area that has some.")
    venues = without_doubles(sorted(starmap(_venue, named), key=len, reverse=True))
    by_landmarks = named_by_landmarks(nameless, venues)
    unnamed += len(nameless) - len(by_landmarks)
    venues += without_doubles(by_landmarks)
    add_districts(venues, districts)
    _agree_on_town(venues, towns)
    return replace(table_of_records(path, enumerate(venues, 1)), credit=CREDIT, unnamed=unnamed)


@cache
def _meanings() -> _Meanings:
    return read_toml(Path(__file__).with_suffix(".toml"), _Meanings)


def _kind(tags: Mapping[str, str]) -> str | None:
    meanings = _meanings()
    if tags.get("access") in ("private", "no"):
        return None
    # Nearly any sight is also tagged as an attraction, so that counts last.
    for key in sorted(KIND_KEYS, key=lambda key: tags.get(key) == "attraction"):
        value = tags.get(key, "").partition(";")[0].strip()
        refined = (tags.get(other, "") for other in _REFINED_BY.get(value, ()))
        value = next((own for own in refined if own in meanings.kinds[key]), value)
        if value in meanings.kinds[key]:
            return meanings.kinds[key][value]
        is_open_ended = key in meanings.not_venues and re.fullmatch("[a-z_]+", value)
        if is_open_ended and value not in ("yes", "no", *meanings.not_venues[key]):
            return (f"{_PLURAL.sub('', value)} shop" if key == "shop" else value).replace("_", " ")
    return None


def _venue(tags: Mapping[str, str], kind: str) -> dict[str, str]:
    meanings = _meanings()
    venue = {"type": kind}
    for heading, keys in (meanings.columns | meanings.features).items():
        value = next((as_text(tags[key]) for key in keys if key in tags), "")
        venue[heading] = meanings.answers.get(value, "") if heading in meanings.features else value
    cuisines = (name.strip().lower().replace("_", " ") for name in re.split("[;,]", venue["cuisine"]))
    foods = [meanings.cuisines.get(name, name) for name in cuisines]
    diets = [food for food in foods if f"{food} food" in meanings.features]
    venue |= {f"{diet} food": venue[f"{diet} food"] or "yes" for diet in diets}
    venue["cuisine"] = ";".join(food for food in foods if food and food not in diets)
    venue["stars"] = venue["stars"].rstrip("Ss") if re.fullmatch("[1-7][Ss]?", venue["stars"]) else ""
    venue["price"] = venue["price"] or ("free" if tags.get("fee") == "no" else "")
    if "name_en" in tags and not re.search("[A-Za-z]", venue["name"]):
        venue["name"] = as_text(tags["name_en"])
    venue["phone"] = venue["phone"].partition(";")[0]
    if venue["other name"] == venue["name"]:
        del venue["other name"]
    return {heading: text for heading, text in venue.items() if text}


def _agree_on_town(venues: list[dict[str, str]], towns: list[str]) -> None:
    """Mappers often leave the town out or misspell it. If nearly all who give one agree, it holds for all."""
    counts = Counter(venue["city"] for venue in venues if "city" in venue) or Counter(towns)
    for town, count in counts.most_common(1):
        if count >= 0.9 * counts.total():
            for venue in venues:
                venue.setdefault("city", town)
