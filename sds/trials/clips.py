"""A subject's turns as a transcriber gets them: each one's sound, and the reply that it answered."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from sds.audio import RATE, Samples
from sds.audio.level import speech_power
from sds.call.events import Outcome
from sds.files import replacing
from sds.recording import RecordedCall, Track
from sds.trials.result import Utterance
from sds.trials.store import Subject, Trial, TrialCall
from sds.trials.transcripts import read_sheets, write_sheet


@dataclass(frozen=True)
class Clip:
    name: str
    """One of `TrialCall.clips`."""
    utterance: Utterance
    recorded: RecordedCall

    @property
    def audio(self) -> Samples:
        """The subject's voice, without the noise that was added."""
        return self.recorded.audio(Track.MICROPHONE, self.utterance.start, self.utterance.end)

    @property
    def prompt(self) -> str:
        earlier = self.recorded.turns[: self.utterance.replies[0]]
        return next((turn.text for turn in reversed(earlier) if turn.outcome is not Outcome.TAKEN_BACK), "")


def clips_of(call: TrialCall) -> list[Clip]:
    recorded = call.recording()
    return [Clip(name, said, recorded) for name, said in zip(call.clips, call.result.utterances, strict=True)]


def latest_speech_power(trial: Trial, subject: Subject) -> float | None:
    """How loudly the subject spoke in their last call, if they have made one."""
    turns = [clip.audio for call in trial.finished_by(subject)[-1:] for clip in clips_of(call)]
    return speech_power(np.concatenate(turns)) if turns else None


def prepare_sheet(trial: Trial, subject: Subject) -> Path | None:
    """Write a spreadsheet, with a sound file for each row, of the subject's turns that are in none yet."""
    folder, calls = trial.folder_of(subject), trial.finished_by(subject)
    listed = read_sheets(folder, {name for call in calls for name in call.clips}, trial.domain.ontology)
    unlisted = [
        clip
        for call in calls
        if not listed.keys() >= set(call.clips)
        for clip in clips_of(call)
        if clip.name not in listed
    ]
    for clip in unlisted:
        wave = io.BytesIO()
        soundfile.write(wave, clip.audio, RATE, format="WAV")
        with replacing(folder.parent / clip.name) as scratch:
            scratch.write_bytes(wave.getvalue())
    return write_sheet(folder, [(clip.name, clip.prompt) for clip in unlisted]) if unlisted else None
