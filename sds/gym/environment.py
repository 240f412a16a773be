"""One call to an episode, on the simulator that `sds train` and `sds simulate` use."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import gymnasium
import numpy as np

from sds.callers.habits import kinds_named
from sds.callers.judge import SUCCESS_REWARD
from sds.callers.noisy_line import FITTED_PERSISTENCE, ErrorModel
from sds.dialogue.policies.choosing import FeatureVector
from sds.dialogue.policies.features import FEATURE_NAMES, OPTION_NAMES
from sds.dialogue.registry import DEFAULT, TRAINED, for_whole_turns
from sds.domain import Domain, load_domain
from sds.errors import SdsError
from sds.gym.plugging import Mask, Observation, allowed_action, mask_of, observation_of
from sds.training.simulator import SimulatedCall, Simulator

_MOST_CALLS_WITHOUT_A_CHOICE = 1000


class DialogueEnv(gymnasium.Env[Observation, np.int64]):
    """A step is a turn in which more than one move makes sense. The turns between are played unasked.

    Each of the caller's turns earns -1, and success earns 20, so an episode's return is the paper's reward.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012
    feature_names = FEATURE_NAMES
    action_names = OPTION_NAMES

    def __init__(
        self,
        error_rate: float = 0.25,
        persistence: float = FITTED_PERSISTENCE,
        errors: str = ErrorModel.style,
        callers: str | Sequence[str] = "trained",
        domain: Domain | Path | str | None = None,
        render_mode: str | None = None,
    ) -> None:
        town = domain if isinstance(domain, Domain) else load_domain(domain)
        self.observation_space = gymnasium.spaces.Box(0, 1, (len(FEATURE_NAMES),), np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(OPTION_NAMES))
        self.render_mode = render_mode
        self._error_model = ErrorModel(error_rate, persistence, errors)
        self._kinds = kinds_named([callers] if isinstance(callers, str) else callers)
        self._simulator = Simulator(town)
        self._manager = for_whole_turns(TRAINED[DEFAULT].build(town, self._choose), town)
        self._call: SimulatedCall
        self._features: FeatureVector = ()
        self._allowed: Sequence[int] = ()
        self._action = self._turns_paid = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A call that ends without a choice has nothing to teach, and is passed over."""
        super().reset(seed=seed)
        for _ in range(_MOST_CALLS_WITHOUT_A_CHOICE):
            rng = Random(int(self.np_random.integers(2**63)))
            self._call, self._turns_paid = (
                self._simulator.call(self._manager, self._error_model, rng, self._kinds),
                0,
            )
            self._play_until_a_choice()
            if not self._call.over:
                return observation_of(self._features), {"action_mask": self.action_masks()}
        raise SdsError(
            "These calls leave a policy nothing to choose. Raise error_rate, or use a larger domain."
        )

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        call, self._action = self._call, int(action)
        if call.over:
            raise gymnasium.error.ResetNeeded("The call is over. Start another with reset().")
        call.say(call.choose())
        self._play_until_a_choice()
        reward, self._turns_paid = self._turns_paid - call.user.turns, call.user.turns
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        if call.over:
            info["is_success"] = call.finish().success
            reward += SUCCESS_REWARD * info["is_success"]
        return observation_of(self._features), float(reward), call.over, False, info

    def action_masks(self) -> Mask:
        """1 for each action that makes sense now, under the name that sb3-contrib looks for."""
        return mask_of(self._allowed)

    def render(self) -> Any:
        """The call so far, as acts."""
        return "\n".join(map(str, self._call.turns)) if self.render_mode == "ansi" else None

    def _play_until_a_choice(self) -> None:
        """Choosing changes no state, so the manager is asked once to learn whether it has a choice."""
        while not self._call.over:
            last_choice = self._features
            move = self._call.choose()
            if self._features is not last_choice:
                return
            self._call.say(move)

    def _choose(self, features: FeatureVector, allowed: Sequence[int]) -> int:
        self._features, self._allowed = features, allowed
        return allowed_action(self._action, allowed)
