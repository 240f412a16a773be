"""One subject's way through a trial: consent, then a call and its questions for each task.

It knows no terminal and no web. Its whole state is in the trial's folder, so a subject can stop at any
point and go on by either.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from sds.acts import Act
from sds.audio.noise import Noise, load_noise
from sds.call import Call, Engine
from sds.call.events import Event, Outcome, ReplyEnded
from sds.callers.wording import describe
from sds.files import read_text
from sds.generation.utterance import joined
from sds.recording import RecordedCall
from sds.trials.alignment import heard_utterances
from sds.trials.judge import judge_person
from sds.trials.questionnaire import Responses
from sds.trials.rig import Rig
from sds.trials.store import RESULT, CallSlot, Subject, Trial, save

OWN_CONSENT: Final = "consent.txt"
"""In the trial's folder: the researcher's own text, such as an ethics board has approved."""

_CONSENT = """\
You will make {calls} to a spoken dialogue system, and answer ten questions after each call.

Your voice and your answers will be recorded on the researchers' computer, under a random id and without \
your name. The researchers may listen to the recordings, transcribe them and put them in a report. A voice \
can be recognised, so please say nothing personal.

Some calls have noise in the headphones. Set the volume so that the system's voice is comfortable: the noise \
is always quieter than that.

You may stop at any time. Give the researchers your id, now or later, and all your data will be deleted."""


def consent_text(trial: Trial) -> str:
    own = trial.folder / OWN_CONSENT
    if own.is_file():
        return read_text(own).strip()
    calls = len(trial.plan.seats[0])
    return _CONSENT.format(calls=f"{calls} short calls" if calls > 1 else "a short call")


@dataclass(frozen=True)
class SessionStep:
    """The task that a subject has come to. Once its slot is finished, only its questions are left."""

    number: int
    """Counted from one."""
    slot: CallSlot

    def answer(self, responses: Responses) -> None:
        save(self.slot.folder / RESULT, replace(self.slot.read().result, answers=responses))


def next_step(trial: Trial, subject: Subject) -> SessionStep | None:
    """None once the subject has answered the questions on every task."""
    for number, slot in enumerate(trial.slots_of(subject), 1):
        if not (slot.finished and slot.read().result.answers):
            return SessionStep(number, slot)
    return None


def scenario(rig: Rig, slot: CallSlot) -> str:
    """The task in words. It reads the same whether or not the task has a solution."""
    goal, phrasing = slot.task.goal, rig.wording.plain
    facts = joined((f"the {phrasing.label(attribute)}" for attribute in goal.requests), ", ", " and ")
    return (
        f"You are looking for {describe(phrasing, goal.constraints).text}. Find out {facts.text}.\n"
        "If there is no such place, you may ask for something like it."
    )


class Attempt:
    """One try at a task's call. A driver holds the call, records it in the slot's folder and reports here.

    A try that a fault cuts short is never concluded. Its recording stays, and the next goes beside it.
    """

    def __init__(self, rig: Rig, slot: CallSlot) -> None:
        self.engine: Engine = rig.engine(slot.manager, slot.task)
        self.noise: Noise = load_noise(rig.setup.noise, slot.task.seed)
        self.slot, self._domain = slot, rig.domain
        self._turns = 0
        self._played: list[tuple[int, Act]] = []
        """Each system act that the subject heard, with the number of their turns before it."""

    def expect_voice(self, call: Call, speech_power: float | None) -> None:
        """Start the noise at the level that suits this subject, before the driver lets it follow them.

        It takes seconds to follow a voice, so a quiet subject's first turn would otherwise be drowned.
        """
        if speech_power:
            call.set_noise(self.noise, self.slot.task.snr, speech_power)

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, ReplyEnded) and event.outcome is not Outcome.TAKEN_BACK:
                self._turns += event.heard
                self._played += [(self._turns, act) for act in event.turn.played_move(event.played).acts]

    def conclude(self, recording: Path) -> None:
        """Judge and store a call that either side ended, unless the microphone gave no speech."""
        recorded, slot = RecordedCall.open(recording), self.slot
        subject_spoke = any(turn.snr is not None for turn in recorded.turns)
        if recorded.complete and subject_spoke:
            result = judge_person(self._domain, slot.task.goal, self._played, heard_utterances(recorded))
            save(
                slot.folder / RESULT, replace(result, recording=recording.relative_to(slot.folder).as_posix())
            )
