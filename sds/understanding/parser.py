"""N-best words in, N-best acts out (section 3.3)."""

import random
from functools import cached_property
from itertools import product

from sds.acts import NULL, Act
from sds.domain import Domain
from sds.nbest import NBest
from sds.understanding.completeness import Completeness
from sds.understanding.decoder import Decoder, pooled
from sds.understanding.learned import LEARNED_FILE
from sds.understanding.phrasal.decoder import PhrasalDecoder
from sds.understanding.phrasal.lexer import Lexer
from sds.understanding.phrasal.meanings import meanings
from sds.understanding.phrasal.vocabulary import read_vocabulary
from sds.understanding.revisers import Revisers
from sds.understanding.sampling.sentences import Sampler
from sds.understanding.sampling.writer import Knows

_REHEARSAL = ("a cheaper xyzzy for under 40 with no marmalade", "is the best one on Xyzzy Road open at 9?")
"""Between them, these sentences use everything that is loaded or built on first use."""


class Parser:
    """Pools the domain's semantic decoders. One parser may serve many threads."""

    def __init__(self, domain: Domain) -> None:
        self._domain, self._vocabulary = domain, read_vocabulary(domain)
        table = meanings(self._vocabulary)
        self._revisers = Revisers.of(self._vocabulary, table, domain.venues)
        self._phrasal = PhrasalDecoder(
            domain, table, self._revisers, self._revisers.gists(domain.ontology).guess
        )
        self._completeness = Completeness(Lexer(table), domain.ontology)
        self._weighted_decoders: list[tuple[Decoder, float]] = [(self._phrasal, 1.0)]
        if (domain.models / LEARNED_FILE).exists():
            # Most domains have none, and start sooner without the import.
            from sds.understanding.learned.decoder import LearnedDecoder
            from sds.understanding.learned.weights import read_decoder

            fitted = read_decoder(domain.models)
            learned = LearnedDecoder(domain.ontology, fitted, self._phrasal)
            self._weighted_decoders.append((learned, fitted.pool_weight))

    @property
    def grammar(self) -> Decoder:
        """The decoder that needs no labelled calls."""
        return self._phrasal

    def parse(self, words: NBest[str], system_act: Act | None = None, *, typed: bool = False) -> NBest[Act]:
        """The acts' probabilities sum to at most 1. With no words, the act is `null()`.

        `typed` says that the words are certain, as a transcript's are, and not a recogniser's guesses.
        """
        acts = pooled(
            (decoder.decode(words, system_act, typed=typed), weight)
            for decoder, weight in self._weighted_decoders
        )
        return acts or [(NULL, 1.0)]

    def prepare(self) -> None:
        """Load the model and build the indices now. Otherwise the first turn that needs each waits for it."""
        self._revisers.prepare()
        for text, typed in product(_REHEARSAL, (True, False)):
            self.parse([(text, 1.0)], typed=typed)

    def completeness(self, text: str, system_act: Act | None = None) -> float:
        """From 0 to 1: how likely it is that a caller who pauses after these words has finished."""
        return self._completeness.of(text, system_act)

    def sample(
        self, rng: random.Random, count: int, system_act: Act | None = None, knows: Knows | None = None
    ) -> list[str]:
        """Likely sentences. With `knows`, a name that a recogniser lacks is given in words that it has."""
        return self._sampler.sample(rng, count, system_act, knows)

    def phrases(self, knows: Knows | None = None) -> list[str]:
        """Every value, synonym and name of the domain as it is said, and what its descriptions mention.

        With `knows`, the list suits a recogniser that has a fixed vocabulary and weighs words by their count.
        """
        return self._sampler.phrases(knows)

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._vocabulary, self._domain)
