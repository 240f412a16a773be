"""A fitted performance function as the reward of a dialogue."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from sds.callers.judge import SUCCESS_REWARD, Verdict
from sds.files import write_text
from sds.trials.paradise.measures import Measure, concept_accuracy
from sds.trials.paradise.regression import SIGNIFICANT, Rated, regress

SIMULATED = (Measure.COMPLETION, Measure.TURNS, Measure.CONCEPT_ACCURACY)
"""What a simulated dialogue has too. It takes no time, and nobody asks its caller anything."""


@dataclass(frozen=True)
class FittedReward:
    """The points for one unit of each measure. The signs keep a policy from learning to fail or to dawdle."""

    format: Literal[1]
    completion: Annotated[float, Field(gt=0, allow_inf_nan=False)]
    turns: Annotated[float, Field(le=0, allow_inf_nan=False)]
    concept_accuracy: Annotated[float, Field(allow_inf_nan=False)]

    def __call__(self, outcome: Verdict) -> float:
        """Accuracy counts as a shortfall, so that a dialogue which hasn't begun has earned nothing."""
        shortfall = 1 - concept_accuracy(outcome.items, outcome.errors)
        return (
            self.completion * outcome.success + self.turns * outcome.turns - self.concept_accuracy * shortfall
        )

    def write(self, path: Path) -> None:
        write_text(path, json.dumps(asdict(self), indent=2) + "\n")


def fit_reward(rated: Sequence[Rated]) -> FittedReward | None:
    """None unless the ratings show that callers like success, and don't like a longer call.

    Scaling a reward changes no optimal policy, so success gets the points that the learners are tuned to.
    """
    fit = regress(rated, SIMULATED)
    success = fit.terms.get(Measure.COMPLETION) if fit else None
    if not fit or not success or success.weight <= 0 or success.p >= SIGNIFICANT:
        return None
    scale = SUCCESS_REWARD * success.deviation / success.weight
    points = {name: round(scale * term.weight / term.deviation, 4) for name, term in fit.terms.items()}
    reward = FittedReward(1, *(points.get(name, 0.0) for name in SIMULATED))
    return reward if reward.turns <= 0 else None
