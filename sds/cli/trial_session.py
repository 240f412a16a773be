"""What a subject of `sds trial --live` sees. Nothing in it names a manager or a noise level."""

from dataclasses import replace

from rich.console import Console
from rich.panel import Panel
from rich.prompt import Confirm, IntPrompt
from rich.text import Text

from sds.audio.devices import Device
from sds.call.events import Event, Frame, Play, ReplyEnded, Stop
from sds.cli.call_display import CallDisplay
from sds.trials.people import enrol, free_seat, hold_call, prepare_sheet, scenario
from sds.trials.questionnaire import FOUND, NATURAL, SURVEY, Responses, SurveyQuestion
from sds.trials.rig import Rig
from sds.trials.store import RESULT, Slot, Subject, Trial, save

_CONSENT = """\
You will make {calls} short calls to a spoken dialogue system, and answer ten questions after each.

Your voice and your answers will be recorded on this computer, under a random id and without your name. \
The researchers may listen to the recordings, transcribe them and put them in a report. A voice can be \
recognised, so please say nothing personal.

Some calls have noise in the headphones. Set the volume so that the system's voice is comfortable: the noise \
is always quieter than that.

You may stop at any time. Give the researchers your id, now or later, and all your data will be deleted."""


class Session:
    """One subject's sitting."""

    def __init__(self, trial: Trial, rig: Rig, microphone: Device, speaker: Device) -> None:
        self._trial, self._rig, self._devices = trial, rig, (microphone, speaker)
        self._console = Console(stderr=True, highlight=False)

    def run(self, returning: Subject | None) -> None:
        subject = returning or self._welcome()
        if subject is None:
            self._say("Nothing has been recorded.")
            return
        slots = self._trial.slots_of(subject)
        try:
            for number, slot in enumerate(slots, 1):
                self._task(slot, f"Task {number} of {len(slots)}")
            self._say(f"\nThat was the last task. Thank you! Your id is {subject.id}.")
        except (EOFError, KeyboardInterrupt):
            self._say(f"\nStopped. To go on, run the same command with --subject {subject.id}")
        if sheet := prepare_sheet(self._trial, subject):
            self._say(f"Transcripts can be typed into {sheet}")

    def _welcome(self) -> Subject | None:
        calls = len(self._trial.plan.seats[free_seat(self._trial)])
        self._panel("Consent", _CONSENT.format(calls=calls))
        try:
            if not Confirm.ask("Do you agree to take part?", console=self._console):
                return None
        except EOFError:
            return None
        subject = enrol(self._trial)
        self._say(f"\nYour id is {subject.id}. Please write it down, and put on the headphones.")
        return subject

    def _task(self, slot: Slot, title: str) -> None:
        """The call is saved before the questions, so a subject who returns is only asked those."""
        if slot.finished and slot.read().result.answers:
            return
        self._panel(title, scenario(slot.task.goal, self._rig.wording.plain))
        while not slot.finished:
            self._console.input(
                "Press Enter to call. Say goodbye when you are done, or give up with Ctrl-C. "
            )
            self._call(slot)
            if not slot.finished:
                self._say("The microphone gave no speech. Check it, and try this task again.")
        save(slot.folder / RESULT, replace(slot.read().result, answers=self._questionnaire()))

    def _call(self, slot: Slot) -> None:
        """The screen shows only the microphone's level: words or beliefs would give the manager away."""
        display = CallDisplay(as_json=not self._console.is_terminal)

        def show(event: Event) -> None:
            if isinstance(event, Frame | Play | Stop):
                display.show(event)
            elif isinstance(event, ReplyEnded):
                display.show(Stop(event.at))

        with display.showing():
            hold_call(self._rig, slot, *self._devices, show)

    def _questionnaire(self) -> Responses:
        self._say("")
        found = Confirm.ask(FOUND, console=self._console)
        return Responses(found, self._rate(NATURAL), {key: self._rate(one) for key, one in SURVEY.items()})

    def _rate(self, question: SurveyQuestion) -> int:
        prompt = f"{question.text} [dim](1 {question.worst}, to 5 {question.best})[/]"
        return IntPrompt.ask(prompt, console=self._console, choices=list("12345"), show_choices=False)

    def _panel(self, title: str, text: str) -> None:
        self._console.print(
            "", Panel(Text(text), title=title, width=min(self._console.width, 100), padding=1)
        )

    def _say(self, text: str) -> None:
        self._console.print(Text(text), soft_wrap=True)
