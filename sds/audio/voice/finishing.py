"""Making every synthesiser's output alike."""

import numpy as np

from sds.audio import RATE, Samples, silence
from sds.audio.level import at_speech_level


def finished(audio: Samples, rate: int) -> Samples:
    """Resample, trim and level a sentence. Silence at the start would be heard as a slow reply."""
    import soxr

    audio = soxr.resample(audio, rate, RATE)
    loud = np.flatnonzero(np.abs(audio) > 0.01 * np.abs(audio).max(initial=0))
    if not len(loud):
        return silence(0)
    margin = RATE // 200
    return at_speech_level(audio[max(0, loud[0] - margin) : loud[-1] + margin])
