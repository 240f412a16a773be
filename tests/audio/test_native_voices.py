"""The voices of Windows and macOS: pyttsx3's real drivers, over stand-ins for SAPI and AppKit."""

import os
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from sds.audio import RATE
from sds.audio.voice import load_voice, system
from sds.errors import SdsError
from tests.audio.stand_ins.synthesis import SECONDS_A_LETTER

STAND_INS = Path(__file__).with_name("stand_ins")
SYSTEMS = {
    "windows": SimpleNamespace(platform="win32", remedy="Time & language", installer="winget"),
    "macos": SimpleNamespace(platform="darwin", remedy="Spoken Content", installer="brew"),
}


@pytest.fixture(params=SYSTEMS)
def computer(request, monkeypatch):
    pretended = SYSTEMS[request.param]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [STAND_INS, STAND_INS / request.param])))
    monkeypatch.setattr(
        system, "sys", SimpleNamespace(platform=pretended.platform, executable=sys.executable)
    )
    monkeypatch.setattr(system, "_synthesiser", cache(system._synthesiser.__wrapped__))
    return pretended


def test_every_sentence_is_spoken_whole(computer):
    voice = load_voice()
    for text in ("Hello.", "The museum is in the centre.", "Café Łódź is near.", "<3 is a [[good]] bar."):
        assert len(voice.speak(text)) / RATE == pytest.approx(len(text) * SECONDS_A_LETTER, rel=0.06)
    assert len(load_voice(None, 120).speak("Hello.")) > 1.2 * len(voice.speak("Hello."))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("error", "no voice is installed"),
        ("crash", "crashed"),
        ("no file", "wrote no sound file"),
        ("silence", "makes no sound"),
    ],
)
def test_a_fault_is_named_with_a_remedy_for_that_system(computer, monkeypatch, fault, cause):
    monkeypatch.setenv("VOICE_FAULT", fault)
    with pytest.raises(SdsError, match=f"{cause}.*{computer.remedy}.*--voice piper"):
        load_voice()


def test_a_voice_that_hangs_is_reported_then_given_up_and_can_start_again(computer, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setenv("VOICE_FAULT", "hang")
        broken.setattr(system, "WARN_AFTER", 0.05)
        broken.setattr(system, "GIVE_UP_AFTER", 0.5)
        with pytest.raises(SdsError, match="never answered"):
            load_voice()
    assert "slow to answer" in caplog.text
    assert computer.remedy in caplog.text
    assert len(load_voice().speak("Hello."))


def test_espeak_voices_work_there_too_and_say_how_to_install_it(computer):
    voice = load_voice("en-us")
    assert voice.speak("yes").tobytes() == voice.speak("yes").tobytes()
    with pytest.raises(SdsError, match=computer.installer):
        load_voice("nobody")
