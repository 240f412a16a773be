"""What a call tells its driver. `at` counts samples since the call began."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from sds.audio import RATE, Samples
from sds.nbest import NBest
from sds.turn import Turn


class Stage(StrEnum):
    """The kinds of slow work."""

    PARTIAL = "partial"
    RECOGNITION = "recognition"
    DECISION = "decision"
    SYNTHESIS = "synthesis"


class Outcome(StrEnum):
    PLAYED = "played"
    INTERRUPTED = "interrupted"
    TAKEN_BACK = "taken back"
    """The caller had only paused. The dialogue goes on as if the reply had never been."""


@dataclass(frozen=True, slots=True)
class Frame:
    """20 ms of the call, which end at `at`. Levels are in dBFS."""

    at: int
    microphone: Samples
    heard: Samples
    """The microphone with the noise mixed in."""
    played: Samples
    level: float
    floor: float
    speech: bool


@dataclass(frozen=True)
class SpeechStarted:
    at: int


@dataclass(frozen=True)
class Partial:
    """The words so far, for display."""

    at: int
    words: str


@dataclass(frozen=True)
class Reply:
    """The system's turn, whose first sound is heard at `at`."""

    at: int
    turn: Turn
    heard: bool
    """False for the greeting, and for a prompt after silence."""
    speech: tuple[int, int] | None
    """Where the audio that it answers starts and ends."""
    seconds: Mapping[Stage, float]
    """The computing time of each stage, up to the first sound."""
    snr: float | None
    """The SNR reached so far, if noise is mixed in."""

    def as_json(self, origin: int = 0) -> dict[str, object]:
        return {**self.turn.as_json(), "heard": self.heard, "reply_at": round((self.at - origin) / RATE, 3)}


@dataclass(frozen=True)
class Play:
    """Add this to the speaker's queue."""

    at: int
    audio: Samples


@dataclass(frozen=True)
class Stop:
    """Empty the speaker's queue. If the caller's sound turns out to hold no words, the reply goes on."""

    at: int


@dataclass(frozen=True)
class ReplyEnded:
    """Each `Reply` gets one, before the next."""

    at: int
    turn: Turn
    heard: bool
    outcome: Outcome
    played: float
    """The share of the text that was played."""


@dataclass(frozen=True)
class Ended:
    at: int
    counts: Mapping[str, int]


@dataclass(frozen=True)
class Typed:
    at: int
    text: str
    heard_as: NBest[str] | None = None
    """What a recogniser made of the text, if the driver had it spoken into noise."""


@dataclass(frozen=True)
class Pressed:
    at: int
    down: bool


@dataclass(frozen=True)
class NoiseChanged:
    at: int
    source: str | None = None
    seed: int = 0
    snr: float = 0.0
    speech_power: float | None = None
    gain: float = 0.0
    """The noise's RMS amplitude. Without a `speech_power`, it follows the caller's level from here."""


@dataclass(frozen=True)
class JobDone:
    at: int
    stage: Stage
    started: int


Control: TypeAlias = Typed | Pressed | NoiseChanged
"""What the driver did. With the microphone's track and each `JobDone`, it decides the whole call."""

Event: TypeAlias = (
    Frame | SpeechStarted | Partial | Reply | Play | Stop | ReplyEnded | Ended | Control | JobDone
)
