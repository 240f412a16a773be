import json
import os
import threading
from functools import partial

import pytest

from sds import parallel
from sds.acts import Act, ActType
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.manager import Move
from sds.dialogue.mdp.manager import MdpManager
from sds.dialogue.registry import load_manager, manager_names
from sds.errors import SdsError
from sds.intervals import mean_interval, proportion_interval
from sds.parallel import Workers, start_workers
from sds.training.evaluation import Bench, Condition, bench_for, evaluate


def run(domain, name, error_rate, dialogues, workers=None):
    bench = bench_for(domain, partial(load_manager, name))
    return evaluate(bench, Condition(ErrorModel(error_rate), dialogues), workers or Workers())


def test_without_errors_every_manager_succeeds(domain):
    assert {"mdp-hdc", "mdp-tra", "his-hdc", "his-tra", "his-tra-2007", "his-net"} <= {*manager_names(domain)}
    for name in manager_names(domain):
        assert run(domain, name, 0, 100).success >= 0.98, name


def test_in_noise_the_default_beats_the_baseline(domain):
    best, baseline = run(domain, None, 0.4, 200), run(domain, "mdp-tra", 0.4, 200)
    assert best.success > max(0.9, baseline.success + 0.1)
    assert best.reward() > baseline.reward() + 2
    assert best.as_json()["measured_error_rate"] == pytest.approx(0.4, abs=0.02)


def test_callers_give_one_or_two_constraints_a_turn(domain):
    exchanges = Bench.of(load_manager("mdp-hdc", domain), domain).turns(Condition(ErrorModel(0.2), 500))
    wishes = [turn.said.items for turn in exchanges if not turn.said.requested]
    counts = [count for items in wishes if (count := sum(map(domain.ontology.is_constraint, items)))]
    assert sum(counts) / len(counts) == pytest.approx(1.4, abs=0.1)


def test_hanging_up_or_claiming_that_nothing_matches_never_succeeds(domain):
    class Lazy(MdpManager):
        def choose(self, state):
            move = super().choose(state)
            return move if move.act.is_no_match else Move(Act(ActType.BYE))

    assert evaluate(bench_for(domain, Lazy), Condition(ErrorModel(0), 100), Workers()).success == 0


@pytest.mark.parametrize("name", ["mdp-hdc", "his-hdc"])
def test_a_domain_without_types(library, name):
    assert run(library, name, 0, 100).success >= 0.98


def test_a_domain_of_one_entry(make_domain):
    shop = make_domain("entity -> shop(name) 1", [{"name": "Corner"}])
    assert run(shop, "his-hdc", 0, 10).success == 1
    assert run(shop, "his-hdc", 0.5, 10).success > 0.5


def test_the_same_seed_gives_the_same_result_on_processes_and_on_a_cluster(domain):
    from distributed import LocalCluster

    alone = run(domain, None, 0.3, 110).outcomes
    with start_workers(jobs=2) as workers:
        assert run(domain, None, 0.3, 110, workers).outcomes == alone
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, start_workers(cluster=cluster.scheduler_address) as workers:
        assert run(domain, None, 0.3, 110, workers).outcomes == alone
        (on_cluster,) = workers.map(lambda _: (os.getpid(), threading.current_thread().name), [0])
    assert on_cluster[0] != os.getpid()
    assert "Dask" in on_cluster[1]


def test_a_cluster_without_workers_or_without_a_scheduler(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(parallel, "CLUSTER_TIMEOUT", 1)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(SdsError, match="dask worker"), start_workers(cluster=address):
            pass
    with pytest.raises(SdsError, match="dask scheduler"), start_workers(cluster=address):
        pass


def test_intervals():
    assert proportion_interval(85, 108) == pytest.approx((0.7007, 0.8537), abs=1e-3)
    assert proportion_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-3)
    assert mean_interval([1, 3] * 50) == pytest.approx((1.803, 2.197), abs=1e-3)


def test_simulate_prints_a_line_for_each_condition(sds):
    managers = ["--manager", "mdp-hdc", "--manager", "sds.dialogue.mdp.manager:MdpManager"]
    rates = ["--error-rate", 0, "--error-rate", 0.5]
    done = sds("simulate", *managers, *rates, "--dialogues", 40, "--jobs", 1, "--failures", 1, "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["error_rate"], line["dialogues"]) for line in lines] == [(0, 40), (0.5, 40)] * 2
    assert lines[1]["reward"] == lines[3]["reward"]
    assert lines[1]["reward"] == pytest.approx(20 * lines[1]["success"] - lines[1]["turns"], abs=0.01)
    assert done.stderr.count("system: hello()") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--error-rate", 25), "Write 25% as 0.25"),
        (("--manager", "best"), "his-net"),
        (("--persistence", 2), "from 0 to 1"),
        (("--persistence", "nan"), "from 0 to 1"),
        (("--errors", "odd"), "erratic"),
        (("--callers", "rude"), "held-out"),
    ],
)
def test_simulate_refuses_bad_options(sds, arguments, message):
    done = sds("simulate", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_figures(sds, tmp_path):
    assert sds("figures", tmp_path, "--dialogues", 2, "--jobs", 1).returncode == 0
    assert {path.stem for path in tmp_path.glob("*.png")} == {"figure10", "figure11", "figure12", "learning"}
    lines = [json.loads(line) for line in (tmp_path / "figures.jsonl").read_text().splitlines()]
    assert {line["manager"] for line in lines} >= {"mdp-hdc", "his-net", "his-tra, 1-best"}


def test_errors_that_persist_are_harder(sds):
    def success(persistence):
        options = ("--manager", "mdp-hdc", "--dialogues", 100, "--jobs", 1, "--json")
        return json.loads(sds("simulate", "--persistence", persistence, *options).stdout)["success"]

    assert success(1) < success(0) - 0.2
