"""What Whisper's encoder is given.

Whisper expects 30 s, and a turn fills a tenth of that. Cutting the window short makes it loop and drop
words, and encoding all of it is slow. So the silent rest is represented by a few frames spread over it,
and attention counts each as often as the frames that it stands for.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sds.recognition.engine import RATE, Audio

_HOP, _FFT = 160, 400
FRAMES_A_SECOND = RATE // _HOP
_FRAME = 2 * _HOP
_WINDOW_FRAMES = 1500
_STAND_INS = 60
"""With half as many, and less silence before them, one utterance in ten or so comes out as nonsense."""
_SILENCE = (RATE // 4, RATE * 3 // 5)
"""Samples of silence before and after the speech. Without the first, the first word is often lost."""
_LEVEL = 0.05
_GOLDEN_RATIO = 0.618
_LONGEST_PART = 20 * RATE
_PAUSE = RATE // 5


def prepared(audio: Audio) -> Audio:
    """The audio at a usual level, with silence round it."""
    level = np.sqrt(np.mean(np.square(audio, dtype=np.float64)))
    return np.pad((audio * (_LEVEL / max(level, 1e-9))).astype(np.float32), _SILENCE)


def encoder_inputs(audio: Audio, bands: int) -> dict[str, NDArray[Any]]:
    """The spectrogram and, for each row of the encoder, its frame, its place in the window and its weight."""
    padded = prepared(audio)
    count = len(padded) // _FRAME
    edges = np.linspace(count, _WINDOW_FRAMES, _STAND_INS + 1).astype(np.int64)
    widths = np.diff(edges)
    # Even spacing would alias with the sinusoids that encode position.
    offsets = (widths * (np.arange(_STAND_INS) * _GOLDEN_RATIO % 1)).astype(np.int64)
    positions = np.concatenate([np.arange(count), edges[:-1] + offsets])
    return {
        "mel": log_mel(padded[: count * _FRAME], bands)[None],
        "frames": np.minimum(positions, count - 2),  # The very last frame sees the convolution's edge.
        "positions": positions,
        "frame_bias": np.log(np.concatenate([np.ones(count), widths]), dtype=np.float32),
    }


def parts(audio: Audio) -> Iterator[Audio]:
    """Cut a long utterance at its quietest moments, into parts that fit the window."""
    while len(audio) > _LONGEST_PART:
        first, last = _LONGEST_PART // 2, min(_LONGEST_PART, len(audio) - RATE)
        stretches = sliding_window_view(audio[first:last], _PAUSE)[::_HOP]
        quietest = int(np.square(stretches).sum(axis=1).argmin())
        cut = first + quietest * _HOP + _PAUSE // 2
        yield audio[:cut]
        audio = audio[cut:]
    yield audio


def log_mel(audio: Audio, bands: int) -> NDArray[np.float32]:
    """The spectrogram that Whisper was trained on: a column for each 10 ms, with a range of 80 dB."""
    mel = np.log10(np.maximum(mel_power(audio, bands), 1e-10))
    return np.asarray((np.maximum(mel, mel.max() - 8) + 4) / 4, np.float32)


def mel_power(audio: Audio, bands: int) -> NDArray[np.float32]:
    windows = sliding_window_view(np.pad(audio, _FFT // 2), _FFT)[:-1:_HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FFT + 1)[:-1].astype(np.float32))) ** 2
    # einsum, because `@` would wake BLAS threads that then spin against the decoder's.
    return np.asarray(np.einsum("bf,tf->bt", mel_filters(bands), power), np.float32)


@cache
def mel_filters(bands: int) -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz and logarithmic above."""
    knee_hertz, knee_mels, mels_per_neper = 1000, 15, 27 / np.log(6.4)
    mels = np.linspace(0, knee_mels + mels_per_neper * np.log(RATE / 2 / knee_hertz), bands + 2)
    ratios = np.where(mels < knee_mels, mels / knee_mels, np.exp((mels - knee_mels) / mels_per_neper))
    corners = sliding_window_view(knee_hertz * ratios, 3)
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    triangles = [np.interp(hertz, (low, top, high), (0, 2 / (high - low), 0)) for low, top, high in corners]
    return np.array(triangles, np.float32)
