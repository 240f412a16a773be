"""A manager lists the moves that make sense, and a policy picks one (Williams 2008)."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from sds.dialogue.common.discourse import Discourse
from sds.dialogue.manager import Move

Action = TypeVar("Action", bound=int)

FeatureVector: TypeAlias = tuple[float, ...]
Chooser: TypeAlias = Callable[[FeatureVector, Sequence[int]], int]
"""Picks one of the allowed actions. They come in the order that the manager would prefer untrained."""
Arrays: TypeAlias = dict[str, NDArray[np.float32]]

PRESSING = 0.6
"""A question from the caller that is this likely can't be passed over."""
MOST_TIMES = 2
"""Nothing is said a third time if something else makes sense."""


def choose_move(
    chooser: Chooser, features: FeatureVector, moves: Mapping[Action, Move], discourse: Discourse
) -> Move:
    options = least_worn(moves, discourse)
    return options[chooser(features, tuple(options)) if len(options) > 1 else next(iter(options))]


def least_worn(moves: Mapping[Action, Move], discourse: Discourse) -> dict[int, Move]:
    times = {action: discourse.times_said(move.act) for action, move in moves.items()}
    most = max(MOST_TIMES - 1, min(times.values()))
    return {action: move for action, move in moves.items() if times[action] <= most}
