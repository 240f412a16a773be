"""The report of a real trial, and of a study whose outcomes and ratings are set by the test."""

import base64
import csv
import io
import json
import re
import shutil
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright

from sds.acts import Item
from sds.audio import RATE
from sds.audio.files import decode
from sds.callers.goals import Goal
from sds.dialogue.registry import read_policy
from sds.errors import SdsError
from sds.evaluation.trial import Completion, Responses, Trial
from sds.files import read_json
from sds.parallel import Workers
from sds.trials.paradise.reward import FittedReward
from sds.trials.people import enrol
from sds.trials.planning import make_plan
from sds.trials.questionnaire import SURVEY
from sds.trials.report import AudioKept, write_report
from sds.trials.report.dialogues import attribute_values, read_dialogues
from sds.trials.report.page import goal_in_words
from sds.trials.report.plots import places_on_axis
from sds.trials.report.sound import Soundtrack, encoded
from sds.trials.store import PLAN, RESULT, save
from tests.web.browser import OFFLINE

MARKUP = '</script><img src=x id=planted onerror="document.title=1">'


def rows(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def length_of(ogg):
    return sum(map(len, decode(io.BytesIO(ogg), "sound")))


@pytest.fixture
def copied(explored, tmp_path):
    return Trial.open(shutil.copytree(explored.folder, tmp_path / "trial"))


@pytest.fixture(scope="module")
def report(explored, sds, tmp_path_factory):
    """Its first call has markup wherever a caller's or a town's text can be."""
    trial = Trial.open(shutil.copytree(explored.folder, tmp_path_factory.mktemp("marked") / "trial"))
    call = trial.calls()[0]
    said = tuple(replace(each, words=MARKUP) for each in call.result.utterances)
    save(call.folder / RESULT, replace(call.result, utterances=said, venue=MARKUP))
    log = call.folder / "call.jsonl"
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    marked = {"words": [[MARKUP, 1]], "text": MARKUP, "belief": [{"goal": {MARKUP: MARKUP}, "p": 1}]}
    log.write_text("".join(json.dumps(x | marked if x["event"] == "turn" else x) + "\n" for x in lines))
    done = sds("report", trial.folder, "--json")
    assert done.returncode == 0, done.stderr
    folder = trial.folder / "report"
    assert json.loads(done.stdout) == {"page": str(folder / "report.html"), "dialogues": 4, "reward": None}
    return folder


@pytest.fixture(scope="module")
def study(explored, tmp_path_factory):
    """Twelve subjects. `good` always succeeds, and `poor` only in quiet. Success and brevity please them."""
    folder, rng, call = tmp_path_factory.mktemp("study"), Random(0), explored.calls()[0]
    save(folder / PLAN, make_plan(replace(explored.plan.setup, people=True), ["poor", "good"], [30, 5], 12))
    trial = Trial.open(folder)
    untranscribed = tuple(replace(each, words=None, act=None, parsed=None) for each in call.result.utterances)
    for slot in (slot for _ in range(12) for slot in trial.slots_of(enrol(trial))):
        done, turns = slot.manager == "good" or slot.task.snr == 30, rng.randint(3, 10)
        survey = dict.fromkeys(SURVEY, 1 + 2 * done + (turns < 7)) | {"future_use": rng.randint(1, 5)}
        result = replace(
            call.result,
            partial=Completion(True, 2),
            full=Completion(done, turns),
            turns=turns,
            utterances=untranscribed,
            recording=str(call.folder),
            answers=Responses(done, 4 if done else 2, survey),
        )
        save(slot.folder / RESULT, result)
    write_report(trial, folder / "report", Workers(), AudioKept.NONE)
    return folder / "report"


def test_synthesised_callers_are_called_so_and_get_no_ratings(report):
    page = (report / "report.html").read_text(encoding="utf-8")
    assert "The callers were synthesised, and are not people" in page
    assert not {"subjective.csv", "survey.csv", "reward.json"} & {path.name for path in report.iterdir()}
    assert list(rows(report, "paradise-functions")[0]) == ["Measure", "ELVIS", "TOOT", "ANNIE"]
    assert not {"Satisfaction", "Perceived completion"} & set(rows(report, "dialogues")[0])


def test_each_call_has_its_whole_audio(report, explored):
    sounds = re.findall(r'id="sound-\d+">([^<]+)', (report / "report.html").read_text(encoding="utf-8"))
    lengths = [length_of(base64.b64decode(sound)) for sound in sounds]
    assert lengths == pytest.approx([call.recording().length for call in explored.calls()], abs=RATE / 10)


def test_a_large_trial_keeps_the_callers_turns_unless_whole_calls_are_asked_for(explored):
    dialogue = read_dialogues(explored)[0]
    assert Soundtrack.plan([dialogue] * 2000, AudioKept.WHOLE).whole
    track = Soundtrack.plan([dialogue] * 2000, AudioKept.FITTED)
    excerpt, length = track.excerpts[0], dialogue.recorded.length
    for said in dialogue.call.result.utterances:
        assert excerpt.position(said.end) - excerpt.position(said.start) == said.end - said.start
    assert excerpt.position(length) < 0.7 * length
    assert length_of(encoded(excerpt, track.bit_rate, explored.noise)) == pytest.approx(
        excerpt.position(length), abs=RATE / 10
    )
    assert encoded(replace(excerpt, spans=()), track.bit_rate, explored.noise) == b""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


def test_in_a_browser_it_loads_nothing_shows_text_as_text_filters_and_plays(report, browser):
    address, faults, page = (report / "report.html").as_uri(), [], browser.new_page()
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent.url))
    page.goto(address)
    assert page.locator("figure img").evaluate("image => image.naturalWidth") > 0
    page.get_by_label("Manager").select_option("mdp-explore")
    expect(page.locator("details:visible")).to_have_count(2)
    first = page.locator("details").first
    first.locator("summary").click()
    expect(first).to_contain_text(MARKUP)
    expect(page.locator("#planted")).to_have_count(0)
    player, button = first.locator("audio"), first.get_by_title("Play from here").nth(1)
    expect(player).to_have_js_property("readyState", 4)
    button.click()
    expect(player).to_have_js_property("paused", False)
    assert player.evaluate("audio => audio.currentTime") >= float(button.get_attribute("value")) - 0.01
    assert faults == []


