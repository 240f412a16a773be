"""What the pool asks of a speech engine."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sds.acts import Act

RATE = 16_000

Audio: TypeAlias = NDArray[np.float32]


class Grammar(Protocol):
    """The source of what callers are likely to say: the domain's parser."""

    def sample(
        self, rng: random.Random, count: int, system_act: Act | None, knows: Callable[[str], bool] | None
    ) -> list[str]: ...

    def phrases(self, knows: Callable[[str], bool] | None = None) -> list[str]: ...


@dataclass(frozen=True)
class Language:
    """What an engine is told of the domain."""

    grammar: Grammar
    terms: Sequence[str]
    """The values that callers search by, as they are written, the most useful first."""
    questions: Callable[[], Sequence[str]]
    """Finds a common way to ask for each fact that can't be searched by, and so has no term."""


@dataclass(frozen=True)
class Heard:
    """An engine's own result, before calibration."""

    scores: Mapping[str, float]
    """Each hypothesis with its log score, on the engine's scale. "" is the hypothesis of no words."""
    fit: float = 0.0
    """How well the best hypothesis explains the audio, on a scale that can be compared between turns."""


SILENCE = Heard({"": 0.0})


class TurnDecoder(Protocol):
    """Decodes one turn. Each call gets the turn's audio from its start."""

    def partial(self, audio: Audio) -> str: ...

    def final(self, audio: Audio, abandoned: Event | None = None) -> Heard:
        """Once `abandoned` is set, the decoder may stop, and raise `concurrent.futures.CancelledError`."""
        ...


class SpeechEngine(Protocol):
    """A loaded model, shared between threads."""

    kind: str
    name: str
    fingerprint: str
    """Names the model among the fitted calibrations."""

    def decoder(self, system_act: Act | None, narrow: bool) -> TurnDecoder: ...
