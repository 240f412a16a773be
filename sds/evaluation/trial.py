"""The names with which a researcher's program reads a trial's folder. docs/trials.md shows how."""

from sds.trials.errors import ErrorCounts, count_errors
from sds.trials.plan import Plan, Setup, Task
from sds.trials.questionnaire import Responses
from sds.trials.result import Completion, Result, Utterance
from sds.trials.store import Trial, TrialCall

__all__ = [
    "Completion",
    "ErrorCounts",
    "Plan",
    "Responses",
    "Result",
    "Setup",
    "Task",
    "Trial",
    "TrialCall",
    "Utterance",
    "count_errors",
]
