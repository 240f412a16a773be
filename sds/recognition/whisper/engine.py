"""Whisper as an engine: it hears the finished turn, prompted and steered by the domain's sentences."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Event, Semaphore

from sds.acts import Act
from sds.recognition.engine import RATE, SILENCE, Audio, Heard, Language
from sds.recognition.language.model import NARROW, OPEN, DomainLanguage, LanguageModel
from sds.recognition.language.sound_alikes import PhraseSounds
from sds.recognition.whisper.doubt import NO_SPEECH, clarity, is_doubtful, verdict
from sds.recognition.whisper.expectation import Expectation
from sds.recognition.whisper.features import parts
from sds.recognition.whisper.look import Look
from sds.recognition.whisper.network import Network
from sds.recognition.whisper.prompt import write_prompt
from sds.recognition.whisper.search import Beam
from sds.recognition.whisper.speech import measure_speech
from sds.recognition.whisper.tree import TranscriptTree
from sds.words import normalise

_SENTENCES, _ANSWERS = 3000, 200
_VENUE_ANSWERS = 6
"""How many of the answers are the name of a venue that the system has just said."""
_EXPECTATIONS = 64
_FIRST_BEAM, _SECOND_BEAM = Beam(width=6, margin=2e-3), Beam(width=4, margin=1e-2)
_PASSED_ON = 4
"""How many of the first look's hypotheses the second weighs beside its own."""
_FEWEST_STEPS, _STEPS_A_SECOND = 10, 8
_HYPOTHESES = 30


class WhisperEngine:
    """The first of `networks` hears every turn. If there is a second, it hears the doubtful ones again."""

    kind = "whisper"

    def __init__(self, name: str, networks: Sequence[Network], language: Language, workers: int) -> None:
        self.name = self.fingerprint = name
        self._grammar = language.grammar
        self._workers = Semaphore(workers)
        sentences = self._grammar.sample(random.Random(0), _SENTENCES, None, None)
        phrases = self._grammar.phrases()
        self._language = DomainLanguage(sentences, [normalise(term) for term in language.terms], phrases)
        self._sounds = PhraseSounds(phrases)
        pieces = networks[0].pieces
        self._log_frequency = lru_cache(8192)(pieces.log_frequency)
        prompt = write_prompt(language.terms, sentences, language.questions(), pieces.tokens)
        self._prompted = [(network, network.read_prompt(prompt)) for network in networks]
        self.expectation = lru_cache(_EXPECTATIONS)(self._expect)

    def decoder(self, system_act: Act | None, narrow: bool) -> "WhisperDecoder":
        return WhisperDecoder(self, system_act, narrow)

    def hear(self, audio: Audio, expectation: Expectation, abandoned: Event | None) -> Heard:
        with self._workers:
            heard = [self._hear_part(part, expectation, abandoned) for part in parts(audio)]
        return _joined(heard)

    def _expect(self, system_act: Act | None, narrow: bool) -> Expectation:
        answers = self._grammar.sample(random.Random(0), _ANSWERS, system_act, None)
        venues = [normalise(venue) for venue in system_act.venues] if system_act else []
        model = LanguageModel(self._language, answers + venues * _VENUE_ANSWERS, NARROW if narrow else OPEN)
        return Expectation(model, self._log_frequency)

    def _hear_part(self, audio: Audio, expectation: Expectation, abandoned: Event | None) -> Heard:
        steps = _FEWEST_STEPS + _STEPS_A_SECOND * len(audio) // RATE
        speech = measure_speech(audio)
        versions = speech.versions(audio)
        looks: list[Look] = []
        for (network, prompt), beam in zip(self._prompted, (_FIRST_BEAM, _SECOND_BEAM), strict=False):
            trees = [TranscriptTree(network, version, prompt, abandoned) for version in versions]
            tree = max(trees, key=lambda tree: clarity(tree, tree))
            if tree.no_speech > NO_SPEECH:
                return SILENCE
            look = Look(tree, expectation, speech)
            if looks:
                look.weigh(looks[0].written(_PASSED_ON))
            look.search(beam, steps)
            look.repair(self._sounds)
            looks.append(look)
            if not is_doubtful(look, expectation.model):
                break
            versions = [tree.audio]
        return verdict(looks)


@dataclass(frozen=True)
class WhisperDecoder:
    engine: WhisperEngine
    system_act: Act | None
    narrow: bool

    @cached_property
    def _expectation(self) -> Expectation:
        return self.engine.expectation(self.system_act, self.narrow)

    def partial(self, audio: Audio) -> str:
        """Whisper has no partial words, but it can work out what to expect while the caller speaks."""
        _ = self._expectation
        return ""

    def final(self, audio: Audio, abandoned: Event | None = None) -> Heard:
        return self.engine.hear(audio, self._expectation, abandoned)


def _joined(heard: Sequence[Heard]) -> Heard:
    """The best ways through the parts of one utterance."""
    scores = {"": 0.0}
    for part in heard:
        ways = [
            (score_before + score, f"{before} {words}".strip())
            for before, score_before in scores.items()
            for words, score in part.scores.items()
        ]
        scores = {words: score for score, words in sorted(ways)[-_HYPOTHESES:]}
    return Heard(scores, sum(part.fit for part in heard) / len(heard))
