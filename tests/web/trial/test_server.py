"""A trial's server as its API shows it: keys, limits, and the order of a session."""

import json
import shutil
import stat
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from sds.audio import RATE, to_pcm
from sds.audio.level import at_speech_level
from sds.cli.serve_trial import opened_trial
from sds.evaluation.trial import Trial
from sds.recording import RecordedCall
from sds.trials.clips import latest_speech_power
from sds.trials.questionnaire import SURVEY
from sds.web.limits import Limits
from sds.web.trial.keys import AccessKeys
from sds.web.trial.limits import TrialLimits
from tests.call.phone import speech
from tests.web.server import running, until
from tests.web.trial.study import Study, plan

ANSWERS = {"found": True, "natural": 4, "survey": dict.fromkeys(SURVEY, 5)}


@pytest.fixture(scope="module")
def planned(sds, bicycles, tmp_path_factory):
    return plan(sds, bicycles, tmp_path_factory.mktemp("plan"), 2, ["his-hdc"], ["30"])


@pytest.fixture(scope="module")
def served(planned, tmp_path_factory):
    folder = shutil.copytree(planned, tmp_path_factory.mktemp("served") / "study")
    (folder / "consent.txt").write_text("Our own words.\n")
    with Study(folder, "--max-calls", 1, "--completion-code", "C0FFEE") as study:
        yield study


@pytest.fixture
def study(served):
    yield served
    for subject in served.progress()["subjects"]:
        served.request("DELETE", f"/api/subjects/{subject['id']}", key=served.researcher_key)


def join(study):
    return study.request("POST", "/api/consent", invitation=study.invitation_key).json()["key"]


def dial(study, key, task=1, **more):
    query = urlencode({"key": key, "task": task, "rate": RATE, **more})
    return connect(f"ws://127.0.0.1:{study.port}/api/voice?{query}", proxy=None, max_queue=None)


def make_call(study, key):
    with dial(study, key) as socket:
        until(socket, "listening")
        socket.send(to_pcm(speech("a red bicycle")))
        until(socket, "speaking")
        socket.send(json.dumps({"type": "hang_up"}))
        assert until(socket, "ended")["counted"]


def stage(study, key):
    return study.request("GET", "/api/session", key=key).json()["stage"]


def test_looking_at_the_invitation_takes_no_seat_and_a_full_trial_says_so(study):
    def look():
        return study.request("GET", "/api/consent", invitation=study.invitation_key)

    assert [look().json()["consent"] for _ in range(3)] == ["Our own words."] * 3
    join(study), join(study)
    assert look().status_code == 409
    assert "every place in this study is taken" in look().json()["error"]


def test_each_key_opens_only_what_it_is_for(study):
    key, other = join(study), join(study).partition(".")[0]
    researchers = [
        ("GET", "/researcher"),
        ("GET", "/api/subjects"),
        ("GET", f"/api/subjects/{other}/tasks/1"),
        ("POST", f"/api/subjects/{other}/transcripts"),
        ("DELETE", f"/api/subjects/{other}"),
    ]
    for wrong in (key, study.invitation_key, ""):
        assert {study.request(*route, key=wrong).status_code for route in researchers} == {401}
    for wrong in (f"{other}.{key.partition('.')[2]}", other, study.invitation_key):
        assert {
            study.request(method, "/api/session", key=wrong).status_code for method in ("GET", "DELETE")
        } == {401}
        with dial(study, wrong) as socket:
            assert until(socket, "error")["status"] == 401
    assert study.request("POST", "/api/consent", invitation=key).status_code == 401
    ordinary = ("/api/info", "/api/recordings", "/main.js", "/researcher.html", "/keys.json")
    assert {study.request("GET", path, key=key).status_code for path in ordinary} == {404}
    elsewhere = {"Origin": "https://example.org"}
    assert study.request("GET", "/api/session", headers=elsewhere, key=key).status_code == 403
    assert stat.S_IMODE((study.folder / "keys.json").stat().st_mode) == 0o600


