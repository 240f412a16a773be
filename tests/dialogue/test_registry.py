import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sds.dialogue.mdp.manager import MdpManager
from sds.dialogue.policies.features import FEATURE_NAMES
from sds.dialogue.policies.named_weights import UNNAMED_FEATURES
from sds.dialogue.policies.network import NetworkPolicy
from sds.dialogue.policies.store import read_arrays, write_arrays
from sds.dialogue.registry import SHIPPED, load_manager, manager_names, policy_path, read_policy
from sds.errors import SdsError

RELEASED = Path(__file__).parents[1] / "data/released/0.1.0/domain/models/his-net.npz"


@pytest.fixture
def town(domain, tmp_path):
    shutil.copytree(domain.models, tmp_path / "my town" / "models")
    shutil.copy(SHIPPED, tmp_path / "my town" / "models")
    return replace(domain, folder=tmp_path / "my town")


def refusal(name, town):
    with pytest.raises(SdsError) as caught:
        load_manager(name, town)
    assert f"`sds train --manager {name} --domain '{town.folder}'`" in str(caught.value)
    return str(caught.value)


def test_his_net_needs_no_file_in_the_domain_and_the_others_do(town):
    for name in ("his-net", "his-tra"):
        policy_path(name, town).unlink()
    assert "no policy" in refusal("his-tra", town)
    assert {"his-net", "his-tra"}.intersection(manager_names(town)) == {"his-net"}
    assert read_policy("his-net", town)[0] == read_arrays(SHIPPED, "")[0]


def test_an_edit_to_the_ontology_leaves_his_net_working_and_not_a_grid(town, library):
    edited = replace(library, folder=town.folder)
    assert load_manager("his-net", edited).start()
    assert "another ontology" in refusal("his-tra", edited)


def test_a_policy_of_the_first_release_scores_its_moves_as_it_did(town):
    shutil.copy(RELEASED, town.models)
    stored, network = read_arrays(RELEASED, "")[1], NetworkPolicy(read_policy("his-net", town)[1])
    features = dict(zip(FEATURE_NAMES, np.random.default_rng(0).random(len(FEATURE_NAMES)), strict=True))
    then = NetworkPolicy(stored).scores(tuple(features[name] for name in UNNAMED_FEATURES))
    now = network.scores(tuple(features.values()))
    assert now[: len(then)] == pytest.approx(then, abs=1e-4)
    assert max(now[len(then) :]) < min(then) - 100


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
        ({"features": ("mood",) * len(FEATURE_NAMES)}, {}, "not a policy for"),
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
