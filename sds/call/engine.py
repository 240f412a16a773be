"""Everything that is slow to load. Calls share it, and nothing else."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

from sds.audio import Samples
from sds.audio.voice import Voice, load_voice
from sds.conversation import Conversation
from sds.domain import Domain
from sds.hearing import SpeechChoice, load_recogniser
from sds.recognition import Recogniser
from sds.system import DialogueSystem


class CachedVoice:
    """Most sentences come up again and again, and a natural voice needs up to a second for each."""

    def __init__(self, voice: Voice) -> None:
        self._speak: Callable[[str], Samples] = lru_cache(maxsize=128)(voice.speak)

    def speak(self, text: str) -> Samples:
        return self._speak(text)


@dataclass(frozen=True)
class Engine:
    system: DialogueSystem
    recogniser: Recogniser
    voice: Voice
    speech: SpeechChoice | None = None
    voice_name: str | None = None
    """With `speech`, what was asked for, so that a recorded call can be replayed with the same."""

    @classmethod
    def load(
        cls,
        domain: Domain | Path | str | None = None,
        manager: str | None = None,
        speech: SpeechChoice | None = None,
        voice: str | None = None,
        *,
        threads: int | None = None,
        workers: int = 1,
    ) -> Self:
        """`threads` work on each Whisper decode, and `workers` decodes can run at once."""
        system = DialogueSystem.load(domain, manager, prepared=False)
        speech = speech or SpeechChoice.from_environment()
        with ThreadPoolExecutor(1) as other_core:
            preparing = other_core.submit(system.prepare)
            speaker = CachedVoice(load_voice(voice))
            for sentence in Conversation(system).greet().sentences:
                speaker.speak(sentence.spoken)
            recogniser = load_recogniser(
                system.domain, system.parser, speech, threads=threads, workers=workers
            )
            preparing.result()
        return cls(system, recogniser, speaker, speech, voice)

    def with_manager(self, manager: str) -> Self:
        return replace(self, system=self.system.with_manager(manager))
