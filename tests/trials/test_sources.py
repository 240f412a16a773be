"""A report depends only on its trial's folder."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from sds.acts import Item
from sds.audio import RATE
from sds.audio.noise import load_noise
from sds.callers.goals import Goal
from sds.evaluation.trial import Completion, Trial
from sds.parallel import Workers
from sds.trials.paradise.measures import Measure
from sds.trials.report import AudioKept, write_report
from sds.trials.report.dialogues import read_dialogues
from sds.trials.sources import DOMAIN, keep_sources
from sds.trials.store import PLAN, RESULT, save
from tests.call.phone import hiss


@pytest.fixture
def older(explored, tmp_path):
    """As sds 0.1.0 stored it, with its domain and noise outside. One call ends on a half-right venue."""
    folder = shutil.copytree(explored.folder, tmp_path / "trial")
    (folder / DOMAIN).rename(tmp_path / "town")
    soundfile.write(tmp_path / "room.wav", hiss(2, -30), RATE)
    setup = replace(explored.plan.setup, domain=tmp_path / "town", noise=str(tmp_path / "room.wav"))
    save(folder / PLAN, replace(explored.plan, setup=setup))
    call, failed = Trial.open(folder).calls()[0], Completion(False, 3)
    goal = Goal((Item("colour", "red"), Item("size", "large")), ("price",))
    changes = {"goal": goal, "venue": "Comet Sport", "told": {}, "partial": failed, "full": failed}
    save(call.folder / RESULT, replace(call.result, **changes))
    return folder


def kappas(folder):
    return [dialogue.measures[Measure.KAPPA] for dialogue in read_dialogues(Trial.open(folder))]


def repaint(town):
    (town / "venues.json").write_text((town / "venues.json").read_text().replace('"red"', '"green"'))


def test_the_domain_may_be_edited_or_moved_and_the_noise_deleted(older, tmp_path):
    before, trial = kappas(older), Trial.open(older)
    noise = load_noise(trial.noise, 7).at(0, RATE)
    keep_sources(older, trial.plan)
    repaint(tmp_path / "town")
    assert kappas(older) == before
    shutil.rmtree(tmp_path / "town")
    (tmp_path / "room.wav").unlink()
    moved = older.rename(tmp_path / "elsewhere")
    assert kappas(moved) == before
    assert np.allclose(load_noise(Trial.open(moved).noise, 7).at(0, RATE), noise, atol=1e-3)
    assert write_report(Trial.open(moved), tmp_path / "report", Workers()).dialogues == 4


@pytest.mark.parametrize("spoil", [repaint, shutil.rmtree])
def test_a_domain_that_changed_before_it_was_copied_is_not_used_and_the_page_says_so(older, tmp_path, spoil):
    spoil(tmp_path / "town")
    keep_sources(older, Trial.open(older).plan)
    assert not (older / DOMAIN).exists()
    page = write_report(Trial.open(older), tmp_path / "report", Workers(), AudioKept.NONE).page.read_text(
        "utf-8"
    )
    assert "The domain has changed or gone" in page
    assert "Comet Sport was not said to meet colour=red, size=large." in page
