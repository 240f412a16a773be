"""Background noise, and mixing it in at a set signal-to-noise ratio (section 6.2)."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from sds.audio import RATE, Samples, decibels, power, silence
from sds.audio.files import read_blocks
from sds.audio.level import VOICE_POWER, SpeechTracker
from sds.audio.voice import CALLER_VOICES, SystemVoice
from sds.errors import SdsError

KINDS = ("speech", "white", "pink", "babble")
MAX_FILE_SECONDS = 600
"""Only this much of a noise file is used."""

LOUDEST_NOISE = VOICE_POWER / 2
"""Whatever the SNR, noise in the headphones stays 3 dB below the system's voice."""

_LOOP = 2**19  # 33 s
_PEAK = 0.99
_RISE, _FALL = 6.0, 60.0
"""How fast the noise follows the speech level, in dB a second. It falls fast, or it would drown a quiet
caller's first turn. It rises slowly, or it would pass for speech. The mix recovers from a peak as slowly."""

# The long-term average spectrum of speech, roughly, as power per hertz.
_SPEECH_HERTZ = (50, 125, 250, 500, 1000, 2000, 4000, 8000)
_SPEECH_DECIBELS = (-25, -2, 0, -1, -11, -19, -26, -32)


@dataclass(frozen=True, eq=False)
class Noise:
    """An endless noise of power one. The same source and seed give the same samples."""

    source: str
    seed: int
    loop: Samples
    offset: int

    def at(self, start: int, count: int) -> Samples:
        first = (self.offset + start) % len(self.loop)
        if first + count <= len(self.loop):
            return self.loop[first : first + count]
        return self.loop[np.arange(first, first + count) % len(self.loop)]


def load_noise(source: str = "speech", seed: int = 0) -> Noise:
    """One of `KINDS` or an audio file. Only the first load is slow: the seed chooses where it starts."""
    loop = _loop(source)
    return Noise(source, seed, loop, int(np.random.default_rng(seed).integers(len(loop))))


def for_headphones(noise: Noise, snr: float) -> Samples:
    """One round of the noise, at the level at which a trial's subject hears it beside the system's voice."""
    level = min(VOICE_POWER / 10 ** (snr / 10), LOUDEST_NOISE) ** 0.5
    audible: Samples = np.clip(noise.at(0, len(noise.loop)), -4, 4) * np.float32(level)
    return audible


class Mixer:
    """Adds noise to one stream, block by block, in pauses as well as under speech.

    Given the `speech_power` of the material (see `level.speech_power`), the noise is steady. Otherwise
    it follows the caller's level. If the power is set to None later, the noise follows from there on.
    A mix that would clip is turned down whole, which keeps the SNR.
    """

    def __init__(self, noise: Noise, snr: float, speech_power: float | None = None) -> None:
        self.noise = noise
        self.snr = snr
        self.speech_power = speech_power
        self._speech = SpeechTracker(speech_power)
        self.gain = self._wanted_gain()
        """The noise's amplitude (RMS) at present."""
        self._position = 0
        self._headroom = 1.0
        self._speech_energy = self._noise_energy = 0.0

    @property
    def snr_reached(self) -> float | None:
        """The SNR over all the speech so far, or None if there has been none."""
        return decibels(self._speech_energy / self._noise_energy) if self._noise_energy else None

    def mix(self, audio: Samples) -> Samples:
        if not len(audio):
            return audio
        speech_energy, speech_samples = self._speech.hear(audio)
        rise, fall = (10 ** min(6.0, speed * len(audio) / RATE / 20) for speed in (_RISE, _FALL))
        self.gain = min(max(self._wanted_gain(), self.gain / fall), self.gain * rise)
        self._speech_energy += speech_energy
        self._noise_energy += speech_samples * self.gain**2
        mixed = audio + np.float32(self.gain) * self.noise.at(self._position, len(audio))
        self._position += len(audio)
        self._headroom = min(1.0, self._headroom * rise, _PEAK / max(float(np.abs(mixed).max()), 1e-9))
        return mixed * np.float32(self._headroom)

    def _wanted_gain(self) -> float:
        return float(((self.speech_power or self._speech.power) / 10 ** (self.snr / 10)) ** 0.5)


@lru_cache(maxsize=8)
def _loop(source: str) -> Samples:
    rng = np.random.default_rng(0)
    if source == "babble":
        audio = _babble(rng)
    elif source in KINDS:
        audio = _coloured(source, rng)
    elif Path(source).is_file():
        audio = _opening(Path(source))
    else:
        raise SdsError(f"There is no noise called {source}. Use {', '.join(KINDS)} or an audio file.")
    audio = audio - audio.mean()
    if decibels(power(audio)) < -100:
        raise SdsError(f"{source} is silent, so it can't serve as noise. Choose another file.")
    loop: Samples = (audio / power(audio) ** 0.5).astype(np.float32)
    loop.flags.writeable = False
    return loop


def _opening(path: Path) -> Samples:
    blocks, count = [], 0
    for block in read_blocks(path):
        blocks.append(block)
        count += len(block)
        if count >= MAX_FILE_SECONDS * RATE:
            break
    return np.concatenate(blocks)


def _coloured(kind: str, rng: np.random.Generator) -> Samples:
    """Shaped in the frequency domain, so the loop has no seam."""
    hertz = np.maximum(np.fft.rfftfreq(_LOOP, 1 / RATE), 1.0)
    spectrum = np.fft.rfft(rng.standard_normal(_LOOP))
    if kind == "pink":
        spectrum *= (hertz >= 20) / np.sqrt(hertz)
    elif kind == "speech":
        spectrum *= 10 ** (np.interp(np.log(hertz), np.log(_SPEECH_HERTZ), _SPEECH_DECIBELS) / 20)
    return np.fft.irfft(spectrum).astype(np.float32)


def _babble(rng: np.random.Generator) -> Samples:
    """Eight talkers at once. They talk nonsense, so that no word in it can be a command."""
    mix = silence(_LOOP)
    for name in CALLER_VOICES:
        consonants, vowels = [*"bdfgklmnprstvw"], [*"aeiou", "ee", "oo"]
        parts = [consonants, vowels, consonants, vowels, [*"lmnst", ","]]
        words = ["".join(rng.choice(part) for part in parts) for _ in range(50)]
        talk = SystemVoice(name, int(rng.integers(150, 200))).speak(" ".join(words))
        mix += np.roll(np.resize(talk, _LOOP), rng.integers(_LOOP))
    return mix
