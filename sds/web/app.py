"""The routes."""

import asyncio
from dataclasses import asdict
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute

from sds.drivers.replay import Mixing
from sds.errors import SdsError
from sds.files import validate
from sds.nbest import NBest
from sds.turn import Turn
from sds.web import turns
from sds.web.exchange import Exchange, OpenCall, rival_of
from sds.web.guard import Guard
from sds.web.lesson import misheard_turns
from sds.web.limits import MAX_CHARACTERS
from sds.web.messages import FileQuery, NewCall, NoiseLevel, TextTurn
from sds.web.plumbing import STATIC, read_body, read_request, refuse, static_files
from sds.web.recordings import Recordings
from sds.web.views import view_turn
from sds.web.voice import hold_call


def create_app(
    exchange: Exchange,
    recordings: Path | None = None,
    token: str | None = None,
    noise: NoiseLevel | None = None,
) -> Starlette:
    """`noise` is where the page's slider starts."""
    api = _Api(exchange, Recordings(recordings, exchange.explainer), noise or NoiseLevel())
    routes = [
        Route("/info", api.info),
        Route("/calls", api.open_call, methods=["POST"]),
        Route("/calls/{id}", api.last_turn),
        Route("/calls/{id}", api.close_call, methods=["DELETE"]),
        Route("/calls/{id}/turns", api.text_turn, methods=["POST"]),
        Route("/calls/{id}/audio", api.file_turns, methods=["POST"]),
        Route("/calls/{id}/lesson", api.lesson_turns, methods=["POST"]),
        WebSocketRoute("/voice", partial(hold_call, exchange=exchange)),
        Route("/recordings", api.recordings),
        Route("/recordings/{name:path}/speech/{index:int}", api.recorded_speech),
        Route("/recordings/{name:path}", api.recording),
    ]
    page = static_files(STATIC)
    return Starlette(
        routes=[Mount("/api", routes=routes), Route("/{file:path}", page, methods=["GET"])],
        middleware=[Middleware(Guard, token)],
        exception_handlers={SdsError: refuse, HTTPException: refuse},
    )


class _Api:
    def __init__(self, exchange: Exchange, recordings: Recordings, noise: NoiseLevel) -> None:
        self._exchange, self._recordings, self._noise = exchange, recordings, noise
        self._limits = exchange.limits

    async def info(self, _: Request) -> Response:
        exchange, system = self._exchange, self._exchange.engine.system
        return JSONResponse(
            {
                "manager": system.manager_name,
                "managers": exchange.managers,
                "rivals": {manager: rival_of(manager) for manager in exchange.managers},
                "noises": list(exchange.noises),
                **self._noise.model_dump(),
                "recognisers": list(exchange.engine.recogniser.models),
                "examples": system.generator.examples,
                "venues": len(system.domain.venues),
                "recording": exchange.record is not None,
                "limits": {**asdict(self._limits), "characters": MAX_CHARACTERS},
            }
        )

    async def open_call(self, request: Request) -> Response:
        asked = await read_request(request, NewCall, self._limits)
        call = self._exchange.open(asked.manager, explain=asked.explain)
        with self._exchange.using(call, voice=asked.speak):
            greeting = await self._view(call, call.conversation.greet(), asked.speak)
        return JSONResponse({"call": call.id, **greeting}, HTTPStatus.CREATED)

    async def last_turn(self, request: Request) -> Response:
        return JSONResponse(self._exchange.find(request.path_params["id"]).last_view)

    async def close_call(self, request: Request) -> Response:
        self._exchange.close(self._exchange.find(request.path_params["id"]))
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def text_turn(self, request: Request) -> Response:
        asked = await read_request(request, TextTurn, self._limits)
        exchange = self._exchange
        call, text, snr = exchange.find(request.path_params["id"]), asked.text or "", asked.snr
        with exchange.using(call, voice=asked.speak or snr is not None):
            exchange.check_turns_left(call)
            if snr is None:
                words = [(text, 1.0)] if asked.words is None else asked.words
            else:
                noise = await asyncio.to_thread(exchange.noise, asked.noise)
                words = await asyncio.to_thread(turns.heard_in_noise, call, text, noise, snr)
            view = await self._answer(call, words, asked.typed if snr is None else False, speak=asked.speak)
        return JSONResponse(view)

    async def lesson_turns(self, request: Request) -> Response:
        call, views = self._exchange.find(request.path_params["id"]), []
        with self._exchange.using(call, voice=False):
            for words in misheard_turns(call.engine.system):
                self._exchange.check_turns_left(call)
                views.append(await self._answer(call, words, typed=False, speak=False))
        return JSONResponse({"turns": views})

    async def file_turns(self, request: Request) -> Response:
        asked = validate(dict(request.query_params), FileQuery, "The address")
        exchange = self._exchange
        call = exchange.find(request.path_params["id"])
        with exchange.using(call, voice=True):
            exchange.check_turns_left(call)
            data = await read_body(request, self._limits.file_bytes, self._limits)
            noise = await asyncio.to_thread(exchange.noise, asked.noise)
            mixing = Mixing(asked.snr, noise.source, noise.seed)
            heard = await asyncio.to_thread(
                turns.turns_in_file, call, data, mixing, self._limits.file_seconds
            )
            call.turns, call.ended = call.turns + len(heard), heard[-1].ended
            views = [await self._view(call, turn, asked.speak and turn is heard[-1]) for turn in heard]
        return JSONResponse({"turns": views})

    def recordings(self, _: Request) -> Response:
        return JSONResponse({"recordings": self._recordings.names()})

    def recording(self, request: Request) -> Response:
        return JSONResponse(self._recordings.turns(request.path_params["name"]))

    def recorded_speech(self, request: Request) -> Response:
        return JSONResponse(self._recordings.speech(**request.path_params))

    async def _answer(
        self, call: OpenCall, words: NBest[str], typed: bool | None, speak: bool
    ) -> dict[str, Any]:
        turn = call.conversation.propose(words, typed)
        view = await self._view(call, turn, speak)
        call.conversation.commit(turn)
        call.turns, call.ended = call.turns + 1, turn.ended
        return view

    async def _view(self, call: OpenCall, turn: Turn, speak: bool) -> dict[str, Any]:
        sound = {"speech": await asyncio.to_thread(turns.spoken, turn, call.engine)} if speak else {}
        call.last_view = view_turn(turn, call)
        return call.last_view | sound
