"""How to speak of the kinds of venue."""

from sds.authoring.constants import ANY_NOUN
from sds.authoring.design import Design
from sds.authoring.english import (
    in_running_text,
    is_adjective,
    is_countable,
    singular,
    unglued,
)

_FAVOURITES = ("restaurant", "hotel", "museum", "cafe")
MOST_OPTIONS = 5
"""A question lists no more values than this."""


def kind_noun(kind: str, design: Design) -> str:
    """A kind as something that a venue can be: "swimming pool", "entertainment venue", "branch library"."""
    words = singular(" ".join(map(unglued, in_running_text(kind.replace("_", " ")).split())))
    if design.noun.split()[-1] in words.lower():
        return words
    is_no_thing = is_adjective(words.split()[-1]) or not is_countable(words) or design.is_noun_in_names
    return f"{words} {'venue' if design.noun == ANY_NOUN else design.noun}" if is_no_thing else words


def visitors_first(kinds: tuple[str, ...]) -> list[str]:
    """Among many kinds, those that visitors ask for most make the best examples."""
    favourites = _FAVOURITES if len(kinds) > MOST_OPTIONS else ()
    return sorted(kinds, key=lambda kind: kind.lower() not in favourites)
