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
        items = {item for part in answer.parts for item in part.items}
        says_no = any(part.type in (ActType.NEGATE, ActType.DENY) for part in answer.parts)
        objects = says_no and prompt.type is not ActType.REQMORE
        said_again = bool(items) and items == before
        system_repairs = prompt.type is ActType.REPEAT
        caller_repairs = objects or said_again or system_repairs or answer.type is ActType.REPEAT
        repairs += system_repairs + caller_repairs
        before = items
    return repairs / (2 * len(exchanges)) if exchanges else 0.0
