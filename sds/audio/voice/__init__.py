"""Voices: text in, samples out. Any thread or worker process may use any voice."""

from typing import Protocol

from sds.audio import Samples
from sds.audio.voice.piper import PiperVoice, is_piper
from sds.audio.voice.system import CALLER_VOICES, PLAIN_CALLER, SystemVoice

__all__ = ["CALLER_VOICES", "PLAIN_CALLER", "SystemVoice", "Voice", "load_voice"]


class Voice(Protocol):
    def speak(self, text: str) -> Samples:
        """The text at the usual speech level, with no silence before or after it."""


def load_voice(name: str | None = None, words_per_minute: int = SystemVoice.words_per_minute) -> Voice:
    """The default voice, an espeak-ng voice (`en-us+f3`), or a Piper voice (`piper`, a name or a file)."""
    if name and is_piper(name):
        return PiperVoice(name, SystemVoice.words_per_minute / words_per_minute)
    voice = SystemVoice(name, words_per_minute)
    voice.check()
    return voice
