"""What PARADISE measures of one dialogue."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TypeAlias

from sds.acts import Act, ActType


class Measure(StrEnum):
    PERCEIVED_COMPLETION = "perceived completion"
    """The lecture's COMP: the caller says that they found what they wanted."""
    COMPLETION = "completion"
    KAPPA = "kappa"
    TURNS = "turns"
    SECONDS = "seconds"
    """The lecture's ET."""
    CORRECTION_RATIO = "correction ratio"
    REJECTIONS = "rejections"
    TIMEOUTS = "time-outs"
    BARGE_INS = "barge-ins"
    HELP_REQUESTS = "help requests"
    CONCEPT_ACCURACY = "concept accuracy"
    """The lecture's MRS."""


Measures: TypeAlias = Mapping[Measure, float]
"""A measure that isn't known for the dialogue is left out."""


def concept_accuracy(items: int, errors: int) -> float:
    """The share of semantic items understood. Insertions count as errors, so it stops at zero."""
    return max(0.0, 1 - errors / items) if items else 1.0


def correction_ratio(exchanges: Sequence[tuple[Act, Act]]) -> float:
    """The share of both sides' turns that serve only to repair. An exchange is a prompt and its answer."""
    repairs, before = 0, None
    for prompt, answer in exchanges:
        objects = answer.type in (ActType.NEGATE, ActType.DENY) and prompt.type is not ActType.REQMORE
        said_again = bool(answer.items) and set(answer.items) == before
        repairs += prompt.type is ActType.REPEAT
        repairs += objects or said_again or ActType.REPEAT in (prompt.type, answer.type)
        before = set(answer.items)
    return repairs / (2 * len(exchanges)) if exchanges else 0.0
