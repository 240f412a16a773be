"""A call over a WebSocket: one more thin driver of `Call`."""

import asyncio
import math
import time
from contextlib import ExitStack, suppress
from functools import cache
from http import HTTPStatus

import numpy as np
import soxr
from starlette.websockets import WebSocket, WebSocketDisconnect

from sds.audio import RATE, Samples, from_pcm, silence, to_pcm
from sds.call import Call, Settings
from sds.call.events import Ended, Event, Partial, Play, Reply, ReplyEnded, SpeechStarted, Stop
from sds.call.executors import Threaded
from sds.errors import SdsError
from sds.files import validate
from sds.recording import Recorder
from sds.web.exchange import Exchange, OpenCall
from sds.web.limits import status_of
from sds.web.messages import Control, NoiseLevel, TypedMessage, VoiceQuery, read_message
from sds.web.views import view_turn

_LATENCY = 0.1
"""A guess at a browser's delay, in seconds, from getting sound to playing it."""
_STEP = 0.1
"""The most audio, in seconds, that one call works on before the others have their turn."""
_GAP = 0.5
"""After this long without audio the line counts as silent, and time moves on all the same."""
_BURST, _DRIFT = 2.0, 1.05
"""Audio is heard at the speed of speech, but for this many seconds in a burst and a fast clock."""
_FILE_HEADERS = (b"RIFF", b"OggS", b"fLaC", b"\x1aE\xdf\xa3")
_FORMAT = "Send bare samples: mono, 16-bit, little-endian."


async def hold_call(socket: WebSocket, exchange: Exchange) -> None:
    """A refusal comes as a message, because a browser can't read why a handshake failed."""
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        code = 1000
        try:
            await _connect(socket, exchange)
        except SdsError as error:
            status = status_of(error)
            code = 1013 if status is HTTPStatus.SERVICE_UNAVAILABLE else 1008
            await asyncio.wait_for(
                socket.send_json({"type": "error", "error": str(error), "status": status}), 1
            )
        await asyncio.wait_for(socket.close(code), 1)


async def _connect(socket: WebSocket, exchange: Exchange) -> None:
    given = {key: value for key, value in socket.query_params.items() if key != "token"}
    query = validate(given, VoiceQuery, "The address")
    with ExitStack() as stack:
        if query.call:
            open_call = exchange.find(query.call)
        else:
            open_call = exchange.open(query.manager)
            stack.callback(exchange.close, open_call)
        if exchange.record and open_call.turns:
            raise SdsError("This server records voice calls from their beginning. Start a new call.")
        stack.enter_context(exchange.using(open_call, voice=True))
        line = _Line(socket, exchange, open_call, query)
        stack.callback(line.call.hang_up)
        if exchange.record:
            line.recorder = stack.enter_context(Recorder(exchange.record, line.call))
        await line.set_noise(query)
        await line.run()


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


class _Line:
    def __init__(self, socket: WebSocket, exchange: Exchange, open_call: OpenCall, query: VoiceQuery) -> None:
        self._socket, self._exchange, self._open_call = socket, exchange, open_call
        settings = Settings(barge_in=query.barge_in, latency=_LATENCY, greet=not open_call.turns)
        self.call = Call(open_call.engine, Threaded(exchange.pool), settings, open_call.conversation)
        self.recorder: Recorder | None = None
        self._rate = query.rate
        self._resampler = soxr.ResampleStream(query.rate, RATE, 1, quality="LQ")
        self._noises = cache(exchange.noise)
        self._began = self._last_message = self._heard_until = time.monotonic()
        self._last_audio = self._due = -math.inf

    async def set_noise(self, level: NoiseLevel) -> None:
        if level.snr is None:
            self.call.set_noise(None)
        else:
            self.call.set_noise(await asyncio.to_thread(self._noises, level.noise), level.snr)

    async def run(self) -> None:
        await self._socket.send_json({"type": "ready", "call": self._open_call.id, "rate": RATE})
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
                await self._on_control(message["text"])

    def _check_limits(self) -> None:
        limits, now = self._exchange.limits, time.monotonic()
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

    async def _on_control(self, text: str) -> None:
        control = read_message(text, Control).root
        if isinstance(control, TypedMessage):
            self._exchange.count_turn(self._open_call)
            self.call.type(control.text)
        else:
            await self.set_noise(control)
        await asyncio.sleep(0)

    async def _hear(self, audio: Samples) -> None:
        self._heard_until = time.monotonic()
        events = self.call.hear(audio)
        if self.recorder:
            self.recorder.write(events)
        async with asyncio.timeout(self._exchange.limits.voice_idle_seconds):
            for event in events:
                await self._send(event)

    async def _send(self, event: Event) -> None:
        send = self._socket.send_json
        match event:
            case SpeechStarted():
                await send({"type": "speech_started"})
            case Partial(words=words):
                await send({"type": "partial", "words": words})
            case Reply(turn=turn):
                if event.speech:
                    self._exchange.count_turn(self._open_call)
                view = view_turn(turn, self.call.engine.system.domain)
                await send({"type": "turn", **event.as_json(), **view})
            case Play(audio=audio):
                for start in range(0, len(audio), RATE):
                    await self._socket.send_bytes(to_pcm(audio[start : start + RATE]))
            case Stop():
                await send({"type": "stop"})
            case ReplyEnded(outcome=outcome, played=played):
                await send({"type": "reply_ended", "outcome": outcome, "played": round(played, 3)})
            case Ended(counts=counts):
                self._open_call.ended = True
                await send({"type": "ended", "counts": counts})
