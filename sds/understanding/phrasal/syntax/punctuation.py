"""Keeps what typed signs say, before the words are put into one spelling without them."""

import re

from sds.understanding.phrasal.forms import Words, standard

_CURRENCIES = {"£": "pounds", "$": "dollars", "€": "euros"}
_AMOUNT = r"\d{1,12}(?:,\d{3})*(?:\.\d+)?k?"
_SIGNS_IN_WORDS = [
    (re.compile(sign), words)
    for sign, words in (
        (r"[\u2018`\u00b4](?=\w)", "'"),
        (rf"(?<![\d-])({_AMOUNT}) ?[-\u2013] ?([£$€]?{_AMOUNT})(?![\d-])", r"\1 to \2"),
        (r"(?<=\d)\+", " or more "),
        (r"(?<=\d)\*", " star "),
        (r"(?<=\d)[:.]00\b", ""),
        ("<=|≤", " at most "),
        (">=|≥", " at least "),
        (r"<(?= ?[£$€\d])", " under "),
        (r">(?= ?[£$€\d])", " over "),
    )
]
_HAS_SIGNS = re.compile(r"[^A-Za-z' ,.?!]")
_ONE_IS = re.compile(r"(?<=\bone)['\u2019]s\b", re.IGNORECASE)
_MONEY = re.compile(rf"([£$€]) ?({_AMOUNT})|(?<=\d) ?([£$€])")
_MARK = re.compile(r"([?!;…]+|(?<!\b[A-Za-z])(?<!\b[SMD][tr])\.+(?!\w)|[,:](?!\d)| [-\u2013]+ |[\u2014()])")
_LONGEST_WITH_SIGNS = 2000
"""No turn is longer. The signs of a pasted page are not worth the time that they take to find."""


def words_and_marks(text: str) -> tuple[Words, dict[int, str]]:
    """The standard words, and each ",", "." or "?" by the number of words that come before it."""
    if len(text) <= _LONGEST_WITH_SIGNS and _HAS_SIGNS.search(text):
        for sign, replacement in _SIGNS_IN_WORDS:
            text = sign.sub(replacement, text)
        text = _MONEY.sub(lambda money: f" {money[2] or ''} {_CURRENCIES[money[1] or money[3]]} ", text)
    first, *rest = _MARK.split(_ONE_IS.sub(" is", text))
    words = list(standard(first))
    marks: dict[int, str] = {}
    for mark, piece in zip(rest[::2], rest[1::2], strict=True):
        marks.setdefault(len(words), "?" if "?" in mark else "." if mark[0] in ".!;…" else ",")
        words += standard(piece)
    return tuple(words), marks
