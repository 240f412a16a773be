from bisect import bisect
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from sds.acts import read_act
from sds.callers.errors import semantic_errors, semantic_items
from sds.callers.noisy_line import STYLES, ErrorModel, NoisyLine
from sds.callers.slips import Slips

SAID = [
    read_act(text)
    for text in (
        "inform(type=bar,area=east)",
        "inform(food=Indian)",
        "inform(type=hotel,stars=3,near=Park)",
        "inform(area=dontcare)",
        "request(phone,addr)",
        "request(phone)",
        "negate(food=French)",
        "deny(area=east,area=west)",
        "confirm(pricerange=cheap)",
        "affirm()",
        "reqalts()",
        "bye()",
    )
]


def listen(domain, error_rate, acts=SAID * 400, persistence=0, style="usual"):
    line = NoisyLine(Slips(domain), ErrorModel(error_rate, persistence, style), Random(0))
    return [(said, line.hear(said)) for said in acts]


@pytest.mark.parametrize(
    ("heard", "errors"),
    [
        ("inform(area=east,type=bar)", 0),
        ("inform(type=bar,area=west)", 1),
        ("reqalts(type=bar)", 2),
        ("inform(type=bar,area=east,music=Pop)", 1),
        ("null()", 3),
        ("inform(type=bar)&inform(area=east)", 1),
    ],
)
def test_errors_count_the_type_and_each_item(heard, errors):
    assert semantic_errors(SAID[0], read_act(heard)) == errors


@pytest.mark.parametrize("rate", [0.1, 0.25, 0.5])
def test_lists_are_as_wrong_and_as_unsure_as_designed(domain, rate):
    lists = listen(domain, rate)
    errors = sum(semantic_errors(said, heard[0][0]) for said, heard in lists)
    assert errors / sum(semantic_items(said) for said, _ in lists) == pytest.approx(rate, abs=0.02)

    wrong = [(said, heard) for said, heard in lists if heard[0][0] != said]
    assert sum(heard[-1][0] == said for said, heard in wrong) / len(wrong) == pytest.approx(0.4, abs=0.04)

    wrong_scores = sorted(heard[0][1] for _, heard in wrong)
    right_scores = [heard[0][1] for said, heard in lists if heard[0][0] == said]
    area = sum(bisect(wrong_scores, score) for score in right_scores) / len(right_scores) / len(wrong_scores)
    assert 0.7 < area < 0.8

    for _, heard in lists:
        scores = [score for _, score in heard]
        assert scores == sorted(scores, reverse=True)
        assert sum(scores) <= 1


def test_without_errors_the_truth_is_certain(domain):
    assert all(heard == [(said, 1)] for said, heard in listen(domain, 0, SAID))


def test_errors_substitute_delete_and_insert(domain):
    said = SAID[0]
    tops = [heard[0][0] for _, heard in listen(domain, 0.3, [said] * 500)]
    assert any(top.type != said.type for top in tops)
    assert {len(top.items) for top in tops} >= {1, 2, 3}
    assert any(item.attribute not in ("type", "area") for top in tops for item in top.items)
    assert all(domain.ontology.known(top) == top for top in tops)


def test_a_value_has_a_few_usual_mistakes(domain):
    said = SAID[1]
    tops = [heard[0][0] for _, heard in listen(domain, 0.2, [said] * 3000)]
    mistakes = Counter(top.items for top in tops if len(top.items) == 1 and top.items != said.items)
    assert sum(count for _, count in mistakes.most_common(3)) > 0.9 * mistakes.total()


@pytest.mark.parametrize("style", STYLES)
def test_every_style_errs_at_its_rate(domain, style):
    lists = listen(domain, 0.3, style=style)
    errors = sum(semantic_errors(said, heard[0][0]) for said, heard in lists)
    assert errors / sum(semantic_items(said) for said, _ in lists) == pytest.approx(0.3, abs=0.02)
    assert all(sum(score for _, score in heard) <= 1 for _, heard in lists)


@pytest.mark.parametrize("persistence", [0, 0.37, 0.8])
def test_a_value_that_was_misheard_is_misheard_again_as_often_as_asked(domain, persistence):
    said = SAID[1]
    wrong = [
        said.items[0] not in heard[0][0].items for _, heard in listen(domain, 0.2, [said] * 8000, persistence)
    ]
    rate, again = fmean(wrong), fmean(second for first, second in pairwise(wrong) if first)
    assert (again - rate) / (1 - rate) == pytest.approx(persistence, abs=0.05)


def test_at_full_persistence_an_act_is_heard_one_way_throughout_a_call(domain):
    tops = [heard[0][0] for _, heard in listen(domain, 0.5, SAID * 5, persistence=1)]
    assert tops == tops[: len(SAID)] * 5 != SAID * 5


def test_the_wider_language_is_misheard_too(domain):
    said = read_act("confirm(price<20)&request(phone)")
    tops = {heard[0][0] for _, heard in listen(domain, 0.3, [said] * 300)}
    assert any(top.items and top.items[0].attribute == "price" and top.items != said.items for top in tops)
    assert any(top.rest != said.rest for top in tops)
