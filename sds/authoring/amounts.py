"""Writes a column's numbers in one way, with the unit of its heading, so that they can be compared."""

import re
from collections.abc import Sequence

from sds.authoring.findings import Findings
from sds.domain.purposes import Purpose, attributes_for
from sds.tables import Table

_CURRENCIES = {"$": "$", "£": "£", "€": "€", "usd": "$", "gbp": "£", "eur": "€"}
_AMOUNT = re.compile(
    r"(?P<before>[$£€] ?)?(?P<number>-?\d(?:[\d.,' ]*\d)?)(?P<after> ?[$£€%]| ?[^\W\d]{1,8})?"
)
_DECIMAL_COMMA = re.compile(r"-?(?:\d+,(?:\d\d?|\d{4,})|\d{1,3}(?:[. ']\d{3})+,\d+)")
_DECIMAL_POINT = re.compile(r"-?(?:\d+\.(?:\d\d?|\d{4,})|\d{1,3}(?:,\d{3})+\.\d+)")
_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
"""1.250 is more than a thousand in some countries, and less than two in others."""
_SPACED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[ ']\d{3})+")
_CENTS = re.compile(r"\d[\d,]{0,12}(?:\.\d\d?)?")
_PENCE = re.compile(r"\d{1,4}p")
_COUNTED = re.compile(r"(?i).*(?:[^s]s|capacity|count|population)|(?:no|num|number)\b.*")
"""A heading of things that come in whole numbers, such as seats."""
_NOT_A_UNIT = re.compile(r"[0-9]|y.*/n|optional|required|if |approx")


def with_units(
    texts: Sequence[str], label: str, unit: str, table: Table, findings: Findings
) -> Sequence[str]:
    """Under `Length (km)`, "4,5" is "4.5 km". A column that isn't mostly numbers is left alone."""
    amounts = {text: found for text in set(texts) if (found := _AMOUNT.fullmatch(_plain(text)))}
    if 2 * len(amounts) < len(set(texts) - {""}):
        return texts
    has_commas = any(_DECIMAL_COMMA.fullmatch(found["number"]) for found in amounts.values())
    has_points = any(_DECIMAL_POINT.fullmatch(found["number"]) for found in amounts.values())
    unit = "" if _NOT_A_UNIT.search(unit.lower()) else unit
    numbers = [found["number"] for found in amounts.values()]
    is_whole = all(re.fullmatch(r"\d+\.0", number) for number in numbers)  # As programs write 12
    is_count = bool(_COUNTED.fullmatch(label)) and any(re.fullmatch(r"\d\d+", number) for number in numbers)
    is_count &= not (unit or has_commas or has_points)
    may_have_pence = any("£" in text for text in amounts) or attributes_for(Purpose.PRICE, label.split())
    written = {}
    for text, found in amounts.items():
        number = found["number"].removesuffix(".0") if is_whole else found["number"]
        before, after = (found["before"] or "").strip(), found["after"] or ""
        if may_have_pence and _PENCE.fullmatch(text):
            written[text] = f"£{int(number) / 100:.2f}"
            continue
        is_money = unit.lower() in _CURRENCIES or (before or after.strip()) in _CURRENCIES
        if _EITHER_WAY.fullmatch(number) and (is_money or is_count):
            number = number.replace(".", ",")
        elif _EITHER_WAY.fullmatch(number) and has_commas and has_points:
            problem = f"{text!r} could be thousands or decimals, so write the column's numbers in one way"
            findings.doubt(table, table.rows[texts.index(text)][0], problem)
        elif _DECIMAL_COMMA.fullmatch(number) or (has_commas and not has_points):
            number = number.translate(str.maketrans(",. '", ".,,,"))
        elif _SPACED_THOUSANDS.fullmatch(number) and (is_money or is_count or unit):
            number = re.sub("[ ']", ",", number)
        written[text] = _with_unit(number, before, after, unit)
    return [written.get(text, text) for text in texts]


def _plain(text: str) -> str:
    """A decimal without what programs add: a power of ten, rounding noise, or another form of minus."""
    text = re.sub(r"^\((\d+[.,]\d+)\)$|^(\d+[.,]\d+)-$", r"-\1\2", text)
    if re.fullmatch(r"-?\d+[.,]\d{14,}|-?\d(?:[.,]\d+)?[Ee][-+]\d\d", text):
        return f"{float(text.replace(',', '.')):.12g}".replace(".", "," if "," in text else ".")
    return text


def _with_unit(number: str, before: str, after: str, unit: str) -> str:
    own_unit = before or after.strip()
    if currency := _CURRENCIES.get((own_unit or unit).lower()):
        amount = (
            f"{float(number.replace(',', '')):,.2f}".removesuffix(".00")
            if _CENTS.fullmatch(number)
            else number
        )
        return currency + amount + (after if before else "")
    if own_unit or not unit:
        return number + after
    return f"{number}%" if unit == "%" else f"{number} {unit}"
