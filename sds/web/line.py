"""The sound of a call over a WebSocket: one more thin driver of `Call`.

The ordinary page and a trial's page share it. They differ only in the messages that go with the sound.
"""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import numpy as np
import soxr
from starlette.websockets import WebSocket, WebSocketDisconnect

from sds.audio import RATE, Samples, from_pcm, silence, to_pcm
from sds.call import Call
from sds.call.events import Event, Play, Stop
from sds.errors import SdsError
from sds.recording import Recorder
from sds.web.limits import Limits, status_of

LATENCY = 0.1
"""A guess at a browser's delay, in seconds, from getting sound to playing it."""
_STEP = 0.1
"""The most audio, in seconds, that one call works on before the others have their turn."""
_GAP = 0.5
"""After this long without audio the line counts as silent, and time moves on all the same."""
_BURST, _DRIFT = 2.0, 1.05
"""Audio is heard at the speed of speech, but for this many seconds in a burst and a fast clock."""
_FILE_HEADERS = (b"RIFF", b"OggS", b"fLaC", b"\x1aE\xdf\xa3")
_FORMAT = "Send bare samples: mono, 16-bit, little-endian."


async def answer_socket(socket: WebSocket, hold: Callable[[WebSocket], Awaitable[None]]) -> None:
    """A refusal comes as a message, because a browser can't read why a handshake failed."""
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        code = 1000
        try:
            await hold(socket)
        except SdsError as error:
            status = status_of(error)
            code = 1013 if status is HTTPStatus.SERVICE_UNAVAILABLE else 1008
            await asyncio.wait_for(
                socket.send_json({"type": "error", "error": str(error), "status": status}), 1
            )
        await asyncio.wait_for(socket.close(code), 1)


def _holds_floats(data: bytes) -> bool:
    """Read as floats, 16-bit sound is mostly absurdly large or small, and floating-point sound never is."""
    for width in (4, 8):
        numbers = np.frombuffer(data, f"<f{width}", len(data) // width)
        with np.errstate(invalid="ignore"):
            sizes = np.abs(numbers[numbers != 0])
            like_sound = (sizes > 1e-9) & (sizes < 2)
        if len(sizes) >= 32 and like_sound.mean() > 0.95:
            return True
    return False


class VoiceLine(ABC):
    """Feeds a socket's samples to a call at the speed of speech, and sends the call's sound back."""

    def __init__(self, socket: WebSocket, call: Call, rate: int, limits: Limits) -> None:
        self.call = call
        self.recorder: Recorder | None = None
        self._socket, self._rate, self._limits = socket, rate, limits
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        self._began = self._last_message = self._heard_until = time.monotonic()
        self._last_audio = self._due = -math.inf

    @abstractmethod
    def message_for(self, event: Event) -> dict[str, Any] | None:
        """What the client is told of an event other than sound, if anything."""

    @abstractmethod
    async def on_control(self, text: str) -> None:
        """Act on a text frame from the client."""

    async def run(self) -> None:
        """Hold the call until it ends. A client that goes away raises `WebSocketDisconnect`."""
        while not self.call.ended:
            self._check_limits()
            now = time.monotonic()
            if now - max(self._last_audio, self._began) > _GAP:
                await self._hear(silence(round(min(now - self._heard_until, _GAP) * RATE)))
            try:
                async with asyncio.timeout(_STEP / 2):
                    message = await self._socket.receive()
            except TimeoutError:
                continue
            self._last_message = time.monotonic()
            if message["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            if message.get("bytes") is not None:
                await self._on_audio(message["bytes"])
            else:
                await self.on_control(message["text"])
                await asyncio.sleep(0)

    async def pass_on(self, events: list[Event]) -> None:
        """Record the call's events, and send the client its share of them."""
        if self.recorder:
            self.recorder.write(events)
        async with asyncio.timeout(self._limits.voice_idle_seconds):
            for event in events:
                await self.send(event)

    def _check_limits(self) -> None:
        limits, now = self._limits, time.monotonic()
        if now - self._began > limits.voice_seconds:
            raise SdsError(f"A voice call may last {limits.voice_seconds:g} s. Start a new one.")
        if now - self._last_message > limits.voice_idle_seconds:
            raise SdsError(f"Nothing came for {limits.voice_idle_seconds:g} s. Keep sending audio.")

    async def _on_audio(self, data: bytes) -> None:
        if len(data) % 2:
            raise SdsError(f"The audio has an odd number of bytes. {_FORMAT}")
        if self._last_audio < 0 and data.startswith(_FILE_HEADERS):
            raise SdsError(f"The audio begins with the header of a file. {_FORMAT}")
        if _holds_floats(data):
            raise SdsError(f"The audio is floating-point numbers. {_FORMAT}")
        audio, step = from_pcm(data), round(_STEP * self._rate)
        for start in range(0, len(audio), step):
            part, now = audio[start : start + step], time.monotonic()
            self._due = max(self._due, now - _BURST) + len(part) / self._rate / _DRIFT
            await asyncio.sleep(self._due - now)
            await self._hear(self._resampler.resample_chunk(part))
            self._last_audio = time.monotonic()

    async def _hear(self, audio: Samples) -> None:
        self._heard_until = time.monotonic()
        await self.pass_on(self.call.hear(audio))

    async def send(self, event: Event) -> None:
        """Give the client its share of one event."""
        if isinstance(event, Play):
            for start in range(0, len(event.audio), RATE):
                await self._socket.send_bytes(to_pcm(event.audio[start : start + RATE]))
        elif isinstance(event, Stop):
            await self._socket.send_json({"type": "stop"})
        elif message := self.message_for(event):
            await self._socket.send_json(message)
