"""The phrasal decoder: reads each hypothesis with the domain's phrases and the Lark grammar."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from sds.acts import NULL, Act
from sds.acts.wider import Paraphrase
from sds.domain import Domain
from sds.nbest import NBest, merged
from sds.understanding.phrasal.completeness import completeness
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.frame import SemanticFrame
from sds.understanding.phrasal.intent import act_of
from sds.understanding.phrasal.lexer import Lexer, Span, tokens
from sds.understanding.phrasal.patterns import Patterns
from sds.understanding.phrasal.relevance import asks_about_a_stranger, relevance
from sds.understanding.phrasal.reviser import Context, Reviser, Versions
from sds.understanding.phrasal.tokens import Kind, Meaning
from sds.understanding.question import Question

_CACHED_TOKENS = 24
"""Many hypotheses come down to the same few tokens. Longer ones don't repeat, and would only fill memory."""


class PhrasalDecoder:
    def __init__(
        self, domain: Domain, table: Mapping[Words, Meaning], revisers: Sequence[Reviser] = ()
    ) -> None:
        """`table` holds the meaning of each phrase. Each reviser sees what those before it have made."""
        self._ontology, self._revisers = domain.ontology, revisers
        self._lexer = Lexer(table)
        self._patterns = Patterns()
        self._cached = lru_cache(4096)(self._interpret)

    def decode(self, words: NBest[str], system_act: Act | None, *, typed: bool) -> NBest[Act]:
        question = Question.of(system_act, self._ontology)
        return merged(
            (act, p * share) for text, p in words for act, share in self._readings(text, question, typed)
        )

    def completeness(self, text: str, system_act: Act | None) -> float:
        question = Question.of(system_act, self._ontology)
        spans, _ = max(self._versions(Context(text, question, typed=False)), key=lambda version: version[1])
        return completeness(spans, self._act(spans, question), question, self._ontology.type_attribute)

    def _readings(self, text: str, question: Question, typed: bool) -> Iterator[tuple[Act, float]]:
        """From a recogniser, an unknown name is far more often the offered venue's, misheard."""
        for spans, share in self._versions(Context(text, question, typed)):
            act = self._act(spans, question)
            meant = 0.0 if typed and asks_about_a_stranger(act, spans) else relevance(act, spans, question)
            yield from ((reading, share * p) for reading, p in ((act, meant), (NULL, 1 - meant)) if p)

    def _versions(self, context: Context) -> Versions:
        """The words as they stand, and as the revisers think that they may have been meant."""
        versions = [(self._lexer.spans(standard(context.text)), 1.0)]
        for reviser in self._revisers:
            versions = [
                (revised, share * p)
                for spans, share in versions
                for revised, p in reviser.revise(spans, context)
            ]
        return versions

    def _act(self, spans: list[Span], question: Question) -> Act:
        found = tokens(spans)
        is_paraphrased = any(isinstance(item.value, Paraphrase) for t in found for item in t.readings)
        is_cached = len(found) <= _CACHED_TOKENS and not is_paraphrased
        return (self._cached if is_cached else self._interpret)(found, question)

    def _interpret(self, found: Meaning, question: Question) -> Act:
        frame = SemanticFrame(self._ontology, question)
        frame.fill(self._patterns.phrases(found))
        hints = [token.readings[0] for token in found if token.kind == Kind.HINT]
        return act_of(frame, max(hints, key=lambda hint: bool(hint.value), default=None))
