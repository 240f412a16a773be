"""The one owner of the pyttsx3 engine: a small program that `system.py` runs, with a driver and a time limit.

The engine hangs when threads share it, needs the main thread on macOS, and prints to standard output.
In a process of its own none of that matters. Each line in is a JSON request for a sound file. Each line out
is a JSON string, which says what went wrong or is empty. The process ends when its parent does.
"""

import ctypes
import faulthandler
import json
import os
import re
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

_MARKUP = re.compile(r"^\s*<|\[\[")
"""SAPI takes text that begins with < for XML, and AppKit takes [[ for the start of a command."""


@cache
def _engine(driver: str) -> Any:
    import pyttsx3

    return pyttsx3.init(driver)


def render(driver: str, text: str, path: str, voice: str | None, rate: int) -> None:
    engine = _engine(driver)
    done = threading.Event()
    errors: list[Exception] = []
    listeners = [
        engine.connect("finished-utterance", lambda **_: done.set()),
        engine.connect("error", lambda exception, **_: errors.append(exception)),
    ]
    if driver == "espeak":
        _prepare_espeak(engine, voice or "en", rate)
    else:
        engine.setProperty("rate", rate)
        text = _MARKUP.sub(" ", text)
    # An idle engine runs each command at once. That includes the one that ends `runAndWait`, which stops
    # the speech. So it is marked busy, and the commands wait their turn inside the loop.
    engine.proxy.setBusy(True)
    engine.save_to_file(text, path)
    engine.runAndWait()
    if driver == "espeak":  # Its loop ends before the file is written. SAPI never reports a saved file.
        done.wait()
    for listener in listeners:
        engine.disconnect(listener)
    if errors:
        raise errors[0]


def _prepare_espeak(engine: Any, voice: str, rate: int) -> None:
    """Set up espeak so that the same request always gives the same samples.

    It applies a rate on a thread of its own. If that is still at work when pyttsx3's loop begins, pyttsx3
    takes it for speech and cancels it, which puts the rate back to its default. So each setting is awaited.
    """
    espeak = import_module("pyttsx3.drivers._espeak")

    def settle() -> None:
        while espeak.IsPlaying():
            time.sleep(0.0005)

    settle()
    engine.proxy.setBusy(False)
    engine.setProperty("voice", voice)
    engine.setProperty("rate", rate)
    settle()
    # Its breath noise is seeded from the clock. Before version 1.52 it comes from the C library's generator.
    if hasattr(espeak.dll, "espeak_ng_SetRandSeed"):
        espeak.dll.espeak_ng_SetRandSeed(ctypes.c_long(1))
    elif sys.platform != "win32":
        ctypes.CDLL(None).srand(1)


def main(driver: str, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def answer(request: str) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True)  # This ends even a hang in C code.
        try:
            render(driver, **json.loads(request))
            fault = ""
        except Exception as error:  # Each driver lets its own library's errors through.
            fault = str(error) or type(error).__name__
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(fault), file=replies)

    if sys.platform == "win32" or driver != "espeak":
        for request in sys.stdin:
            answer(request)
        return
    # espeak carries state from one sentence to the next, so each gets a fresh copy of this process.
    with suppress(Exception):  # Loading it once saves time. If it fails, `answer` will say why.
        import_module("pyttsx3.drivers.espeak")
    for request in sys.stdin:
        if not os.fork():
            answer(request)
            os._exit(0)
        if os.wait()[1]:
            return


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
