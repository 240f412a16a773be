"""N-best words in, N-best acts out (section 3.3)."""

import random
from collections.abc import Iterator
from functools import cached_property, lru_cache

from sds.acts import NAME, NULL, Act
from sds.domain import Domain
from sds.nbest import NBest, merged
from sds.understanding.phrasal.completeness import completeness
from sds.understanding.phrasal.forms import standard
from sds.understanding.phrasal.frame import SemanticFrame
from sds.understanding.phrasal.intent import act_of
from sds.understanding.phrasal.lexer import Lexer, Span, tokens
from sds.understanding.phrasal.meanings import meanings
from sds.understanding.phrasal.patterns import Patterns
from sds.understanding.phrasal.relevance import asks_about_a_stranger, relevance
from sds.understanding.phrasal.sounds import SoundAlikes
from sds.understanding.phrasal.tokens import Kind, Meaning
from sds.understanding.phrasal.vocabulary import read_vocabulary
from sds.understanding.question import Question
from sds.understanding.sampling.sentences import Knows, Sampler

_CACHED_TOKENS = 24
"""Many hypotheses come down to the same few tokens. Longer ones don't repeat, and would only fill memory."""


class Parser:
    """One parser may serve many threads."""

    def __init__(self, domain: Domain) -> None:
        self._ontology = domain.ontology
        self._vocabulary = read_vocabulary(domain)
        table = meanings(self._vocabulary)
        self._lexer = Lexer(table)
        searchable = (values for attribute, values in domain.ontology.values.items() if attribute != NAME)
        self._sound_alikes = SoundAlikes(
            table, {standard(value) for values in searchable for value in values}
        )
        self._patterns = Patterns()
        self._cached = lru_cache(4096)(self._interpret)

    def parse(self, words: NBest[str], system_act: Act | None = None) -> NBest[Act]:
        """The acts' probabilities sum to what the words' do. With no words, the act is `null()`."""
        question = Question.of(system_act, self._ontology)
        acts = merged(
            (act, p * share) for text, p in words for act, share in self._readings(text, question, p >= 1)
        )
        return acts or [(NULL, 1.0)]

    def completeness(self, text: str, system_act: Act | None = None) -> float:
        """From 0 to 1: how likely it is that a caller who pauses after these words has finished."""
        question = Question.of(system_act, self._ontology)
        spans, _ = max(self._versions(text, question), key=lambda version: version[1])
        return completeness(spans, self._act(spans, question), question, self._ontology.type_attribute)

    def sample(
        self, rng: random.Random, count: int, system_act: Act | None = None, knows: Knows | None = None
    ) -> list[str]:
        """Likely sentences. With `knows`, a name that a recogniser lacks is given in words that it has."""
        return self._sampler.sample(rng, count, system_act, knows)

    def phrases(self) -> list[str]:
        """Every value, name and synonym of the domain, once."""
        return self._vocabulary.all_phrases()

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._vocabulary)

    def _readings(self, text: str, question: Question, typed: bool) -> Iterator[tuple[Act, float]]:
        """From a recogniser, an unknown name is far more often the offered venue's, misheard."""
        for spans, share in self._versions(text, question):
            act = self._act(spans, question)
            meant = 0.0 if typed and asks_about_a_stranger(act, spans) else relevance(act, spans, question)
            yield from ((reading, share * p) for reading, p in ((act, meant), (NULL, 1 - meant)) if p)

    def _versions(self, text: str, question: Question) -> list[tuple[list[Span], float]]:
        """The words as they stand and, if some sound like a value, as they may have been meant."""
        heard = self._lexer.spans(standard(text))
        mended, trust = self._sound_alikes.mend(heard, question.asked)
        return [(mended, trust), (heard, 1 - trust)] if trust < 1 else [(heard, 1.0)]

    def _act(self, spans: list[Span], question: Question) -> Act:
        found = tokens(spans)
        return (self._cached if len(found) <= _CACHED_TOKENS else self._interpret)(found, question)

    def _interpret(self, found: Meaning, question: Question) -> Act:
        frame = SemanticFrame(self._ontology, question)
        frame.fill(self._patterns.phrases(found))
        hints = [token.readings[0] for token in found if token.kind == Kind.HINT]
        return act_of(frame, max(hints, key=lambda hint: bool(hint.value), default=None))
