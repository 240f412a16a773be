"""Writing a call as it happens, so that a kill or a full disk loses no finished turn."""

import io
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Self

import numpy as np
import soundfile

from sds.audio import RATE, Samples, to_pcm
from sds.audio.noise import KINDS
from sds.call import Call
from sds.call.events import Ended, Event, Frame, NoiseChanged, Reply, ReplyEnded
from sds.domain import default_folder
from sds.errors import SdsError
from sds.files import replacing
from sds.recording.schema import FORMAT, LOG, VERBATIM, Header, Segment, Track

_LONGEST_SEGMENT = 30 * RATE
_PACKAGES = ("sds", "onnxruntime", "vosk", "webrtcvad-wheels", "numpy")
_LINE_NAMES: dict[type, str] = {kind: name for name, kind in VERBATIM.items()}


class Recorder:
    """Give it every event of one call. Audio is on disk before the log line that refers to it."""

    def __init__(self, folder: Path, call: Call) -> None:
        self.folder = _claim(folder)
        """The folder asked for or, if that holds anything, a new one inside it."""
        self._call = call
        self._frames: list[Frame] = []
        self._segment = Segment(0, 0, 0)
        self._failed = False
        self._append("call", asdict(_header(call)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, events: Iterable[Event]) -> None:
        """After one failure, which raises `SdsError`, nothing more is written: the log has no gaps."""
        if self._failed:
            return
        self._failed = True
        for event in events:
            self._write(event)
        self._failed = False

    def close(self) -> None:
        """Hang up, if the driver has not, so that the log has its last line."""
        self.write(self._call.hang_up())

    def _write(self, event: Event) -> None:
        match event:
            case Frame():
                self._frames.append(event)
                if event.at - self._segment.end >= _LONGEST_SEGMENT:
                    self._save_audio()
            case Reply(at=at, speech=speech, snr=snr):
                self._save_audio()
                seconds = {stage: round(took, 4) for stage, took in event.seconds.items()}
                self._append("turn", dict(at=at, speech=speech, seconds=seconds, snr=snr, **event.as_json()))
            case ReplyEnded(at=at, outcome=outcome, played=played):
                counts = self._call.counts
                self._append(
                    "outcome", {"at": at, "outcome": outcome, "played": round(played, 3), "counts": counts}
                )
            case Ended():
                self._save_audio()
                self._append("end", asdict(event))
            case NoiseChanged(source=str(source)) if source not in KINDS:
                self._append("noise", asdict(replace(event, source=str(Path(source).resolve()))))
            case _ if type(event) in _LINE_NAMES:
                self._append(_LINE_NAMES[type(event)], asdict(event))

    def _save_audio(self) -> None:
        if not self._frames:
            return
        segment = Segment(self._segment.number + 1, self._segment.end, self._frames[-1].at)
        _write_flac(
            self.folder / segment.file(Track.MICROPHONE), [frame.microphone for frame in self._frames]
        )
        _write_flac(self.folder / segment.file(Track.SYSTEM), [frame.played for frame in self._frames])
        self._append("audio", asdict(segment))
        self._segment, self._frames = segment, []

    def _append(self, name: str, fields: Mapping[str, object]) -> None:
        try:
            with (self.folder / LOG).open("a", encoding="utf-8") as log:
                log.write(json.dumps({"event": name, **fields}, default=str) + "\n")
        except OSError as error:
            raise SdsError(
                f"Can't write {self.folder / LOG}: {error.strerror}. The turns so far are kept."
            ) from error


def _claim(folder: Path) -> Path:
    """Creating the log is what claims a folder, so two calls that start together can't share one."""
    numbered = (folder / f"call-{number:03}" for number in count(1))
    candidate = folder
    try:
        while True:
            candidate.mkdir(parents=True, exist_ok=True)
            if not any(candidate.iterdir()) and _create(candidate / LOG):
                return candidate
            candidate = next(numbered)
    except OSError as error:
        raise SdsError(f"Can't record in {candidate}: {error.strerror}. Choose another folder.") from error


def _create(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _header(call: Call) -> Header:
    engine = call.engine
    folder, speech = engine.system.domain.folder.resolve(), engine.speech
    if speech:
        vosk_model = speech.vosk_model and speech.vosk_model.resolve()
        speech = replace(speech, vosk_model=vosk_model, whisper_model=_absolute(speech.whisper_model))
    return Header(
        format=FORMAT,
        began=datetime.now(UTC).isoformat(timespec="seconds"),
        versions={package: version(package) for package in _PACKAGES},
        domain=None if folder == default_folder().resolve() else folder,
        manager=engine.system.manager_name,
        speech=speech,
        models=dict(engine.recogniser.models),
        voice=_absolute(engine.voice_name),
        settings=call.settings,
    )


def _absolute(model: str | None) -> str | None:
    """A model's name, or its path in a form that holds in any working directory."""
    if model and (model.endswith(".onnx") or Path(model, "config.json").is_file()):
        return str(Path(model).resolve())
    return model


def _write_flac(path: Path, frames: list[Samples]) -> None:
    """Encoded in memory, because libsndfile doesn't report a disk that fills as it closes a file."""
    encoded = io.BytesIO()
    soundfile.write(encoded, np.frombuffer(to_pcm(np.concatenate(frames)), "<i2"), RATE, format="FLAC")
    with replacing(path) as scratch:
        scratch.write_bytes(encoded.getvalue())
