import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.day_and_month import Action, Costs, day_and_month, opening
from sds.errors import SdsError
from sds.training.value_iteration import Effect, estimate, value_iteration


def test_counts_give_the_chances_and_the_mean_reward():
    mdp = estimate([("s", "ask", -1, "s"), ("s", "ask", -1, "s"), ("s", "ask", 8, "end")])
    assert mdp == {"s": {"ask": Effect(2, {"s": 2 / 3, "end": 1 / 3})}}


def test_a_question_that_may_need_repeating_costs_its_expected_number_of_tries():
    mdp = {"s": {"ask": Effect(-1, {"s": 0.75, "end": 0.25}), "give up": Effect(-10, {"end": 1})}}
    assert value_iteration(mdp)["s"] == pytest.approx({"ask": -4, "give up": -10})


def test_a_loop_that_pays_is_refused():
    with pytest.raises(SdsError, match="don't settle"):
        value_iteration({"s": {"stay": Effect(1, {"s": 1})}})


def test_the_day_and_month_dialogue_has_411_states():
    assert len(day_and_month(0.2, 0.1, Costs())) == 411


@settings(max_examples=8)
@given(st.floats(0, 0.3), st.floats(0.5, 2), st.floats(4, 10), st.sampled_from([-0.001, 0.001]))
def test_directive_prompts_take_over_just_where_the_inequality_says(p2, interaction, error, past):
    p1 = p2 + interaction / (2 * error) + past
    action, cost = opening(day_and_month(p1, p2, Costs(interaction, error, missing=20)))
    assert action in ((Action.ASK_DAY, Action.ASK_MONTH) if past > 0 else (Action.ASK_BOTH,))
    assert cost == pytest.approx(min(2 * interaction + 2 * p1 * error, 3 * interaction + 2 * p2 * error))


def test_where_a_missing_value_costs_little_it_asks_nothing():
    assert opening(day_and_month(0.2, 0.1, Costs(missing=0.5))) == (Action.SUBMIT, 2)
