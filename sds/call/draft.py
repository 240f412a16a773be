"""Replies that have been proposed. A draft changes nothing until it is played."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from sds.call.events import Stage
from sds.call.executors import timed
from sds.conversation import Conversation
from sds.recognition import Stream
from sds.turn import Turn


@dataclass(frozen=True)
class Draft:
    turn: Turn
    heard: bool
    seconds: dict[Stage, float] = field(default_factory=dict)
    speech: tuple[int, int] | None = None
    completeness: float = 1.0

    @property
    def words(self) -> str:
        return self.turn.words[0][0] if self.turn.words else ""


def draft_from(propose: Callable[[], Turn], heard: bool) -> Draft:
    turn, seconds = timed(propose)
    return Draft(turn, heard, {Stage.DECISION: seconds})


def draft_answer(conversation: Conversation, stream: Stream, speech: tuple[int, int]) -> Draft:
    """The slow part of a turn. `speech` is where the stream's audio starts and ends on the call's clock."""
    words, recognition = timed(partial(stream.result, speech[1] - speech[0]))
    turn, decision = timed(partial(conversation.propose, words, typed=False))
    completeness = (
        conversation.system.parser.completeness(words[0][0], conversation.system_act) if words else 0
    )
    return Draft(turn, True, {Stage.RECOGNITION: recognition, Stage.DECISION: decision}, speech, completeness)
