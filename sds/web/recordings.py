"""The recorded calls that the server was given. For a client it reads only those, and their domains."""

from http import HTTPStatus
from pathlib import Path, PureWindowsPath
from typing import Any

from sds.audio import RATE
from sds.call.events import NoiseChanged, Typed
from sds.domain import default_folder, load_domain
from sds.errors import SdsError
from sds.recording import RecordedCall, Track
from sds.recording.reader import RecordedTurn
from sds.recording.schema import LOG
from sds.web.explaining import Explainer
from sds.web.limits import RefusalError
from sds.web.logged_turns import as_turn
from sds.web.plumbing import as_base64
from sds.web.views import with_venues

_MISSING = "There is no such recording or turn. List them with GET /api/recordings."


class Recordings:
    def __init__(self, folder: Path | None, served: Explainer) -> None:
        """`served` is for the server's own domain, which most recordings share."""
        self._folder, self._served = folder and folder.resolve(), served

    def names(self) -> list[str]:
        return list(self._folders())

    def turns(self, name: str) -> dict[str, Any]:
        call = self._open(name)
        explainer = self._explainer(call.header.domain or default_folder())
        turns = [_view(turn, call, explainer) for turn in call.turns]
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

    def _explainer(self, domain: Path) -> Explainer:
        """A call whose domain has moved can still be read, without its matches."""
        if self._served.domain and domain.resolve() == self._served.domain.folder.resolve():
            return self._served
        try:
            return Explainer(load_domain(domain))
        except SdsError:
            return Explainer(None)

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


def _view(logged: RecordedTurn, call: RecordedCall, explainer: Explainer) -> dict[str, Any]:
    domain = explainer.domain
    turn = as_turn(logged, domain.ontology if domain else None)
    earlier = [control for control in reversed(call.controls) if control.at <= logged.at]
    noise = next((control for control in earlier if isinstance(control, NoiseChanged)), NoiseChanged(0))
    typings = (control for control in earlier if isinstance(control, Typed))
    typed = next(typings, None) if logged.heard and not logged.speech else None
    explanation = {
        **explainer.explain(turn),
        "written": typed and typed.text,
        "in_noise": bool(typed and typed.heard_as is not None),
        # A noise file's folder is no business of a client's. This kind of path reads both slashes.
        "noise": noise.source and {"snr": noise.snr, "noise": PureWindowsPath(noise.source).name},
    }
    ending = {"outcome": logged.outcome, "played": logged.played}
    return {**with_venues(logged.line, turn, domain), **ending, "explanation": explanation}
