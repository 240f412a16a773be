"""The language in which callers and the system speak to the dialogue manager."""

from sds.acts.act import DONTCARE, NAME, NO_MATCH, NONE, NULL, Act, ActType, Item, together
from sds.acts.bounds import Bounds
from sds.acts.notation import read_act

__all__ = [
    "DONTCARE",
    "NAME",
    "NONE",
    "NO_MATCH",
    "NULL",
    "Act",
    "ActType",
    "Bounds",
    "Item",
    "read_act",
    "together",
]
