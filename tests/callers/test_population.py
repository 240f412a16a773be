from random import Random

import pytest
from pydantic import TypeAdapter

from sds.acts import Bounds
from sds.callers.goals import Goal, Goals
from sds.callers.habits import HELD_OUT_KINDS, KINDS, kinds_named
from sds.callers.population import Population
from sds.errors import SdsError


@pytest.fixture(scope="module")
def fluent(domain):
    """Pairs of a plain goal and a caller who may have reworded it."""
    goals, population, rng = Goals(domain), Population(domain), Random(0)
    return [
        (goal, population.caller(rng, ["fluent"], goal)) for goal in (goals.draw(rng) for _ in range(300))
    ]


def test_fluent_callers_use_not_or_and_bounds(fluent):
    groups = [items for _, user in fluent for items in user.wants.values()]
    assert any(items[0].negated for items in groups)
    assert any(len(items) > 1 for items in groups)
    assert any(isinstance(items[0].value, Bounds) for items in groups)


def test_rewording_keeps_the_number_of_solutions(fluent, domain):
    solutions = Goals(domain).solutions
    assert all(solutions(goal.constraints) == solutions(user.goal.constraints) for goal, user in fluent)


def test_a_stored_goal_keeps_its_bounds(fluent):
    adapter = TypeAdapter(Goal)
    for _, user in fluent:
        stored = adapter.validate_json(adapter.dump_json(user.goal))
        assert stored == user.goal
        assert [type(i.value) for i in stored.constraints] == [type(i.value) for i in user.goal.constraints]


def test_patience_runs_from_three_to_five(fluent):
    assert {user.habits.patience for _, user in fluent} == {3, 4, 5}


def test_kinds_by_name():
    assert kinds_named([]) == tuple(KINDS)
    assert kinds_named(["held-out", "careful"]) == (*HELD_OUT_KINDS, "careful")
    with pytest.raises(SdsError, match="trusting"):
        kinds_named(["rude"])
