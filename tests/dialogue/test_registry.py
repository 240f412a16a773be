import shutil
from dataclasses import replace

import numpy as np
import pytest

from sds.dialogue.mdp.manager import MdpManager
from sds.dialogue.policies.store import write_arrays
from sds.dialogue.registry import default_manager, load_manager, policy_path, read_policy
from sds.errors import SdsError


@pytest.fixture
def town(domain, tmp_path):
    shutil.copytree(domain.models, tmp_path / "my town" / "models")
    return replace(domain, folder=tmp_path / "my town")


def refusal(name, town):
    with pytest.raises(SdsError) as caught:
        load_manager(name, town)
    assert f"`sds train --manager {name} --domain '{town.folder}'`" in str(caught.value)
    return str(caught.value)


def test_the_default_is_the_best_that_the_domain_has(town):
    for name in ("his-net", "his-tra"):
        assert default_manager(town) == name
        policy_path(name, town).unlink()
        assert "no policy" in refusal(name, town)
    assert default_manager(town) == "his-hdc"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"version https://example.org/pointer\n",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    ],
)
def test_a_damaged_policy_is_refused(town, damage):
    path = policy_path("his-net", town)
    path.write_bytes(damage(path.read_bytes()))
    assert "damaged" in refusal("his-net", town)


@pytest.mark.parametrize(
    ("header", "arrays", "reason"),
    [
        ({"ontology": "0123456789ab"}, {}, "another ontology"),
        ({"format": 99}, {}, "another version"),
        ({"manager": "his-tra"}, {}, "not a policy for"),
        ({}, {"biases0": np.zeros(3)}, "not a policy for"),
        ({}, {"biases0": np.full(64, np.nan)}, "not a policy for"),
    ],
)
def test_a_policy_for_something_else_is_refused(town, header, arrays, reason):
    old_header, old_arrays = read_policy("his-net", town)
    write_arrays(policy_path("his-net", town), replace(old_header, **header), old_arrays | arrays)
    assert reason in refusal("his-net", town)


def test_a_manager_of_ones_own(domain):
    assert isinstance(load_manager("sds.dialogue.mdp.manager:MdpManager", domain), MdpManager)


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("his", "module:object"),
        ("no_such_module:Manager", "PYTHONPATH"),
        ("json:missing", "Check the name"),
        ("math:pi", "must take the domain"),
        ("builtins:repr", "start, hear, choose, said, goals"),
    ],
)
def test_a_name_that_gives_no_manager(domain, name, remedy):
    with pytest.raises(SdsError, match=remedy):
        load_manager(name, domain)
