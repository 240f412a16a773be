"""What the ordinary server and a trial's server both need of HTTP."""

import asyncio
import base64
import mimetypes
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles

from sds.audio import Samples, to_pcm
from sds.errors import SdsError
from sds.web.limits import Limits, RefusalError, status_of
from sds.web.messages import read_message

T = TypeVar("T")

STATIC = Path(__file__).with_name("static")
"""The ordinary page's files."""


def static_files(folder: Path) -> StaticFiles:
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry often says text/plain.
    return StaticFiles(directory=folder, html=True)


def as_base64(audio: Samples) -> str:
    """Sound as JSON carries it: 16-bit samples at 16 kHz."""
    return base64.b64encode(to_pcm(audio)).decode()


async def read_body(request: Request, most: int, limits: Limits) -> bytes:
    """A body of more than `most` bytes is refused as soon as that is known."""
    too_large = RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send at most {most:,} bytes.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    clock, patience = asyncio.get_running_loop().time, limits.voice_idle_seconds
    try:
        async with asyncio.timeout(limits.voice_seconds), asyncio.timeout(patience) as idle:
            async for chunk in request.stream():
                idle.reschedule(clock() + patience)
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise RefusalError(HTTPStatus.REQUEST_TIMEOUT, "The request broke off. Send it again.") from None
    return bytes(body)


async def read_request(request: Request, schema: type[T], limits: Limits) -> T:
    return read_message(await read_body(request, limits.message_bytes, limits), schema)


async def refuse(_: Request, error: Exception) -> Response:
    """The handler of `SdsError` and `HTTPException`: every refusal is JSON with one message."""
    if isinstance(error, HTTPException):
        return JSONResponse({"error": f"{error.detail}."}, error.status_code, error.headers)
    assert isinstance(error, SdsError)
    return JSONResponse({"error": str(error)}, status_of(error))
