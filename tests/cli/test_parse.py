import json

import pytest

from sds.cli.lines import LineReader
from sds.errors import SdsError
from sds.hearing import SpeechChoice
from sds.understanding import Parser


@pytest.fixture(scope="module")
def reader(domain):
    return LineReader(domain, Parser(domain), SpeechChoice(), as_json=True)


def test_each_line_gives_its_words_and_acts(sds):
    lines = [
        "A pub, please!",
        '{"words": [["Three", 0.7], ["three.", 0.1]], "system_act": "ask(stars,task)"}',
        '{"words": [["three", 1]], "system_act": "request(stars,task)"}',
        '{"acts": [["inform(food=italian)", 0.6]]}',
        "",
    ]
    result = sds("parse", "--json", input="\n".join(lines) + "\n")
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"words": [["a pub please", 1]], "acts": [["inform(type=bar)", 1]]},
        {"words": [["three", 0.8]], "acts": [["null()", 0.8]]},
        {"words": [["three", 1]], "acts": [["inform(stars=3)", 1]]},
        {"words": [], "acts": [["inform(food=Italian)", 0.6]]},
        {"words": [], "acts": [["null()", 1]]},
    ]


def test_an_unreadable_recording_keeps_its_place_and_is_named_at_the_end(sds):
    result = sds("parse", "--json", input='{"audio": "missing.wav"}\nyes\n')
    assert [json.loads(line)["acts"][0][0] for line in result.stdout.splitlines()] == ["null()", "affirm()"]
    assert result.returncode == 2
    assert result.stderr.startswith("sds: Input line 1: missing.wav")


def test_a_bad_line_is_named(sds):
    result = sds("parse", "--json", input="yes\n{oops\n")
    assert result.returncode == 2
    assert result.stderr.startswith("sds: Input line 2: this is not JSON")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{}", "exactly one of"),
        ('{"words": [["a", -1]]}', "a number from 0 to 1"),
        ('{"words": [["a", 0.9], ["b", 0.9]]}', "sum to 1.8"),
        ('{"audio": "missing.wav"}', "missing.wav"),
    ],
)
def test_bad_json_input_is_refused(reader, line, message):
    with pytest.raises(SdsError, match=message):
        reader.read(line)
