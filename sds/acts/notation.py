"""Reads acts in the Cambridge notation. `str()` of an act writes it."""

import json
import math
import re

from sds.acts.act import Act, ActType, Item, together
from sds.acts.bounds import COMPARISONS, Bounds, Limit
from sds.errors import SdsError

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_ACT = re.compile(r"(\w+)\s*\((.*)\)", re.DOTALL)
_QUOTED_OR_JOINT = re.compile(rf"{_QUOTED}|(?<=\))(\s*+&\s*+)")
_ITEM = re.compile(rf'\s*+(\w*+)\s*+(?:(!?=|[<>]=?)\s*+({_QUOTED}|[^,"()=]++)\s*+)?(?:,|\Z)')


def read_act(text: str, unknown_type: ActType | None = None) -> Act:
    """Read `inform(type=bar,area="old town")`, or several acts joined by `&`.

    `unknown_type` stands in for another system's act types.
    """
    acts, start = [], 0
    for found in _QUOTED_OR_JOINT.finditer(text):
        if found[1]:
            acts.append(_read_single(text[start : found.start()], unknown_type))
            start = found.end()
    return together([*acts, _read_single(text[start:], unknown_type)])


def _read_single(text: str, unknown_type: ActType | None) -> Act:
    whole = _ACT.fullmatch(text.strip())
    if not whole:
        raise SdsError(f"{text[:80]!r} is not a dialogue act. Write it like inform(area=east).")
    try:
        kind = ActType(whole[1].lower())
    except ValueError:
        if unknown_type is None:
            raise SdsError(f"{whole[1][:80]!r} is not an act type. Use {', '.join(ActType)}.") from None
        kind = unknown_type
    return Act(kind, tuple(_read_items(whole[2].strip())))


def _read_items(text: str) -> list[Item]:
    items: list[Item] = []
    at = 0
    while at < len(text):
        problem = f'Can\'t read the act from {text[at : at + 40]!r} on. Write items like a, a<4 or a!="x y".'
        found = _ITEM.match(text, at)
        if not found or not (found[1] or found[2]):
            raise SdsError(problem)
        attribute, sign, value = found[1].lower(), found[2], found[3]
        try:
            value = value and (json.loads(value) if value.startswith('"') else value.strip())
            if sign in COMPARISONS:
                _add_limit(items, attribute, Limit(sign, _finite(value)))
            else:
                items.append(Item(attribute, value, sign == "!="))
        except ValueError:
            raise SdsError(problem) from None
        at = found.end()
    return items


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _add_limit(items: list[Item], attribute: str, limit: Limit) -> None:
    """An attribute's lower and upper limits make one item."""
    for index, item in enumerate(items):
        if item.attribute == attribute and isinstance(item.value, Bounds):
            items[index] = Item(attribute, Bounds.of([*item.value.limits, limit]))
            return
    items.append(Item(attribute, Bounds.of([limit])))
