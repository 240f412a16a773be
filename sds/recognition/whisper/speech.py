"""What the sound alone tells of an utterance: how long the caller spoke, over what noise, in which band."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sds.phonemes import phonemes
from sds.recognition.engine import RATE, Audio
from sds.recognition.whisper.features import FRAMES_A_SECOND, mel_filters, mel_power

_BANDS = 80
_CENTRES = np.linspace(0, RATE / 2, mel_filters(_BANDS).shape[1])[mel_filters(_BANDS).argmax(axis=1)]
_VOICE, _UPPER_VOICE, _TOP_OF_TELEPHONE, _ABOVE_TELEPHONE = (
    (low <= _CENTRES) & (high > _CENTRES)
    for low, high in ((180, 3400), (1000, 3400), (2700, 3400), (3750, 4400))
)
_TELEPHONE_HERTZ = 3800
_FLOOR, _PEAKS = 0.15, 0.95
"""The quantiles of an utterance's frames that stand for the noise, and for the peaks of the voice."""
_PHONEME = 9
"""In frames."""
_VOICE_RANGE = 10
"""In dB below the peaks. Anything softer may be a breath, or somebody else."""
_WIDE_BAND = 4.5
"""In dB. A voice that lifts the sound above the telephone band by more than this hasn't been through one."""
_MUFFLED = 28
"""In dB from the peaks of the whole voice down to those of its upper band. Clear speech has about 12."""
_LOUD_NOISE, _QUIET_LINE = 9, 24
"""In dB from the noise to the peaks of the voice: at an SNR of about 0 dB, and about 17 dB."""
_SLOW_RATE = 13
"""In phonemes for each second of voice. Nine callers in ten speak faster."""
_COST_OF_A_PHONEME = 0.6
_TRUSTED_SECONDS = 1.4

Power: TypeAlias = NDArray[np.float32]
"""A row for each mel band, and a column for each frame."""


@dataclass(frozen=True)
class Speech:
    seconds: float
    """Without the pauses."""
    noisiness: float
    """From 0 on a quiet line, to 1 in noise as loud as the caller."""
    may_be_telephone: bool
    """Whether there seems to be no voice above the telephone band."""
    is_muffled: bool
    """Whether it has lost the band that tells most sounds apart, as it does through a wall or a pocket."""

    def shortfall(self, words: str) -> float:
        """A log cost for each phoneme by which the words are too few to fill the time.

        Whisper passes over what it can't make out, so in noise it finds "okay" likelier than a long sentence.
        """
        said = sum(len(phonemes(word)) for word in words.split())
        return _COST_OF_A_PHONEME * max(0.0, _SLOW_RATE * self.seconds - said)

    def cost(self, words: str) -> float:
        """The shortfall, scaled down in a long turn.

        Clatter can pass for seconds of voice, and mustn't force words on a model that is sure of the end.
        """
        return self.shortfall(words) * _TRUSTED_SECONDS / max(self.seconds, _TRUSTED_SECONDS)

    def versions(self, audio: Audio) -> list[Audio]:
        """The ways in which the audio is worth hearing: as it is, and perhaps in the telephone band alone.

        Where wide noise surrounds a narrow voice, Whisper listens for consonants above the voice and finds
        none. With the noise cut off there too, it knows the sound for a telephone's.
        """
        return [audio, _telephone_band(audio)] if self.noisiness and self.may_be_telephone else [audio]


def measure_speech(audio: Audio) -> Speech:
    power = mel_power(audio, _BANDS)
    power = power[:, power.all(axis=0)]  # A muted microphone says nothing of the noise.
    if not power.size:
        return Speech(seconds=0.0, noisiness=0.0, may_be_telephone=False, is_muffled=False)
    voice = power[_VOICE]
    (floor, peaks), (_, upper_peaks) = _floor_and_peaks(voice), _floor_and_peaks(power[_UPPER_VOICE])
    return Speech(
        seconds=_seconds(voice),
        noisiness=float(np.interp(peaks - floor, (_LOUD_NOISE, _QUIET_LINE), (1, 0))),
        may_be_telephone=_rise_above_telephone(power) < _WIDE_BAND,
        is_muffled=peaks - upper_peaks > _MUFFLED,
    )


def _seconds(power: Power) -> float:
    """Each band is measured against its own noise, so a voice counts wherever it stands out."""
    steadied = _smoothed(power, 3)
    above_floor = steadied / np.quantile(steadied, _FLOOR, axis=1, keepdims=True)
    level = _smoothed(10 * np.log10(above_floor.mean(axis=0)), _PHONEME)
    floor, peaks = np.quantile(level, (_FLOOR, _PEAKS))
    is_voiced = level > peaks - min((peaks - floor) / 2, _VOICE_RANGE)
    return float(is_voiced.sum() / FRAMES_A_SECOND)


def _floor_and_peaks(power: Power) -> tuple[float, float]:
    """The levels of the noise and of the voice in the bands together, in dB."""
    level = _smoothed(10 * np.log10(power.sum(axis=0)), _PHONEME)
    floor, peaks = np.quantile(level, (_FLOOR, _PEAKS))
    return float(floor), float(peaks)


def _telephone_band(audio: Audio) -> Audio:
    spectrum = np.fft.rfft(audio, 2 * len(audio))
    hertz = np.linspace(0, RATE / 2, len(spectrum))
    butterworth = 1 / np.sqrt(1 + (hertz / _TELEPHONE_HERTZ) ** 40)
    return np.fft.irfft(spectrum * butterworth)[: len(audio)].astype(np.float32)


def _rise_above_telephone(power: Power) -> float:
    """How many dB the sound just above the telephone band rises when that just below its edge is loudest."""
    levels = 10 * np.log10(power / np.median(power, axis=1, keepdims=True))
    below, above = (_smoothed(levels[band].mean(axis=0), 5) for band in (_TOP_OF_TELEPHONE, _ABOVE_TELEPHONE))
    return float(np.median(above[below >= np.quantile(below, 1 - _FLOOR)]))


def _smoothed(values: NDArray[np.float32], frames: int) -> NDArray[np.float32]:
    """The moving mean along the last axis."""
    padded = np.pad(values, [(0, 0)] * (values.ndim - 1) + [(frames // 2, frames // 2)], mode="edge")
    return np.asarray(sliding_window_view(padded, frames, axis=-1).mean(axis=-1))
