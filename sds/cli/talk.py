"""`sds talk`."""

import os
import sys
import threading
from contextlib import suppress
from typing import Annotated

from typer import Option

from sds.audio import RATE
from sds.audio.devices import find_device, list_devices
from sds.audio.echo import Echo
from sds.audio.noise import load_noise
from sds.call import Engine, Settings
from sds.call.events import Event, Frame
from sds.cli.call_display import CallDisplay
from sds.cli.collector import lasting_objects
from sds.cli.options import (
    DomainOption,
    JsonOption,
    ManagerOption,
    NoiseOption,
    RecordOption,
    SeedOption,
    SnrOption,
)
from sds.cli.sound_options import MicrophoneOption, SpeakerOption, VoiceOption
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.drivers.live import LiveCall
from sds.errors import SdsError
from sds.hearing import Asr, SpeechChoice

_MUTED_AFTER = 10 * RATE
_ECHO_NOTE_AFTER = 15 * RATE
"""By now the canceller has had time to learn the room."""


def command(
    push_to_talk: Annotated[
        bool, Option("--push-to-talk", help="Press Enter to begin each turn, and again to end it.")
    ] = False,
    microphone: MicrophoneOption = None,
    speaker: SpeakerOption = None,
    devices: Annotated[bool, Option("--list-devices", help="List microphones and speakers.")] = False,
    domain: DomainOption = None,
    manager: ManagerOption = None,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
    voice: VoiceOption = None,
    snr: SnrOption = None,
    noise: NoiseOption = "speech",
    seed: SeedOption = 0,
    record: RecordOption = None,
    as_json: JsonOption = False,
) -> None:
    """Talk by microphone and speaker. Say goodbye, or press Ctrl-C, to finish."""
    if devices:
        _list_devices()
        return
    chosen = find_device("input", microphone), find_device("output", speaker)
    background = None if snr is None else load_noise(noise, seed)
    with lasting_objects():
        engine = Engine.load(domain, manager, SpeechChoice(asr, vosk_model, whisper_model), voice)
    live = LiveCall(engine, *chosen, Settings(push_to_talk=push_to_talk), record)
    if background and snr is not None:
        live.add_noise(background, snr)

    display = CallDisplay(as_json)
    display.note("Try saying:", "bold")
    for example in engine.system.generator.examples:
        display.note(f"  {example}", "italic")
    display.note('Interrupt whenever you like. Say "help", "repeat", "start again" or "goodbye".\n')
    if push_to_talk:
        threading.Thread(target=_follow_enter_key, args=(live, display), daemon=True).start()
    try:
        with suppress(KeyboardInterrupt), display.showing():
            advice = _Advice(live, display)
            live.run(advice.show, advice.tell)
    finally:
        if live.recorder:
            print(f"Recorded in {live.recorder.folder}", file=sys.stderr)


class _Advice:
    """Shows the call, and says once what is wrong with the sound."""

    def __init__(self, live: LiveCall, display: CallDisplay) -> None:
        self._live, self._display = live, display
        self._any_sound = False

    def show(self, event: Event) -> None:
        self._display.show(event)
        if not isinstance(event, Frame):
            return
        self._any_sound = self._any_sound or bool(event.microphone.any())
        echo = self._live.echo.state
        if event.at == _MUTED_AFTER and not self._any_sound and echo is Echo.NONE:
            self.tell(
                "The microphone gives no sound. Unmute it, let this terminal use it, or choose --microphone."
            )
        if event.at == _ECHO_NOTE_AFTER and echo is Echo.UNCANCELLED:
            self.tell("The echo is strong: let each reply finish, or use headphones.")

    def tell(self, advice: str) -> None:
        self._display.note(f"{advice}\n", "yellow")


def _follow_enter_key(live: LiveCall, display: CallDisplay) -> None:
    """A terminal can't tell when a key is let go, so Enter toggles the button."""
    display.invitation = "press Enter to talk"
    while key := os.read(sys.stdin.fileno(), 1):  # Unbuffered, so that Python can exit while this waits.
        if key == b"\n":
            live.button = not live.button
            display.invitation = (
                "press Enter when you have finished" if live.button else "press Enter to talk"
            )


def _list_devices() -> None:
    found = list_devices()
    if not found:
        raise SdsError("There are no sound devices. Plug in a microphone and a speaker, or try `sds demo`.")
    for device in found:
        uses = [use for use, count in (("microphone", device.inputs), ("speaker", device.outputs)) if count]
        print(f"{device.number:3}  {device.name}  ({' and '.join(uses)}, {device.rate} Hz)")
