from random import Random

import pytest

from sds.callers.noisy_line import ErrorModel
from sds.dialogue.registry import load_manager
from sds.training.evaluation import Bench, Condition
from sds.training.generated_domains import generated_domain

DOMAINS = [generated_domain(Random(f"unseen {number}")) for number in range(12)]


def test_they_differ_in_shape():
    assert {domain.ontology.type_attribute for domain in DOMAINS} == {None, "type"}
    assert len({len(domain.ontology.values) for domain in DOMAINS}) > 3
    assert len({len(domain.venues) for domain in DOMAINS}) > 3


@pytest.mark.parametrize(("error_rate", "least"), [(0, 0.97), (0.25, 0.9)])
def test_the_shipped_policy_serves_domains_that_it_has_never_met(error_rate, least):
    benches = [Bench.of(load_manager("his-net", domain), domain) for domain in DOMAINS]
    condition = Condition(ErrorModel(error_rate), 15)
    successes = [bench.call(condition, number).finish().success for bench in benches for number in range(15)]
    assert sum(successes) / len(successes) >= least
