"""How much of a reply the caller has heard."""

from bisect import bisect_right

import numpy as np

from sds.audio import RATE, Samples, silence
from sds.audio.activity import FRAME

_GAP = RATE // 5
"""The voice trims its sentences, so a breath goes between them."""


class Playback:
    """Follows the speaker through one reply, whose sentences arrive one by one."""

    def __init__(self, letters: list[int], latency: int) -> None:
        """`letters` is the length of each sentence's text."""
        self._letters = letters
        self._latency = latency
        self._delay = latency
        """How much of the latency has yet to pass before the first sound."""
        self._audio = silence(0)
        self._starts = [0]
        """Where each sentence starts in the audio, and where the last one ends."""
        self._sent = self._position = 0

    @property
    def finished(self) -> bool:
        return self.sentences == len(self._letters) and self._position == len(self._audio)

    @property
    def share(self) -> float:
        """The share of the text played, supposing an even pace within each sentence."""
        letters = np.cumsum([0, *self._letters])
        return float(np.interp(self._position, self._starts, letters[: len(self._starts)]) / letters[-1])

    @property
    def sentences(self) -> int:
        return len(self._starts) - 1

    def add(self, sentence: Samples) -> None:
        self._audio = np.concatenate([self._audio, silence(_GAP if self.sentences else 0), sentence])
        self._starts.append(len(self._audio))

    def unsent(self) -> Samples:
        """What the speaker has not been given yet."""
        audio, self._sent = self._audio[self._sent :], len(self._audio)
        return audio

    def advance(self) -> Samples:
        """The next frame to come out of the speaker."""
        frame, waited = silence(FRAME), min(self._delay, FRAME)
        self._delay -= waited
        sound = self._audio[self._position : min(self._position + FRAME - waited, self._sent)]
        frame[waited : waited + len(sound)] = sound
        self._position += len(sound)
        return frame

    def rewind(self) -> None:
        """Back to the start of the sentence, since half of one makes no sense."""
        sentence = bisect_right(self._starts, self._position) - 1
        self._sent = self._position = self._starts[sentence]
        self._delay = self._latency
