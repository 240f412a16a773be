"""The words of `patterns.lark`: what a stretch of an utterance can mean on its own."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from sds.acts import Item


class Kind(StrEnum):
    """The first six come from the domain. Each of the others is the rule of that name in `english.lark`."""

    VALUE = auto()
    ATTRIBUTE = auto()
    NOUN = auto()
    """An attribute straight after one of its values, as in "a red colour"."""
    CUE = auto()
    QUERY = auto()
    HINT = auto()

    HELLO = auto()
    BYE = auto()
    THANKS = auto()
    OKAY = auto()
    YES = auto()
    NO = auto()
    REPEAT = auto()
    HELP = auto()
    RESTART = auto()
    MORE = auto()
    WANT = auto()
    ANY_THERE = auto()
    WHAT = auto()
    IS_IT = auto()
    IS = auto()
    ANOTHER = auto()
    WHAT_ABOUT = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    LAST = auto()
    NOT = auto()
    BESIDES = auto()
    NEED_NOT = auto()
    DO_NOT_MIND = auto()
    ANY = auto()
    OR = auto()
    SORRY = auto()
    PAUSE = auto()
    FILLER = auto()


class Token(NamedTuple):
    kind: Kind
    readings: tuple[Item, ...] = ()
    """What it may stand for, likeliest first and at most one for each attribute."""
    weak: bool = False
    """An everyday word, such as a number, that is a value only where its attribute is the topic.

    Of the words that join values, "and" is weak and "or" is not.
    """

    def reading(self, attributes: tuple[str, ...]) -> Item | None:
        return next((item for item in self.readings if item.attribute in attributes), None)

    @property
    def attributes(self) -> tuple[str, ...]:
        return tuple([item.attribute for item in self.readings])


Meaning = tuple[Token, ...]
"""Most phrases are one token. "Far from" is two: a negation and a cue."""


def alternatives(items: Iterable[Item]) -> Meaning:
    """The meaning of a phrase that several values share, as if the caller had said "this or that"."""
    values = (Token(Kind.VALUE, (item,)) for item in items)
    return tuple([token for value in values for token in (Token(Kind.OR), value)][1:])
