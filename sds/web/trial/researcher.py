"""The routes of the researcher's page. They name no manager, since that would sway a transcriber."""

import asyncio
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response

from sds.errors import SdsError
from sds.trials.clips import Clip, clips_of
from sds.trials.corrections import correct
from sds.trials.progress import progress_of
from sds.trials.rig import Rig
from sds.trials.store import Subject, TrialCall
from sds.trials.transcripts import Transcript, checked_transcript
from sds.web.limits import MAX_CHARACTERS, Limits, RefusalError
from sds.web.plumbing import as_base64, read_request
from sds.web.trial.keys import AccessKeys
from sds.web.trial.lobby import Lobby, Visitor


@dataclass(frozen=True)
class _Typed:
    clip: str
    words: Annotated[str, Field(max_length=MAX_CHARACTERS)]
    act: Annotated[str, Field(max_length=MAX_CHARACTERS)] = ""


class ResearcherApi:
    def __init__(self, lobby: Lobby, rig: Rig, keys: AccessKeys) -> None:
        self._lobby, self._trial, self._rig, self._keys = lobby, lobby.trial, rig, keys
        self._progress: dict[str, tuple[list[int], dict[str, Any]]] = {}
        """Each subject's figures, with the times at which their files had last changed."""

    async def page(self, request: Request) -> Response:
        self._keys.check_researcher(request)
        return FileResponse(Path(__file__).with_name("researcher.html"))

    async def progress(self, request: Request) -> Response:
        self._keys.check_researcher(request)
        lobby = self._lobby
        visitors = sorted(lobby.visitors.values(), key=lambda visitor: visitor.subject.seat)
        figures = await asyncio.to_thread(lambda: [self._figures(one.subject) for one in visitors])
        return JSONResponse(
            {
                "name": self._trial.folder.resolve().name,
                "invitation": self._keys.invitation,
                "seats": self._trial.plan.dialogues,
                "gigabytes": {"used": lobby.gigabytes_used, "most": lobby.limits.gigabytes},
                "disk_full": lobby.is_disk_full,
                "subjects": [self._row(one) | own for one, own in zip(visitors, figures, strict=True)],
                "unseated": list(lobby.unseated),
            }
        )

    async def turns(self, request: Request) -> Response:
        """One call's turns. Each that has no transcript comes with a draft, which counts only once saved."""
        subject, calls = self._calls(request)
        if not 1 <= (number := request.path_params["task"]) <= len(calls):
            raise RefusalError(HTTPStatus.NOT_FOUND, f"{subject.id} has not made call {number}.")
        typed = self._trial.transcripts(subject, calls)
        clips = clips_of(calls[number - 1])
        turns = await asyncio.to_thread(lambda: [self._turn(clip, typed.get(clip.name)) for clip in clips])
        return JSONResponse({"turns": turns})

    async def transcribe(self, request: Request) -> Response:
        self._keys.check_researcher(request)
        typed = await read_request(request, _Typed, Limits())
        subject, calls = self._calls(request)
        clips, ontology = {clip for call in calls for clip in call.clips}, self._trial.domain.ontology
        if typed.clip not in clips:
            raise RefusalError(HTTPStatus.NOT_FOUND, f"{typed.clip} is not one of this subject's turns.")
        transcript = checked_transcript(typed.words.strip(), typed.act.strip(), ontology)
        if transcript is None:
            raise SdsError("Type the words, or [noise] if there were none.")
        correct(self._trial.folder_of(subject), clips, ontology, typed.clip, transcript)
        return JSONResponse(_saved(transcript))

    async def delete(self, request: Request) -> Response:
        self._keys.check_researcher(request)
        await self._lobby.delete(request.path_params["subject"])
        return await self.progress(request)

    def _calls(self, request: Request) -> tuple[Subject, list[TrialCall]]:
        self._keys.check_researcher(request)
        subject = self._lobby.find(request.path_params["subject"]).subject
        return subject, self._trial.finished_by(subject)

    def _row(self, visitor: Visitor) -> dict[str, Any]:
        subject = visitor.subject
        return {
            "id": subject.id,
            "seat": subject.seat + 1,
            "status": self._status(visitor),
            "key": self._keys.of_subject(subject.id),
            "code": self._keys.completion_code(subject.id) if visitor.finished else None,
        }

    def _status(self, visitor: Visitor) -> str:
        if visitor.finished:
            return "finished"
        if visitor.calling:
            return "calling"
        return "away" if self._lobby.is_away(visitor) else "under way"

    def _figures(self, subject: Subject) -> dict[str, Any]:
        """Reading a subject's spreadsheets is slow, so it is done only when a file has changed."""
        try:
            changed = [path.stat().st_mtime_ns for path in self._trial.folder_of(subject).iterdir()]
            if subject.id not in self._progress or self._progress[subject.id][0] != changed:
                self._progress[subject.id] = changed, progress_of(self._trial, subject)._asdict()
        except (SdsError, OSError) as error:
            return {"fault": str(error)}
        return self._progress[subject.id][1]

    def _turn(self, clip: Clip, transcript: Transcript | None) -> dict[str, Any]:
        """The draft is recognised afresh without the added noise, and is not what the system heard."""
        audio = clip.audio
        turn = {"clip": clip.name, "prompt": clip.prompt, "sound": as_base64(audio)}
        if transcript:
            return turn | _saved(transcript)
        heard = self._rig.recogniser.recognise(audio, clip.utterance.context)
        return {**turn, "words": heard[0][0] if heard else "", "act": "", "saved": False}


def _saved(transcript: Transcript) -> dict[str, Any]:
    return {"words": transcript.text, "act": str(transcript.act or ""), "saved": True}
