"""The ratings here are generated from known weights, which the regression must find."""

from random import Random

import pytest
from scipy.stats import linregress

from sds.callers.judge import Verdict
from sds.errors import SdsError
from sds.files import read_json
from sds.trials.paradise.measures import Measure
from sds.trials.paradise.regression import PUBLISHED, Rated, explained_by, regress, significant_only
from sds.trials.paradise.reward import FittedReward, fit_reward


def ratings(count=400, subjects=40, success=6.0, turn=-0.3, noise=1.0):
    rng = Random(1)
    rated = []
    for number in range(count):
        done, turns = rng.random() < 0.7, rng.randint(3, 15)
        measures = {
            Measure.COMPLETION: done,
            Measure.TURNS: turns,
            Measure.BARGE_INS: rng.randint(0, 3),
            Measure.TIMEOUTS: 0,
        }
        rated.append(
            Rated(str(number % subjects), measures, success * done + turn * turns + rng.gauss(0, noise))
        )
    return rated


def test_it_finds_what_matters_and_drops_what_does_not():
    rated = ratings()
    fit = regress(rated)
    assert list(fit.terms) == [Measure.COMPLETION, Measure.TURNS, Measure.BARGE_INS]
    function = significant_only(rated, fit)
    assert list(function.terms) == [Measure.COMPLETION, Measure.TURNS]
    assert function.terms[Measure.TURNS].weight < 0 < function.terms[Measure.COMPLETION].weight
    assert function.r_squared == pytest.approx(0.9, abs=0.03)


def test_with_one_measure_and_few_subjects_it_agrees_with_scipy():
    rated = ratings(30, subjects=3)
    term = regress(rated, [Measure.TURNS]).terms[Measure.TURNS]
    line = linregress([one.measures[Measure.TURNS] for one in rated], [one.satisfaction for one in rated])
    assert (term.weight, term.p) == pytest.approx((line.rvalue, line.pvalue))


def test_repeating_each_subjects_ratings_adds_no_certainty():
    rated = ratings(40, subjects=40)
    once, often = (regress(rated * times).terms[Measure.TURNS].margin for times in (1, 10))
    assert often == pytest.approx(once, rel=0.05)


def test_a_measure_that_is_unknown_somewhere_or_follows_from_another_is_left_out():
    rated = [
        one._replace(measures={**one.measures, Measure.SECONDS: 8 * one.measures[Measure.TURNS] + 3})
        for one in ratings()
    ]
    del rated[0].measures[Measure.BARGE_INS]
    assert list(regress(rated).terms) == [Measure.COMPLETION, Measure.TURNS]


@pytest.mark.parametrize("rated", [[], ratings(12), ratings(success=0, turn=0, noise=0)])
def test_too_few_ratings_or_identical_ones_give_no_fit(rated):
    assert regress(rated) is None


def test_another_function_is_judged_only_where_its_measures_are_known():
    rated = ratings()
    fit = regress(rated)
    own = {name: term.weight for name, term in fit.terms.items()}
    assert explained_by(own, rated) == pytest.approx(fit.r_squared)
    assert explained_by(PUBLISHED["ELVIS"], rated) is None


def test_the_reward_keeps_the_ratings_rate_of_exchange_between_success_and_turns(tmp_path):
    reward = fit_reward(ratings())
    assert reward(Verdict(True, True, 0, 10, 0)) == 20
    assert reward(Verdict(True, False, 10, 10, 0)) == pytest.approx(20 * -0.3 / 6 * 10, rel=0.1)
    reward.write(tmp_path / "reward.json")
    assert read_json(tmp_path / "reward.json", FittedReward) == reward


@pytest.mark.parametrize("rated", [ratings(success=-1), ratings(success=0), ratings(turn=0.3)])
def test_no_reward_is_made_that_would_teach_failing_or_dawdling(rated):
    assert fit_reward(rated) is None


def test_nor_is_one_read(tmp_path):
    path = tmp_path / "reward.json"
    path.write_text('{"format": 1, "completion": 20, "turns": 1, "concept_accuracy": 0}')
    with pytest.raises(SdsError, match="turns"):
        read_json(path, FittedReward)
