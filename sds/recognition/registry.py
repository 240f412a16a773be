"""The kinds of recogniser, by name. A new kind needs a `SpeechEngine`, and a row of `RECOGNISERS`.

Each kind's library is imported only when one of its engines is loaded.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sds.recognition import store
from sds.recognition.calibration import Calibration
from sds.recognition.engine import Language, SpeechEngine


@dataclass(frozen=True)
class Resources:
    """How much of the processor an engine may use."""

    threads: int
    """How many threads work on one turn."""
    workers: int
    """How many turns are decoded at once."""


class Locate(Protocol):
    def __call__(self, model: str | None, /, *, download: bool) -> Path: ...


@dataclass(frozen=True)
class RecogniserKind:
    """In both functions, the model is as the user named it, or None for the kind's default."""

    locate: Locate
    """Finds the folder that a model is run from."""
    load: Callable[[str | None, Language, Resources], SpeechEngine]
    unfitted: Calibration
    """Serves a model that has no fitted numbers."""


def _load_whisper(model: str | None, language: Language, resources: Resources) -> SpeechEngine:
    from sds.recognition.whisper.engine import WhisperEngine, load_network

    network = load_network(store.whisper_folder(model), resources.threads)
    return WhisperEngine(store.whisper_name(model), network, language, resources.workers)


def _load_vosk(model: str | None, language: Language, _: Resources) -> SpeechEngine:
    from sds.recognition.vosk import VoskEngine, VoskModel

    return VoskEngine(VoskModel(store.vosk_folder(model)), language.grammar)


RECOGNISERS: Mapping[str, RecogniserKind] = {
    "whisper": RecogniserKind(
        store.whisper_folder, _load_whisper, Calibration(scale=1, bias=3, slope=0.6, weight=1)
    ),
    # A quarter of the pool lets Vosk add alternatives, but not overrule a confident Whisper.
    "vosk": RecogniserKind(
        store.vosk_folder, _load_vosk, Calibration(scale=0.5, bias=1, slope=0, weight=1 / 3)
    ),
}
