"""What one server will take on, and how it says no."""

from dataclasses import dataclass
from http import HTTPStatus

from sds.errors import SdsError

MAX_CHARACTERS = 500
"""In a typed turn, or in each of its hypotheses."""
MAX_HYPOTHESES = 20


@dataclass(frozen=True)
class Limits:
    calls: int = 5000
    voice_calls: int = 48
    """How many calls may use the recognisers or the voice at once."""
    turns: int = 500
    idle_seconds: float = 900
    """A call that is left alone for this long is forgotten."""
    voice_seconds: float = 1800
    """How long a WebSocket, or the body of a request, may last."""
    voice_idle_seconds: float = 30
    """How long a WebSocket, or the body of a request, may send or read nothing."""
    message_bytes: int = 65_536
    file_bytes: int = 25_000_000
    file_seconds: float = 120


class RefusalError(SdsError):
    """An error with an HTTP status. Any other `SdsError` is a bad request."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def status_of(error: SdsError) -> HTTPStatus:
    return error.status if isinstance(error, RefusalError) else HTTPStatus.BAD_REQUEST
