"""What the voice activity network is told about each frame."""

import numpy as np
import webrtcvad
from numpy.typing import NDArray

from sds.audio import RATE, Samples, decibels, silence, to_pcm

FRAME = RATE // 50

_BANDS = 24
_FFT_SIZE = 1024
_LOWEST_HERTZ = 80
_BINS = 3700 * _FFT_SIZE // RATE
"""Only the telephone band is used, so that a headset and a studio microphone look alike."""
_WINDOW = np.hanning(2 * FRAME).astype(np.float32) / np.float32(FRAME / 2)
_BANDS_TO_POWER = 4
"""About what the bands' sum exceeds the power of the samples by, for this window and size of transform."""
_MEL_KNEE = 700
"""In hertz. The mel scale is linear below it, and logarithmic above."""
_PITCH_LAGS = np.arange(RATE // 400, RATE // 70, 2)
"""The periods, in samples, of voices from 400 down to 70 Hz."""
_HARMONIC_COMBS = np.cos(2 * np.pi * np.outer(range(_BINS), _PITCH_LAGS) / _FFT_SIZE).astype(np.float32)
_FAR_BELOW, _FAR_ABOVE = -2, 4
"""The range of a band's level over its floor. Levels are in bels, which are tens of dB."""
_FALL, _RISE = 0.05, 0.005
"""The share of the gap that the floor closes in a frame. It rises slowly, so speech hardly lifts it."""
_SETTLING = 1.25
"""At first the floor moves faster: by the number of frames heard, to minus this power."""
_AGGRESSIVE = 3
"""webrtcvad's mode that is slowest to call a sound speech."""


def _mel_filters() -> NDArray[np.float32]:
    """A column for each band: a triangle over the bins."""
    lowest, highest = (1 + hertz / _MEL_KNEE for hertz in (_LOWEST_HERTZ, _BINS * RATE / _FFT_SIZE))
    edges = _MEL_KNEE * (np.geomspace(lowest, highest, _BANDS + 2) - 1) * _FFT_SIZE / RATE
    triangles = [np.interp(range(_BINS), edges[band : band + 3], (0, 1, 0)) for band in range(_BANDS)]
    return np.array(triangles, np.float32).T


_MEL_FILTERS = _mel_filters()


class SpeechFeatures:
    """Each band's level above its noise floor, the spectrum's shape, voicing, and webrtcvad's opinion."""

    def __init__(self) -> None:
        self._floor = np.zeros(_BANDS, np.float32)
        self._frames_heard = 0
        self._previous = silence(FRAME)
        self._vad = webrtcvad.Vad(_AGGRESSIVE)

    @property
    def floor_level(self) -> float:
        """The room's level in dBFS."""
        return decibels(float((10**self._floor).sum()) / _BANDS_TO_POWER if self._frames_heard else 0.0)

    def hear(self, audio: Samples) -> NDArray[np.float32]:
        """One row for each frame of the audio. Every feature is scaled to a range of a few units."""
        frames = audio.reshape(-1, FRAME)
        frames_before = np.vstack([self._previous, frames[:-1]])
        self._previous = frames[-1]
        spectra = np.abs(np.fft.rfft(np.hstack([frames_before, frames]) * _WINDOW, _FFT_SIZE)[:, :_BINS])
        bands = np.log10(np.square(spectra) @ _MEL_FILTERS + 1e-9)
        level = bands.mean(1, keepdims=True)

        is_sounding = np.count_nonzero(frames, 1) > 0
        by_frame = zip(bands, is_sounding, strict=True)
        above = np.vstack([self._above_floor(frame, bool(sounds)) for frame, sounds in by_frame])
        shape = bands - level
        loudness = level / 3 + 2
        voicing = 4 * ((spectra @ _HARMONIC_COMBS).max(1) / (spectra.sum(1) + 1e-9))
        votes = [self._vad.is_speech(to_pcm(frame), RATE) for frame in frames]
        columns = (above.clip(_FAR_BELOW, _FAR_ABOVE), shape, loudness, voicing, votes, is_sounding)
        return np.column_stack(columns).astype(np.float32)

    def _above_floor(self, bands: NDArray[np.float32], is_sounding: bool) -> NDArray[np.float32]:
        """Digital silence is a muted microphone or a gap between files, and says nothing of the room."""
        if not is_sounding:
            return np.full(_BANDS, _FAR_BELOW, np.float32)
        self._frames_heard += 1
        gap = bands - self._floor
        self._floor += gap * np.maximum(np.where(gap < 0, _FALL, _RISE), 1 / self._frames_heard**_SETTLING)
        return bands - self._floor
