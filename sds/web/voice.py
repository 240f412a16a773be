"""The ordinary page's voice calls, whose client is told all that the system hears and believes."""

import asyncio
from contextlib import ExitStack
from functools import cache, partial
from typing import Any

from starlette.websockets import WebSocket

from sds.audio import RATE
from sds.call import Call, Settings
from sds.call.events import Ended, Event, Outcome, Partial, Play, Reply, ReplyEnded, SpeechStarted
from sds.call.executors import Threaded
from sds.errors import SdsError
from sds.files import validate
from sds.recording import Recorder
from sds.web.exchange import Exchange, OpenCall
from sds.web.line import LATENCY, VoiceLine, answer_socket
from sds.web.messages import ControlMessage, NoiseLevel, SpeakChange, TypedMessage, VoiceQuery, read_message
from sds.web.turns import heard_in_noise
from sds.web.views import view_turn


async def hold_call(socket: WebSocket, exchange: Exchange) -> None:
    await answer_socket(socket, partial(_connect, exchange=exchange))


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
        open_call.conversation.is_read = not query.speak
        await line.set_noise(query)
        await socket.send_json({"type": "ready", "call": open_call.id, "rate": RATE})
        await line.run()


class _Line(VoiceLine):
    def __init__(self, socket: WebSocket, exchange: Exchange, open_call: OpenCall, query: VoiceQuery) -> None:
        settings = Settings(barge_in=query.barge_in, latency=LATENCY, greet=not open_call.turns)
        call = Call(open_call.engine, Threaded(exchange.pool), settings, open_call.conversation)
        super().__init__(socket, call, query.rate, exchange.limits)
        self._exchange, self._open_call = exchange, open_call
        self._noises = cache(exchange.noise)
        self._level = NoiseLevel()

    async def set_noise(self, level: NoiseLevel) -> None:
        self._level = level
        if level.snr is None:
            self.call.set_noise(None)
        else:
            self.call.set_noise(await asyncio.to_thread(self._noises, level.noise), level.snr)

    async def on_control(self, text: str) -> None:
        control = read_message(text, ControlMessage).root
        if isinstance(control, TypedMessage):
            await self._type(control)
        elif isinstance(control, SpeakChange):
            self._open_call.conversation.is_read = not control.speak
        else:
            await self.set_noise(control)

    async def _type(self, message: TypedMessage) -> None:
        self._exchange.count_turn(self._open_call)
        heard_as, snr = None, self._level.snr
        if message.in_noise and snr is not None:
            noise = await asyncio.to_thread(self._exchange.noise, self._level.noise)
            heard_as = await asyncio.to_thread(heard_in_noise, self._open_call, message.text, noise, snr)
        self.call.type(message.text, heard_as)

    async def send(self, event: Event) -> None:
        if not (isinstance(event, Play) and self._open_call.conversation.is_read):
            await super().send(event)

    def message_for(self, event: Event) -> dict[str, Any] | None:
        match event:
            case SpeechStarted():
                return {"type": "speech_started"}
            case Partial(words=words):
                return {"type": "partial", "words": words}
            case Reply(turn=turn):
                if event.speech:
                    self._exchange.count_turn(self._open_call)
                self._open_call.last_view = {**event.as_json(), **view_turn(turn, self._open_call)}
                return {"type": "turn", **self._open_call.last_view}
            case ReplyEnded(outcome=outcome, played=played):
                if outcome is Outcome.INTERRUPTED and self._open_call.conversation.is_read:
                    outcome, played = Outcome.PLAYED, 1.0
                return {"type": "reply_ended", "outcome": outcome, "played": round(played, 3)}
            case Ended(counts=counts):
                self._open_call.ended = True
                return {"type": "ended", "counts": counts}
        return None
