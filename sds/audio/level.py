"""How loud speech is. Pauses don't count: SNR is active speech power over noise power."""

import numpy as np

from sds.audio import RATE, Samples

USUAL_SPEECH_POWER = 10 ** (-26 / 10)
"""-26 dBFS, the nominal level of telephone speech."""

VOICE_POWER = 10 ** (-20 / 10)
"""The level of synthesised speech."""

WINDOW = RATE // 50
_ACTIVE = 0.05
"""A window is speech when it has this share of the utterance's mean power."""


def speech_power(audio: Samples) -> float:
    """The active speech power of a clean utterance, or zero if it is silent."""
    windows = audio[: len(audio) // WINDOW * WINDOW].reshape(-1, WINDOW)
    powers = np.square(windows, dtype=np.float64).mean(1)
    return float(powers[powers > _ACTIVE * powers.mean()].mean()) if powers.any() else 0.0


def at_speech_level(audio: Samples, target: float = VOICE_POWER) -> Samples:
    """Scale an utterance to an active power, or as near as its peaks allow."""
    measured = speech_power(audio)
    if not measured:
        return audio
    return audio * np.float32(min((target / measured) ** 0.5, 0.98 / np.abs(audio).max()))


class SpeechTracker:
    """The caller's active speech power, followed on the clean microphone signal as it arrives."""

    _MEMORY = 250
    """Windows of speech (5 s) over which the level is averaged."""
    _TRUST = 10
    """Windows of speech needed before the expected level gives way, so that a click doesn't set it."""

    def __init__(self, expected_power: float | None = None) -> None:
        self._expected = expected_power or USUAL_SPEECH_POWER
        self._pending = np.zeros(0, np.float32)
        self._floor = 1e-5
        self._mean = 0.0
        self._windows = 0

    @property
    def power(self) -> float:
        return self._mean if self._windows >= self._TRUST else self._expected

    def hear(self, audio: Samples) -> tuple[float, int]:
        """Returns the energy and the number of the samples that were speech."""
        audio = np.concatenate([self._pending, audio])
        whole = len(audio) // WINDOW * WINDOW
        self._pending = audio[whole:]
        powers = np.square(audio[:whole].reshape(-1, WINDOW), dtype=np.float64).mean(1).tolist()
        speech = [power for power in powers if self._is_speech(power)]
        return sum(speech) * WINDOW, len(speech) * WINDOW

    def _is_speech(self, power: float) -> bool:
        # The room's floor drops at once and rises by 2 dB a second.
        self._floor = max(min(power, self._floor * 1.01), 1e-7)
        if power < max(20 * self._floor, _ACTIVE / 2 * self._mean):
            return False
        self._windows += 1
        self._mean += (power - self._mean) / min(self._windows, self._MEMORY)
        return True
