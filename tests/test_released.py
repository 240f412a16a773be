"""What users stored with an earlier release still opens, and opening it doesn't change it."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from sds import Conversation, DialogueSystem
from sds.dialogue.registry import read_policy
from sds.domain import load_domain
from sds.hearing import Asr, SpeechChoice, load_recogniser
from sds.trials.rig import Rig
from sds.trials.store import Trial
from sds.understanding import Parser

RELEASE = Path(__file__).parent / "data" / "released" / "0.1.0"


@pytest.fixture
def stored(tmp_path):
    copy = shutil.copytree(RELEASE, tmp_path / RELEASE.name)
    yield copy
    originals = [path.relative_to(RELEASE) for path in RELEASE.rglob("*") if path.is_file()]
    assert [name for name in originals if (copy / name).read_bytes() != (RELEASE / name).read_bytes()] == []


def json_lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_call_replays_with_the_acts_that_were_heard_then(sds, stored):
    turns = [line for line in json_lines(sds("replay", "--json", stored / "call")) if line["heard"]]
    assert [turn["acts"][0][0] for turn in turns] == [
        'inform(type=bar,near="Westside Shopping")',
        "inform(area=west)",
        "request(addr,phone)",
        "bye()",
    ]
    assert not any("acts" in turn["differs"] for turn in turns)
    assert "728-23-77" in turns[2]["text"]


def test_the_trial_reports_the_same_figures(sds, stored):
    (written,) = json_lines(sds("report", "--json", stored / "trial"))
    with Path(written["page"]).with_name("dialogues.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    columns = ("Completion", "Turns to partial", "Turns to full", "Reward", "WER (%)", "Kappa", "Seconds")
    assert {row["Manager"]: [round(float(row[column]), 2) for column in columns] for row in rows} == {
        "mdp-hdc": [1, 8, 9, 11, 8.82, 1, 66.14],
        "his-net": [1, 6, 9, 11, 16.92, 1, 82.26],
    }


def test_the_domain_talks_with_its_stored_policy(sds, stored):
    assert DialogueSystem.load(stored / "domain").manager_name == "his-net"
    said = "an easy walk in the forest\nwhat is the phone number\n"
    done = sds("chat", "--json", "--domain", stored / "domain", input=said)
    _, offer, answer = json_lines(done)
    assert done.stderr == ""
    assert "Bluebell Way" in offer["text"]
    assert "01223 300" in answer["text"]


def test_the_call_and_the_trial_keep_the_whisper_model_that_was_the_default_then(sds, stored, tmp_path):
    assert sds("replay", stored / "call", "--record", tmp_path / "again").returncode == 0
    header = json.loads((tmp_path / "again" / "call.jsonl").read_text(encoding="utf-8").splitlines()[0])
    rig = Rig(Trial.open(stored / "trial").plan)
    assert header["models"] == rig.recogniser.models == {"whisper": "openai/whisper-base"}


@pytest.mark.parametrize("manager", ["his-tra", "his-tra-2007", "mdp-tra"])
def test_a_grid_policy_talks_of_attributes_that_are_named_like_the_wider_items(stored, manager):
    conversation = Conversation(DialogueSystem.load(stored / "fitted", manager))
    assert "Pike Walk" in conversation.say("a gold trail with grade 2").text
    assert conversation.say("what is the rank").text == "The rank of Pike Walk is gold."


def test_fitted_confidences_are_still_used(stored):
    domain = load_domain(stored / "fitted")
    choice = SpeechChoice(Asr.VOSK, SpeechChoice.from_environment().vosk_model)
    (used,) = load_recogniser(domain, Parser(domain), choice).calibrations
    assert (used.scale, used.bias) == (0.7039, 3.365)


def test_a_fitted_reward_still_trains(sds, stored):
    options = ("--manager", "mdp-tra", "--dialogues", 10, "--jobs", 1, "--force")
    domain = shutil.copytree(stored / "fitted", stored.with_name("retrained"))
    done = sds("train", "--domain", domain, "--reward", stored / "reward.json", *options)
    assert done.returncode == 0, done.stderr
    header, _ = read_policy("mdp-tra", load_domain(domain))
    assert "turns=-1.4, concept_accuracy=9.5" in header.reward
