"""The units that a sentence is analysed in: a phrase with its meaning in the domain and its word class."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from sds.acts import Item
from sds.acts.wider import MENTIONS, place_in
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.tokens import Kind, Token


class Tag(StrEnum):
    """A word class. The first group is found by analysis, and the others are the rules of `classes.lark`."""

    NONE = auto()
    WORD = auto()
    """A content word that the domain has no meaning for."""
    NAME = auto()
    FEATURE = auto()
    """A value of a yes/no attribute, such as "parking"."""
    NUMBER = auto()
    UNIT = auto()
    RELATIVE = auto()
    """"That", "which" or "where" after a noun."""
    COMPARATIVE = auto()
    SUPERLATIVE = auto()
    HOW_MUCH = auto()
    """A question about a quality, such as "how big"."""
    COMMA = auto()
    STOP = auto()

    A = auto()
    THE = auto()
    THIS = auto()
    MY = auto()
    THEIR = auto()
    I = auto()  # noqa: E741
    ME = auto()
    YOU = auto()
    IT = auto()
    THERE = auto()
    WH = auto()
    THING = auto()
    BE = auto()
    AUX = auto()
    HAVE = auto()
    DESIRE = auto()
    VERDICT = auto()
    PAST = auto()
    OPINION = auto()
    WONDER = auto()
    OF = auto()
    FOR = auto()
    TO = auto()
    IN = auto()
    FROM = auto()
    ABOUT = auto()
    AS = auto()
    THAN = auto()
    IF = auto()
    BUT = auto()
    BECAUSE = auto()
    NEAR = auto()
    NEAREST = auto()
    HOW_FAR = auto()
    SAME = auto()
    PREVIOUS = auto()
    BOTH = auto()
    FOURTH = auto()
    FIFTH = auto()
    LIST = auto()
    HOW_MANY = auto()
    COMPARE = auto()
    ON_OFFER = auto()
    MORE_OF = auto()
    LESS_OF = auto()
    MOST_OF = auto()
    LEAST_OF = auto()
    TOO = auto()
    OVERPRICED = auto()
    ABOVE = auto()
    BELOW = auto()
    LATER = auto()
    EARLIER = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    BETWEEN = auto()
    ROUGHLY = auto()
    SPEND = auto()
    OPEN = auto()
    SHUT = auto()
    TIME = auto()
    BOOKING = auto()
    ORDERING = auto()
    CALLING = auto()
    SENDING = auto()
    TAXI = auto()
    DIRECTIONS = auto()
    SYSTEM = auto()
    LIGHT = auto()
    PLAIN = auto()
    CHAT = auto()


class Term(NamedTuple):
    words: Words
    kind: Kind = Kind.FILLER
    tag: Tag = Tag.NONE
    readings: tuple[Item, ...] = ()
    weak: bool = False
    hint: Item | None = None
    """The value that the words imply, as "hungry" does."""
    number: float = 0.0
    """Set if the tag is `NUMBER`."""

    def is_a(self, *classes: Kind | Tag) -> bool:
        return self.kind in classes or self.tag in classes

    @property
    def token(self) -> Token:
        return Token(self.kind, self.readings, self.weak)

    @property
    def attributes(self) -> tuple[str, ...]:
        return tuple([item.attribute for item in self.readings])

    @property
    def is_value(self) -> bool:
        """Whether it is a value whatever the topic."""
        return self.kind == Kind.VALUE and not self.weak

    @property
    def is_mention(self) -> bool:
        """Whether it is words to look for in the descriptions. A street is a value like any other."""
        return any(item.attribute == MENTIONS and not place_in(item) for item in self.readings)

    @property
    def is_plural(self) -> bool:
        nouns = self.words[:1] if "to" in self.words else self.words[-1:]  # "Places to eat" is plural too.
        return any(word.endswith("s") and not word.endswith(("ss", "us")) for word in nouns)


NOTHING = Term(())
"""What stands before a sentence's first term and after its last."""


def term_at(terms: list[Term], index: int) -> Term:
    return terms[index] if 0 <= index < len(terms) else NOTHING


def has(terms: Iterable[Term], *classes: Kind | Tag) -> bool:
    return any(term.kind in classes or term.tag in classes for term in terms)


def text_of(terms: Iterable[Term]) -> str:
    return " ".join(word for term in terms for word in term.words)