def test_one_dialogue_plays_at_a_time_a_hidden_one_stops_and_the_filter_holds_after_back(report, browser):
    page = browser.new_page()
    page.goto((report / "report.html").as_uri())
    first, second = (page.locator("details").nth(number) for number in range(2))
    for dialogue in (first, second):
        dialogue.locator("summary").click()
        dialogue.locator("audio").evaluate("audio => Object.assign(audio, {loop: true}).play()")
    expect(first.locator("audio")).to_have_js_property("paused", True)
    expect(second.locator("audio")).to_have_js_property("paused", False)
    page.get_by_label("Manager").select_option("mdp-explore")
    expect(second.locator("audio")).to_have_js_property("paused", True)
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Manager")).to_have_value("mdp-explore")
    expect(page.locator("details:visible")).to_have_count(2)


@pytest.mark.parametrize("width", [320, 390, 700, 930, 1280])
def test_no_table_is_cut_and_each_turn_is_beside_its_reply(study, browser, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto((study / "report.html").as_uri())
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    said, reply = (page.locator(part).nth(2).bounding_box() for part in (".said", ".reply"))
    assert said["y"] == reply["y"] and said["x"] + said["width"] <= reply["x"]


def test_completion_and_subjective_results_are_the_papers_tables(study):
    poor, good = rows(study, "full-completion")
    assert (poor["Manager"], poor["Dialogues"], poor["Success (%)"]) == ("poor", "24", "50")
    assert float(poor["Std. dev."]) == pytest.approx(100 * (0.25 / 24) ** 0.5)
    assert float(good["Reward"]) == pytest.approx(20 - float(good["Turns"]))
    assert [row["Reward"] for row in rows(study, "partial-completion")] == ["18", "18"]
    assert [row["Naturalness"] for row in rows(study, "subjective")] == ["3", "4"]


def test_pairs_are_calls_on_the_same_task(study):
    (overall,) = rows(study, "paired-tests")
    assert [overall[key] for key in ("Pairs", "Only A completed", "Only B completed")] == ["24", "0", "12"]
    assert float(overall["p (completion)"]) == pytest.approx(2 / 2**12)
    levels = rows(study, "paired-tests-by-noise-level")
    assert [float(row["p (completion)"]) for row in levels] == pytest.approx([1, 2 * 2 / 2**12])


def test_without_transcripts_there_are_no_error_rates(study):
    (corpus,) = rows(study, "corpus")
    assert (corpus["WER (%)"], corpus["SER (%)"]) == ("", "")
    assert "Concept accuracy" not in [row["Measure"] for row in rows(study, "paradise-measures")]


def test_peoples_ratings_give_a_function_that_trains_a_policy(study, explored, sds):
    weights = {row["Measure"]: row["Significant only"] for row in rows(study, "paradise-functions")}
    assert float(weights["Turns"]) < 0 < float(weights["Perceived completion"])
    options = ("--manager", "mdp-tra", "--dialogues", 50, "--jobs", 1, "--force", "--json")
    done = sds("train", "--reward", study / "reward.json", "--domain", explored.domain.folder, *options)
    assert done.returncode == 0, done.stderr
    header, _ = read_policy("mdp-tra", explored.domain)
    assert header.reward == repr(read_json(study / "reward.json", FittedReward))


def test_the_matrix_credits_each_constraint_met_and_only_true_answers_about_a_right_venue(explored):
    call, venues = explored.calls()[0], explored.domain.venues
    red, price = Item("colour", "red"), Item("price")

    def matrix(size, told):
        goal, found = Goal((red, Item("size", size)), ("price",)), Completion(size == "small", 1)
        result = replace(call.result, goal=goal, venue="Comet Sport", told={"price": [told]}, partial=found)
        return attribute_values(replace(call, result=result), venues)

    assert all(matrix("small", "ninety").values())
    assert not matrix("small", "eighty")[price]
    assert matrix("large", "ninety") == {red: True, Item("size", "large"): False, price: False}


def test_negative_levels_are_numbers_in_every_csv_file(explored, tmp_path):
    plan = make_plan(explored.plan.setup, ["a", "b"], [-3, -4.5], 1)
    save(tmp_path / PLAN, plan)
    trial, call = Trial.open(tmp_path), explored.calls()[0]
    for slot in trial.slots():
        save(slot.folder / RESULT, replace(call.result, recording=str(call.folder)))
    write_report(trial, tmp_path / "report", Workers(), AudioKept.NONE)
    for name in ("by-noise-level", "paired-tests-by-noise-level", "dialogues"):
        table = rows(tmp_path / "report", name)
        assert {row["SNR (dB)"] for row in table} == {"-3", "-4.5"}
        assert not any(cell.startswith("'") for row in table for cell in row.values())


def test_close_levels_are_set_evenly_apart_and_others_to_scale():
    assert places_on_axis([20, -3, -4.5]) == {-4.5: 0, -3: 0.5, 20: 1}
    assert places_on_axis([0, 5, 20]) == {0: 0, 5: 0.25, 20: 1}


def test_a_belief_reads_as_words():
    goal = {"type": "!=bar, restaurant", "price": "<40", "area": "dontcare", "food": "!=Thai, !=Greek"}
    assert (
        goal_in_words(goal) == "type: restaurant, not bar; price: <40; area: any; food: not Thai, not Greek"
    )


def test_an_unfinished_trial_says_so_and_leaves_no_stale_table(copied, tmp_path):
    for call in copied.calls()[1:]:
        (call.folder / RESULT).unlink()
    for stale in ("paired-tests.csv", "reward.json", "notes.txt"):
        (tmp_path / stale).touch()
    written = write_report(copied, tmp_path, Workers(), AudioKept.NONE)
    assert "1 of 4 dialogues are done" in written.page.read_text(encoding="utf-8")
    assert not (tmp_path / "paired-tests.csv").exists() and not (tmp_path / "reward.json").exists()
    assert (tmp_path / "notes.txt").exists()


def test_a_failure_leaves_the_last_page_as_it_was(copied, tmp_path):
    (tmp_path / "report.html").write_text("before")
    lost = replace(copied, plan=replace(copied.plan, setup=replace(copied.plan.setup, noise="moved.flac")))
    with pytest.raises(SdsError, match=r"moved\.flac.*--no-audio"):
        write_report(lost, tmp_path, Workers())
    assert (tmp_path / "report.html").read_text() == "before"


def test_a_report_does_not_outlast_a_call_that_is_deleted_while_it_is_written(copied, tmp_path):
    result = copied.calls()[0].folder / RESULT
    with pytest.raises(SdsError, match="left the trial"):
        write_report(copied, tmp_path / "out", Workers(), advance=lambda _: result.unlink(missing_ok=True))
    assert not any((tmp_path / "out").iterdir())


def test_a_trial_with_no_finished_call_is_refused(copied, tmp_path):
    shutil.rmtree(copied.folder / "calls")
    with pytest.raises(SdsError, match="no finished call"):
        write_report(copied, tmp_path, Workers())
