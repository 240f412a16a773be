"""Piper: a natural voice. It is slower than pyttsx3, and an optional extra because it is GPL."""

import re
import threading
from pathlib import Path

import numpy as np

from sds.audio import Samples, silence
from sds.audio.voice.finishing import finished
from sds.errors import SdsError

DEFAULT = "en_US-ljspeech-medium"
"""A medium model takes a fifth of the time of a high one, and keeps replies quick."""
_REPOSITORY = "rhasspy/piper-voices"


def is_piper(name: str) -> bool:
    """No espeak-ng voice has an underscore in its name, and every published Piper voice has."""
    return name == "piper" or name.endswith(".onnx") or "_" in name


class PiperVoice:
    """`name` is `piper`, a published voice such as `en_US-john-medium`, or the path of a model."""

    def __init__(self, name: str, slowness: float = 1.0) -> None:
        try:
            import piper
        except ImportError as error:
            raise SdsError(
                "Piper isn't installed. Run `pip install piper-tts`, or give `scripts/run` --voice piper."
            ) from error
        model, config = _files(DEFAULT if name == "piper" else name)
        try:
            self._model = piper.PiperVoice.load(model, config)
        except Exception as error:  # ONNX Runtime's errors have no common base class.
            raise SdsError(
                f"{model} is not a Piper voice with its .json file beside it. Give another --voice."
            ) from error
        # Without its sampling noise Piper repeats exactly, as trials and replays must.
        self._settings = piper.SynthesisConfig(length_scale=slowness, noise_scale=0, noise_w_scale=0)
        self._lock = threading.Lock()

    def speak(self, text: str) -> Samples:
        with self._lock:
            parts = [chunk.audio_float_array for chunk in self._model.synthesize(text, self._settings)]
        audio = np.concatenate([silence(0), *parts])
        return finished(audio, self._model.config.sample_rate)


def _files(name: str) -> tuple[Path, Path]:
    if name.endswith(".onnx"):
        return Path(name), Path(f"{name}.json")
    parts = re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)
    if not parts:
        raise SdsError(f"{name} is not the name of a Piper voice. Try {DEFAULT}.")
    locale, language, speaker, quality = parts.groups()
    model = f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"
    return _fetch(model), _fetch(f"{model}.json")


def _fetch(file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(_REPOSITORY, file)
    try:
        return Path(cached if isinstance(cached, str) else hf_hub_download(_REPOSITORY, file))
    except Exception as error:  # The hub's client raises its own errors and its HTTP library's.
        raise SdsError(
            f"Can't download the Piper voice {Path(file).name}. Check its name and the network, "
            "or give the path of an .onnx file."
        ) from error
