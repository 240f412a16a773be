"""Shows a number as a spreadsheet does under a format such as `00000`, `0.0%` or `[$£-809]#,##0.00`."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from sds.tables.table import as_text

_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[.*?\]|[_*].|(?P<sign>.)'
)
"""Brackets without a currency hold a colour or a locale, and `_` and `*` make padding."""
_CONDITION = re.compile(r"\[(<=|>=|<|>|=)(-?\d+(?:\.\d+)?)\]")
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(number: float, number_format: str) -> str:
    """Fractions, powers of ten and formats without digits leave the number as it is."""
    section = _section(number, number_format)
    parts = [
        (found[found.lastgroup], found.lastgroup == "sign")
        for found in _PART.finditer(section)
        if found.lastgroup
    ]
    signs = "".join(text for text, is_sign in parts if is_sign)
    if "General" in signs:
        return "".join(text for text, _ in parts).replace("General", as_text(number)).strip()
    if not re.search("[0#]", signs) or re.search(r"/[#?\d]|[Ee][+-]|[0#],+(?![0#,])", signs):
        return as_text(number)
    whole_format, _, decimal_format = signs.partition(".")
    places = sum(sign in _DIGITS for sign in decimal_format)
    value = Decimal(as_text(abs(number))) * 100 ** signs.count("%")
    whole, _, decimals = f"{value.quantize(Decimal(10) ** -places, context=_ROUNDING):f}".partition(".")
    whole = whole.zfill(whole_format.count("0"))
    decimals = decimals.rstrip("0").ljust(decimal_format.count("0"), "0")
    digits = [f"{int(whole):,}"] if "," in whole_format else list(whole)
    return ("-" if number < 0 else "") + _laid_out(parts, digits, decimals).strip()


def _section(number: float, number_format: str) -> str:
    """The first of a format's sections whose condition holds. A minus sign is always shown as such."""
    for section in number_format.split(";"):
        condition = _CONDITION.search(section)
        if not condition:
            return section
        comparison = "<" if number < float(condition[2]) else ">" if number > float(condition[2]) else "="
        if comparison in condition[1]:
            return section
    return "General"


def _laid_out(parts: list[tuple[str, bool]], digits: list[str], decimals: str) -> str:
    """The digits fill the places before the point from the right, and the first place takes what is over."""
    point = parts.index((".", True)) if (".", True) in parts else len(parts)
    places = [at for at, (text, is_sign) in enumerate(parts[:point]) if is_sign and text in _DIGITS]
    laid_out = ["" if is_sign and text in (*_DIGITS, ",") else text for text, is_sign in parts]
    for at in reversed(places[1:]):
        laid_out[at] = digits.pop() if digits else ""
    laid_out[point : point + 1] = [f".{decimals}" if decimals else ""]
    laid_out.insert(places[0] if places else point, "".join(digits))
    return "".join(laid_out)
