"""The venues that have come up in a call, so that the caller can refer back to them."""

from typing import NamedTuple

from sds.acts import NAME, NULL, Act, ActType
from sds.acts.wider import LIST
from sds.dialogue.common.discourse import REMEMBERED, Discourse
from sds.dialogue.manager import Move


class Memory(NamedTuple):
    discourse: Discourse = Discourse()
    """Of the whole call, as it was said. A manager's own covers one goal, and only the paper's items."""
    introduced: tuple[str, ...] = ()
    """The venues spoken of singly, in the order in which they first came up."""
    recent: tuple[str, ...] = ()
    """The same venues, with the one spoken of last at the end."""
    listed: tuple[str, ...] = ()
    """The names last read out together, until the talk moves to another venue."""
    here: str | None = None
    """The venue that the caller last searched from."""
    has_conditions: bool = False
    """Whether the caller has given bounds or `mentions`, which a later value may have to displace."""
    last_heard: Act = NULL
    """The best hypothesis of the caller's last turn."""
    rivals: tuple[str, ...] = ()
    """The venues named since the caller last changed the search, in the order of `introduced`."""
    day: str = "today"
    """The day that the caller last spoke of, which a question that names none is then about."""

    @property
    def discussed(self) -> str | None:
        return self.recent[-1] if self.recent else None

    def after(self, move: Move) -> "Memory":
        introduced, recent, listed, rivals = self.introduced, self.recent, self.listed, self.rivals
        for act in move.acts:
            if names := _names_read_out(act):
                listed = names
            elif (name := act.venue) and recent[-1:] != (name,):
                introduced = introduced if name in introduced else (*introduced[-REMEMBERED:], name)
                recent = (*[other for other in recent[-REMEMBERED:] if other != name], name)
                listed = listed if name in listed else ()
                if name not in rivals:
                    rivals = (name,) if _is_a_new_search(self.last_heard) else (*rivals[-REMEMBERED:], name)
        discourse = self.discourse.after(move)
        return Memory(
            discourse,
            introduced,
            recent,
            listed,
            self.here,
            self.has_conditions,
            self.last_heard,
            rivals,
            self.day,
        )


def _is_a_new_search(heard: Act) -> bool:
    """As any wish is, but for a name or "anything else?"."""
    return heard.type is not ActType.REQUEST and bool(heard.valued) and not heard.venue


def _names_read_out(act: Act) -> tuple[str, ...]:
    """The venues of a list, or of a question about which one is meant."""
    if act.type is ActType.SELECT:
        return act.venues
    if act.items[:1] == ((LIST, NAME, False),):
        return tuple([str(value) for attribute, value, _ in act.items[1:] if attribute == LIST])
    return ()
