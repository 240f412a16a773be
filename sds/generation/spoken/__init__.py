"""Rewrites a value for the voice, which would otherwise read its signs and abbreviations one by one."""

from functools import lru_cache

from sds.generation.spoken.amounts import say_amounts
from sds.generation.spoken.codes import is_telephone_number, say_links, spelled
from sds.generation.spoken.places import say_places
from sds.generation.spoken.times import say_times

__all__ = ["speakable"]


@lru_cache(maxsize=4096)
def speakable(value: str, spell: bool = False) -> str:
    """The value as a person would say it. With `spell`, or if it is a telephone number, sign by sign."""
    if spell or is_telephone_number(value):
        return spelled(value)
    for rewrite in (say_links, say_times, say_places, say_amounts):
        value = rewrite(value)
    return value
