"""What a subject of `sds trial --live` sees. Nothing in it names a manager or a noise level."""

from contextlib import suppress

from rich.console import Console
from rich.panel import Panel
from rich.prompt import Confirm, IntPrompt
from rich.text import Text

from sds.audio.devices import Device
from sds.call import Settings
from sds.call.events import Event, Frame, Play, ReplyEnded, Stop
from sds.cli.call_display import CallDisplay
from sds.drivers.live import LiveCall
from sds.trials.clips import latest_speech_power, prepare_sheet
from sds.trials.people import enrol, free_seat
from sds.trials.questionnaire import FOUND, NATURAL, SURVEY, Responses, SurveyQuestion
from sds.trials.rig import Rig
from sds.trials.session import Attempt, SessionStep, consent_text, next_step, scenario
from sds.trials.store import Subject, Trial


class TerminalSession:
    """One subject's sitting."""

    def __init__(self, trial: Trial, rig: Rig, microphone: Device, speaker: Device) -> None:
        self._trial, self._rig, self._devices = trial, rig, (microphone, speaker)
        self._console = Console(stderr=True, highlight=False)

    def run(self, returning: Subject | None) -> None:
        subject = returning or self._welcome()
        if subject is None:
            self._say("Nothing has been recorded.")
            return
        tasks = len(self._trial.slots_of(subject))
        try:
            while step := next_step(self._trial, subject):
                self._task(step, f"Task {step.number} of {tasks}", latest_speech_power(self._trial, subject))
            self._say(f"\nThat was the last task. Thank you! Your id is {subject.id}.")
        except (EOFError, KeyboardInterrupt):
            self._say(f"\nStopped. To go on, run the same command with --subject {subject.id}")
        if sheet := prepare_sheet(self._trial, subject):
            self._say(f"Transcripts can be typed into {sheet}")

    def _welcome(self) -> Subject | None:
        free_seat(self._trial)  # A full trial is refused before anyone is asked to consent.
        self._panel("Consent", consent_text(self._trial))
        try:
            if not Confirm.ask("Do you agree to take part?", console=self._console):
                return None
        except EOFError:
            return None
        subject = enrol(self._trial)
        self._say(f"\nYour id is {subject.id}. Please write it down, and put on the headphones.")
        return subject

    def _task(self, step: SessionStep, title: str, speech_power: float | None) -> None:
        """The call is saved before the questions, so a subject who returns is only asked those."""
        slot = step.slot
        self._panel(title, scenario(self._rig, slot))
        while not slot.finished:
            self._console.input(
                "Press Enter to call. Say goodbye when you are done, or give up with Ctrl-C. "
            )
            self._call(Attempt(self._rig, slot), speech_power)
            if not slot.finished:
                self._say("The microphone gave no speech. Check it, and try this task again.")
        step.answer(self._questionnaire())

    def _call(self, attempt: Attempt, speech_power: float | None) -> None:
        """The screen shows only the microphone's level: words or beliefs would give the manager away.

        Ctrl-C is the subject hanging up, so the call counts.
        """
        display = CallDisplay(as_json=not self._console.is_terminal)

        def show(event: Event) -> None:
            attempt.follow([event])
            if isinstance(event, Frame | Play | Stop):
                display.show(event)
            elif isinstance(event, ReplyEnded):
                display.show(Stop(event.at))

        live = LiveCall(attempt.engine, *self._devices, Settings(), attempt.slot.folder)
        attempt.expect_voice(live.call, speech_power)
        live.add_noise(attempt.noise, attempt.slot.task.snr, in_headphones=True)
        with display.showing(), suppress(KeyboardInterrupt):
            live.run(show)
        assert live.recorder
        attempt.conclude(live.recorder.folder)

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
