"""Managers meet the same task in the same noise, so until their replies differ they hear the same audio."""

import hashlib
from dataclasses import dataclass
from threading import Event
from typing import TypeAlias

from sds.acts import Act
from sds.recognition.engine import Audio, Heard, SpeechEngine, TurnDecoder

_Question = tuple[Act | None, bool]
Remembered: TypeAlias = dict[tuple[_Question, bytes], Heard]
"""What was heard in some audio, by the question before it and the audio's hash."""


class Remembering:
    """Decodes the same audio, after the same question, only once.

    It is for Whisper, whose result depends on nothing else. Vosk adapts to the speaker as a turn goes on.
    """

    def __init__(self, engine: SpeechEngine, memory: Remembered) -> None:
        self.kind, self.name, self.fingerprint = engine.kind, engine.name, engine.fingerprint
        self._engine, self._heard = engine, memory

    def decoder(self, system_act: Act | None, narrow: bool) -> TurnDecoder:
        return _Decoder(self._engine.decoder(system_act, narrow), (system_act, narrow), self._heard)


@dataclass(frozen=True)
class _Decoder:
    decoder: TurnDecoder
    question: _Question
    heard: Remembered

    def partial(self, audio: Audio) -> str:
        return ""

    def final(self, audio: Audio, abandoned: Event | None = None) -> Heard:
        key = self.question, hashlib.blake2b(audio.tobytes()).digest()
        if key not in self.heard:
            self.heard[key] = self.decoder.final(audio, abandoned)
        return self.heard[key]
