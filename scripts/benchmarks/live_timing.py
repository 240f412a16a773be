"""Time `sds talk` against a virtual sound card's own clock, and print one JSON line.

    tests/with_soundcard python scripts/benchmarks/live_timing.py [--loudspeaker] [ARGS FOR sds talk]

The caller goes to the left channel of one sink and the system to the right, so a single stereo
recording holds both on the same clock. The caller interrupts each reply.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from sds.audio import RATE, Samples, from_pcm, to_pcm
from sds.audio.voice import SystemVoice
from sds.recording import RecordedCall, Track

RAW = ["--raw", f"--rate={RATE}", "--channels=2", "--format=s16le", "--latency-msec=20"]
LINES = [
    "No, a cheap Chinese restaurant",
    "What is the phone number",
    "I want a bar that plays jazz",
    "Help",
] * 3
AUDIBLE = 0.01


def wire(loudspeaker: bool) -> None:
    """Give the system the right channel to speak into, and the left (or both) to listen to."""
    if "PULSE_COOKIE" not in os.environ or os.environ.get("PULSE_SOURCE") != "mic.monitor":
        sys.exit("Run this under tests/with_soundcard.")
    mono = ["channels=1", "channel_map=mono", "remix=no"]
    for module in (
        ["module-remap-sink", "sink_name=right", "master=mic", "master_channel_map=front-right"],
        ["module-remap-source", "source_name=left", "master=mic.monitor", "master_channel_map=front-left"],
    ):
        subprocess.run(["pactl", "load-module", *module, *mono], check=True, stdout=subprocess.DEVNULL)
    os.environ.update(PULSE_SINK="right", PULSE_SOURCE="mic.monitor" if loudspeaker else "left")


def hold_call(folder: Path, arguments: list[str]) -> dict[str, float]:
    """Speak each line a little later into the reply than the last, so that no one moment is favoured."""
    speech = [SystemVoice("en-us+f3", 160).speak(line) / 2 for line in LINES]
    command = [sys.executable, "-m", "sds", "talk", "--json", "--record", str(folder), *arguments]
    began = time.monotonic()
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as talk:
        talk.stdout.readline()
        greeting = time.monotonic() - began
        time.sleep(5)
        for number, audio in enumerate(speech):
            stereo = to_pcm(np.stack([audio, 0 * audio], axis=1))
            subprocess.run(["pacat", "-d", "mic", *RAW], input=stereo, check=True)
            talk.stdout.readline()
            time.sleep(1.2 + 0.03 * number)
        memory = sum(process.memory_info().rss for process in (talk, *talk.children()))
        talk.send_signal(signal.SIGINT)
    return {"greeting_s": round(greeting, 2), "megabytes": memory // 2**20}


def bursts(audio: Samples, gap: float) -> list[tuple[float, float]]:
    """Where sound starts and stops, in seconds."""
    loud = np.flatnonzero(np.abs(audio) > AUDIBLE) / RATE
    return [(run[0], run[-1]) for run in np.split(loud, np.flatnonzero(np.diff(loud) > gap) + 1)]


def measure(card: Samples, call: RecordedCall) -> dict[str, list[int]]:
    caller, system = bursts(card[:, 0], 1.0), bursts(card[:, 1], 0.45)
    microphone = call.audio(Track.MICROPHONE)
    # The first words come after the greeting, so they set the call's clock against the card's.
    after_greeting = round((call.turns[0].ended_at or 0) + 0.3 * RATE)
    first_words = after_greeting / RATE + bursts(microphone[after_greeting:], 1.0)[0][0]
    shift = caller[0][0] - first_words
    errors = [min((start - turn.at / RATE - shift for start, _ in system), key=abs) for turn in call.turns]
    stops = [end - onset for onset, _ in caller for start, end in system if start < onset < end]
    figures = {"sound_after_reply_at_ms": errors, "barge_in_stop_ms": stops}
    return {name: [round(1000 * seconds) for seconds in sorted(each)] for name, each in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--loudspeaker", action="store_true", help="let the microphone hear the system")
    options, for_talk = parser.parse_known_args()
    wire(options.loudspeaker)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as raw:
        with subprocess.Popen(["parec", "-d", "mic.monitor", *RAW], stdout=raw) as recorder:
            try:
                start_up = hold_call(Path(folder), for_talk)
            finally:
                recorder.terminate()
        raw.seek(0)
        card = from_pcm(raw.read()).reshape(-1, 2)
        print(json.dumps(start_up | measure(card, RecordedCall.open(Path(folder)))))


if __name__ == "__main__":
    main()
