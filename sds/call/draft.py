"""Replies that have been proposed. A draft changes nothing until it is played."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from sds.call.events import Stage
from sds.call.executors import timed
from sds.conversation import Conversation
from sds.nbest import NBest
from sds.turn import Turn


@dataclass(frozen=True)
class Draft:
    turn: Turn
    heard: bool
    """False for the greeting, and for a prompt after silence."""
    seconds: dict[Stage, float] = field(default_factory=dict)
    """The computing time of each stage."""
    speech: tuple[int, int] | None = None
    """Where the audio that it answers starts and ends on the call's clock."""
    completeness: float = 1.0
    """The probability, by the words alone, that the caller's turn ends with them."""

    @property
    def words(self) -> str:
        return self.turn.words[0][0] if self.turn.words else ""


def draft_from(propose: Callable[[], Turn], heard: bool) -> Draft:
    turn, seconds = timed(propose)
    return Draft(turn, heard, {Stage.DECISION: seconds})


def draft_answer(
    conversation: Conversation, recognise: Callable[[], NBest[str]], speech: tuple[int, int]
) -> Draft:
    """The slow part of a turn: recognition, and the choice of a reply."""
    words, recognition = timed(recognise)
    turn, decision = timed(partial(conversation.propose, words, typed=False))
    likeliest = words[0][0] if words else ""
    completeness = conversation.system.parser.completeness(likeliest, conversation.system_act)
    return Draft(turn, True, {Stage.RECOGNITION: recognition, Stage.DECISION: decision}, speech, completeness)
