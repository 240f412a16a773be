import json
import os
import shutil
import subprocess
import sys

import pytest


def test_words_acts_and_plain_text_make_one_dialogue(sds):
    lines = [
        '{"words": [["a chinese restaurant", 0.9], ["a chinese restaurant please", 0.1]]}',
        '{"acts": [["request(phone)", 1]]}',
        "goodbye",
    ]
    turns = list(map(json.loads, sds("chat", "--json", input="\n".join(lines)).stdout.splitlines()))
    assert [turn["turn"] for turn in turns] == [0, 1, 2, 3]
    assert turns[1]["belief"][0]["goal"] == {"type": "restaurant", "food": "Chinese"}
    assert turns[2]["system_act"] == 'inform(name="Char Sue",phone=728-15-23)'
    assert [turn["ended"] for turn in turns] == [False, False, False, True]


def test_a_broken_domain_gives_one_message(sds, domain, tmp_path):
    shutil.copytree(domain.grammars, tmp_path / "grammars")
    (tmp_path / "venues.json").write_text('[\n{"name": "Tap",}\n]')
    result = sds("chat", "--domain", tmp_path)
    assert result.returncode == 2
    assert result.stderr.count("\n") == 1
    assert "venues.json, line 2" in result.stderr


def test_chat_imports_no_audio_library():
    command = [sys.executable, "-X", "importtime", "-m", "sds", "chat"]
    result = subprocess.run(command, input="a bar\n", capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "lark" in imported
    assert not imported & {"av", "onnxruntime", "pyttsx3", "sounddevice", "soundfile", "vosk", "webrtcvad"}


def test_an_act_with_an_unknown_value_does_not_end_the_chat(sds):
    lines = '{"acts": [["inform(type=hotel,food=Martian)", 1]]}\n{"acts": [["bye()", 1]]}\n'
    result = sds("chat", "--json", input=lines)
    turns = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, turns[1]["acts"], turns[2]["ended"]) == (
        0,
        [["inform(type=hotel)", 1.0]],
        True,
    )


@pytest.mark.parametrize(("flag", "apology"), [({}, "didn't understand"), ({"typed": False}, "didn't catch")])
def test_one_certain_hypothesis_is_typed_unless_the_line_says_otherwise(sds, flag, apology):
    result = sds("chat", "--json", input=json.dumps({"words": [["um the", 1]], **flag}))
    assert apology in json.loads(result.stdout.splitlines()[-1])["text"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't tell whether a pipe holds a line")
def test_a_caller_who_has_yet_to_reply_is_prepared_for_and_a_batch_is_not(tmp_path):
    """Preparing loads the encoder, so with none to be had it leaves a line on standard error."""
    command = [sys.executable, "-m", "sds", "chat"]
    environment = os.environ | {"SDS_SIMILARITY_MODEL": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": environment}
    with subprocess.Popen(command, stdin=subprocess.PIPE, **pipes) as chat:
        assert "Hello" in chat.stdout.readline()
        assert "grammar alone" in chat.communicate()[1]
    (tmp_path / "lines").write_text("a cheap bar\n")
    with (tmp_path / "lines").open() as lines:
        assert subprocess.run(command, stdin=lines, check=True, **pipes).stderr == ""
