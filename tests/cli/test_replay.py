import json
import shutil

import numpy as np
import pytest
import soundfile
import soxr

from sds.audio import RATE, silence
from sds.domain import default_folder
from sds.recording import RecordedCall
from tests.call.phone import hiss, speech

SAID = ("i want a chinese restaurant", "what is the phone number")
ACTS = ["inform(food=Chinese,type=restaurant)", "request(phone)"]


@pytest.fixture(scope="module")
def replay(sds):
    def run(*args):
        done = sds("replay", "--json", *args)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Cut tight to the speech, one of them in 48 kHz stereo, and named so that 2 must sort before 10."""
    folder = tmp_path_factory.mktemp("turns")
    first = soxr.resample(speech(SAID[0]), RATE, 48_000)
    soundfile.write(folder / "turn 2.WAV", np.stack([first, first], 1), 48_000, "PCM_24", format="WAV")
    soundfile.write(folder / "turn 10.flac", speech(SAID[1]), RATE)
    (folder / "notes.txt").write_text("not audio")
    (folder / "._turn 2.WAV").write_text("left by macOS")
    return folder


@pytest.fixture(scope="module")
def recorded(replay, folder, tmp_path_factory):
    call = tmp_path_factory.mktemp("recorded")
    return call, replay(folder, "--asr", "vosk", "--manager", "his-hdc", "--snr", 35, "--record", call)


def acts(lines):
    return [line["acts"][0][0] for line in lines if line["heard"]]


def test_a_folder_is_the_turns_of_one_call_timed_from_each_files_start(recorded, folder):
    greeting, offer, number = lines = recorded[1]
    assert acts(lines) == ACTS
    assert (greeting["heard"], greeting["reply_at"]) == (False, 0)
    assert "phone=" in number["system_act"]
    assert [offer["file"], number["file"]] == [str(folder / "turn 2.WAV"), str(folder / "turn 10.flac")]
    assert number["reply_at"] > len(speech(SAID[1])) / RATE


def test_each_makes_every_file_a_call_and_names_it_as_given(replay, folder):
    name = f"{folder}/./turn 10.flac"
    lines = replay("--each", "--asr", "vosk", name, name)
    assert [(line["file"], line["turn"]) for line in lines] == [(name, 0), (name, 1)] * 2


def test_one_long_file_is_cut_into_turns_and_need_not_wait_for_replies(sds, tmp_path):
    audio = np.concatenate([silence(RATE), speech(SAID[0]), silence(3 * RATE), speech(SAID[1])])
    soundfile.write(tmp_path / "long.wav", audio + hiss(len(audio) / RATE), RATE)
    transcript = sds("replay", "--asr", "vosk", "--manager", "his-hdc", tmp_path / "long.wav").stdout
    assert transcript.index(SAID[0]) < transcript.index(SAID[1]) < transcript.index("phone=")


def test_a_recorded_call_needs_no_options_to_run_the_same(replay, recorded):
    lines = replay(recorded[0])
    assert [(line["acts"], line["system_act"]) for line in lines] == [
        (line["acts"], line["system_act"]) for line in recorded[1]
    ]
    assert not any(line["differs"] for line in lines)


def test_another_manager_shows_where_it_differs(sds, recorded, tmp_path):
    (tmp_path / "deaf.py").write_text(
        "from sds.acts import read_act\n"
        "from sds.dialogue.manager import Move\n"
        "class Manager:\n"
        "    def __init__(self, domain): pass\n"
        "    def start(self): return None\n"
        "    def hear(self, state, acts): return None\n"
        "    def said(self, state, move): return None\n"
        "    def goals(self, state, count): return []\n"
        "    def choose(self, state): return Move(read_act('request(area)'))\n"
    )
    done = sds("replay", recorded[0], "--manager", "deaf:Manager", "--record", "again", cwd=tmp_path)
    assert f"was   {recorded[1][1]['text']}" in done.stdout
    assert "2 of 2 turns differ" in done.stderr
    assert "give it as --manager" in sds("replay", "again", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "is empty"), (b"hello", "is not audio"), (None, "holds no audio files")]
)
def test_a_bad_path_gives_one_message_before_any_turn_is_run(sds, folder, tmp_path, content, message):
    bad = tmp_path / "bad.wav"
    bad.mkdir() if content is None else bad.write_bytes(content)
    done = sds("replay", folder, bad)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert f"{bad} {message}" in done.stderr


def test_a_bad_file_does_not_stop_a_batch_and_is_named_at_the_end(sds, folder, tmp_path):
    (tmp_path / "bad.wav").write_text("hello")
    done = sds("replay", "--each", "--json", "--asr", "vosk", "bad.wav", folder, "gone.wav", cwd=tmp_path)
    assert acts(map(json.loads, done.stdout.splitlines())) == ACTS
    assert done.returncode == 2
    assert [line.split()[0] for line in done.stderr.splitlines()[-2:]] == ["bad.wav", "gone.wav:"]


def test_calls_recorded_into_one_folder_all_replay_in_order_even_past_a_damaged_one(
    sds, replay, recorded, tmp_path
):
    first = shutil.copytree(recorded[0], tmp_path / "calls")
    later = [shutil.copytree(recorded[0], first / f"call-{number}") for number in (998, 999, 1000)]
    (later[0] / "microphone-0001.flac").unlink()
    (later[1] / "call.jsonl").write_text("nonsense\n")
    done = sds("replay", "--json", first)
    heard = [line["file"] for line in map(json.loads, done.stdout.splitlines()) if line["heard"]]
    assert heard == [str(first)] * 2 + [str(later[2])] * 2
    assert done.returncode == 2
    assert all(str(damaged) in done.stderr for damaged in later[:2])
    assert acts(replay(first / "call.jsonl")) == ACTS


def test_a_call_whose_domain_and_noise_have_moved_says_which_option_finds_them(sds, replay, folder, tmp_path):
    old, new, call = tmp_path / "old", tmp_path / "new", tmp_path / "call"
    shutil.copytree(default_folder() / "grammars", old / "grammars")
    shutil.copy(default_folder() / "venues.json", old)
    soundfile.write(old / "hiss.wav", hiss(3), RATE, "FLOAT")
    options = ("--asr", "vosk", "--domain", old, "--noise", old / "hiss.wav", "--snr", 30, "--record", call)
    then = replay(folder / "turn 10.flac", *options)
    old.rename(new)
    assert "Give its place with --noise" in sds("replay", call).stderr
    assert "Give its place with --domain" in sds("replay", call, "--noise", new / "hiss.wav").stderr
    now = replay(call, "--noise", new / "hiss.wav", "--domain", new, "--record", tmp_path / "again")
    assert acts(now) == acts(then)
    assert [noise.snr for noise in RecordedCall.open(tmp_path / "again").noises] == [30]
