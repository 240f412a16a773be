"""`sds trial --live` on the virtual sound card, and what happens to a subject's data."""

import json
import signal

import numpy as np
import pytest

from sds.audio import RATE
from sds.audio.level import VOICE_POWER
from sds.errors import SdsError
from sds.evaluation.trial import Setup, Trial
from sds.hearing import SpeechChoice
from sds.trials.people import delete_subject, enrol, find_subject
from sds.trials.planning import make_plan
from tests.drivers.conftest import desk  # noqa: F401
from tests.drivers.soundcard import wait_for

RATINGS = "y\n9\n4\n" + "5\n" * 8
"""The 9 is refused, and the question asked again."""


@pytest.fixture
def study(desk, shop):  # noqa: F811
    return Study(desk, shop)


class Study:
    def __init__(self, desk, shop):  # noqa: F811
        self.desk, self.shop, self.folder = desk, shop, desk.folder / "study"

    def begin(self, keys, *options):
        common = ("--live", "--out", self.folder, "--domain", self.shop.folder, "--asr", "whisper")
        self.desk.sds("trial", *common, "--manager", "his-hdc", *options)
        self.type(keys)

    def type(self, keys):
        self.desk.process.stdin.write(keys)
        self.desk.process.stdin.flush()

    def replies(self, count, log="call.jsonl"):
        """Wait until that many replies have been played."""

        def enough():
            assert self.desk.process.poll() is None, self.desk.finish()
            logs = self.folder.glob(f"calls/*/task-01/{log}")
            return any(path.read_text().count('"outcome": "played"') >= count for path in logs)

        wait_for(enough)

    def hang_up(self):
        self.desk.process.send_signal(signal.SIGINT)

    def finish(self):
        self.desk.process.stdin.close()
        return self.desk.finish()


def test_a_subject_consents_calls_rates_is_transcribed_and_withdraws(study, sds):
    study.begin("y\n\n", "--snr", 20)
    study.replies(1)
    study.desk.process.kill()
    study.finish()
    (subject,) = Trial.open(study.folder).subjects()
    (killed,) = study.folder.glob("calls/*/task-01/call.jsonl")
    kept = killed.read_bytes()

    study.begin("\n", "--subject", subject.id)
    study.replies(1, "call-001/call.jsonl")
    study.desk.say("I am looking for a yellow bicycle")
    study.replies(2, "call-001/call.jsonl")
    study.hang_up()
    study.type(RATINGS)
    status, out, err = study.finish()
    assert status == 0, err
    assert "You are looking for a yellow bicycle" in err
    assert "his-hdc" not in out + err
    assert killed.read_bytes() == kept

    (call,) = Trial.open(study.folder).calls()
    answers = call.result.answers
    assert call.result.full.done, call.result
    assert (answers.found, answers.natural, answers.satisfaction) == (True, 4, 40)
    assert (study.folder / "calls" / call.clips[0]).is_file()
    (sheet,) = study.folder.glob("calls/*/transcripts-1.xlsx")
    heard = call.result.utterances[0].heard_words
    sheet.with_suffix(".csv").write_text(f"audio,words\n{call.clips[0]},Um {heard}.\n")
    line = json.loads(sds("trial", "--out", study.folder, "--json").stdout)
    assert line["wer"] == pytest.approx(1 / (len(heard.split()) + 1), abs=1e-3)

    assert sds("trial", "--out", study.folder, "--delete-subject", subject.id).returncode == 0
    assert {path.name for path in study.folder.glob("[!.]*")} == {"trial.json", "domain", "calls"}
    assert not any((study.folder / "calls").iterdir())


def test_the_headphones_get_capped_noise_and_a_silent_call_is_not_counted(study):
    speaker = study.desk.listen()
    study.begin("y\n\n", "--snr", -30)
    study.replies(1)
    study.hang_up()
    _, _, err = study.finish()

    audio = speaker()
    windows = np.square(audio[: len(audio) // (RATE // 5) * (RATE // 5)]).reshape(-1, RATE // 5).mean(1)
    assert VOICE_POWER / 4 < np.median(windows[windows > 1e-6]) < 2 * VOICE_POWER
    assert "gave no speech" in err
    assert Trial.open(study.folder).calls() == []


def test_without_consent_nothing_is_kept(study):
    study.begin("n\n")
    assert "Nothing has been recorded" in study.finish()[2]
    assert not (study.folder / "calls").exists()


def test_a_deleted_subjects_seat_goes_to_the_next_and_nobody_elses_data_is_touched(tmp_path):
    setup = Setup(True, None, SpeechChoice(), None, (), "speech", 0)
    trial = Trial(tmp_path, make_plan(setup, ["his-hdc"], [10.2], 2))
    first, second = enrol(trial), enrol(trial)
    with pytest.raises(SdsError, match="all its 2 subjects"):
        enrol(trial)
    (tmp_path / "report").mkdir()
    (tmp_path / "report" / "report.html").write_text(first.id)

    delete_subject(trial, find_subject(trial, first.id.upper()))
    third = enrol(trial)
    assert not (tmp_path / "report").exists()
    assert trial.subjects() == [third, second]
    for name in (first.id, "..", ""):
        with pytest.raises(SdsError, match="has no subject"):
            find_subject(trial, name)
