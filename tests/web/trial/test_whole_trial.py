"""A whole trial in Chromium. The subjects are scripted, and their voices are recordings of espeak-ng.

Twelve take part at once. One reloads, one vanishes and one withdraws, and the server is killed midway.
What the recogniser makes of them depends on the machine's load, so nothing here does.
"""

import asyncio
import csv
import json
import re
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.async_api import async_playwright
from scipy import stats

from sds.trials.questionnaire import SURVEY
from tests.web.browser import OFFLINE
from tests.web.trial.scripted import ScriptedSubject
from tests.web.trial.study import LEVELS, MANAGERS, Study, plan

SEATS, TASKS = 12, len(MANAGERS) * len(LEVELS)


@pytest.fixture(scope="module")
def held(sds, bicycles, chromium, tmp_path_factory):
    folder = plan(sds, bicycles, tmp_path_factory.mktemp("study"), SEATS)
    with Study(folder) as study:
        trial = asyncio.run(asyncio.wait_for(hold(study, chromium), 900))
        trial.progress = study.progress()
        done = sds("report", folder, "--no-audio")
    assert done.returncode == 0, done.stderr
    return trial


async def hold(study, chromium):
    subjects = [ScriptedSubject(number) for number in range(SEATS + 2)]
    vanisher, withdrawer, reloader, *others, next_after_withdrawal, next_after_vanishing = subjects
    trial = SimpleNamespace(folder=study.folder, vanisher=vanisher, withdrawer=withdrawer, reloader=reloader)
    trial.subjects, trial.finishers = subjects, subjects[2:]
    withdrawn = asyncio.Event()

    async def withdraw_in_a_call():
        await withdrawer.go_on(until="call", task=2)
        await withdrawer.dial()
        await withdrawer.withdraw()
        await next_after_withdrawal.arrive(browser, study.invitation)
        await next_after_withdrawal.go_on(until="call")
        withdrawn.set()
        await next_after_withdrawal.go_on()

    async def vanish_and_kill_the_server():
        await vanisher.go_on(until="call", task=2)
        await vanisher.dial()
        await vanisher.page.close()
        await asyncio.gather(withdrawn.wait(), reloaded)
        study.kill()
        trial.at_the_kill = results(study.folder)
        # Only from here on is so short an absence enough, and the vanisher's is the first seat in line.
        await asyncio.to_thread(study.start, "--away-minutes", 0)
        await next_after_vanishing.arrive(browser, study.invitation)
        await next_after_vanishing.go_on()

    async def reload_in_a_call_and_at_the_questions():
        await reloader.go_on(until="call")
        await reloader.dial()
        await reloader.page.reload()
        await reloader.go_on(until="questions", task=1)
        await reloader.page.reload()
        await reloader.go_on(until="call", task=2)

    async def go_on_after_reloading():
        await reloaded
        await reloader.go_on()

    async with async_playwright() as playwright:
        options = [*OFFLINE, "--autoplay-policy=no-user-gesture-required", "--disable-gpu"]
        browser = await playwright.chromium.launch(executable_path=chromium, args=options)
        for early in (vanisher, withdrawer):
            await early.arrive(browser, study.invitation)
        await asyncio.gather(*(one.arrive(browser, study.invitation) for one in (reloader, *others)))
        trial.thirteenth = study.request("POST", "/api/consent", invitation=study.invitation_key)
        reloaded = asyncio.create_task(reload_in_a_call_and_at_the_questions())
        mishaps = (withdraw_in_a_call(), vanish_and_kill_the_server(), go_on_after_reloading())
        await asyncio.gather(*mishaps, *(one.go_on() for one in others))
        trial.codes = {one.id: await one.page.text_content("#code") for one in trial.finishers}
    return trial


def results(folder):
    """Each stored call by its subject and task, less the answers, which come later."""
    stored = {path.parent: json.loads(path.read_text()) for path in folder.glob("calls/*/*/result.json")}
    return {(call.parent.name, int(call.name[-2:])): {**one, "answers": None} for call, one in stored.items()}


