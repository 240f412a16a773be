"""Whisper as an engine: it hears the finished turn, prompted and steered by the domain's sentences."""

import math
import random
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from sds.acts import Act
from sds.errors import SdsError
from sds.nbest import merged
from sds.recognition.engine import RATE, SILENCE, Audio, Heard, Language
from sds.recognition.whisper.features import parts
from sds.recognition.whisper.network import Network, Text
from sds.recognition.whisper.prompt import HESITANT, covering, listing, written
from sds.recognition.whisper.search import WORD_BONUS, Favour, search
from sds.recognition.whisper.trigrams import History, Trigrams
from sds.words import normalise

_TERM_TOKENS, _SENTENCE_TOKENS, _ANSWER_TOKENS = 95, 65, 30
"""The most that each part of the prompt may take. Whisper was trained on prompts of up to 224."""
_QUESTIONS = 3
_TOKENS_A_SECOND = 8
_HYPOTHESES = 30
_CONTEXTS = 12
"""How many prompts are kept. Each takes 5 MB in Whisper base."""
_STEERING, _NARROW_STEERING = 0.3, 0.4
_UNEXPECTED = 1e-4
"""The probability of a word that the domain never uses."""
_NO_SPEECH, _DOUBTFUL_SPEECH = 0.4, 0.15
"""Past the first, there are no words. Past the second, silence takes a share of the list's probability."""
_RUNNER_UP = 0.2
"""Silence stays this far behind the best words, since a short answer in loud noise is as doubtful."""


def load_network(folder: Path, threads: int) -> Network:
    try:
        return Network(folder, threads)
    except Exception as error:  # ONNX Runtime's errors and the tokenizer's have no narrower base class.
        raise SdsError(
            f"The Whisper model in {folder} is broken. Delete it, and it is made again."
        ) from error


@dataclass(frozen=True)
class _Context:
    prompt: Text
    favour: Favour


class WhisperEngine:
    kind = "whisper"

    def __init__(self, name: str, network: Network, language: Language, workers: int) -> None:
        self.name = self.fingerprint = name
        grammar = language.grammar
        self._network, self._grammar = network, grammar
        self._workers = threading.Semaphore(workers)
        sentences = grammar.sample(random.Random(0), 3000, None, None)
        self._trigrams = Trigrams([*sentences, *grammar.phrases()])
        listed = listing(language.terms, _TERM_TOKENS, network.tokens)
        questions = language.questions()[:_QUESTIONS]
        self._examples = [*covering(sentences[:1000], 36, [normalise(listed), *questions]), *questions]
        examples = network.tokens(written(self._examples))[-_SENTENCE_TOKENS:]
        self._opening = cache(lambda: network.read(network.tokens(listed) + examples))
        self.context = lru_cache(_CONTEXTS)(self._prepare)

    def decoder(self, system_act: Act | None, narrow: bool) -> "WhisperDecoder":
        return WhisperDecoder(self, system_act, narrow)

    def hear(self, audio: Audio, context: _Context) -> Heard:
        with self._workers:
            heard = [self._hear_part(part, context) for part in parts(audio)]
        return _joined(heard)

    def _prepare(self, system_act: Act | None, narrow: bool) -> _Context:
        answers = self._grammar.sample(random.Random(0), 200, system_act, None)
        examples = covering(answers, 30) if narrow else covering(answers, 15, self._examples)
        venue = f" {system_act.venue}." if system_act and system_act.venue else ""
        prompt = self._network.tokens(written(examples) + venue)[-_ANSWER_TOKENS:]
        prompt += self._network.tokens(f" {HESITANT}")
        models = [Trigrams(answers)] if narrow else [Trigrams(answers), self._trigrams]

        def favour(history: History, prefix: str) -> float:
            likelihood = sum(model.probability(history, prefix) for model in models) / len(models)
            return math.pow(likelihood + _UNEXPECTED, _NARROW_STEERING if narrow else _STEERING)

        with self._workers:
            return _Context(self._network.read(prompt, None if narrow else self._opening()), favour)

    def _hear_part(self, audio: Audio, context: _Context) -> Heard:
        network = self._network
        sound = network.encode(audio)
        text, no_speech = network.begin(sound, context.prompt)
        if no_speech > _NO_SPEECH:
            return SILENCE
        steps = 10 + _TOKENS_A_SECOND * len(audio) // RATE
        found = merged(search(network, sound, text, cache(context.favour), steps).items())[:_HYPOTHESES]
        if not found:
            return SILENCE
        scores = {words: math.log(chance) for words, chance in found}
        best = found[0][0]
        if no_speech > _DOUBTFUL_SPEECH:
            scores[""] = min(math.log(no_speech), scores[best] - _RUNNER_UP)
        return Heard(scores, scores[best] - len(best.split()) * math.log(WORD_BONUS))


@dataclass(frozen=True)
class WhisperDecoder:
    engine: WhisperEngine
    system_act: Act | None
    narrow: bool

    @cached_property
    def _context(self) -> _Context:
        return self.engine.context(self.system_act, self.narrow)

    def partial(self, audio: Audio) -> str:
        """Whisper has no partial words, but it can read its prompt while the caller speaks."""
        _ = self._context
        return ""

    def final(self, audio: Audio) -> Heard:
        return self.engine.hear(audio, self._context)


def _joined(heard: Sequence[Heard]) -> Heard:
    """The best ways through the parts of one utterance."""
    scores = {"": 0.0}
    for part in heard:
        ways = [
            (a + b, f"{before} {words}".strip())
            for before, a in scores.items()
            for words, b in part.scores.items()
        ]
        scores = {words: score for score, words in sorted(ways)[-_HYPOTHESES:]}
    return Heard(scores, sum(part.fit for part in heard) / len(heard))
