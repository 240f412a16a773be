from concurrent.futures import ThreadPoolExecutor
from functools import cache

import joblib
import numpy as np
import pytest

from sds.audio import RATE, decibels
from sds.audio.level import speech_power
from sds.audio.voice import CALLER_VOICES, SystemVoice, load_voice, system
from sds.errors import SdsError


def test_speech_starts_at_once_at_a_steady_level_and_prints_nothing(capfd):
    audio = load_voice().speak("The museum is in the centre.")
    assert 1 < len(audio) / RATE < 3
    assert np.abs(audio[: RATE // 50]).max() > 0.001
    assert decibels(speech_power(audio)) == pytest.approx(-20, abs=0.1)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("text", ["", " ", "?!"])
def test_text_without_words_gives_no_sound(text):
    assert not len(load_voice().speak(text))


def test_threads_and_worker_processes_all_get_the_same_samples():
    voice, texts = SystemVoice("en-us"), ["yes", "no thank you", "a café\nnear the river"] * 3
    alone = [voice.speak(text).tobytes() for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert [audio.tobytes() for audio in pool.map(voice.speak, texts)] == alone
    in_workers = joblib.Parallel(2)(joblib.delayed(voice.speak)(text) for text in texts)
    assert [audio.tobytes() for audio in in_workers] == alone


def test_callers_differ_in_voice_and_pace():
    assert len({SystemVoice(name).speak("hello").tobytes() for name in CALLER_VOICES}) == len(CALLER_VOICES)
    slow, fast = (load_voice("en-us", pace).speak("a cheap hotel please") for pace in (130, 200))
    assert len(slow) > 1.3 * len(fast)


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("nobody", "espeak-ng --voices"), ("en_john", "Try en_"), ("missing.onnx", "not a Piper voice")],
)
def test_an_unknown_voice_is_refused_and_harms_no_other(name, remedy):
    with pytest.raises(SdsError, match=remedy):
        load_voice(name)
    assert len(load_voice().speak("still here"))


def test_piper_speaks_and_repeats_exactly():
    voice = load_voice("en_US-john-medium")
    audio = voice.speak("Good morning.")
    assert 0.3 < len(audio) / RATE < 2
    assert np.array_equal(audio, voice.speak("Good morning."))


LAGGING_ESPEAK = """
import threading
from pyttsx3.drivers import _espeak

set_now, is_playing, pending = _espeak.SetParameter, _espeak.IsPlaying, []

def set_late(*setting):
    pending.append(threading.Timer(0.1, set_now, setting))
    pending[-1].start()

_espeak.SetParameter = set_late
_espeak.IsPlaying = lambda: any(timer.is_alive() for timer in pending) or is_playing()
"""


def test_the_rate_holds_when_espeaks_own_thread_lags_as_on_a_busy_machine(tmp_path, monkeypatch):
    voice = SystemVoice("en-us", 120)
    usual = voice.speak("a cheap hotel please")
    (tmp_path / "sitecustomize.py").write_text(LAGGING_ESPEAK)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(system, "_synthesiser", cache(system._synthesiser.__wrapped__))
    assert np.array_equal(voice.speak("a cheap hotel please"), usual)
