"""What a rule may look at when it chooses between the senses of a word."""

from typing import NamedTuple

from sds.domain import Ontology
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind

NOUNS = (Tag.THING, Tag.WORD, Kind.VALUE, Kind.ATTRIBUTE, Kind.ANY, Kind.ANOTHER)
SUBJECTS = (Tag.IT, Tag.NAME)
WHETHER = Term(("whether",), Kind.IS, Tag.IF)
"""Stands for words that turn the statement after them into a question."""


class Neighbours(NamedTuple):
    earlier: Term
    """The term before `before`."""
    before: Term
    after: list[Term]
    """The next few terms."""
    no_denies: bool
    """Whether "no fish" rules fish out. In speech, after an offer, it is "no, fish" and asks for it."""
    follows_an_answer: bool
    """Whether the system has just spoken of a venue, or said that there is none."""
    ontology: Ontology

    @property
    def next(self) -> Term:
        return term_at(self.after, 0)

    def noun(self, start: int = 0) -> Term:
        """The first term from this one on that is no mere modifier."""
        rest = self.after[start:]
        return next(
            (term for term in rest if term.tag == Tag.THING or not term.is_a(Kind.VALUE, Tag.WORD)), NOTHING
        )
