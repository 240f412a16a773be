"""The paper's semantic error rate (section 6.2.2), in which an act's type counts as one of its items."""

from collections import Counter

from sds.acts import Act, ActType


def semantic_items(act: Act) -> int:
    return sum([(part.type is not ActType.NULL) + len(part.items) for part in act.parts])


def semantic_errors(said: Act, heard: Act) -> int:
    """The fewest substitutions, deletions and insertions of items that turn one turn into the other."""
    if said.rest or heard.rest:
        types = [Counter(part.type for part in turn.parts) for turn in (said, heard)]
        wrong_types = max(types[0].total(), types[1].total()) - (types[0] & types[1]).total()
        said_items, heard_items = (sum((part.items for part in turn.parts), ()) for turn in (said, heard))
    else:
        wrong_types, said_items, heard_items = said.type is not heard.type, said.items, heard.items
    shared = len(set(said_items).intersection(heard_items))
    return wrong_types + max(len(said_items), len(heard_items)) - shared
