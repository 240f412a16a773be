"""Each call as the caller heard it, small enough to go inside the page."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Self

import av
import numpy as np

from sds.audio import RATE, Samples, silence, to_pcm
from sds.audio.noise import Mixer, load_noise
from sds.errors import SdsError
from sds.recording import RecordedCall, Track
from sds.trials.report.dialogues import Dialogue
from sds.trials.result import Utterance

BUDGET = 24_000_000
"""Bytes for all of a trial's audio."""
LEAST_BIT_RATE, MOST_BIT_RATE = 16_000, 24_000
"""Below this, Opus loses words in noise that the recogniser had, so a listener would misjudge it."""
_MARGIN = RATE // 4


class AudioKept(Enum):
    NONE = auto()
    WHOLE = auto()
    """Each call from start to end."""
    FITTED = auto()
    """Whole calls if the budget allows, or else the callers' turns. The replies are there as text."""


@dataclass(frozen=True)
class Excerpt:
    """The stretches of one recording that are kept, end to end."""

    folder: Path
    spans: tuple[tuple[int, int], ...]

    def position(self, sample: int) -> int:
        """How much is kept of the call before that sample."""
        return sum(max(0, min(end, sample) - start) for start, end in self.spans)


@dataclass(frozen=True)
class Soundtrack:
    excerpts: Sequence[Excerpt]
    whole: bool
    bit_rate: int

    @classmethod
    def plan(cls, dialogues: Sequence[Dialogue], audio: AudioKept) -> Self:
        lengths = [dialogue.recorded.length for dialogue in dialogues]
        whole = audio is not AudioKept.FITTED or _affordable(sum(lengths)) >= LEAST_BIT_RATE
        excerpts = [
            Excerpt(one.recorded.folder, ((0, length),) if whole else _speech(one.call.result.utterances))
            for one, length in zip(dialogues, lengths, strict=True)
        ]
        kept = sum(excerpt.position(length) for excerpt, length in zip(excerpts, lengths, strict=True))
        rate = _affordable(kept)
        return cls(excerpts, whole, max(LEAST_BIT_RATE, min(MOST_BIT_RATE, rate)))


def encoded(excerpt: Excerpt, bit_rate: int, noise: str) -> bytes:
    """Both voices and the trial's noise, as Ogg Opus."""
    file, call = io.BytesIO(), _mixed(RecordedCall.open(excerpt.folder), noise)
    with av.open(file, "w", format="ogg") as container:
        options = {"application": "voip", "frame_duration": "60", "compression_level": "0"}
        stream = container.add_stream("libopus", RATE, options, layout="mono", bit_rate=bit_rate)
        for start, end in excerpt.spans:
            if pcm := to_pcm(call[start:end]):
                frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, "<i2")[None], layout="mono")
                frame.sample_rate = RATE
                container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()


def _affordable(samples: int) -> int:
    """The bit rate at which that much audio would fill the budget."""
    return 8 * BUDGET * RATE // max(samples, 1)


def _speech(utterances: Sequence[Utterance]) -> tuple[tuple[int, int], ...]:
    spans, done = [], 0
    for said in utterances:
        start, done = max(done, said.start - _MARGIN), max(done, said.end + _MARGIN)
        spans.append((start, done))
    return tuple(spans)


def _mixed(recorded: RecordedCall, noise: str) -> Samples:
    """Mixed a turn at a time, which lets the noise follow a person's level as it did."""
    mixer, caller = _mixer(recorded, noise), recorded.blocks(Track.MICROPHONE)
    heard = np.concatenate([silence(0), *(map(mixer.mix, caller) if mixer else caller)])
    return heard + recorded.audio(Track.SYSTEM)


def _mixer(recorded: RecordedCall, noise: str) -> Mixer | None:
    """A trial sets its noise as the call begins. A person's may start steady, and then follow their level."""
    if not recorded.noises:
        return None
    first, last = recorded.noises[0], recorded.noises[-1]
    try:
        mixer = Mixer(load_noise(noise, first.seed), first.snr, first.speech_power)
    except SdsError as error:
        raise SdsError(f"Can't read the trial's noise, {noise}. Put it back, or add --no-audio.") from error
    mixer.speech_power = last.speech_power
    return mixer
