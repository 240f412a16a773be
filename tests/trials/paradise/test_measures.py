import pytest

from sds.acts import Item, read_act
from sds.trials.paradise.kappa import chance_agreement, kappa
from sds.trials.paradise.measures import concept_accuracy, correction_ratio

EAST, WEST, CHEAP, PHONE = Item("area", "east"), Item("area", "west"), Item("price", "cheap"), Item("phone")


def ratio(*acts):
    prompts, answers = map(read_act, acts[::2]), map(read_act, acts[1::2])
    return correction_ratio(list(zip(prompts, answers, strict=True)))


def test_chance_comes_from_how_often_each_value_is_in_a_key():
    corpus = [{EAST: True, CHEAP: True}, {WEST: False, CHEAP: True}]
    assert chance_agreement(corpus) == pytest.approx(0.25**2 + 0.25**2 + 0.5**2)


def test_kappa_is_one_for_full_agreement_and_zero_for_chance():
    assert kappa({EAST: True, PHONE: True}, 0.25) == 1
    assert kappa({EAST: True, WEST: False, CHEAP: False, PHONE: False}, 0.25) == 0
    assert kappa({EAST: False}, 0.25) < 0


def test_a_corpus_of_one_key_falls_back_on_plain_agreement():
    assert kappa({EAST: True}, chance_agreement([{EAST: True}])) == 1


def test_one_wrong_concept_of_two_is_half_accurate():
    assert concept_accuracy(items=2, errors=1) == 0.5
    assert concept_accuracy(items=2, errors=5) == 0


def test_a_smooth_dialogue_has_no_corrections():
    assert ratio("hello()", "inform(type=bar)", "reqmore()", "negate()") == 0


@pytest.mark.parametrize(
    ("prompt", "answer", "repairs"),
    [
        ("confirm(type=hotel)", "negate(type=bar)", 1),
        ("request(type)", "inform(type=bar)", 1),
        ("request(area)", "repeat()", 1),
        ("repeat()", "inform(type=bar)", 2),
    ],
)
def test_denying_apologising_and_saying_it_again_are_corrections(prompt, answer, repairs):
    assert ratio("hello()", "inform(type=bar)", prompt, answer) == repairs / 4
