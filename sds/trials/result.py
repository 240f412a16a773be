"""How one call went. It is stored as `result.json`, and a call without one has not been made."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from sds.acts import Act, read_act
from sds.callers.goals import Goal
from sds.callers.judge import SUCCESS_REWARD
from sds.trials.questionnaire import Responses

WrittenAct = Annotated[
    Act, PlainValidator(lambda text: read_act(str(text))), PlainSerializer(lambda act: str(act))
]


@dataclass(frozen=True)
class Utterance:
    """What the caller said beside what the system heard. Where noise made a turn, `words` is empty."""

    start: int
    end: int
    """In samples since the call began."""
    replies: tuple[int, ...]
    """Its places in the recording's `turns`, take-backs aside: none if it was missed, two if it was split."""
    context: WrittenAct
    """The system act that it answers."""
    heard_words: str
    heard_act: WrittenAct
    words: str | None = None
    """The true words, normalised. None until a person's turn has been transcribed."""
    act: WrittenAct | None = None
    """The true act. For a person, None unless the transcriber gave it."""
    parsed: WrittenAct | None = None
    """What the parser makes of the true words."""


@dataclass(frozen=True)
class Completion:
    """One call's share of table 10 or table 11."""

    done: bool
    turns: int
    """The caller's turns until it was done or, if it never was, all of them."""

    @property
    def reward(self) -> int:
        return SUCCESS_REWARD * self.done - self.turns


@dataclass(frozen=True)
class Result:
    partial: Completion
    full: Completion
    turns: int
    """All the caller's turns, the goodbye among them."""
    goal: Goal
    """What the caller wanted in the end. A synthesised caller relaxes a goal that has no match."""
    venue: str | None
    """The venue on which the call was judged."""
    told: dict[str, list[str]]
    """What the caller was told of that venue."""
    utterances: tuple[Utterance, ...]
    recording: str = "."
    """Relative to the call's folder, which also keeps any attempt of a person's that was cut short."""
    cpu_seconds: float = 0.0
    answers: Responses | None = None

    @property
    def reward(self) -> int:
        """As in training and in `sds simulate`: every turn costs."""
        return Completion(self.full.done, self.turns).reward
