"""Who may use the server. Any page that the user visits can send requests to a port on their machine."""

import ipaddress
import secrets
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sds.web.limits import RefusalError

_COOKIE = "sds_token"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def same_secret(offered: str, secret: str) -> bool:
    """Compared in constant time, so that a guess learns nothing from the wait."""
    return secrets.compare_digest(offered.encode(), secret.encode())


class OriginGuard:
    """Keeps out the pages of other sites. It is enough for a server whose every route wants a key."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        try:
            self._check(connection)
        except RefusalError as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await JSONResponse({"error": str(refusal)}, refusal.status)(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers(connection))
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _headers(self, connection: HTTPConnection) -> dict[str, str]:
        return _HEADERS

    def _check(self, connection: HTTPConnection) -> None:
        host = connection.headers.get("host", "")
        if connection.headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise RefusalError(HTTPStatus.FORBIDDEN, "Pages from other sites may not use this server.")


class Guard(OriginGuard):
    """Without a token, only requests to a loopback name get in, which defeats DNS rebinding."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        super().__init__(app)
        self._token = token

    def _headers(self, connection: HTTPConnection) -> dict[str, str]:
        if self._token and "token" in connection.query_params:
            return _HEADERS | {"Set-Cookie": f"{_COOKIE}={self._token}; Path=/; HttpOnly; SameSite=Strict"}
        return _HEADERS

    def _check(self, connection: HTTPConnection) -> None:
        host = connection.headers.get("host", "")
        name, _, port = host.rpartition(":")
        if not (self._token or is_loopback(name if port.isdecimal() else host)):
            raise RefusalError(HTTPStatus.FORBIDDEN, "Use the address that `sds serve` printed.")
        super()._check(connection)
        if self._token:
            offers = (
                connection.headers.get("authorization", "").removeprefix("Bearer "),
                connection.query_params.get("token", ""),
                connection.cookies.get(_COOKIE, ""),
            )
            if not any(same_secret(offer, self._token) for offer in offers):
                raise RefusalError(HTTPStatus.UNAUTHORIZED, "Give the token that `sds serve` printed.")
