"""The operating system's own voice, and espeak-ng's voices, through pyttsx3."""

import atexit
import json
import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sds.audio import Samples, silence
from sds.audio.voice.finishing import finished
from sds.errors import SdsError

CALLER_VOICES = (
    "en-us",
    "en-us+f3",
    "en+m3",
    "en+f4",
    "en-gb-x-rp+m1",
    "en-us+m7",
    "en-gb-x-rp+f2",
    "en-gb-scotland",
)
"""espeak-ng voices of both sexes and several accents, for synthesised callers and babble."""

WARN_AFTER = 1.5
"""Seconds without an answer after which the person is told. A busy machine may still get there."""
GIVE_UP_AFTER = 30.0

_NATIVE_DRIVERS = {"win32": "sapi5", "darwin": "nsss"}
_NATIVE_REMEDIES = {
    "sapi5": "Add an English voice under Settings > Time & language > Speech",
    "nsss": "Choose an English voice under System Settings > Accessibility > Spoken Content",
}
_INSTALLING_ESPEAK = {
    "win32": "`winget install eSpeak-NG.eSpeak-NG`",
    "darwin": "`brew install espeak-ng`",
}


@dataclass(frozen=True)
class SystemVoice:
    """The espeak-ng voice that is named or, without a name, the operating system's own."""

    name: str | None = None
    words_per_minute: int = 170

    def speak(self, text: str) -> Samples:
        if not any(character.isalnum() for character in text):
            return silence(0)
        warning = self._complaint("is slow to answer. Unless the machine is busy, it is broken")
        alarm = threading.Timer(WARN_AFTER, logging.getLogger(__name__).warning, [warning])
        alarm.daemon = True
        try:
            return _synthesiser(self._driver, os.getpid()).render(text, self, alarm)
        except _VoiceError as error:
            raise SdsError(self._complaint(f"can't speak ({error})")) from error
        finally:
            alarm.cancel()

    def check(self) -> None:
        """Start the engine, so that a wrong name or a broken voice is refused now and not in mid-call."""
        if not len(self.speak("Ready")):
            raise SdsError(self._complaint("makes no sound"))

    @property
    def _driver(self) -> str:
        return "espeak" if self.name else _NATIVE_DRIVERS.get(sys.platform, "espeak")

    def _complaint(self, fault: str) -> str:
        installing = _INSTALLING_ESPEAK.get(sys.platform, "your package manager")
        remedy = _NATIVE_REMEDIES.get(self._driver, f"Install espeak-ng with {installing}")
        if self.name:
            remedy = f"{remedy} if you haven't, and choose from `espeak-ng --voices=en`"
        return f"The voice {self.name or 'of this computer'} {fault}. {remedy}, or use --voice piper."


PLAIN_CALLER = SystemVoice(None if sys.platform in _NATIVE_DRIVERS else "en-us", 155)
"""A caller for demonstrations. It needs no espeak-ng where the system has a voice of its own."""


class _VoiceError(Exception):
    """Why a sentence was not rendered."""


class _Synthesiser:
    """The near end of `pyttsx3_process.py`, which is started when needed, and again after any fault."""

    def __init__(self, driver: str) -> None:
        self._driver = driver
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        atexit.register(self._close)

    def render(self, text: str, voice: SystemVoice, alarm: threading.Timer) -> Samples:
        """`alarm` is started when this sentence's turn comes."""
        import soundfile

        with self._lock, TemporaryDirectory(prefix="sds-voice-", ignore_cleanup_errors=True) as folder:
            path = str(Path(folder, "sentence.aiff" if self._driver == "nsss" else "sentence.wav"))
            request = {"text": text, "path": path, "voice": voice.name, "rate": voice.words_per_minute}
            alarm.start()
            try:
                if fault := self._ask(json.dumps(request)):
                    raise _VoiceError(fault)
                audio, rate = soundfile.read(path, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise _VoiceError("it wrote no sound file") from error
        return finished(audio.mean(1), rate)

    def _ask(self, request: str) -> str:
        """Returns what went wrong, or nothing."""
        if self._process is None:
            program = Path(__file__).with_name("pyttsx3_process.py")
            command = [sys.executable, "-P", str(program), self._driver, str(GIVE_UP_AFTER)]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
            )
        assert self._process.stdin and self._process.stdout
        fault = "it crashed or never answered"
        try:
            with suppress(OSError, ValueError):
                print(request, file=self._process.stdin, flush=True)
                fault = json.loads(self._process.stdout.readline())
        finally:
            # espeak needs a fresh process for each sentence, and on Windows it can't fork one for itself.
            if fault or (self._driver == "espeak" and sys.platform == "win32"):
                self._close()
        return fault

    def _close(self) -> None:
        if self._process:
            process, self._process = self._process, None
            with suppress(OSError), process:  # Leaving closes the pipes, which raises if one is broken.
                process.kill()


@cache
def _synthesiser(driver: str, process_id: int) -> _Synthesiser:
    """One process serves every voice. A forked worker has another id, so it doesn't share the pipes."""
    return _Synthesiser(driver)
