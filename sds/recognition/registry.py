"""The kinds of recogniser, by name. A new kind needs a `SpeechEngine`, a row here, and a name in `Asr`.

Each kind's library is imported only when one of its engines is loaded.
"""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sds.errors import SdsError
from sds.recognition.calibration import Calibration
from sds.recognition.engine import Language, SpeechEngine
from sds.recognition.store.vosk_models import vosk_folder
from sds.recognition.store.whisper_models import whisper_folder, whisper_names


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


def _locate_whisper(model: str | None, *, download: bool) -> Path:
    """Both models of a pair must be there, and the first one's folder is given."""
    first, *_ = [whisper_folder(name, download=download) for name in whisper_names(model)]
    return first


def _load_whisper(model: str | None, language: Language, resources: Resources) -> SpeechEngine:
    """If the default's second model can't be had, a line on standard error says so and the first goes on."""
    from sds.recognition.whisper.engine import WhisperEngine
    from sds.recognition.whisper.network import load_network

    names, networks = [], []
    for name in whisper_names(model):
        try:
            networks.append(load_network(whisper_folder(name), resources.threads))
            names.append(name)
        except SdsError as error:
            if model or not names:
                raise
            print(f"sds: Listening without a second look. {error}", file=sys.stderr)
    return WhisperEngine("+".join(names), networks, language, resources.workers)


def _load_vosk(model: str | None, language: Language, _: Resources) -> SpeechEngine:
    from sds.recognition.vosk import VoskEngine, VoskModel

    return VoskEngine(VoskModel(vosk_folder(model)), language.grammar)


RECOGNISERS: Mapping[str, RecogniserKind] = {
    "whisper": RecogniserKind(
        _locate_whisper, _load_whisper, Calibration(scale=1, bias=3, slope=0.6, weight=1)
    ),
    # A quarter of the pool lets Vosk add alternatives, but not overrule a confident Whisper.
    "vosk": RecogniserKind(vosk_folder, _load_vosk, Calibration(scale=0.5, bias=1, slope=0, weight=1 / 3)),
}
