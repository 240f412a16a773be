import json
import shutil
from dataclasses import replace

import pytest

from sds.callers.judge import Verdict, paper_reward
from sds.dialogue.mdp.exploring import Choice, Situation
from sds.errors import SdsError
from sds.evaluation.trial import Trial
from sds.training.episodes import Episode, Step
from sds.training.logged_calls import Solution, read_episodes

ASKING, DOUBTFUL, SURE = Situation(2, 1, 2, False, False), *(Situation(c, 2, 0, False, False) for c in (0, 1))


def episode(success, turns, *choices):
    steps = [Step(situation, (), choice, turn, ()) for turn, (situation, choice) in enumerate(choices, 1)]
    return Episode(steps, 0.0, Verdict(success, success, turns, 0, 0))


def test_a_choice_is_valued_by_the_best_that_can_follow_it_and_not_by_what_did():
    calls = [
        *[episode(True, 5, (ASKING, Choice.OPEN), (DOUBTFUL, Choice.CONFIRM))] * 20,
        *[episode(False, 4, (ASKING, Choice.OPEN), (DOUBTFUL, Choice.ACCEPT))] * 20,
        *[episode(True, 8, (ASKING, Choice.NARROW), (SURE, Choice.ACCEPT))] * 20,
    ]
    solution = Solution.of(calls, paper_reward)
    assert solution.values[ASKING] == {Choice.OPEN: 16, Choice.NARROW: 13}
    assert (solution.best(ASKING), solution.best(DOUBTFUL)) == (Choice.OPEN, Choice.CONFIRM)


def test_one_lucky_call_does_not_outweigh_many():
    calls = [episode(True, 4, (SURE, Choice.CONFIRM)), *[episode(True, 6, (SURE, Choice.ACCEPT))] * 30]
    assert Solution.of(calls, paper_reward).best(SURE) is Choice.ACCEPT


def test_a_trials_choices_become_a_manager_that_can_be_talked_to(explored, sds):
    domain = ("--domain", explored.domain.folder)
    missing = sds("chat", "--manager", "mdp-calls", *domain)
    assert missing.returncode == 2 and "sds train --from-calls TRIAL" in missing.stderr

    trained = sds("train", "--from-calls", explored.folder, "--from-calls", explored.folder, "--json")
    assert trained.returncode == 0, trained.stderr
    lines = [json.loads(line) for line in trained.stdout.splitlines()]
    turns = [turn for call in explored.calls() for turn in call.recording().turns]
    logged = sum("note" in turn.line and turn.outcome != "taken back" for turn in turns)
    assert sum(tried["tries"] for line in lines for tried in line["tried"].values()) == logged > 0

    chat = sds("chat", "--manager", "mdp-calls", *domain, input="a small red bicycle\nwhat is the price\n")
    assert "ninety" in chat.stdout


def test_a_trial_that_never_explored_is_refused(explored):
    plain = replace(explored, plan=replace(explored.plan, managers=("mdp-hdc",)))
    with pytest.raises(SdsError, match="sds trial --manager mdp-explore"):
        read_episodes([plain], explored.domain)


def test_so_is_a_trial_of_another_domain(explored, domain):
    with pytest.raises(SdsError, match="another domain"):
        read_episodes([explored], domain)


def test_and_a_damaged_note(explored, tmp_path):
    trial = Trial.open(shutil.copytree(explored.folder, tmp_path / "trial"))
    for log in trial.folder.rglob("call.jsonl"):
        log.write_text(log.read_text().replace('"choice": "', '"choice": "un'))
    with pytest.raises(SdsError, match="choice"):
        read_episodes([trial], explored.domain)
