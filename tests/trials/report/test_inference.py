import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from sds.trials.report.inference import Estimate, holm, mcnemar, mean, paired_t
from sds.trials.report.table import PValue, ReportTable, shown

DIFFERENCES = [3, -1, 4, 1, 5, 9, -2, 6]


@given(st.integers(0, 40), st.integers(1, 40))
def test_mcnemar_is_the_binomial_test_of_the_pairs_that_differ(only_a, only_b):
    assert mcnemar(only_a, only_b) == pytest.approx(stats.binomtest(only_a, only_a + only_b).pvalue)


def test_managers_that_never_differ_are_not_told_apart():
    assert mcnemar(0, 0) == 1
    assert paired_t([0] * 10) is None


def test_the_mean_and_its_test_agree_with_scipy():
    expected = stats.ttest_1samp(DIFFERENCES, 0)
    assert paired_t(DIFFERENCES) == pytest.approx(expected.pvalue)
    assert mean(DIFFERENCES)[1:] == pytest.approx(expected.confidence_interval())


def test_holm_scales_the_smallest_most_and_keeps_the_order():
    assert holm([0.04, None, 0.01, 0.03]) == pytest.approx([0.06, None, 0.03, 0.06])


def test_the_page_rounds():
    assert shown(Estimate(78.703, 70.07, 85.36), "Success (%)") == ("78.7", "[70.1, 85.4]")
    assert [shown(cell, "").text for cell in (18239, -0.001, PValue(1e-9))] == ["18,239", "0.00", "< 0.001"]


def test_a_spreadsheet_gets_numbers_as_numbers_and_no_formula():
    table = ReportTable(
        "", "", [{"Name": "=1+1", "Reward": Estimate(-2.5, -3, -2)}, {"Name": 'a,"b"', "Reward": None}]
    )
    assert list(csv.reader(io.StringIO(table.as_csv().removeprefix("\ufeff")))) == [
        ["Name", "Reward", "Reward low", "Reward high"],
        ["'=1+1", "-2.5", "-3", "-2"],
        ['a,"b"', "", "", ""],
    ]
