"""The phrasal decoder: reads each hypothesis with the domain's phrases and the Lark grammar."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sds.acts import NULL, Act
from sds.domain import Domain
from sds.nbest import NBest, merged
from sds.understanding.phrasal.doubt import Agreement, relevance
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.interpreter import Interpreter
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.reviser import Context, Guess, Reviser, Versions
from sds.understanding.phrasal.semantics.conjunctions import Conjunctions
from sds.understanding.phrasal.syntax.punctuation import words_and_marks
from sds.understanding.phrasal.syntax.terms import Tag, has
from sds.understanding.phrasal.tokens import Meaning
from sds.understanding.question import Question
from sds.understanding.setting import words_of

_LONGEST_CACHED = 200
"""Short turns repeat. Longer ones, in characters, would only fill memory."""
_LEAST_FOR_A_GUESS, _LONGEST_FOR_A_GUESS = 0.3, 400
"""A guess at a clause's gist runs the sentence encoder, which only a likely, short hypothesis is worth."""


class _Interpretation(NamedTuple):
    """One version of a hypothesis, read with and without the words that the domain doesn't know."""

    share: float
    spans: list[Span]
    whole: Act
    of_known_words: Act


class PhrasalDecoder:
    def __init__(
        self, domain: Domain, table: Mapping[Words, Meaning], revisers: Sequence[Reviser], guess: Guess
    ) -> None:
        """`table` holds the meaning of each phrase. Each reviser sees what those before it have made."""
        self._ontology, self._revisers = domain.ontology, revisers
        self._lexer = Lexer(table)
        self._interpreter = Interpreter(domain, self._lexer, guess)
        self._conjunctions = Conjunctions(domain)
        self._cached = lru_cache(4096)(self._interpret)

    def decode(self, words: NBest[str], system_act: Act | None, *, typed: bool) -> NBest[Act]:
        question = Question.of(system_act, self._ontology)
        agreement = Agreement(words, question)
        acts: list[tuple[Act, float]] = []
        for rank, (text, p) in enumerate(words):
            context = Context(text, question, typed, agreement.faint_words(rank))
            interpret = self._cached if len(text) <= _LONGEST_CACHED else self._interpret
            may_guess = p >= _LEAST_FOR_A_GUESS and len(text) <= _LONGEST_FOR_A_GUESS
            for share, spans, whole, of_known_words in interpret(context, may_guess):
                if typed:
                    acts.append((whole, p * share))
                    continue
                said = agreement.on(whole, spans) if whole != of_known_words else 0.0
                meant = relevance(of_known_words, spans, question)
                chances = (
                    (whole, said),
                    (of_known_words, (1 - said) * meant),
                    (NULL, (1 - said) * (1 - meant)),
                )
                acts += [(act, p * share * chance) for act, chance in chances]
        return merged((act, p) for act, p in acts if p)

    def _interpret(self, context: Context, may_guess: bool) -> list[_Interpretation]:
        words, marks = words_and_marks(context.text)
        found = []
        for spans, share in self._versions(words, context):
            terms = self._interpreter.terms(spans, marks, context.question)
            said = words_of(spans) if may_guess else ()
            whole = of_known_words = self._interpreter.act(terms, context.question, said)
            if not context.typed and has(terms, Tag.WORD):
                known = [term for term in terms if term.tag != Tag.WORD]
                of_known_words = self._interpreter.act(known, context.question)
            marked = (self._conjunctions.marked(act, spans) for act in (whole, of_known_words))
            found.append(_Interpretation(share, spans, *marked))
        return found

    def _versions(self, words: Words, context: Context) -> Versions:
        """The words as they stand, and as the revisers think that they may have been meant."""
        versions = [(self._lexer.spans(words), 1.0)]
        for reviser in self._revisers:
            versions = [
                (revised, share * p)
                for spans, share in versions
                for revised, p in reviser.revise(spans, context)
            ]
        return versions
