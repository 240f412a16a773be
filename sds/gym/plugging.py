"""Makes a manager of a policy that was learned in the environment."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsInt, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sds.dialogue.manager import Manager
from sds.dialogue.policies.choosing import FeatureVector
from sds.dialogue.policies.options import Option
from sds.dialogue.registry import DEFAULT, TRAINED
from sds.domain import Domain

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]


def manager_with(policy: Callable[[Observation, Mask], SupportsInt], domain: Domain) -> Manager[Any]:
    """The tracker and the moves of `his-net`, with `policy(observation, mask)` in its network's place."""

    def choose(features: FeatureVector, allowed: Sequence[int]) -> int:
        return allowed_action(int(policy(observation_of(features), mask_of(allowed))), allowed)

    return TRAINED[DEFAULT].build(domain, choose)


def observation_of(features: FeatureVector) -> Observation:
    return np.array(features, np.float32).clip(0, 1)


def mask_of(allowed: Sequence[int]) -> Mask:
    mask = np.zeros(len(Option), np.int8)
    mask[list(allowed)] = 1
    return mask


def allowed_action(action: int, allowed: Sequence[int]) -> int:
    """A learner that ignores the mask still says something true: the first move that is allowed."""
    return action if action in allowed else min(allowed)
