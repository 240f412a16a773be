"""Transcripts typed in the browser. They lie beside a subject's spreadsheets, and the later edit wins."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Literal

from pydantic import TypeAdapter

from sds.domain import Ontology
from sds.files import read_json, write_text
from sds.trials.transcripts import Transcript, read_sheets

CORRECTIONS: Final = "corrections.json"


@dataclass(frozen=True)
class _Correction:
    transcript: Transcript
    replaces: Transcript | None
    """What the spreadsheets held for the turn at the time. If they now hold other text, theirs is newer."""


@dataclass(frozen=True)
class _Corrections:
    format: Literal[1] = 1
    clips: dict[str, _Correction] = field(default_factory=dict)


def read_transcripts(folder: Path, clips: Collection[str], ontology: Ontology) -> dict[str, Transcript]:
    """Each of a subject's turns that has been transcribed, in a spreadsheet or in the browser."""
    typed = {clip: text for clip, text in read_sheets(folder, clips, ontology).items() if text}
    for clip, correction in _read(folder).clips.items():
        if typed.get(clip) in (None, correction.replaces):
            typed[clip] = correction.transcript
    return typed


def correct(
    folder: Path, clips: Collection[str], ontology: Ontology, clip: str, transcript: Transcript
) -> None:
    corrections = _read(folder)
    corrections.clips[clip] = _Correction(transcript, read_sheets(folder, clips, ontology).get(clip))
    write_text(folder / CORRECTIONS, TypeAdapter(_Corrections).dump_json(corrections, indent=1).decode())


def _read(folder: Path) -> _Corrections:
    path = folder / CORRECTIONS
    return read_json(path, _Corrections) if path.is_file() else _Corrections()
