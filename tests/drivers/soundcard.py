"""A person at a virtual sound card, who runs `sds`, speaks into the microphone and hears the speaker."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from sds.audio import RATE, from_pcm, to_pcm
from sds.audio.voice import SystemVoice

RAW = ("--raw", f"--rate={RATE}", "--channels=1", "--format=s16le")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Desk(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self._card_folder = self.enter_context(TemporaryDirectory())  # A socket's path must be short.
        self.plug_in()

    def plug_in(self):
        script = Path(__file__).parents[1] / "with_soundcard"
        report = "import json, os; print(json.dumps(dict(os.environ)), flush=True); os.read(0, 1)"
        environment = {**os.environ, "SOUNDCARD_DIR": f"{self._card_folder}/card"}
        command = [script, sys.executable, "-c", report]
        self._card = self.enter_context(subprocess.Popen(command, env=environment, **PIPES))
        self.environment = {**os.environ, **json.loads(self._card.stdout.readline())}

    def start(self, *command, **options):
        process = self.enter_context(subprocess.Popen(command, env=self.environment, **options))
        self.callback(process.kill)
        return process

    def run(self, *command, input=None):
        subprocess.run(
            command, env=self.environment, input=input, stdout=subprocess.DEVNULL, check=True, timeout=90
        )

    def sds(self, *arguments):
        self.process = self.start(sys.executable, "-m", "sds", *map(str, arguments), **PIPES)

    def talk(self, *arguments):
        """Returns once the greeting has begun."""
        self.sds("talk", "--manager", "his-hdc", "--record", self.folder / "call", *arguments)
        self.logged("turn", 1)

    def logged(self, event, count=0):
        """The recording's lines of one kind, once there are `count` of them."""

        def enough():
            over, log = self.process.poll() is not None, self.folder / "call" / "call.jsonl"
            lines = map(json.loads, log.read_text().split("\n")[:-1] if log.exists() else [])
            found = [line for line in lines if line["event"] == event]
            assert len(found) >= count or not over, self.process.communicate()
            return len(found) >= count and [found]

        return wait_for(enough)[0]

    def say(self, text):
        self.run("pacat", "-d", "mic", *RAW, input=to_pcm(SystemVoice("en-us", 160).speak(text)))

    def listen(self, sink="spk"):
        """Returns a function that gives all that the speaker has played since."""
        path = self.folder / "speaker.raw"
        with path.open("wb") as file:
            self.start("parec", "-d", f"{sink}.monitor", "--latency-msec=20", *RAW, stdout=file)
        wait_for(lambda: path.stat().st_size)
        return lambda: from_pcm((data := path.read_bytes())[: len(data) // 640 * 640])

    def finish(self):
        """The exit status, standard output and standard error."""
        self.process.wait(60)
        return self.process.returncode, self.process.stdout.read(), self.process.stderr.read()

    def told(self, words):
        """Read standard output up to a line with these words."""
        assert any(words in line for line in self.process.stdout), self.process.communicate()

    def unplug(self):
        self._card.communicate()
