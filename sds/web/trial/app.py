"""The routes of a trial's server. It has none of the ordinary page's, so no key can open those."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import Mount, Route, WebSocketRoute

from sds.errors import SdsError
from sds.trials.rig import Rig
from sds.web.guard import OriginGuard
from sds.web.plumbing import STATIC, refuse, static_files
from sds.web.trial.keys import AccessKeys
from sds.web.trial.lobby import Lobby
from sds.web.trial.researcher import ResearcherApi
from sds.web.trial.subject import SubjectApi

_SHARED = (
    "base.css",
    "capture.js",
    "dom.js",
    "http.js",
    "icon.svg",
    "line.js",
    "microphone.js",
    "speaker.js",
)
"""The files that a trial's pages take from the ordinary page."""


def create_trial_app(lobby: Lobby, rig: Rig, keys: AccessKeys) -> Starlette:
    subject, researcher = SubjectApi(lobby, rig, keys), ResearcherApi(lobby, rig, keys)
    api = [
        Route("/consent", subject.welcome),
        Route("/consent", subject.consent, methods=["POST"]),
        Route("/session", subject.session),
        Route("/session", subject.withdraw, methods=["DELETE"]),
        Route("/sound-check", subject.sound_check),
        Route("/background", subject.background),
        WebSocketRoute("/voice", subject.call),
        Route("/answers", subject.answers, methods=["POST"]),
        Route("/subjects", researcher.progress),
        Route("/subjects/{subject}", researcher.delete, methods=["DELETE"]),
        Route("/subjects/{subject}/tasks/{task:int}", researcher.turns),
        Route("/subjects/{subject}/transcripts", researcher.transcribe, methods=["POST"]),
    ]
    shared, own = static_files(STATIC), static_files(Path(__file__).with_name("static"))
    return Starlette(
        routes=[
            Mount("/api", routes=api),
            Route("/researcher", researcher.page),
            *(Route(f"/{name}", shared, methods=["GET"]) for name in _SHARED),
            Route("/{file:path}", own, methods=["GET"]),
        ],
        middleware=[Middleware(OriginGuard)],
        exception_handlers={SdsError: refuse, HTTPException: refuse},
    )