def test_answers_count_once_only_after_their_call_and_only_when_whole(study):
    key = join(study)

    def answer(task=1, **changes):
        return study.request("POST", "/api/answers", ANSWERS | changes, key=key, task=task)

    assert answer().status_code == 409
    make_call(study, key)
    refused = [answer(natural=6), answer(survey={"task_ease": 3}), answer(task=2)]
    assert [one.status_code for one in refused] == [400, 400, 409]
    assert answer().json()["code"] == "C0FFEE"
    assert answer(natural=1).status_code == 409
    (call,) = Trial.open(study.folder).calls()
    assert (call.result.answers.natural, call.result.answers.satisfaction) == (4, 40)
    assert (call.folder.parent / "transcripts-1.xlsx").is_file()


def test_a_silent_call_does_not_count_and_nothing_can_be_typed(study):
    key = join(study)
    with dial(study, key) as socket:
        socket.send(json.dumps({"type": "hang_up"}))
        assert not until(socket, "ended")["counted"]
    with dial(study, key) as socket:
        socket.send(json.dumps({"type": "text", "text": "a red bicycle"}))
        assert "broke off" in until(socket, "error")["error"]
    assert stage(study, key) == "call"


def test_a_call_whose_connection_goes_dead_is_made_again_and_not_counted_as_a_failure(study):
    key = join(study)
    with dial(study, key) as socket:
        until(socket, "listening")
        socket.send(to_pcm(speech("a red bicycle")))
        assert "broke off" in until(socket, "error")["error"]
    assert stage(study, key) == "call"


def test_a_quiet_subject_has_the_tasks_snr_from_their_first_turn(study):
    key, quiet = join(study), 10 ** (-42 / 10)
    with dial(study, key, speech_power=quiet) as socket:
        until(socket, "listening")
        socket.send(to_pcm(at_speech_level(speech("a red bicycle"), quiet)))
        until(socket, "speaking")
        socket.send(json.dumps({"type": "hang_up"}))
        until(socket, "ended")
    trial = Trial.open(study.folder)
    (call,) = trial.calls()
    assert call.recording().turns[1].snr == pytest.approx(call.task.snr, abs=2)
    assert latest_speech_power(trial, *trial.subjects()) == pytest.approx(quiet, rel=0.3)


def test_a_new_window_takes_the_call_over_but_another_subject_waits_for_a_line(study):
    key, other = join(study), join(study)
    with dial(study, key) as older:
        until(older, "speaking")
        with dial(study, other) as refused:
            assert "All lines are busy" in until(refused, "error")["error"]
        with dial(study, key) as newer:
            assert "another window" in until(older, "error")["error"]
            until(newer, "speaking")


def test_a_call_is_ended_at_the_time_limit(planned, tmp_path, monkeypatch):
    monkeypatch.setattr("sds.web.trial.line.LONGEST_CALL_SECONDS", 1)
    folder = shutil.copytree(planned, tmp_path / "study")
    with opened_trial(folder, TrialLimits(), None, "", 1) as app, running(app, Limits()) as client:
        key = client.request("POST", f"/api/consent?invitation={AccessKeys(folder).invitation}").json()["key"]
        with dial(client, key) as socket:
            until(socket, "ended")
    (log,) = folder.glob("calls/*/task-01/call.jsonl")
    assert RATE <= RecordedCall.open(log.parent).length < 2 * RATE


def test_past_the_disk_limit_nobody_joins_or_calls_but_one_who_lost_their_seat_can_withdraw(
    planned, tmp_path
):
    folder = shutil.copytree(planned, tmp_path / "study")
    with Study(folder, "--max-disk", 1e-5, "--away-minutes", 0) as study:
        gone, key = join(study), join(study)
        assert (stage(study, gone), stage(study, key)) == ("unseated", "call")
        with dial(study, key) as socket:
            until(socket, "listening")
        with dial(study, key) as socket:
            assert "no room for more recordings" in until(socket, "error")["error"]
        assert study.request("POST", "/api/consent", invitation=study.invitation_key).status_code == 507
        assert study.progress()["disk_full"]
        assert study.request("DELETE", "/api/session", key=gone).json()["stage"] == "deleted"
        assert not any((folder / "abandoned").iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "is at work in"),
        (("--manager", "his-net"), "--manager does not go with --trial"),
        (("--url", "http://example.org"), "only over HTTPS"),
        (("--certificate", "missing.pem"), "Can't use missing.pem"),
    ],
)
def test_a_server_that_could_not_work_is_refused(sds, served, options, message):
    done = sds("serve", "--trial", served.folder, "--port", 0, *options)
    assert done.returncode == 2
    assert message in done.stderr
