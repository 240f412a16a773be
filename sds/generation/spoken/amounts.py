"""Prices, measures and ranges."""

import re

from sds.domain.quantities import price_band

_CURRENCIES = {"£": "pound", "$": "dollar", "€": "euro"}
_HUNDREDTHS = {"pound": "pence", "dollar": "cents", "euro": "cents"}
_AMOUNT = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_RANGE = rf"(?P<low>{_AMOUNT})(?: ?(?:[-\u2013]|to) ?[£$€]?(?P<high>{_AMOUNT}))?"
_PRICES = (
    re.compile(rf"(?P<currency>[£$€]) ?{_RANGE}(?P<scale> (?:million|billion))?"),
    re.compile(rf"(?<![\d.,]){_RANGE} ?(?P<currency>[£$€]|(?:pound|dollar|euro)s?\b(?! \d))(?P<scale>)"),
)
_UNITS = {
    "cm": "centimetre",
    "ft": "foot",
    "h": "hour",
    "hr": "hour",
    "hrs": "hour",
    "ha": "hectare",
    "kg": "kilo",
    "km": "kilometre",
    "m": "metre",
    "m2": "square metre",
    "m²": "square metre",
    "mi": "mile",
    "min": "minute",
    "mins": "minute",
    "sq ft": "square foot",
}
_MEASURE = re.compile(rf"(?<![\w.,])({_AMOUNT})( (?:m|h)| ?(?:{'|'.join(u for u in _UNITS if u[1:])}))(?!\w)")
_PER = re.compile(r" ?/ ?(?=(?:hour|day|night|week|month|year|person|head)\b)")


def say_amounts(text: str) -> str:
    """ "£8-£15" is "8 to 15 pounds", and "4.5 km" is "4.5 kilometres"."""
    if band := price_band(text):
        return band
    for pattern in _PRICES:
        text = pattern.sub(_price, text)
    text = _MEASURE.sub(lambda found: _counted(found[1], _UNITS[found[2].strip()]), text)
    text = re.sub(r"(?<![\d-])(\d+) ?[-\u2013] ?(?=\d+(?![\d-]))", r"\1 to ", text)
    return re.sub(r"(?<=[a-z]{2}) ?/ ?(?=[A-Za-z]{2})", ", ", _PER.sub(" per ", text))


def _price(found: re.Match[str]) -> str:
    currency = _CURRENCIES.get(found["currency"], found["currency"].removesuffix("s"))
    if found["scale"]:
        return " to ".join(filter(None, [found["low"], found["high"]])) + f"{found['scale']} {currency}s"
    if not found["high"]:
        return _money(found["low"], currency)
    low = found["low"].removesuffix(".00")
    return f"{_money(low, currency) if '.' in low else low} to {_money(found['high'], currency)}"


def _money(amount: str, currency: str) -> str:
    whole, _, fraction = amount.partition(".")
    if len(fraction) > 2:
        return _counted(amount, currency)
    hundredths = int(fraction.ljust(2, "0"))
    if whole == "0" and hundredths:
        return f"{hundredths} {_HUNDREDTHS[currency]}"
    return f"{_counted(whole, currency)} {hundredths or ''}".strip()


def _counted(amount: str, unit: str) -> str:
    return f"{amount} {unit}" if amount == "1" else f"{amount} {unit}s".replace("foots", "feet")
