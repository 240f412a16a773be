"""What a turn asks for beyond the one act that a manager hears."""

from typing import NamedTuple

from sds.acts import Act, Item


class Survey(NamedTuple):
    """A question about all the matches of the caller's goal. It is not part of the goal."""

    listed: str | None = None
    """`name` to list or count the matches, or the attribute whose values to list or count."""
    rankings: tuple[Item, ...] = ()
    """The first that the matches have is used."""
    lacking: str | None = None
    """An attribute of which the caller wants no value at all."""
    origin: str | None = None
    """The venue to be nearest to."""
    afresh: bool = False
    """It names a type, so it is not about the matches of an earlier search."""
    heard_of: tuple[str, ...] = ()
    """The names or values that earlier answers to it gave."""


class Ambiguity(NamedTuple):
    """A name that several venues share, and what the caller wants of the one that they mean."""

    names: tuple[str, ...]
    turn: Act
    heard_of: tuple[str, ...] = ()


class Extras(NamedTuple):
    notices: tuple[Act, ...] = ()
    """What the system must say first: the words that it doesn't know, and what it took others for."""
    questions: tuple[Act, ...] = ()
    """Each is about the venue that it names, or else about the one that the reply comes to speak of."""
    survey: Survey | None = None
    later_goals: tuple[Act, ...] = ()
    ambiguity: Ambiguity | None = None
    here: str | None = None
    """The venue that the caller is searching from."""


NO_EXTRAS = Extras()
