"""What the voice activity network is told about each frame."""

import numpy as np
import webrtcvad
from numpy.typing import NDArray

from sds.audio import RATE, Samples, decibels, silence, to_pcm

FRAME = RATE // 50
BANDS = 24
FEATURES = 2 * BANDS + 4

_FFT = 1024
_TOP = 3700 * _FFT // RATE
"""Only the telephone band is used, so that a headset and a studio microphone look alike."""
_WINDOW = np.hanning(2 * FRAME).astype(np.float32) / np.float32(FRAME / 2)
_EDGES = 700 * (np.geomspace(1 + 80 / 700, 1 + _TOP * RATE / _FFT / 700, BANDS + 2) - 1) * _FFT / RATE
_MEL = np.array([np.interp(range(_TOP), _EDGES[n : n + 3], (0, 1, 0)) for n in range(BANDS)], np.float32).T
_PITCH_LAGS = np.arange(RATE // 400, RATE // 70, 2)
_COSINES = np.cos(2 * np.pi * np.outer(range(_TOP), _PITCH_LAGS) / _FFT).astype(np.float32)
_FALL, _RISE = 0.05, 0.005
"""The share of the gap that the floor closes in a frame. It rises slowly, so speech hardly lifts it."""


class SpeechFeatures:
    """Each band's level above its noise floor, the spectrum's shape, voicing, and webrtcvad's opinion."""

    def __init__(self) -> None:
        self._floor = np.zeros(BANDS, np.float32)
        self._frames_heard = 0
        self._previous = silence(FRAME)
        self._vad = webrtcvad.Vad(3)

    @property
    def floor_level(self) -> float:
        """The room's level in dBFS."""
        return decibels(float((10**self._floor).sum()) / 4 if self._frames_heard else 0.0)

    def hear(self, audio: Samples) -> NDArray[np.float32]:
        """One row for each frame of the audio."""
        frames = audio.reshape(-1, FRAME)
        windows = np.hstack([np.vstack([self._previous, frames[:-1]]), frames]) * _WINDOW
        self._previous = frames[-1]
        spectra = np.abs(np.fft.rfft(windows, _FFT)[:, :_TOP])
        bands = np.log10(np.square(spectra) @ _MEL + 1e-9)
        sounding = np.count_nonzero(frames, 1) > 0
        above = np.array(list(map(self._above_floor, bands, sounding.tolist())))
        level = bands.mean(1, keepdims=True)
        voicing = (spectra @ _COSINES).max(1) / (spectra.sum(1) + 1e-9)
        votes = [self._vad.is_speech(to_pcm(frame), RATE) for frame in frames]
        columns = (above.clip(-2, 4), bands - level, level / 3 + 2, 4 * voicing, votes, sounding)
        return np.column_stack(columns).astype(np.float32)

    def _above_floor(self, bands: NDArray[np.float32], sounding: bool) -> NDArray[np.float32]:
        """Digital silence is a muted microphone or a gap between files, and says nothing of the room."""
        if not sounding:
            return np.full(BANDS, -2, np.float32)
        self._frames_heard += 1
        gap = bands - self._floor
        self._floor += gap * np.maximum(np.where(gap < 0, _FALL, _RISE), 1 / self._frames_heard**1.25)
        return bands - self._floor
