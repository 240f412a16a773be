"""What the system has said so far. Unlike the caller's goal, this is known for certain."""

from typing import NamedTuple

from sds.acts import NULL, Act, ActType, Item
from sds.dialogue.manager import Move

REMEMBERED = 50
"""How many offers and questions are kept, so that a long call costs no more than a short one."""
LATELY = 20

ASIDES = (ActType.REPEAT, ActType.HELP, ActType.NULL)
"""After these system acts, whatever was open is open still."""
STATEMENTS = (ActType.INFORM, ActType.AFFIRM, ActType.NEGATE)
"""The system acts that can state facts of a venue."""


class Discourse(NamedTuple):
    act: Act = Act(ActType.HELLO)
    """The act that the caller is answering."""
    venue: str | None = None
    """What "it" refers to: the last venue named, even as the nearest thing to a failed search."""
    offered: tuple[str, ...] = ()
    """Oldest first."""
    suggested: tuple[str, ...] = ()
    """The venues named as the nearest thing since the last offer."""
    unmatched: tuple[Item, ...] = ()
    """The search that was last reported to have no match."""
    asked: tuple[str, ...] = ()
    """The attributes asked for since the last offer, once for each time."""
    last: Act = NULL
    """What was said last. Unlike `act`, it may be an apology."""
    gists: tuple[tuple[ActType, frozenset[Item]], ...] = ()
    """What was said lately, whatever the order of its items."""

    @property
    def told(self) -> tuple[Item, ...]:
        """The facts that the caller has just been given, and so need not ask for."""
        return self.act.items if self.act.type in STATEMENTS and not self.act.is_no_match else ()

    def times_said(self, act: Act) -> int:
        return self.gists.count((act.type, frozenset(act.items)))

    def after(self, move: Move) -> "Discourse":
        act = move.act
        gists = (*self.gists[-LATELY:], (act.type, frozenset(act.items)))
        if act.type in ASIDES:
            return self._replace(last=act, gists=gists)
        _, venue, offered, suggested, unmatched, asked, *_ = self
        if move.nearest and (name := move.nearest.venue):
            suggested = (*suggested[-REMEMBERED:], name) if act.items[1:] == unmatched else (name,)
            venue, unmatched = name, act.items[1:]
        elif act.type in STATEMENTS and (name := act.venue):
            offered = (*[other for other in offered[-REMEMBERED:] if other != name], name)
            venue, suggested, unmatched, asked = name, (), (), ()
        else:
            asked = (*asked[-REMEMBERED:], *act.requested)
        return Discourse(act, venue, offered, suggested, unmatched, asked, act, gists)
