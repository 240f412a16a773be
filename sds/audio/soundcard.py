"""Playing and capturing. Each device has its own stream: PortAudio's two-way ones die on an underrun."""

import os
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soxr

from sds.audio import RATE, Samples, silence
from sds.audio.devices import BLOCK, NAMES, Device, Direction, find_again, open_stream
from sds.audio.downmix import Downmix
from sds.errors import SdsError

_BLOCK = round(BLOCK * RATE)
_PATIENCE = 3.0
"""A lost device raises nothing. It is taken as lost after this many seconds without a block."""


class DeviceLostError(SdsError):
    def __init__(self, kind: Direction) -> None:
        self.device = NAMES[kind]
        super().__init__(f"The {self.device} was lost. Plug it in again, and start a new call.")


class Block(NamedTuple):
    microphone: Samples
    speaker: Samples
    """What was handed to the speaker meanwhile, without the background."""
    glitch: bool
    """Samples were lost, so the echo's delay may have changed."""


class _Exchange(NamedTuple):
    kind: Direction
    audio: Samples
    glitch: bool


class SoundCard:
    """A speaker and a microphone, which run from the first of the `blocks` until `close`.

    Without a microphone, silence keeps time with the speaker.
    """

    def __init__(self, microphone: Device | None, speaker: Device) -> None:
        self._lock = threading.Lock()
        self._queued = self._ready = silence(0)
        self._background = silence(1)
        self._position = 0
        self._devices: dict[Direction, Device] = {"input": microphone} if microphone else {}
        self._devices["output"] = speaker
        self._streams: dict[Direction, Any] = {}
        with ExitStack() as stack:
            stack.enter_context(_c_libraries_muted())
            stack.callback(self._close_streams)
            self._open_streams()
            self._open = stack.pop_all()

    def close(self) -> None:
        self._open.close()

    def reconnect(self) -> bool:
        """Try to open the devices again after a `DeviceLostError`. What was still to be played is kept."""
        self._close_streams()
        try:
            self._devices = find_again(self._devices)
            self._open_streams()
        except SdsError:
            return False
        return True

    def _open_streams(self) -> None:
        self._exchanges: queue.SimpleQueue[_Exchange] = queue.SimpleQueue()
        self._downmix = Downmix()
        for kind, device in self._devices.items():
            self._streams[kind] = open_stream(kind, device, self._capture if kind == "input" else self._feed)
        self._to_speaker = _resampler(RATE, self._streams["output"].samplerate)

    def _close_streams(self) -> None:
        while self._streams:
            self._streams.popitem()[1].close()

    @property
    def queued(self) -> int:
        """How many samples are still to be played."""
        return len(self._queued)

    @property
    def latency(self) -> float:
        """Seconds from `play` to the sound, on the microphone's clock."""
        return float(self._streams["output"].latency) + 2 * BLOCK

    def blocks(self) -> Iterator[Block]:
        """The two devices' sound side by side, however their clocks drift or stall."""
        played, glitch = silence(0), False
        backlogs = deque([0], round(0.5 / BLOCK))
        for exchange in self._run():
            glitch |= exchange.glitch
            count = len(exchange.audio)
            if "input" not in self._streams:
                yield Block(silence(count), exchange.audio, exchange.glitch)
            elif exchange.kind == "output":
                played = np.concatenate([played, exchange.audio])
            else:
                backlogs.append(len(played) - count)
                # A sound must be listed before its echo, so the speaker's track can't be left to lag.
                surplus = min(backlogs) - _BLOCK if min(backlogs) > 2 * _BLOCK else 0
                played = np.concatenate([silence(max(0, -backlogs[-1])), played[surplus:]])
                yield Block(exchange.audio, played[:count], glitch or surplus > 0 or backlogs[-1] < 0)
                played, glitch = played[count:], False

    def play(self, audio: Samples) -> None:
        with self._lock:
            self._queued = np.concatenate([self._queued, audio])

    def stop(self) -> None:
        """Drop what is queued, with a fade too short to hear but long enough not to click."""
        with self._lock:
            last = self._queued[: RATE // 200]
            self._queued = last * np.linspace(1, 0, len(last), dtype=np.float32)

    def play_background(self, loop: Samples) -> None:
        """Play this over and over, under everything else."""
        self._background = loop

    def drain(self) -> None:
        """Wait until all is heard. Closing at once would cut off the end of the last word."""
        time.sleep(self.queued / RATE + self.latency + 0.1)

    def _run(self) -> Iterator[_Exchange]:
        for kind, stream in self._streams.items():
            try:
                stream.start()
            except Exception as error:  # sounddevice's own, which can't be named without importing it.
                raise DeviceLostError(kind) from error
        first = next(iter(self._streams))
        from_microphone = _resampler(self._streams[first].samplerate, RATE)
        waited = dict.fromkeys(self._streams, 0.0)
        while True:
            try:
                kind, audio, glitch = self._exchanges.get(timeout=_PATIENCE)
            except queue.Empty:
                raise DeviceLostError(first) from None
            for other in waited:
                waited[other] = 0.0 if other == kind else waited[other] + BLOCK
                if waited[other] > _PATIENCE:
                    raise DeviceLostError(other)
            yield _Exchange(kind, from_microphone(audio) if kind == "input" else audio, glitch)

    def _capture(self, heard: Samples, _count: int, _time: object, status: object) -> None:
        """This and `_feed` run on PortAudio's threads."""
        self._exchanges.put(_Exchange("input", self._downmix.mono(heard), bool(status)))

    def _feed(self, out: Samples, count: int, _time: object, status: object) -> None:
        while len(self._ready) < count:
            with self._lock:
                block, self._queued = self._queued[:_BLOCK], self._queued[_BLOCK:]
            block = np.concatenate([block, silence(_BLOCK - len(block))])
            self._exchanges.put(_Exchange("output", block, bool(status)))
            under = self._background.take(
                np.arange(_BLOCK) + self._position % len(self._background), mode="wrap"
            )
            self._position += _BLOCK
            self._ready = np.concatenate([self._ready, self._to_speaker(block + under)])
        out[:], self._ready = np.clip(self._ready[:count, None], -1, 1), self._ready[count:]


def _resampler(source: float, target: float) -> Callable[[Samples], Samples]:
    """Better qualities hold sound back for longer, and speech gains nothing from them."""
    resample: Callable[[Samples], Samples] = soxr.ResampleStream(
        source, target, 1, quality="LQ"
    ).resample_chunk
    return resample


@contextmanager
def _c_libraries_muted() -> Iterator[None]:
    """ALSA and PortAudio print lines of their source at each underrun. Python's messages still get out."""
    if sys.platform != "linux":
        yield
        return
    with (
        os.fdopen(os.dup(2), "w", buffering=1) as real,
        Path(os.devnull).open("w") as null,
        redirect_stderr(real),
    ):
        os.dup2(null.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(real.fileno(), 2)
