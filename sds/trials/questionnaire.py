"""What people are asked after each call: the paper's two questions (section 6.2.3) and PARADISE's eight."""

from dataclasses import dataclass
from typing import Annotated, Final, NamedTuple

from pydantic import Field


class SurveyQuestion(NamedTuple):
    """It is answered from 1 to 5, and 5 is always the best."""

    text: str
    worst: str = "not at all"
    best: str = "completely"


FOUND: Final = "Did you find the information that you were looking for?"
NATURAL: Final = SurveyQuestion("How natural and intuitive was the dialogue?")
SURVEY: Final = {
    "tts_performance": SurveyQuestion("Was the system easy to understand?"),
    "asr_performance": SurveyQuestion("Did the system understand what you said?"),
    "task_ease": SurveyQuestion("Was it easy to find what you wanted?"),
    "interaction_pace": SurveyQuestion("Was the pace of the conversation right?"),
    "user_expertise": SurveyQuestion("Did you know what you could say at each point?"),
    "system_response": SurveyQuestion("How often was the system slow to reply?", "always", "never"),
    "expected_behaviour": SurveyQuestion("Did the system work the way you expected?"),
    "future_use": SurveyQuestion("Would you use the system regularly?", "certainly not", "certainly"),
}

Rating = Annotated[int, Field(ge=1, le=5)]


@dataclass(frozen=True)
class Responses:
    found: bool
    natural: Rating
    survey: dict[str, Rating]

    @property
    def satisfaction(self) -> int:
        """PARADISE's user satisfaction, from 8 to 40."""
        return sum(self.survey.values())
