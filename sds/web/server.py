"""Listening on a port."""

import socket
import ssl
from pathlib import Path
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp

from sds.errors import SdsError
from sds.web.limits import Limits


class Certificate(NamedTuple):
    """What HTTPS needs, as PEM files."""

    chain: Path
    key: Path | None
    """None if the key is in the chain's file."""

    def check(self) -> None:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.chain, self.key, password="")
        except OSError as error:
            raise SdsError(
                f"Can't use {self.chain} with the key in {self.key or self.chain}: {error.strerror}. "
                "Give --certificate and --key a matching pair of PEM files, with no passphrase."
            ) from error


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise SdsError(
            f"Can't listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from error
    # Connections inherit this. Without it, each reply's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket, token: str | None, *, secure: bool = False) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    scheme, name = "https" if secure else "http", f"[{host}]" if ":" in host else host
    return f"{scheme}://{name}:{port}/{f'?token={token}' if token else ''}"


def make_server(app: ASGIApp, limits: Limits, certificate: Certificate | None = None) -> uvicorn.Server:
    """Nothing is logged for a request, because its address may hold the token or a call's id."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=limits.message_bytes,
        ws_per_message_deflate=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
        ssl_certfile=certificate.chain if certificate else None,
        ssl_keyfile=certificate.key if certificate else None,
    )
    return uvicorn.Server(config)
