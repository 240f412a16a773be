"""The routes of a subject's page. Nothing that they send names a manager, a noise level or a belief."""

import asyncio
import os
import secrets
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Any

from pydantic import Field
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.websockets import WebSocket

from sds.audio import RATE
from sds.audio.noise import for_headphones
from sds.errors import SdsError
from sds.files import validate
from sds.trials.clips import prepare_sheet
from sds.trials.questionnaire import FOUND, NATURAL, SURVEY, Responses
from sds.trials.rig import Rig
from sds.trials.session import Attempt, SessionStep, consent_text, next_step, scenario
from sds.web.limits import Limits, RefusalError
from sds.web.line import answer_socket
from sds.web.plumbing import as_base64, read_request
from sds.web.trial.keys import AccessKeys
from sds.web.trial.line import SubjectLine
from sds.web.trial.lobby import Lobby, Visitor

_BACKGROUND = 20 * RATE
"""The browser plays this much of the noise in a loop."""


@dataclass(frozen=True)
class _CallQuery:
    rate: Annotated[int, Field(ge=8000, le=192_000)]
    speech_power: Annotated[float, Field(ge=1e-6, le=1)] | None = None
    """Of the subject's voice, as the check of their microphone measured it."""


class SubjectApi:
    def __init__(self, lobby: Lobby, rig: Rig, keys: AccessKeys) -> None:
        self._lobby, self._trial, self._rig, self._keys = lobby, lobby.trial, rig, keys
        self._consent = consent_text(lobby.trial)
        self._pool = ThreadPoolExecutor(2 * (os.cpu_count() or 1))

    async def welcome(self, request: Request) -> Response:
        """It takes no seat, so a preview of the link costs nothing."""
        self._keys.check_invitation(request)
        self._lobby.seat_for_newcomer()
        return JSONResponse({"consent": self._consent, "away_minutes": self._lobby.limits.away_minutes})

    async def consent(self, request: Request) -> Response:
        self._keys.check_invitation(request)
        return JSONResponse({"key": self._keys.of_subject(self._lobby.admit().id)}, HTTPStatus.CREATED)

    async def session(self, request: Request) -> Response:
        subject_id = self._keys.subject_id(request)
        if subject_id in self._lobby.visitors:
            return JSONResponse({"id": subject_id, **self._stage(self._visitor(request))})
        stage = "unseated" if subject_id in self._lobby.unseated else "deleted"
        return JSONResponse({"id": subject_id, "stage": stage})

    async def withdraw(self, request: Request) -> Response:
        await self._lobby.delete(self._keys.subject_id(request))
        return await self.session(request)

    async def sound_check(self, request: Request) -> Response:
        """The system's voice says three digits, which the page asks for."""
        self._visitor(request)
        digits = [str(2 + secrets.randbelow(8)) for _ in range(3)]
        speech = await asyncio.to_thread(self._rig.system_voice.speak, f"Please type: {', '.join(digits)}.")
        return JSONResponse({"digits": "".join(digits), "speech": as_base64(speech)})

    async def background(self, request: Request) -> Response:
        """The noise for the headphones comes as samples at their level, and so with no number."""
        attempt = Attempt(self._rig, self._step(request, called=False).slot)
        noise = await asyncio.to_thread(for_headphones, attempt.noise, attempt.slot.task.snr)
        return JSONResponse({"sound": as_base64(noise[:_BACKGROUND])})

    async def call(self, socket: WebSocket) -> None:
        await answer_socket(socket, self._hold_call)

    async def answers(self, request: Request) -> Response:
        subject = self._visitor(request).subject
        responses = await read_request(request, Responses, Limits())
        if responses.survey.keys() != SURVEY.keys():
            raise SdsError(f"Answer each of these, and no others: {', '.join(SURVEY)}.")
        self._step(request, called=True).answer(responses)
        if next_step(self._trial, subject) is None:
            async with self._lobby.holding(subject.id) as visitor:
                visitor.finished = True
                await asyncio.to_thread(prepare_sheet, self._trial, subject)
        return await self.session(request)

    async def _hold_call(self, socket: WebSocket) -> None:
        subject_id = self._keys.subject_id(socket)
        query = validate(dict(socket.query_params), _CallQuery, "The address")
        async with self._lobby.holding(subject_id) as visitor:
            attempt = Attempt(self._rig, self._step(socket, called=False).slot)
            with self._lobby.line_for(visitor):
                try:
                    await SubjectLine(socket, query.rate, visitor, attempt, self._pool).hold(
                        query.speech_power
                    )
                except RefusalError:
                    raise
                except SdsError as error:
                    # Its words might name a manager or a path, so only the researcher gets them.
                    print(f"A call of {subject_id} broke off: {error}", file=sys.stderr)
                    raise SdsError("The call broke off. Please make it again.") from error
        await socket.send_json({"type": "ended", "counted": attempt.slot.finished})

    def _visitor(self, connection: HTTPConnection) -> Visitor:
        visitor = self._lobby.find(self._keys.subject_id(connection))
        visitor.seen = time.monotonic()
        return visitor

    def _step(self, connection: HTTPConnection, *, called: bool) -> SessionStep:
        """A request names its task, so that a stale window can't call or answer for another."""
        step = next_step(self._trial, self._visitor(connection).subject)
        if (
            not step
            or str(step.number) != connection.query_params.get("task")
            or step.slot.finished != called
        ):
            raise RefusalError(HTTPStatus.CONFLICT, "That step has been done already.")
        return step

    def _stage(self, visitor: Visitor) -> dict[str, Any]:
        step = next_step(self._trial, visitor.subject)
        if step is None:
            return {"stage": "finished", "code": self._keys.completion_code(visitor.subject.id)}
        task = {
            "task": step.number,
            "tasks": len(self._trial.slots_of(visitor.subject)),
            "scenario": scenario(self._rig, step.slot),
        }
        if not step.slot.finished:
            return {"stage": "call", **task}
        ratings = {name: question._asdict() for name, question in {"natural": NATURAL, **SURVEY}.items()}
        return {"stage": "questions", **task, "found": FOUND, "ratings": ratings}
