"""A call on the microphone and the speaker."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from sds.audio.devices import Device
from sds.audio.echo import EchoGuard
from sds.audio.noise import Noise, for_headphones
from sds.audio.soundcard import Block, DeviceLostError, SoundCard
from sds.call import Call, Engine, Settings
from sds.call.events import Event, Play, Stop
from sds.call.executors import Threaded
from sds.errors import SdsError
from sds.recording import Recorder

_LOOK_EVERY = 0.5
"""Seconds between looks for a device that was lost."""


class LiveCall:
    """One call. Making it opens the devices, and the end of `run` closes them."""

    def __init__(
        self,
        engine: Engine,
        microphone: Device,
        speaker: Device,
        settings: Settings | None = None,
        record: Path | None = None,
    ) -> None:
        self._card = SoundCard(microphone, speaker)
        self._pool = ThreadPoolExecutor(1)
        settings = replace(settings or Settings(), latency=self._card.latency)
        self.call = Call(engine, Threaded(self._pool), settings)
        self.echo = EchoGuard()
        try:
            self.recorder = Recorder(record, self.call) if record else None
        except SdsError:
            self._card.close()
            raise
        self.button = False
        """The push-to-talk button, which any thread may set."""

    def add_noise(self, noise: Noise, snr: float, *, in_headphones: bool = False) -> None:
        """Mix noise into what the system hears and, as in the paper's trial, into what the caller hears."""
        self.call.set_noise(noise, snr)
        if in_headphones:
            self._card.play_background(for_headphones(noise, snr))

    def run(self, show: Callable[[Event], None], tell: Callable[[str], None] | None = None) -> None:
        """Hold the call, and show each event. Ctrl-C or an error hangs up before it is raised.

        If there is a way to `tell` the person, a lost device pauses the call until it is back.
        """
        with _deferred_interrupt() as interrupted, closing(self._card):
            try:
                blocks = self._patient_blocks(tell, interrupted) if tell else self._card.blocks()
                self._listen(blocks, show, interrupted)
            finally:
                self._pool.shutdown(wait=False, cancel_futures=True)
                self._pass_on(self.call.hang_up(), show)

    def _patient_blocks(self, tell: Callable[[str], None], interrupted: threading.Event) -> Iterator[Block]:
        """The card's sound, with a wait whenever a device is lost. The call's clock stops meanwhile."""
        lost = None
        while not interrupted.is_set():
            try:
                for block in self._card.blocks():
                    if lost:
                        tell(f"The {lost} is back.")
                        self.echo.distrust()
                        lost = None
                    yield block
            except DeviceLostError as error:
                if not lost:
                    lost = error.device
                    tell(f"The {lost} was lost. Plug it in again to go on, or press Ctrl-C to finish.")
            time.sleep(_LOOK_EVERY)
            while not (interrupted.is_set() or self._card.reconnect()):
                time.sleep(_LOOK_EVERY)

    def _listen(
        self, blocks: Iterator[Block], show: Callable[[Event], None], interrupted: threading.Event
    ) -> None:
        pressed = False
        for block in blocks:
            if interrupted.is_set():
                return
            if self.button != pressed:
                pressed = not pressed
                self.call.press(pressed)
            if block.glitch:
                self.echo.distrust()
            cleaned = self.echo.clean(block.microphone, block.speaker)
            # The button silences the speaker, so nothing need be held back while it is down.
            self._pass_on(self.call.hear(block.microphone if pressed else cleaned), show)
            if self.call.ended:
                self._card.drain()
                return

    def _pass_on(self, events: Sequence[Event], show: Callable[[Event], None]) -> None:
        for event in events:
            if isinstance(event, Play):
                self._card.play(event.audio)
            elif isinstance(event, Stop):
                self._card.stop()
        if self.recorder:
            self.recorder.write(events)
        for event in events:
            show(event)


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Hold Ctrl-C back until the block ends, so that it can't strike in the middle of a recording."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return
    before = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, before)
    if interrupted.is_set():
        raise KeyboardInterrupt
