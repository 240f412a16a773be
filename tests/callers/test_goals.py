from collections import Counter
from random import Random

import pytest

from sds.callers.goals import Goals, Solutions, Twist


@pytest.fixture(scope="module")
def drawn(domain):
    goals, rng = Goals(domain), Random(0)
    return [goals.draw(rng) for _ in range(3000)]


def test_a_third_each_have_no_one_and_several_solutions(domain, drawn):
    counts = Counter(min(domain.venues.matching(goal.constraints).bit_count(), 2) for goal in drawn)
    assert [counts[n] / len(drawn) for n in range(3)] == pytest.approx([1 / 3] * 3, abs=0.03)


def test_goals_have_one_to_five_constraints_and_one_to_three_requests(drawn):
    assert {len(goal.constraints) for goal in drawn} == {1, 2, 3, 4, 5}
    assert {len(goal.requests) for goal in drawn} == {1, 2, 3}


def test_some_callers_want_an_alternative_and_some_change_their_mind(drawn):
    twists = Counter(goal.twist for goal in drawn)
    assert twists[Twist.ALTERNATIVE] / len(drawn) == pytest.approx(0.15, abs=0.02)
    assert twists[Twist.CHANGE_OF_MIND] / len(drawn) == pytest.approx(0.10, abs=0.02)


def test_relaxing_touches_one_constraint_and_gives_a_solution(domain):
    goals, rng = Goals(domain), Random(1)
    for _ in range(300):
        goal = goals.draw(rng, Solutions.NONE)
        relaxed = goals.relaxed(goal, rng)
        assert len(set(goal.constraints) - set(relaxed.constraints)) == 1
        assert domain.venues.matching(relaxed.constraints)


def test_a_change_of_mind_gives_one_attribute_another_value(domain):
    goals, rng = Goals(domain), Random(2)
    for _ in range(300):
        goal = goals.draw(rng, Solutions.SEVERAL)
        old, new = set(goal.constraints) ^ set(goals.changed(goal, rng).constraints)
        assert old.attribute == new.attribute
