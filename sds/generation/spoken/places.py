"""Addresses and names."""

import re

from sds.words import number_in_words

_ABBREVIATIONS = {
    "Apt": "Apartment",
    "Av": "Avenue",
    "Ave": "Avenue",
    "Bldg": "Building",
    "Blvd": "Boulevard",
    "Cres": "Crescent",
    "Ct": "Court",
    "Ctr": "Centre",
    "Ft": "Fort",
    "Gdns": "Gardens",
    "Hwy": "Highway",
    "Ln": "Lane",
    "Mt": "Mount",
    "Pkwy": "Parkway",
    "Pl": "Place",
    "Rd": "Road",
    "Sq": "Square",
    "Ste": "Suite",
    "Terr": "Terrace",
}
_BEFORE_OR_AFTER_A_NAME = {"St": ("Saint", "Street"), "Dr": ("Doctor", "Drive")}
_ABBREVIATION = re.compile(rf"\b({'|'.join(_ABBREVIATIONS | _BEFORE_OR_AFTER_A_NAME)})\b(?!')\.?")
_ENDS_WITH_A_NAME = re.compile(r"\b(?!(?:The|Old|New|Great|Little|Upper|Lower) $)(?:[A-Z]\S*|\d+[a-z]{2}) $")
_POINTS = {"N": "North", "S": "South", "E": "East", "W": "West"}
_COMPASS = re.compile(
    r"(?<=\d )([NS][EW]?|[EW])\b\.?(?= (?!Street)[A-Z\d])"
    r"|(?:(?<=Street )|(?<=Avenue )|(?<=Road ))([NS][EW]?|[EW])\b"
)
_MONARCHS = (
    "Alexander|Carlos|Charles|Edward|Elizabeth|Felipe|Frederick|George|Henri|Henry|James|Louis|Napoleon|Paul"
    "|Richard|William"
)
_NUMERAL = re.compile(rf"\b(?:({_MONARCHS}) (I|V)|([A-Z][a-z]+) ([IVX]{{2,5}}))\b(?!\.\s*[A-Z])")
_ROMAN = [
    tens + units
    for tens in ("", "X", "XX")
    for units in ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
]
_NUMBER_IN_A_NAME = re.compile(r"(?<![\w,.£$€-])\d{4}(?= [A-Z](?:[a-z]| ))|(?<=[a-z] )(?:1\d|20)\d\d$")


def say_places(text: str) -> str:
    """ "12 St John's St" is "12 Saint John's Street", and "Henry VIII" is "Henry the Eighth"."""
    text = _ABBREVIATION.sub(_abbreviation, text)
    text = _COMPASS.sub(lambda found: " ".join(_POINTS[point] for point in found[1] or found[2]), text)
    text = re.sub(r"(?:\bNo\. ?|#)(?=\d)", "number ", text)
    text = re.sub(r"\b(\d+)([A-Z])\b", r"\1 \2", text)
    text = _NUMBER_IN_A_NAME.sub(lambda number: number_in_words(int(number[0]), "year"), text)
    return _NUMERAL.sub(_numeral, text)


def _abbreviation(found: re.Match[str]) -> str:
    if found[1] in _ABBREVIATIONS:
        return _ABBREVIATIONS[found[1]]
    before, after = found.string[: found.start()], found.string[found.end() :]
    title, road = _BEFORE_OR_AFTER_A_NAME[found[1]]
    starts_a_name = re.match(r" ?[A-Z]", after) and not _ENDS_WITH_A_NAME.search(before)
    return title if starts_a_name or re.match(r" ?[A-Z]\w+'s", after) else road


def _numeral(found: re.Match[str]) -> str:
    name, numeral = found[1] or found[3], found[2] or found[4]
    if numeral not in _ROMAN:
        return found[0]
    number = _ROMAN.index(numeral)
    if name in _MONARCHS.split("|"):
        return f"{name} the {number_in_words(number, 'ordinal').title()}"
    return f"{name} {number}"
