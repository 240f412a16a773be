"""Which of a domain's attributes is the address, the telephone number and so on, going by their names."""

import re
from collections.abc import Iterable
from enum import Enum

DIETS = ("vegetarian", "vegan", "halal", "kosher", "gluten free")
"""A table may list one among its cuisines, but a restaurant of any cuisine may cater for it."""


class Purpose(Enum):
    """Each has patterns for the names of attributes, the most apt first."""

    ADDRESS = (r"^addr(ess)?$", r"(?<!mail_)(?<!web_)address", r"street", r"^location$")
    WHEREABOUTS = (*ADDRESS, r"^(city|town|village|suburb|locality|neighbou?rhood)$")
    """The address, and what a table may keep apart from it."""
    DESCRIPTION = (r"descri|^comment|^about|summary|intro|^notes?$",)
    PHONE = (r"^(tele)?phone", r"(?<!by_)phone|(^|_)tel($|_)|contact_n(o|umber)$")
    HOURS = (
        r"^(open(ing)?_?)?(hours|times)$",
        r"open.*(hours|times)|^hours_of|(business|operating|working)_hours|^open$",
    )
    PRICE = (
        r"^price$",
        r"price|cost|\bfee|(?<!_a)_fee|(^|_)rent$|fare(?!_type|_class)|tariff|tuition|^rate$"
        r"|charge(?!s_|_device|_point)|admission",
    )
    QUALITY = (r"(^|_)rating", r"stars?\b|score")
    REFERENCE = (r"post_?(al_)?code|^zip|e_?mail|web|(^|_)url$",)
    """What a caller would write down, and so hears only on asking or when nothing else is left."""
    LOCALITY = (
        r"^near|landmark",
        r"street",
        r"neighbou?rhood|quarter|suburb|^ward",
        r"^area|district|zone|^location$",
        r"city|town|village",
        r"region|county",
    )
    """Says where a venue is, from the most exact to the least."""


def attributes_for(purpose: Purpose, attributes: Iterable[str]) -> list[str]:
    """The attributes that serve the purpose, the most apt first."""
    names = list(attributes)
    return list(
        dict.fromkeys(name for pattern in purpose.value for name in names if re.search(pattern, name))
    )