def table(held, name):
    with (held.folder / "report" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def calls(held):
    """The facts of each call, from the stored JSON and the script's own notes, without any code of sds."""
    seats, stored = json.loads((held.folder / "trial.json").read_text())["seats"], results(held.folder)
    found = []
    for subject in held.finishers:
        seat = json.loads((held.folder / "calls" / subject.id / "subject.json").read_text())["seat"]
        for task, given in subject.answers.items():
            result, name = stored[subject.id, task], f"{subject.id}/task-{task:02}"
            log = held.folder / "calls" / name / result["recording"] / "call.jsonl"
            lines = [json.loads(line) for line in log.read_text().splitlines()]
            measures = {
                "Perceived completion": given["found"],
                "Completion": int(result["full"]["done"]),
                "Turns": len(result["utterances"]),
                "Seconds": lines[-1]["at"] / 16000,
                "Barge-ins": lines[-1]["counts"]["barge_ins"],
            }
            satisfaction, planned = sum(given[question] for question in SURVEY), seats[seat][task - 1]
            assert lines[0]["manager"] == planned["manager"]
            facts = {"name": name, "subject": subject.id, "seat": seat, "natural": given["natural"]}
            found.append(SimpleNamespace(**facts, **planned, measures=measures, satisfaction=satisfaction))
    return found


def test_every_seat_is_filled_once_and_the_design_is_balanced(held, calls):
    assert held.thirteenth.status_code == 409
    assert Counter(call.seat for call in calls) == dict.fromkeys(range(SEATS), TASKS)
    assert len({(call.manager, call.task) for call in calls}) == SEATS * TASKS
    assert set(Counter(call.task for call in calls).values()) == {len(MANAGERS)}
    assert [fault for subject in held.subjects for fault in subject.faults] == []


def test_each_finisher_has_a_code_of_their_own_which_the_researcher_sees(held):
    assert {row["id"]: row["code"] for row in held.progress["subjects"]} == held.codes
    assert len(set(held.codes.values())) == SEATS


def test_a_kill_or_a_reload_loses_no_finished_call(held):
    kept = {key: result for key, result in held.at_the_kill.items() if key[0] != held.vanisher.id}
    assert 0 < len(kept) < SEATS * TASKS
    assert kept.items() <= results(held.folder).items()
    assert results(held.folder)[held.reloader.id, 1]["recording"] != "."


def test_the_vanishers_call_is_set_aside_and_nothing_is_left_of_the_withdrawer(held):
    assert held.progress["unseated"] == [held.vanisher.id]
    assert (held.folder / "abandoned" / held.vanisher.id / "task-01" / "result.json").is_file()
    assert "1 more abandoned the trial" in (held.folder / "report" / "report.html").read_text("utf-8")
    for path in held.folder.rglob("*"):
        assert held.withdrawer.id not in str(path)
        assert path.is_dir() or held.withdrawer.id.encode() not in path.read_bytes()


def test_no_browser_was_told_the_manager_the_level_or_a_belief(held):
    messages = [message for subject in held.subjects for message in subject.received]
    telling = re.compile("|".join([*MANAGERS, *map(re.escape, LEVELS), "snr", "belief", "manager"]), re.I)
    assert not telling.search(json.dumps(messages))
    on_the_line = {key for message in messages if "type" in message for key in message}
    assert on_the_line <= {"type", "counted", "error", "status"}


def test_the_reports_ratings_are_those_that_were_given(held, calls):
    rows = zip(
        MANAGERS,
        table(held, "subjective"),
        table(held, "survey"),
        table(held, "full-completion"),
        strict=True,
    )
    for manager, subjective, survey, completion in rows:
        own = [call for call in calls if call.manager == manager]
        found, done = (
            [call.measures[name] for call in own] for name in ("Perceived completion", "Completion")
        )
        sums = [call.satisfaction for call in own]
        assert (subjective["Manager"], int(subjective["Rated"])) == (manager, SEATS * len(LEVELS))
        assert float(subjective["Success (%)"]) == pytest.approx(100 * np.mean(found))
        assert float(subjective["Naturalness"]) == pytest.approx(np.mean([call.natural for call in own]))
        assert float(completion["Success (%)"]) == pytest.approx(100 * np.mean(done))
        expected = (np.mean(sums), *stats.ttest_1samp(sums, 0).confidence_interval())
        assert [float(survey[column]) for column in ("Sum", "Sum low", "Sum high")] == pytest.approx(expected)


def test_the_paradise_fit_is_that_of_the_textbook_formulas(held, calls):
    """Least squares, with Liang and Zeger's sandwich for errors clustered by subject."""
    listed = {row["Dialogue"]: row for row in table(held, "dialogues")}
    for call in calls:
        assert {name: float(listed[call.name][name]) for name in call.measures} == pytest.approx(
            call.measures
        )
    *terms, explained = (row for row in table(held, "paradise-functions") if row["All measures"])
    values = [[float(listed[call.name][term["Measure"]]) for term in terms] for call in calls]
    x, y = stats.zscore(values), stats.zscore([call.satisfaction for call in calls])

    bread = np.linalg.inv(x.T @ x)
    weights = bread @ x.T @ y
    residuals = y - x @ weights
    by_subject = [[call.subject == subject.id for call in calls] for subject in held.finishers]
    scores = np.array([x[own].T @ residuals[own] for own in by_subject])
    small_sample = SEATS / (SEATS - 1) * (len(y) - 1) / (len(y) - len(terms) - 1)
    errors = np.sqrt(small_sample * np.diag(bread @ scores.T @ scores @ bread))

    def column(name):
        return pytest.approx([float(term[name]) for term in terms], abs=1e-4)

    assert weights == column("All measures")
    assert weights + stats.t.ppf(0.975, SEATS - 1) * errors == column("All measures high")
    assert 2 * stats.t.sf(np.abs(weights / errors), SEATS - 1) == column("p")
    assert float(explained["All measures"]) == pytest.approx(1 - residuals.var(), abs=1e-4)
    assert terms[0]["Measure"] == "Perceived completion" and weights[0] > 0
