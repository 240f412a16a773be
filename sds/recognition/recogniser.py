"""One or two engines behind one interface."""

from collections.abc import Mapping, Sequence
from threading import Event

import numpy as np

from sds.acts import Act
from sds.nbest import NBest
from sds.recognition.calibration import Calibration, pooled
from sds.recognition.engine import RATE, SILENCE, Audio, Heard, SpeechEngine, TurnDecoder
from sds.recognition.registry import RECOGNISERS

_FRAME = RATE // 50
_SHORTEST_WORD = 5
"""In frames."""
_FAINTEST = 1e-4
"""An RMS level of -80 dBFS: a few steps of a 16-bit microphone that is muted."""


class Stream:
    """One turn of one caller. `feed` may go on in one thread while another waits for a result."""

    def __init__(self, decoders: Sequence[TurnDecoder], calibrations: Sequence[Calibration]) -> None:
        self._decoders, self._calibrations = decoders, calibrations
        self._blocks: list[Audio] = [np.zeros(0, np.float32)]

    def feed(self, samples: Audio) -> None:
        """Add audio. Nothing is decoded until words are asked for."""
        self._blocks.append(np.array(samples, np.float32))

    def partial(self) -> str:
        """The words so far, from an engine that streams. Only new audio is decoded."""
        audio = self._audio()
        return next(filter(None, (decoder.partial(audio) for decoder in self._decoders)), "")

    def result(self, end: int | None = None, abandoned: Event | None = None) -> NBest[str]:
        """The words in the first `end` samples, or in all. It may be asked again after more audio.

        Another thread may set `abandoned` to save the rest of the work, which then raises `CancelledError`.
        """
        ranked = dict(pooled(self.heard(end, abandoned), self._calibrations))
        nothing = ranked.pop("", 0.0)
        return list(ranked.items()) if sum(ranked.values()) > nothing else []

    def heard(self, end: int | None = None, abandoned: Event | None = None) -> list[Heard]:
        """Each engine's own result, for fitting calibrations."""
        audio = self._audio()[:end]
        frames = audio[: len(audio) // _FRAME * _FRAME].reshape(-1, _FRAME)
        is_audible = np.count_nonzero(frames.std(axis=1) > _FAINTEST) >= _SHORTEST_WORD
        return [decoder.final(audio, abandoned) if is_audible else SILENCE for decoder in self._decoders]

    def _audio(self) -> Audio:
        return np.concatenate(self._blocks.copy())


class Recogniser:
    """Audio in, N-best words out. One recogniser may serve many calls and threads.

    A list sums to under one, by the chance that none of it is right, and is empty if there were no words.
    `narrow` expects only answers to `system_act`, as after a directive prompt.
    """

    def __init__(self, engines: Sequence[SpeechEngine], fitted: Mapping[str, Calibration]) -> None:
        self.engines, self.fitted = engines, fitted
        self.calibrations = [
            fitted.get(engine.fingerprint, RECOGNISERS[engine.kind].unfitted) for engine in engines
        ]
        self.models = {engine.kind: engine.name for engine in engines}

    def stream(self, system_act: Act | None = None, *, narrow: bool = False) -> Stream:
        return Stream([engine.decoder(system_act, narrow) for engine in self.engines], self.calibrations)

    def recognise(self, audio: Audio, system_act: Act | None = None, *, narrow: bool = False) -> NBest[str]:
        stream = self.stream(system_act, narrow=narrow)
        stream.feed(audio)
        return stream.result()
