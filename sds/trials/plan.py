"""What a trial will do. It is stored whole as `trial.json`, before the first call."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from sds.callers.goals import Goal, Solutions
from sds.hearing import SpeechChoice

FORMAT: Final = 1
PAPER_SNRS: Final = (35.3, 10.2, 3.3)
PAPER_MANAGERS: Final = ("mdp-hdc", "mdp-tra", "his-hdc", "his-tra")
PAPER_DIALOGUES: Final = 36


@dataclass(frozen=True)
class Setup:
    """What all of a trial's calls have in common."""

    people: bool
    domain: Path | None
    """None for the built-in domain."""
    speech: SpeechChoice
    voice: str | None
    caller_voices: tuple[str, ...]
    noise: str
    seed: int


@dataclass(frozen=True)
class Task:
    """A goal in a given noise. Every manager meets it once, so calls with the same `id` are pairs."""

    id: str
    snr: float
    goal: Goal
    solutions: Solutions
    seed: int
    """Decides where the noise starts, and a synthesised caller's choices."""
    voice: str | None = None


@dataclass(frozen=True)
class Assignment:
    """One call to be made."""

    manager: str
    task: str


@dataclass(frozen=True)
class Plan:
    format: int
    setup: Setup
    managers: tuple[str, ...]
    snrs: tuple[float, ...]
    dialogues: int
    """For each manager at each level. With people, it is also the number of subjects."""
    tasks: dict[str, Task]
    seats: tuple[tuple[Assignment, ...], ...]
    """With people: each subject's calls, in order."""
    checksums: dict[str, str]
    """Of the domain's files, which must not change between one call and the next."""
    recognisers: dict[str, str] = field(default_factory=dict)
    """The models that were loaded for the first call."""
