"""One spelling for words, whoever wrote them: a typist, a recogniser or a table of venues."""

import re
import unicodedata
from typing import Literal

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONGEST_QUANTITY = 4
"""A longer run of digits is a code of some kind, and is said digit by digit."""

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_NUMBER = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})\b|[0-9]+)(?:(st|nd|rd|th)\b|\.([0-9]+))?")
_ACCENT = re.compile("[\u0300-\u036f]")
_LETTERS = str.maketrans(
    {"\u2019": "'", "\u02bc": "'", "&": " and ", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"}
)


def normalise(text: str) -> str:
    """Lower case, no accents, no punctuation but apostrophes inside words, and numbers spelled out."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return " ".join(text.lower().split())  # Most texts are just letters, and a city has many.
    text = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LETTERS)
    return " ".join(_WORD.findall(_NUMBER.sub(_spell, text)))


def number_in_words(number: int, form: Literal["cardinal", "ordinal", "year"]) -> str:
    from num2words import num2words  # It takes longer to import than the parser takes to build.

    return str(num2words(number, to=form))


def _spell(number: re.Match[str]) -> str:
    digits, ordinal, decimals = number[1].replace(",", ""), number[2], number[3]
    is_code = digits[0] == "0" or (len(digits) > _LONGEST_QUANTITY and "," not in number[1])
    if is_code or (len(digits) == 1 and not ordinal):
        words = _each_digit(digits)
    else:
        words = number_in_words(int(digits), "ordinal" if ordinal else "cardinal")
    return f" {words} point {_each_digit(decimals)} " if decimals else f" {words} "


def _each_digit(digits: str) -> str:
    return " ".join(_DIGITS[int(digit)] for digit in digits)
