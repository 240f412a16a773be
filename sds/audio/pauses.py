"""Where the caller starts and pauses. Whether a pause ends the turn is for `sds.call.endpointing` to say."""

import math
from typing import NamedTuple

import numpy as np

from sds.audio import RATE
from sds.audio.activity import FRAME, Activity

_SPEECH = 0.5
"""A frame with a higher probability than this is speech."""
_ONSET = 2.5
"""Frames' worth of sure speech that make an onset. A longer rule loses a quiet "no"."""
_PAUSE = 5 * FRAME
"""Most shorter gaps lie inside a word, and each pause costs a run of the recogniser."""
_LOUD_ROOM, _QUIET_ROOM = 8.0, 19.0
"""How far the caller's voice is above the noise floor, in dB. Past the second, the room is silent enough."""
_HIDDEN_BY_NOISE = 10 * FRAME
"""A loud room hides this much of the soft end of a phrase."""
_MARGIN_DECAY = 0.1
"""In dB for each frame of speech, so that the margin follows a caller who turns away."""
_LEAST_PROBABILITY = 0.001


class Lull(NamedTuple):
    """The time since the caller last spoke, as it sounds at one moment."""

    seconds: float
    activity: float
    """The log odds of speech in the last few frames. A breath or a murmur raises them."""
    noisiness: float
    """From 0 in a quiet room to 1 in one that is nearly as loud as the caller."""
    is_stirring: bool
    """Whether an onset may be a frame or two away."""


class PauseDetector:
    """Smooths each frame's probability of speech into stretches of speech."""

    def __init__(self) -> None:
        self.speaking = False
        self.voiced = 0
        """How many samples so far have sounded like speech."""
        self._stopped = 0
        self._onset_evidence = 0.0
        self._activity = 0.0
        self._margin = 0.0

    def lull(self, at: int) -> Lull:
        """`at` is the present sample or a later one."""
        return Lull((at - self._stopped) / RATE, self._activity, self._noisiness, self._onset_evidence > 0)

    def hear(self, activity: Activity, now: int) -> None:
        """`now` is the end of the frame."""
        speech = min(max(activity.speech, _LEAST_PROBABILITY), 1 - _LEAST_PROBABILITY)
        self._activity = (self._activity + math.log(speech / (1 - speech))) / 2
        if not self.speaking:
            sureness = (activity.speech - _SPEECH) / (1 - _SPEECH)
            self._onset_evidence = max(0.0, self._onset_evidence + sureness)
            if self._onset_evidence < _ONSET:
                return
            self._onset_evidence = 0.0
        if activity.speech > _SPEECH:
            self.voiced += FRAME
            self._margin = max(self._margin - _MARGIN_DECAY, activity.level - activity.floor)
            self._stopped = now + round(self._noisiness * _HIDDEN_BY_NOISE)
        self.speaking = now - self._stopped < _PAUSE

    @property
    def _noisiness(self) -> float:
        return float(np.interp(self._margin, (_LOUD_ROOM, _QUIET_ROOM), (1, 0)))
