"""The recorded calls that the server was given. It reads no other file for a client."""

from http import HTTPStatus
from pathlib import Path
from typing import Any

from sds.audio import RATE
from sds.domain import Domain
from sds.errors import SdsError
from sds.recording import RecordedCall, Track
from sds.recording.schema import LOG
from sds.web.limits import RefusalError
from sds.web.plumbing import as_base64
from sds.web.views import view_logged

_MISSING = "There is no such recording or turn. List them with GET /api/recordings."


class Recordings:
    def __init__(self, folder: Path | None, domain: Domain) -> None:
        self._folder, self._domain = folder and folder.resolve(), domain

    def names(self) -> list[str]:
        return list(self._folders())

    def turns(self, name: str) -> dict[str, Any]:
        call = self._open(name)
        turns = [
            {**view_logged(turn.line, self._domain), "outcome": turn.outcome, "played": turn.played}
            for turn in call.turns
        ]
        return {"name": name, "manager": call.header.manager, "began": call.header.began, "turns": turns}

    def speech(self, name: str, index: int) -> dict[str, str]:
        """What the caller said in one turn, without added noise, and the reply."""
        call = self._open(name)
        if index >= len(call.turns):
            raise RefusalError(HTTPStatus.NOT_FOUND, _MISSING)
        turn = call.turns[index]
        start, end = (turn.speech or [turn.at])[0], (turn.ended_at or call.length) + RATE // 5
        audio = call.audio(Track.MICROPHONE, start, end) + call.audio(Track.SYSTEM, start, end)
        return {"speech": as_base64(audio)}

    def _folders(self) -> dict[str, Path]:
        """A name is only ever looked up here, and never joined to a path."""
        if not self._folder:
            return {}
        logs = sorted(log for log in self._folder.rglob(LOG) if not log.is_symlink())
        names = [log.parent.relative_to(self._folder).parts or [self._folder.name] for log in logs]
        return {"/".join(name): log.parent for name, log in zip(names, logs, strict=True)}

    def _open(self, name: str) -> RecordedCall:
        folder = self._folders().get(name)
        if folder is None:
            raise RefusalError(HTTPStatus.NOT_FOUND, _MISSING)
        if any(file.is_symlink() for file in folder.iterdir()):
            raise SdsError(f"The recording {name} holds a link to another file. Put a copy in its place.")
        return RecordedCall.open(folder)
