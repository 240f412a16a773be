"""How another decoder gives a meaning to the words that the grammar has no phrase for."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from sds.acts import Item
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Span
from sds.understanding.question import Question

Versions = list[tuple[list[Span], float]]
"""Ways to read one hypothesis, with probabilities that sum to one."""


class Context(NamedTuple):
    """What there is to know about a hypothesis beyond its spans."""

    text: str
    """The words as they were given, with any capitals and punctuation."""
    question: Question
    typed: bool
    faint: frozenset[str] = frozenset()
    """The words that little of the N-best list supports. They are not worth a slow look."""


class Reviser(Protocol):
    """Rewrites a hypothesis's spans before the turn is interpreted.

    A span without a meaning is left over. A reviser may replace any run of spans by one that means a value,
    an attribute or the value `mentions=...`. Only what every reviser leaves can become `unknown=`.
    """

    def revise(self, spans: list[Span], context: Context) -> Versions:
        """A reviser that has nothing to change gives back the spans alone."""
        ...


class Gist(NamedTuple):
    """A clause that the grammar and the revisers made nothing of."""

    words: Words
    left_over: Words
    """The content words among them."""
    question: Question
    is_question: bool = False
    """Whether it asks about the venue on offer. Otherwise it may be a wish."""
    is_yes_no: bool = False
    is_told: bool = False
    """Whether it is a statement, as "I have a toothache" is."""
    given: frozenset[str] = frozenset()
    """The attributes that the rest of the turn has settled."""


Guess = Callable[[Gist], Item | None]
"""Gives the attribute that a question asks for, or the value that a wish calls for, if one is likely."""
