"""Vosk as an engine: it streams partial words, under a bigram model of the domain's sentences."""

import hashlib
import json
import os
import random
import tempfile
import threading
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import cache, lru_cache
from pathlib import Path

import vosk

from sds.acts import Act
from sds.errors import SdsError
from sds.recognition.engine import RATE, SILENCE, Audio, Grammar, Heard
from sds.recognition.store.vosk_models import adjusted

_UNKNOWN = "[unk]"
_CHUNK = RATE // 10
"""Vosk is always fed the same chunks, so its result doesn't depend on how the audio arrived."""
_SENTENCES, _ANSWERS = 1500, 500
_ALTERNATIVES = 10


class VoskModel:
    def __init__(self, folder: Path) -> None:
        self.name = folder.resolve().name
        with (folder / "am" / "final.mdl").open("rb") as weights:
            self.fingerprint = f"vosk-{hashlib.file_digest(weights, 'sha256').hexdigest()[:12]}"
        self._model = _load(adjusted(folder))
        if self._model is None:
            raise SdsError(f"The Vosk model in {folder} is broken. Delete it and get it again.")

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def recogniser(self, phrases: str) -> vosk.KaldiRecognizer:
        kaldi = vosk.KaldiRecognizer(self._model, RATE, phrases)
        kaldi.SetMaxAlternatives(_ALTERNATIVES)
        return kaldi


class VoskEngine:
    kind = "vosk"

    def __init__(self, model: VoskModel, grammar: Grammar) -> None:
        self.name, self.fingerprint = model.name, model.fingerprint
        self._model, self._grammar = model, grammar
        self._knows = cache(model.knows)
        self._sentences = grammar.sample(random.Random(0), _SENTENCES, None, self._knows)
        self._sentences += grammar.phrases(self._knows)
        self._phrases = lru_cache(64)(self._list_phrases)

    def decoder(self, system_act: Act | None, narrow: bool) -> "VoskDecoder":
        return VoskDecoder(lambda: self._model.recogniser(self._phrases(system_act, narrow)))

    def _list_phrases(self, system_act: Act | None, narrow: bool) -> str:
        answers = self._grammar.sample(random.Random(1), _ANSWERS, system_act, self._knows)
        return json.dumps([*answers, *([] if narrow else self._sentences), _UNKNOWN], ensure_ascii=False)


class VoskDecoder:
    """Keeps up with the audio as it grows, so that little is left to do when the turn ends."""

    def __init__(self, make: Callable[[], vosk.KaldiRecognizer]) -> None:
        self._kaldi = cache(make)
        self._lock = threading.Lock()
        self._done = 0

    def partial(self, audio: Audio) -> str:
        with self._lock:
            self._advance(audio[: len(audio) // _CHUNK * _CHUNK])
            return _known(json.loads(self._kaldi().PartialResult()).get("partial", ""))

    def final(self, audio: Audio, abandoned: threading.Event | None = None) -> Heard:
        with self._lock:
            if self._done > len(audio):
                self._finish()
            self._advance(audio)
            ranked = json.loads(self._finish()).get("alternatives", [])
        scores = {_known(one["text"]): one["confidence"] for one in reversed(ranked)}
        if not scores:
            return SILENCE
        chunks = len(audio) / _CHUNK
        return Heard(scores, fit=max(scores.values()) / chunks)

    def _advance(self, audio: Audio) -> None:
        for start in range(self._done, len(audio), _CHUNK):
            samples = audio[start : start + _CHUNK].clip(-1, 1) * 32767
            self._kaldi().AcceptWaveform(samples.astype("int16").tobytes())
            self._done = start + len(samples)

    def _finish(self) -> str:
        """Vosk can't go on after a final result, so more audio is decoded from the turn's start."""
        self._done = 0
        return str(self._kaldi().FinalResult())


def _load(folder: Path) -> vosk.Model:
    """The model, or None. Vosk accepts a damaged graph and crashes later: only standard error tells."""
    vosk.SetLogLevel(-3)
    model = None
    with tempfile.TemporaryFile() as complaints:
        stderr = os.dup(2)
        try:
            os.dup2(complaints.fileno(), 2)
            with suppress(Exception):  # Vosk raises nothing narrower.
                model = _open(folder)
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
        complaints.seek(0)
        return None if b"ERROR" in complaints.read() else model


def _open(folder: Path) -> vosk.Model:
    """On Windows, Vosk can't open a path such as José's. It reads all files at once, so it is taken there."""
    if str(folder).isascii():
        return vosk.Model(str(folder))
    with chdir(folder):
        return vosk.Model(".")


def _known(text: str) -> str:
    return " ".join(word for word in text.split() if word != _UNKNOWN)
