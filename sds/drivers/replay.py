"""Drivers that run stored audio through a call, faster than real time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path, PureWindowsPath

import numpy as np

from sds.audio import RATE, Samples, silence
from sds.audio.files import read_blocks
from sds.audio.level import speech_power
from sds.audio.noise import load_noise
from sds.call import FRAME, Call, Engine, Settings
from sds.call.events import Control, Event, NoiseChanged, Pressed, Typed
from sds.call.executors import Logged, Measured
from sds.recording import RecordedCall, Track

_LEVEL_SAMPLE = 120 * RATE
"""A file's speech level is measured on this much of it."""


@dataclass(frozen=True)
class Mixing:
    """Noise to add. What is left as None is as recorded or, failing that, the default."""

    snr: float | None = None
    source: str | None = None
    seed: int | None = None

    def changes(self, recorded: RecordedCall) -> bool:
        """Whether the call gets other noise than it had. A file that has only moved is the same noise."""

        def essence(noise: NoiseChanged) -> tuple[str, float | None, int]:
            return PureWindowsPath(noise.source or "").name, noise.snr, noise.seed  # It reads both slashes.

        return self.snr is not None or any(
            essence(self.over(each)) != essence(each) for each in recorded.noises
        )

    def over(self, logged: NoiseChanged) -> NoiseChanged:
        if self.snr is None and logged.source is None:
            return logged
        return replace(
            logged,
            source=self.source or logged.source or "speech",
            snr=logged.snr if self.snr is None else self.snr,
            seed=logged.seed if self.seed is None else self.seed,
        )


def call_for_files(engine: Engine) -> Call:
    return Call(engine, Measured(), Settings(prerecorded=True))


def add_noise_for(call: Call, path: Path, mixing: Mixing) -> list[Event]:
    """Set steady noise against the file's own speech level. It starts first, as a room's noise does."""
    if mixing.snr is None:
        return []
    opening, count = [], 0
    for block in read_blocks(path):
        opening.append(block)
        if (count := count + len(block)) >= _LEVEL_SAMPLE:
            break
    _apply(
        call, mixing.over(NoiseChanged(call.now, speech_power=speech_power(np.concatenate(opening)) or None))
    )
    return call.hear(silence(2 * RATE))


def replay_file(call: Call, path: Path) -> Iterator[Event]:
    """One file, which may hold any number of turns, and then silence until the last reply has played."""
    count = 0
    for block in read_blocks(path):
        count += len(block)
        yield from call.hear(block)
    yield from call.hear(silence(-count % FRAME))
    yield from _settle(call)


def call_for_recording(engine: Engine, recorded: RecordedCall, mixing: Mixing | None = None) -> Call:
    """With another manager or noise the replies change, and the recorded caller no longer waits for them."""
    settings = recorded.header.settings
    if engine.system.manager_name != recorded.header.manager or (mixing and mixing.changes(recorded)):
        settings = replace(settings, prerecorded=True, barge_in=True)
    return Call(engine, Logged(recorded.jobs), settings)


def replay_recorded(call: Call, recorded: RecordedCall, mixing: Mixing | None = None) -> Iterator[Event]:
    """The microphone's track again, with every key, button and change of noise at its logged sample."""
    mixing = mixing or Mixing()
    controls = [NoiseChanged(0), *recorded.controls]
    pending = [mixing.over(each) if isinstance(each, NoiseChanged) else each for each in reversed(controls)]
    for frame in _frames(recorded.blocks(Track.MICROPHONE)):
        while pending and pending[-1].at <= call.now:
            _apply(call, pending.pop())
        yield from call.hear(frame)
    if call.settings != recorded.header.settings:
        call.press(False)
        yield from _settle(call)
    yield from call.hang_up()


def _frames(blocks: Iterable[Samples]) -> Iterator[Samples]:
    for block in blocks:
        for start, end in pairwise(range(0, len(block) + FRAME, FRAME)):
            yield block[start:end]


def _apply(call: Call, control: Control) -> None:
    match control:
        case Typed(text=text, heard_as=heard_as):
            call.type(text, heard_as)
        case Pressed(down=down):
            call.press(down)
        case NoiseChanged(source=source, seed=seed):
            call.set_noise(load_noise(source, seed) if source else None, control.snr, control.speech_power)


def _settle(call: Call) -> Iterator[Event]:
    """Mixed-in noise that sounds like speech could keep the call busy for ever, hence the limit."""
    limit = call.now + 120 * RATE
    yield from call.hear(silence(10 * FRAME))
    while not (call.waiting or call.ended) and call.now < limit:
        yield from call.hear(silence(FRAME))
