import json
import os
import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sds.gym
from sds.errors import SdsError
from sds.gym import ACTION_NAMES, FEATURE_NAMES

(EXAMPLE,) = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/gymnasium.md").read_text(), re.S
)


@pytest.mark.filterwarnings("error::UserWarning")
def test_it_passes_the_checker():
    check_env(gymnasium.make("sds/Dialogue-v0", error_rate=0.25).unwrapped)


def test_the_return_is_the_papers_reward_and_the_mask_matches_the_named_features(library):
    env = gymnasium.make("sds/Dialogue-v0", domain=library.folder, callers="held-out", render_mode="ansi")
    allowed = [FEATURE_NAMES.index(f"{action}.allowed") for action in ACTION_NAMES]
    env.action_space.seed(0)
    for seed in range(30):
        (observation, info), earned, done = env.reset(seed=seed), 0, False
        while not done:
            assert info["action_mask"].sum() > 1
            assert np.all(observation[allowed] >= info["action_mask"])
            observation, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
            earned += reward
        assert earned == 20 * info["is_success"] - env.render().count("caller:")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_bad_option_is_named():
    with pytest.raises(SdsError, match=r"Write 25% as 0\.25"):
        sds.gym.DialogueEnv(error_rate=25)


def test_the_example_learns_a_policy_that_plugs_in(sds, tmp_path, monkeypatch):
    (tmp_path / "learner.py").write_text(EXAMPLE)
    options = {"env": os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(Path.cwd())])}}
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLE, example := {})
    example["train"](episodes=300)
    simulated = sds(
        "simulate", "--manager", "learner:manager", "--dialogues", 60, "--jobs", 1, "--json", **options
    )
    assert json.loads(simulated.stdout)["success"] > 0.8
    typed = sds("chat", "--manager", "learner:manager", input="a chinese restaurant\n", **options)
    assert "Char Sue" in typed.stdout
