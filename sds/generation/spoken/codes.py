"""Telephone numbers, postcodes, links and email addresses, which a listener has to write down."""

import re
from itertools import pairwise

from sds.words import normalise

_TELEPHONE = re.compile(r"(?!\d{4}-\d\d-\d\d$|\d{4}-\d{4}$)(?=.*[ -]|[+0])\+?[ ()-]*(\d[ ()-]*){6,}")
_LONGEST_GROUP = 6
"""More characters than this are too many to say in one breath."""
_LINK = re.compile(
    r"(?:https?://|\bwww\.)\S*[\w/]|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|(?<![\w.-])(?:[\w-]+\.)+(?:com|org|net|gov|edu|info|uk)\b(?:/\S*\w)?"
)
_UNSAID = re.compile(r"^(?:https?://)?(?:www\.)?|[?#].*|/(?:index\.\w+)?(?=$|[?#])")
"""A browser needs none of these to find the page."""
_SIGNS = {".": "dot", "/": "slash", "-": "dash", "_": "underscore", "@": "at", "+": "plus", ":": "colon"}


def is_telephone_number(value: str) -> bool:
    return bool(_TELEPHONE.fullmatch(value))


def spelled(code: str) -> str:
    """Character by character, with a pause after each group. A word, such as "extension", stays whole."""
    groups = re.findall(r"[^\W_]+|\+", code.replace("(0)", " ").replace(".", " "))
    said = [
        part
        for group in groups
        for part in ([group] if re.fullmatch("[A-Z]?[a-z]{2,}", group) else map(_one_by_one, _breaths(group)))
    ]
    return ", ".join(said).replace("plus,", "plus")


def _breaths(group: str) -> list[str]:
    return [group] if len(group) <= _LONGEST_GROUP else re.findall(r".{4}$|.{1,3}", group)


def _one_by_one(group: str) -> str:
    return " ".join(normalise(sign) if sign.isdecimal() else _SIGNS.get(sign, sign.upper()) for sign in group)


def say_links(text: str) -> str:
    """`https://www.example.com/` is "example dot com"."""
    return _LINK.sub(_link, text)


def _link(found: re.Match[str]) -> str:
    link = found[0] if "@" in found[0] else _UNSAID.sub("", found[0])
    parts = re.findall(r"[^\W_]+|.", link)
    is_country = [
        before == "." and len(part) == 2 and part != "co" for before, part in pairwise(["", *parts])
    ]
    return " ".join(
        _one_by_one(part) if country else _SIGNS.get(part, part)
        for part, country in zip(parts, is_country, strict=True)
    )
