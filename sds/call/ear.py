"""The way in: noise, voice activity, and the audio of the caller's turn."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from sds.acts import Act
from sds.audio import RATE, Samples, from_pcm, silence, to_pcm
from sds.audio.activity import FRAME, ActivityDetector
from sds.audio.noise import Mixer, Noise
from sds.audio.pauses import PauseDetector
from sds.call.draft import Draft
from sds.call.events import Event, Frame, NoiseChanged, Partial, SpeechStarted
from sds.recognition import Recogniser, Stream

LEAD_IN = round(0.6 * RATE)
"""A soft first word comes before the onset, so this much earlier audio is kept."""


@dataclass
class HeardAudio:
    """The caller's turn, with its pauses. It stays open for as long as its reply could be taken back."""

    stream: Stream
    start: int
    """Where its audio starts on the call's clock."""
    voiced: int = 0
    """How many of its samples were speech."""
    draft: Draft | None = None
    """The answer to it, as of its last pause."""
    shown: str = ""
    """The words that were last put on display."""


class Ear:
    """Mixes noise into the microphone's frames, finds the pauses, and keeps the turn's audio."""

    def __init__(self, recogniser: Recogniser, emit: Callable[[Event], None]) -> None:
        self.pauses = PauseDetector()
        self.utterance: HeardAudio | None = None
        self._recogniser, self._emit = recogniser, emit
        self._now = 0
        self._activity = ActivityDetector()
        self._recent: deque[Samples] = deque(maxlen=LEAD_IN // FRAME)
        self._mixer: Mixer | None = None

    @property
    def snr(self) -> float | None:
        return self._mixer.snr_reached if self._mixer else None

    def set_noise(self, noise: Noise | None, snr: float, speech_power: float | None) -> None:
        mixer = self._mixer
        if noise is None:
            self._mixer = None
            self._emit(NoiseChanged(self._now))
            return
        is_same_noise = mixer and (mixer.noise.source, mixer.noise.seed) == (noise.source, noise.seed)
        if mixer and is_same_noise and not speech_power:
            mixer.snr, mixer.speech_power = snr, None  # It keeps what it knows of the caller's level.
        else:
            mixer = self._mixer = Mixer(noise, snr, speech_power)
        self._emit(NoiseChanged(self._now, noise.source, noise.seed, snr, speech_power, mixer.gain))

    def hear(self, frame: Samples, played: Samples, now: int, listening: bool) -> None:
        """`played` is what the speaker gave meanwhile. When not `listening`, the frame counts as silence."""
        self._now = now
        microphone = from_pcm(to_pcm(frame))  # Just what a recording keeps, so that its replay is exact.
        heard = self._mixer.mix(microphone) if self._mixer else microphone
        attended = heard if listening else silence(FRAME)
        activity = self._activity.hear(attended)
        voiced_before = self.pauses.voiced
        self.pauses.hear(activity, now)
        self._recent.append(attended)
        if self.utterance:
            self.utterance.stream.feed(attended)
            self.utterance.voiced += self.pauses.voiced - voiced_before
        self._emit(
            Frame(now, microphone, heard, played, activity.level, activity.floor, self.pauses.speaking)
        )

    def attend(self, system_act: Act, narrow: bool) -> HeardAudio:
        """Open an utterance, unless the caller is going on with one."""
        if not self.utterance:
            stream = self._recogniser.stream(system_act, narrow=narrow)
            for frame in self._recent:
                stream.feed(frame)
            self.utterance = HeardAudio(stream, self._now - len(self._recent) * FRAME)
        self._emit(SpeechStarted(self._now))
        return self.utterance

    def show(self, words: str) -> None:
        if self.utterance and words and words != self.utterance.shown:
            self.utterance.shown = words
            self._emit(Partial(self._now, words))

    def close(self) -> None:
        self.utterance = None
