"""A subject's call. Their browser gets the system's sound and whose turn it is, and nothing else."""

from concurrent.futures import Executor
from http import HTTPStatus
from typing import Any, Literal

from pydantic import BaseModel
from starlette.websockets import WebSocket

from sds.audio import RATE
from sds.call import Call, Settings
from sds.call.events import Event, Reply, ReplyEnded
from sds.call.executors import Threaded
from sds.drivers.synthesised import LONGEST_CALL_SECONDS
from sds.recording import Recorder
from sds.trials.session import Attempt
from sds.web.limits import Limits, RefusalError
from sds.web.line import LATENCY, VoiceLine
from sds.web.messages import read_message
from sds.web.trial.lobby import Visitor

LOST_AFTER = 2.5 * Settings.patience
"""Seconds without a message after which the connection counts as lost. The system hangs up at the third
silence, and a call that ended so would count as the subject's failure."""


class _HangUp(BaseModel):
    """The only thing that a subject's browser may send besides sound."""

    type: Literal["hang_up"]


class SubjectLine(VoiceLine):
    def __init__(
        self, socket: WebSocket, rate: int, visitor: Visitor, attempt: Attempt, pool: Executor
    ) -> None:
        call = Call(attempt.engine, Threaded(pool), Settings(latency=LATENCY))
        super().__init__(socket, call, rate, Limits(voice_idle_seconds=LOST_AFTER))
        self._visitor, self._attempt = visitor, attempt

    async def hold(self, speech_power: float | None) -> None:
        """The call counts if it was ended by a goodbye, the button or the time limit, and not by a fault."""
        slot = self._attempt.slot
        self._attempt.expect_voice(self.call, speech_power)
        self.call.set_noise(self._attempt.noise, slot.task.snr)
        with Recorder(slot.folder, self.call) as self.recorder:
            try:
                await self.run()
            finally:
                if self.call.ended:
                    self._attempt.conclude(self.recorder.folder)

    async def on_control(self, text: str) -> None:
        read_message(text, _HangUp)
        await self.pass_on(self.call.hang_up())

    async def pass_on(self, events: list[Event]) -> None:
        if self.call.now >= LONGEST_CALL_SECONDS * RATE:
            events = [*events, *self.call.hang_up()]
        self._attempt.follow(events)
        await super().pass_on(events)
        if self._visitor.waiting and not self.call.ended:
            raise RefusalError(HTTPStatus.CONFLICT, "This call was ended from another window.")

    def message_for(self, event: Event) -> dict[str, Any] | None:
        match event:
            case Reply():
                return {"type": "speaking"}
            case ReplyEnded():
                return {"type": "listening"}
        return None
