"""A trial's subjects: their seats, scenarios, calls and data."""

import io
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

import soundfile

from sds.acts import Act
from sds.audio import RATE
from sds.audio.devices import Device
from sds.audio.noise import load_noise
from sds.call import Settings
from sds.call.events import Event, Outcome, ReplyEnded
from sds.callers.goals import Goal
from sds.callers.wording import describe
from sds.drivers.live import LiveCall
from sds.errors import SdsError
from sds.files import replacing
from sds.generation.phrasing import Phrasing
from sds.generation.utterance import joined
from sds.recording import RecordedCall, Track
from sds.trials.alignment import heard_utterances
from sds.trials.judge import judge_person
from sds.trials.rig import Rig
from sds.trials.store import REPORT, RESULT, SUBJECT, Slot, Subject, Trial, save
from sds.trials.transcripts import read_sheets, write_sheet


def free_seat(trial: Trial) -> int:
    """A deleted subject's seat goes to the next, which keeps the design balanced."""
    free = set(range(trial.plan.dialogues)) - {subject.seat for subject in trial.subjects()}
    if not free:
        raise SdsError(f"This trial has all its {trial.plan.dialogues} subjects. Raise --dialogues for more.")
    return min(free)


def enrol(trial: Trial) -> Subject:
    """Call it once they have consented. The id is random, so it tells nothing and is never used again."""
    subject = Subject(f"s-{secrets.token_hex(4)}", free_seat(trial), date.today().isoformat())
    save(trial.folder_of(subject) / SUBJECT, subject)
    return subject


def find_subject(trial: Trial, name: str) -> Subject:
    subjects = {subject.id: subject for subject in trial.subjects()}
    if name.casefold() not in subjects:
        raise SdsError(
            f"{trial.folder} has no subject {name}. It has {', '.join(subjects) or 'none at all'}."
        )
    return subjects[name.casefold()]


def delete_subject(trial: Trial, subject: Subject) -> None:
    """What names them goes last, so that a deletion which is cut short can be run again."""
    folder = trial.folder_of(subject)
    for path in (trial.folder / REPORT, *folder.iterdir()):
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name != SUBJECT:
            path.unlink(missing_ok=True)
    shutil.rmtree(folder)


def scenario(goal: Goal, phrasing: Phrasing) -> str:
    """It reads the same whether or not the task has a solution."""
    facts = joined((f"the {phrasing.label(attribute)}" for attribute in goal.requests), ", ", " and ")
    return (
        f"You are looking for {describe(phrasing, goal.constraints).text}. Find out {facts.text}.\n"
        "If there is no such place, you may ask for something like it."
    )


def hold_call(
    rig: Rig, slot: Slot, microphone: Device, speaker: Device, show: Callable[[Event], None]
) -> None:
    """Ctrl-C is the subject hanging up, so the call counts.

    One that a fault cuts short, or in which the microphone gave no speech, is left to be made again.
    Its recording stays, and the next goes beside it.
    """
    played: list[tuple[int, Act]] = []
    turns = 0

    def follow(event: Event) -> None:
        nonlocal turns
        if isinstance(event, ReplyEnded) and event.outcome is not Outcome.TAKEN_BACK:
            turns += event.heard
            played.append((turns, event.turn.played_move(event.played).act))
        show(event)

    live = LiveCall(rig.engine(slot.manager, slot.task), microphone, speaker, Settings(), slot.folder)
    live.add_noise(load_noise(rig.setup.noise, slot.task.seed), slot.task.snr, in_headphones=True)
    with suppress(KeyboardInterrupt):
        live.run(follow)
    assert live.recorder
    recorded = RecordedCall.open(live.recorder.folder)
    if any(turn.snr is not None for turn in recorded.turns):
        result = judge_person(rig.domain, slot.task.goal, played, heard_utterances(recorded))
        save(
            slot.folder / RESULT,
            replace(result, recording=recorded.folder.relative_to(slot.folder).as_posix()),
        )


def prepare_sheet(trial: Trial, subject: Subject) -> Path | None:
    """Write a spreadsheet, with a clip for each row, of the subject's turns that are in none yet."""
    folder, calls = trial.folder_of(subject), trial.calls_of(subject)
    listed = read_sheets(folder, {clip for call in calls for clip in call.clips}, trial.domain.ontology)
    rows = []
    for call in (call for call in calls if not listed.keys() >= set(call.clips)):
        recorded = call.recording()
        for clip, utterance in zip(call.clips, call.result.utterances, strict=True):
            if clip in listed:
                continue
            wave = io.BytesIO()
            audio = recorded.audio(Track.MICROPHONE, utterance.start, utterance.end)
            soundfile.write(wave, audio, RATE, format="WAV")
            with replacing(folder.parent / clip) as scratch:
                scratch.write_bytes(wave.getvalue())
            earlier = recorded.turns[: utterance.replies[0]]
            replies = [turn.text for turn in earlier if turn.outcome is not Outcome.TAKEN_BACK]
            rows.append((clip, replies[-1] if replies else ""))
    return write_sheet(folder, rows) if rows else None
