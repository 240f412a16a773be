"""A synthesised caller on the line, for demonstrations and trials."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from sds.acts import Act
from sds.audio import RATE, Samples, silence
from sds.call import FRAME, Call
from sds.call.events import Event, Outcome, ReplyEnded

LONGEST_CALL_SECONDS = 600
"""A synthesised call is ended then, and so is a subject's call over the web."""
_THINKING = round(0.5 * RATE)


@dataclass(frozen=True)
class Said:
    """What the caller really says from sample `at` on, to compare with what is heard."""

    at: int
    act: Act
    text: str
    audio: Samples

    @property
    def end(self) -> int:
        return self.at + len(self.audio)


class Caller(Protocol):
    def hear(self, system_act: Act) -> None:
        """Take in as much of a reply as was played."""

    def answer(self, system_act: Act, at: int) -> Said | None:
        """None hangs up."""


def converse(call: Call, caller: Caller) -> Iterator[Event | Said]:
    """The caller finishes each sentence whatever happens, and answers a reply that is played to its end.

    Like a person, they know only what they hear: the system's voice, and not what it is working on.
    """
    speech = silence(0)
    question: Act | None = None
    quiet = 0
    while not call.ended and call.now < LONGEST_CALL_SECONDS * RATE:
        quiet = 0 if call.speaking or len(speech) else quiet + FRAME
        if question and quiet >= _THINKING:
            if (said := caller.answer(question, call.now)) is None:
                break
            speech, question = np.pad(said.audio, (0, -len(said.audio) % FRAME)), None
            yield said
        frame, speech = speech[:FRAME], speech[FRAME:]
        for event in call.hear(frame if len(frame) else silence(FRAME)):
            if isinstance(event, ReplyEnded) and event.outcome is not Outcome.TAKEN_BACK:
                as_played = replace(event.turn, move=event.turn.played_move(event.played))
                caller.hear(as_played.system_act)
                answerable = event.outcome is Outcome.PLAYED and not len(speech)
                question = event.turn.system_act if answerable else None
            yield event
    yield from call.hang_up()
