"""Reading a recorded call back, finished or not."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from sds.audio import Samples, silence
from sds.audio.files import read_audio
from sds.call.events import Control, JobDone, NoiseChanged, Outcome, Stage
from sds.errors import SdsError
from sds.files import natural_order, read_text, validate
from sds.recording.schema import FORMAT, LOG, VERBATIM, Header, Segment, Track


@dataclass(frozen=True)
class RecordedTurn:
    """One reply, and what it answered. Times are samples since the call began."""

    at: int
    heard: bool
    speech: tuple[int, int] | None
    words: list[tuple[str, float]]
    acts: list[tuple[str, float]]
    belief: list[dict[str, Any]]
    system_act: str
    text: str
    seconds: dict[Stage, float]
    snr: float | None
    line: Mapping[str, Any]
    """The whole line, which holds all that `--json` prints."""
    outcome: Outcome | None = None
    """None if the recording stops during the reply."""
    played: float = 0.0
    ended_at: int | None = None
    rejected: bool = False
    """The system said that it didn't understand."""


@dataclass(frozen=True)
class _Ending:
    at: int
    counts: dict[str, int]
    outcome: Outcome | None = None
    played: float = 0.0


@dataclass
class RecordedCall:
    folder: Path
    header: Header
    turns: list[RecordedTurn] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)
    jobs: list[JobDone] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    complete: bool = False
    """False if a kill or a full disk cut the recording short."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        lines = _lines(folder / LOG)
        place, first = next(lines, (str(folder / LOG), {}))
        if first.get("event") != "call":
            raise SdsError(f"{place} is not the start of a recorded call. Give a folder that --record made.")
        if first.get("format") != FORMAT:
            raise SdsError(
                f"{place} has format {first.get('format')}, not {FORMAT}. Use the sds that made it."
            )
        call = cls(folder, validate(first, Header, place))
        for place, line in lines:
            call._add(line, place)
        return call

    @property
    def length(self) -> int:
        return self.segments[-1].end if self.segments else 0

    @property
    def noises(self) -> list[NoiseChanged]:
        """Each time that noise was switched on or changed."""
        return [each for each in self.controls if isinstance(each, NoiseChanged) and each.source]

    def blocks(self, track: Track, start: int = 0, end: int | None = None) -> Iterator[Samples]:
        end = self.length if end is None else end
        for segment in self.segments:
            if segment.start < end and start < segment.end:
                path = self.folder / segment.file(track)
                audio = read_audio(path)
                if len(audio) != segment.end - segment.start:
                    raise SdsError(f"{path} is not as long as the log says. Restore it from a copy.")
                yield audio[max(0, start - segment.start) : end - segment.start]

    def audio(self, track: Track, start: int = 0, end: int | None = None) -> Samples:
        """For instance `call.audio(Track.MICROPHONE, *turn.speech)`."""
        return np.concatenate([silence(0), *self.blocks(track, start, end)])

    def _add(self, line: dict[str, Any], place: str) -> None:
        match line.get("event"):
            case "turn":
                self.turns.append(validate({**line, "line": line}, RecordedTurn, place))
            case "audio":
                self.segments.append(validate(line, Segment, place))
            case "outcome" | "end":
                ending = validate(line, _Ending, place)
                rejected = ending.counts.get("rejections", 0) > self.counts.get("rejections", 0)
                self.counts, self.complete = ending.counts, ending.outcome is None
                if ending.outcome and self.turns:
                    self.turns[-1] = replace(
                        self.turns[-1],
                        outcome=ending.outcome,
                        played=ending.played,
                        ended_at=ending.at,
                        rejected=rejected,
                    )
            case "job":
                self.jobs.append(validate(line, JobDone, place))
            case str(name) if name in VERBATIM:
                self.controls.append(validate(line, VERBATIM[name], place))


def find_calls(folder: Path) -> list[Path]:
    """The calls in a folder and in those directly inside it, each followed by any recorded after it there."""
    inner = sorted((log.parent for log in folder.glob(f"*/{LOG}")), key=natural_order)
    own = [folder] if (folder / LOG).is_file() else []
    return own + [call for each in inner for call in find_calls(each)]


def _lines(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """A last line with no newline was being written when the recording stopped, and is left out."""
    for number, text in enumerate(read_text(path).split("\n")[:-1], 1):
        place = f"{path}, line {number}"
        try:
            line = json.loads(text)
        except (RecursionError, ValueError):
            line = None
        if not isinstance(line, dict):
            raise SdsError(f"{place} is damaged. Restore the file, or delete that line and those after it.")
        yield place, line
