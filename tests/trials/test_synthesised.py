"""`sds trial` with synthesised callers, in a shop small enough for short calls."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from sds.errors import SdsError
from sds.evaluation.trial import Trial
from sds.parallel import PerProcess, Workers
from sds.recording import Track
from sds.trials.planning import adopt, check_unchanged, sole_use
from sds.trials.rig import Rig
from sds.trials.synthesised import run_calls
from tests.drivers.soundcard import wait_for

OWN_MANAGER = """
from sds.acts import read_act
from sds.dialogue.manager import Move

class Rude:
    def __init__(self, domain, act="hello()"): self.act = read_act(act)
    def seeded(self, seed): return Rude(None, "bye()")
    def start(self): return None
    def hear(self, state, acts): return None
    def said(self, state, move): return None
    def choose(self, state): return Move(self.act)
    def goals(self, state, count): return []
"""


@pytest.fixture(scope="module")
def options(shop):
    common = ["--asr", "whisper", "--manager", "his-hdc", "--snr", "35.3", "--dialogues", "2", "--json"]
    return ["--domain", str(shop.folder), *common]


@pytest.fixture(scope="module")
def finished(sds, options, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    run = sds("trial", *options, "--out", folder, "--jobs", 2)
    assert run.returncode == 0, run.stderr
    return Trial.open(folder), run


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished[0].folder, tmp_path / "copy")


def results(folder):
    return [replace(call.result, cpu_seconds=0) for call in Trial.open(folder).calls()]


def test_each_condition_gets_a_line_and_each_call_a_recording(finished):
    trial, run = finished
    line = json.loads(run.stdout)
    assert (line["manager"], line["snr"], line["dialogues"], line["success"]) == ("his-hdc", 35.3, 2, 1)
    assert line["reward"] == 20 - line["turns"]
    assert 0 <= line["wer"] < 0.5
    assert "synthesised" in run.stderr
    for call in trial.calls():
        recorded, first = call.recording(), call.result.utterances[0]
        assert recorded.complete
        assert not recorded.audio(Track.MICROPHONE, 0, first.start).any()
        assert recorded.audio(Track.MICROPHONE, first.start, first.end).any()
        assert recorded.turns[first.replies[0]].snr == pytest.approx(35.3, abs=1.5)


def test_a_killed_trial_resumes_to_the_same_results(sds, options, finished, tmp_path):
    command = [sys.executable, "-m", "sds", "trial", *options, "--out", tmp_path, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        (first,) = wait_for(lambda: list(tmp_path.glob("calls/*/*-001/result.json")))
        process.kill()
    written = first.stat().st_mtime_ns
    torn = first.parent.with_name("35.3dB-002")
    shutil.rmtree(torn, ignore_errors=True)
    torn.mkdir()
    (torn / "call.jsonl").write_text('{"event": "ca')

    resumed = sds("trial", "--out", tmp_path, "--jobs", 1)
    assert "1 of 2 calls to make" in resumed.stderr
    assert first.stat().st_mtime_ns == written
    assert results(tmp_path) == results(finished[0].folder)


def test_a_call_is_saved_before_its_tasks_next_call_begins(copy, monkeypatch):
    stored = Trial.open(copy).plan
    trial = Trial(copy, replace(stored, managers=("mdp-hdc", "mdp-explore")))
    first, second = slots = list(trial.slots())[:2]
    rig = Rig(trial.plan)
    engine_for = rig.engine

    def fail_second(manager, task):
        if manager == second.manager:
            raise KeyboardInterrupt
        return engine_for(manager, task)

    monkeypatch.setattr(rig, "engine", fail_second)
    with pytest.raises(KeyboardInterrupt):
        run_calls(PerProcess(lambda: rig), slots, Workers(), 4, lambda _: None)
    assert (first.task, first.finished, second.finished) == (second.task, True, False)


def test_a_researchers_manager_joins_a_trial_and_meets_the_same_callers(sds, copy, tmp_path):
    (tmp_path / "mine.py").write_text(OWN_MANAGER)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = sds("trial", "--out", copy, "--manager", "mine:Rude", "--jobs", 1, "--json", env=environment)
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(line["manager"], line["success"]) for line in lines] == [("his-hdc", 1), ("mine:Rude", 0)]
    ours, theirs = results(copy)[:2]
    assert (theirs.turns, theirs.utterances[0]) == (1, ours.utterances[0])


def test_a_call_is_the_same_whichever_managers_share_its_task(sds, options, finished, tmp_path):
    sds("trial", "--manager", "mdp-hdc", *options, "--dialogues", 1, "--out", tmp_path, "--jobs", 1)
    assert results(tmp_path)[1] == results(finished[0].folder)[0]


def test_rescoring_in_louder_noise_gives_more_errors_and_changes_nothing(sds, copy):
    before = sorted(copy.rglob("*"))
    run = sds("trial", "--out", copy, "--rescore", "--snr", -15, "--jobs", 1, "--json")
    line = json.loads(run.stdout)
    assert (line["snr"], line["dialogues"]) == (-15, 2)
    assert min(line["wer"], line["ser"]) > 0.5
    assert sorted(copy.rglob("*")) == before


def test_a_wrong_name_leaves_the_trial_as_it_was(sds, copy, finished):
    run = sds("trial", "--out", copy, "--manager", "his-hcd")
    assert (run.returncode, "no manager called his-hcd" in run.stderr) == (2, True)
    assert Trial.open(copy).plan == finished[0].plan


def test_a_trial_does_not_go_on_in_a_domain_that_has_changed(finished, tmp_path):
    trial, _ = finished
    moved = shutil.copytree(trial.domain.folder, tmp_path / "shop")
    trial = replace(trial, plan=replace(trial.plan, setup=replace(trial.plan.setup, domain=moved)))
    check_unchanged(trial)
    (moved / "grammars" / "replies.toml").write_text('noun = "bike"')
    with pytest.raises(SdsError, match=r"replies\.toml has changed"):
        check_unchanged(trial)


def test_a_trial_does_not_go_on_with_other_recognisers(copy):
    with pytest.raises(SdsError, match=r"began with openai/whisper-base.*, and would go on with small"):
        adopt(Trial.open(copy), {"vosk": "small"})


def test_a_folder_that_is_in_use_or_holds_other_files_is_refused(tmp_path):
    with sole_use(tmp_path), pytest.raises(SdsError, match="Another"), sole_use(tmp_path):
        pass
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(SdsError, match="other files"), sole_use(tmp_path):
        pass


def test_another_format_is_refused(tmp_path):
    (tmp_path / "trial.json").write_text('{"format": 2}')
    with pytest.raises(SdsError, match="format 2"):
        Trial.open(tmp_path)
