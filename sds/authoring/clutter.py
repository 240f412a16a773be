"""Recognises the columns that only a database needs, and that no caller should hear."""

import re

from sds.authoring.columns import Column
from sds.authoring.thesaurus import thesaurus

_BY_HEADING = {
    "ids": (
        r"(.* )?(id|(?!aid|bid|kid|lid|mid|paid|grid|acid)[a-z]{1,2}id|objectid|globalid"
        r"|urn|uprn|usrn|toid|ref|reference|identifier|slug|uri)"
        r"( number| no| code)?|id .*|key|wikidata|wikipedia|(row |record )?index|unnamed .*"
    ),
    "images": r"(.* )?(image|photo|foto|picture|thumbnail|logo|icon|img)s?( url| link| path| file)?",
    "raw coordinates": (
        r"(.* )?(eastings?|northings?|latitude|longitude|lat|lon|lng|geom|geometry|wkt|coordinates?|coords?"
        r"|geohash|grid ref(erence)?)( .*)?|(geo |point )?[xyz]|shape .*|crs|srid"
    ),
    "bookkeeping": (
        r"(.* )?(created|creation|updated?|modified|edit(ed)?|extract(ed)?|checked|check date|timestamp)"
        r"(?! by)( .*)?|(data )?source|version|editor|(data|geo point) licen.*|.*footnotes?"
    ),
}
_BY_CONTENT = {
    "ids": r"\{?[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f-]{20,23}\}?",
    "images": r"\S+\.(jpe?g|png|gif|webp|svg)(\?\S*)?",
    "raw coordinates": r"(multi)?(point|polygon|linestring) ?\(.*",
}
_NUMBERED = re.compile(r"(.* )?(n|no|nr|num|number|code|row|key|[a-z]{3,4}id)")
_LARGEST_COUNT = 999
"""A "number" above this is no count of rooms or beds."""


def clutter(column: Column) -> str | None:
    """What sort of clutter the column is, if it is any."""
    texts = column.sample
    if {text.casefold() for text in texts} <= {"yes", "no", "y", "n", "true", "false"}:
        return None
    for sort, pattern in _BY_HEADING.items():
        if re.fullmatch(pattern, column.label):
            return sort
    for sort, pattern in _BY_CONTENT.items():
        if 2 * sum(bool(re.fullmatch(pattern, text, re.IGNORECASE)) for text in texts) > len(texts):
            return sort
    is_numbered = _NUMBERED.fullmatch(column.label) and not thesaurus().entries(column.label)
    return "ids" if is_numbered and _are_codes(texts) and not are_telephones(texts) else None


def _are_codes(texts: list[str]) -> bool:
    counts_rows = any(texts == [str(n + first) for n in range(len(texts))] for first in (0, 1))
    is_count = all(text.isdigit() and len(text) <= len(str(_LARGEST_COUNT)) for text in texts)
    is_coded = all(re.search(r"[\d_]", text) or text.isupper() for text in texts)
    return counts_rows or (is_coded and not (is_count and len(set(texts)) < len(texts)))


def are_telephones(texts: list[str]) -> bool:
    return all(re.fullmatch(r"[+0(][\d ()-]{7,}|\d{3}[ -][\d -]{4,}", text) for text in texts if text)
