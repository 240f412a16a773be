from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.errors import SdsError
from sds.evaluation.trial import Setup
from sds.hearing import SpeechChoice
from sds.trials.design import seats
from sds.trials.plan import PAPER_MANAGERS, PAPER_SNRS
from sds.trials.planning import make_plan

SYNTHESISED = Setup(False, None, SpeechChoice(), None, ("en-us", "en+m3"), "speech", 0)
PEOPLE = replace(SYNTHESISED, people=True, caller_voices=())


def test_the_papers_design_is_balanced():
    plan = make_plan(PEOPLE, PAPER_MANAGERS, PAPER_SNRS, 36)
    calls = [[(manager, plan.tasks[task]) for manager, task in map(_pair, seat)] for seat in plan.seats]

    cells = Counter((manager, task.snr, task.solutions) for seat in calls for manager, task in seat)
    assert (len(cells), set(cells.values())) == (36, {12})
    for seat in calls:
        assert set(Counter(task.solutions for _, task in seat).values()) == {4}
        assert len({frozenset(task.goal.constraints) for _, task in seat}) == 12


def _pair(assignment):
    return assignment.manager, assignment.task


@given(st.integers(1, 5), st.integers(1, 4), st.integers(0, 9))
def test_no_condition_gains_from_its_place_or_from_what_came_before(managers, levels, seed):
    size = managers * levels
    rows = seats([f"m{n}" for n in range(managers)], range(levels), 2 * size, seed)
    orders = [[(one.manager, one.task.split("-")[0]) for one in row] for row in rows]

    assert all(len(set(order)) == size for order in orders)
    assert set(Counter(place for order in orders for place in enumerate(order)).values()) == {2}
    assert set(Counter(pair for order in orders for pair in pairwise(order)).values()) <= {2}
    everything = [one for row in rows for one in row]
    assert len(set(everything)) == len(everything) == managers * len({one.task for one in everything})


def test_every_voice_meets_every_kind_of_task_at_every_level():
    tasks = make_plan(SYNTHESISED, ["his-hdc"], PAPER_SNRS, 6).tasks.values()
    assert len({(task.snr, task.solutions, task.voice) for task in tasks}) == 18


def test_a_trial_that_grows_has_the_tasks_of_one_that_began_large():
    small = make_plan(SYNTHESISED, ["his-hdc"], [3.3], 2)
    grown = make_plan(SYNTHESISED, ["mdp-hdc"], [0], 5, small)
    assert grown == make_plan(SYNTHESISED, ["his-hdc", "mdp-hdc"], [3.3, 0], 5)


def test_a_trial_with_people_takes_more_subjects_but_no_more_conditions():
    small = make_plan(PEOPLE, ["a", "b"], [3.3], 3)
    assert make_plan(PEOPLE, [], [], 6, small).seats[:3] == small.seats
    with pytest.raises(SdsError, match="balance"):
        make_plan(PEOPLE, ["c"], [], 3, small)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"noise": "pink"}, "with --noise speech"),
        ({"people": True}, "without --live"),
        ({"speech": SpeechChoice(whisper_model="tiny")}, "without --whisper-model"),
    ],
)
def test_a_trial_goes_on_only_as_it_began(change, message):
    before = make_plan(SYNTHESISED, ["his-hdc"], [3.3], 1)
    with pytest.raises(SdsError, match=message):
        make_plan(replace(SYNTHESISED, **change), [], [], 1, before)


@pytest.mark.parametrize("snr", [float("nan"), 1000, -31])
def test_an_impossible_level_is_refused(snr):
    with pytest.raises(SdsError, match="out of range"):
        make_plan(SYNTHESISED, ["his-hdc"], [snr], 1)
