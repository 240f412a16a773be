"""A clause while it is being read: what is left of its noun phrases, and what has gone into its frame."""

from dataclasses import dataclass

from sds.domain import Ontology
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question


@dataclass
class ParsedClause:
    """Each step of the reading takes the terms that it understands out of `phrases`, and fills `frame`."""

    ontology: Ontology
    question: Question
    opener: Term
    terms: list[Term]
    """All the terms, as they were before any was taken."""
    phrases: list[NounPhrase]
    frame: SemanticFrame

    @property
    def mood(self) -> Mood:
        return self.frame.mood

    @property
    def is_question(self) -> bool:
        return self.frame.mood in (Mood.CHECK, Mood.ASK)

    @property
    def asks_for_facts(self) -> bool:
        """Whether it asks for an attribute, as far as the words that are left say."""
        if self.mood is Mood.TELL:
            return False
        attributes = (term for phrase in self.phrases for term in phrase.terms if term.kind == Kind.ATTRIBUTE)
        return self.has(Kind.QUERY) or any(not term.weak for term in attributes)

    @property
    def seeks_a_venue(self) -> bool:
        """Whether it has "a hotel" or "somewhere", or begins as "which has" does."""
        is_which = self.opener.words == ("which",) and term_at(self.terms, 1).tag == Tag.HAVE
        return is_which or any(phrase.is_any_venue for phrase in self.phrases)

    @property
    def asks_for_advice(self) -> bool:
        return any(word in ("recommend", "suggest") for term in self.terms for word in term.words)

    def has(self, *classes: Kind | Tag) -> bool:
        return has(self.terms, *classes)

    def is_searchable(self, term: Term) -> bool:
        """Whether the term names an attribute that callers search by, and no plain fact."""
        return term.kind == Kind.ATTRIBUTE and any(key in self.ontology.values for key in term.attributes)
