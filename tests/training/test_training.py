import json
import shutil
from itertools import islice
from random import Random

import numpy as np
import pytest

from sds.callers.judge import Verdict, paper_reward
from sds.dialogue.policies.network import NetworkPolicy, forward
from sds.dialogue.registry import SHIPPED, policy_path, read_policy
from sds.errors import SdsError
from sds.parallel import Workers, start_workers
from sds.training import session
from sds.training.episodes import Episode, HiddenState, Step
from sds.training.monte_carlo import MonteCarlo
from sds.training.ppo import Ppo, gradients
from sds.training.session import Training


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    monkeypatch.setattr(session, "ROUND", 60)


def finish(training, workers=None):
    list(training.rounds(workers or Workers()))
    training.install()
    return training.path.read_bytes()


def test_a_return_is_the_reward_still_to_come():
    steps = [Step((), (0,), 0, turn, ()) for turn in (1, 4)]
    assert Episode(steps, 0, Verdict(True, True, 6, 10, 0)).returns(paper_reward) == [15, 18]
    steps[0] = steps[0]._replace(cost=0.5)
    assert Episode(steps, 0, Verdict(True, True, 6, 10, 0)).returns(paper_reward) == [14.5, 18]


@pytest.mark.parametrize("kind", [MonteCarlo, Ppo])
def test_a_learner_finds_the_action_that_the_reward_favours_in_each_state(kind):
    """The right action succeeds but takes longer, so a reward for speed alone prefers the other."""

    def learned(reward):
        rng = Random(0)
        learner = kind(3, 2, rng) if kind is Ppo else kind(3, 2)
        for progress in np.arange(0, 1, 0.05):
            explore, episodes = kind.explorer(learner.policy(), progress), []
            for right in [0, 1] * 50:
                features = (0.5, 0.5, right)
                step = Step(
                    features, (0, 1), explore(features, (0, 1), rng), 1, (0,) * len(HiddenState._fields)
                )
                success = step.action == right
                episodes.append(Episode([step], 0, Verdict(success, success, 3 + 5 * success, 1, 0)))
            learner.learn(episodes, reward, progress, rng)
        explore = kind.explorer(learner.policy(), 1)
        return [round(np.mean([explore((0.5, 0.5, x), (0, 1), rng) for _ in range(50)])) for x in (0, 1)]

    assert learned(paper_reward) == [0, 1]
    assert learned(lambda outcome: -outcome.turns) == [1, 0]


def test_the_grid_grows_only_where_a_state_is_far_from_every_point():
    learner, outcome = MonteCarlo(3, 2), Verdict(True, True, 5, 1, 0)
    states = [(0.9, 0.1, 1), (0.88, 0.1, 1), (0.5, 0.4, 1), (0.9, 0.1, 7)]
    learner.learn(
        [Episode([Step(s, (0, 1), 1, 1, ())], 0, outcome) for s in states], paper_reward, 0, Random(0)
    )
    assert learner.state["visits"][1:, 1].tolist() == [2, 1, 1]
    assert learner.state["values"][1:, 1].tolist() == [16, 16, 16]


def test_back_propagation_equals_the_numerical_gradient():
    rng = np.random.default_rng(0)
    network = {name: rng.normal(0, 0.2, shape) for name, shape in NetworkPolicy.shapes(4, 3, {}).items()}
    inputs, slope = rng.normal(size=(5, 4)), rng.normal(size=(5, 3))
    outputs = forward(network, inputs)
    for name, gradient in gradients(network, outputs, slope).items():
        nudge = rng.normal(0, 1e-7, gradient.shape)
        change = forward(network | {name: network[name] + nudge}, inputs)[-1] - outputs[-1]
        assert (change * slope).sum() / 5 == pytest.approx((gradient * nudge).sum(), rel=1e-3)


@pytest.mark.parametrize("manager", ["mdp-tra", "his-tra-2007", "his-net"])
def test_an_interrupted_run_ends_with_the_same_policy_on_any_number_of_processes(untrained, manager):
    whole = finish(Training(untrained, manager, 180))
    list(islice(Training(untrained, manager, 180).rounds(Workers()), 2))
    assert Training(untrained, manager, 180, seed=1).done == 0
    resumed = Training(untrained, manager, 180)
    assert resumed.done == 120
    with start_workers(jobs=2) as workers:
        assert finish(resumed, workers) == whole
    assert [point.dialogues for point in read_policy(manager, untrained)[0].curve] == [60, 120, 180]
    assert [path.name for path in untrained.models.iterdir()] == [f"{manager}.npz"]


def test_a_damaged_checkpoint_is_not_trusted(untrained):
    training = Training(untrained, "mdp-tra", 120)
    next(training.rounds(Workers()))
    training.checkpoint.write_bytes(training.checkpoint.read_bytes()[:-40])
    with pytest.raises(SdsError, match="Delete it"):
        Training(untrained, "mdp-tra", 120)


def test_a_worse_policy_is_installed_only_by_force(sds, domain, tmp_path):
    shutil.copy(domain.folder / "venues.json", tmp_path)
    shutil.copytree(domain.grammars, tmp_path / "grammars")
    policy = shutil.copytree(domain.models, tmp_path / "models") / "his-tra.npz"
    before = policy.read_bytes()
    train = ("train", "--manager", "his-tra", "--domain", tmp_path, "--dialogues", 60, "--jobs", 1)

    done = sds(*train, "--json")
    verdict = json.loads(done.stdout.splitlines()[-1])
    assert verdict["reward"] < verdict["rival_reward"]
    assert "--force" in done.stderr
    assert policy.read_bytes() == before

    assert "Resuming after 60" in sds(*train, "--force").stderr
    assert policy.read_bytes() != before


def test_a_new_policy_must_beat_the_one_that_it_would_replace(untrained):
    assert Training(untrained, "his-net").rival() == "his-net"
    assert Training(untrained, "his-tra").rival() is None
    finish(Training(untrained, "his-tra", 20))
    assert Training(untrained, "his-tra").rival() == "his-tra"
    policy_path("his-net", untrained).write_text("damaged")
    assert Training(untrained, "his-net").rival() is None


def test_his_net_is_fine_tuned_from_the_shipped_policy_which_stays_as_it_is(untrained):
    before, shipped = SHIPPED.read_bytes(), read_policy("his-net", untrained)[1]["weights0"]
    finish(Training(untrained, "his-net", 120))
    tuned = read_policy("his-net", untrained)[1]["weights0"]
    assert 0 < np.abs(tuned - shipped).max() < 0.05
    assert SHIPPED.read_bytes() == before


def test_training_can_start_afresh_in_generated_domains(untrained):
    training = Training(untrained, "his-net", 60, generated=6)
    (point,) = training.rounds(Workers())
    assert point.success > 0.3
    assert training.path == SHIPPED


def test_a_hand_crafted_manager_cannot_be_trained(untrained):
    with pytest.raises(SdsError, match="his-net"):
        Training(untrained, "his-hdc")
