"""The way out: one reply at a time, from its draft to how much of it counts as said."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sds.audio import Samples, silence
from sds.audio.activity import FRAME
from sds.audio.voice import Voice
from sds.call.draft import Draft
from sds.call.events import Event, Outcome, Play, Reply, ReplyEnded, Stage, Stop
from sds.call.executors import Worker, timed
from sds.call.playback import Playback
from sds.conversation import Conversation


@dataclass
class Delivery:
    """A reply on its way to the caller."""

    draft: Draft
    playback: Playback
    began: int | None = None
    """The sample at which its first sound was heard."""
    stopped: bool = False
    stops: int = 0
    """How often a sound has stopped it."""


class Speaker:
    """Only the speaker commits to the conversation, since only it knows what was played."""

    def __init__(
        self,
        conversation: Conversation,
        voice: Voice,
        worker: Worker,
        latency: int,
        emit: Callable[[Event], None],
    ) -> None:
        self.conversation = conversation
        self.delivery: Delivery | None = None
        self.silent_since = 0
        self.said_goodbye = False
        self.latency = latency
        """Samples from a `Play` event to its sound."""
        self._voice, self._worker, self._emit = voice, worker, emit

    @property
    def sounding(self) -> bool:
        return bool(self.delivery and self.delivery.began is not None and not self.delivery.stopped)

    @property
    def ready(self) -> bool:
        """Whether a reply has its first sentence made, and only waits for the floor."""
        return bool(self.delivery and self.delivery.began is None and self.delivery.playback.sentences)

    def new_conversation(self) -> None:
        self.conversation = Conversation(self.conversation.system)

    def skip(self, greeting: Draft) -> None:
        """Count it as said before the call began."""
        self.conversation.commit(greeting.turn)
        self._emit(Reply(0, greeting.turn, False, None, {}, None))
        self._emit(ReplyEnded(0, greeting.turn, False, Outcome.PLAYED, 1.0))

    def prepare(self, draft: Draft) -> None:
        letters = [len(sentence.text) + 1 for sentence in draft.turn.sentences]
        self.delivery = Delivery(draft, Playback(letters, self.latency))
        self._synthesise(self.delivery)

    def advance(self) -> Samples:
        """What was played during the last frame."""
        return self.delivery.playback.advance() if self.delivery and self.sounding else silence(FRAME)

    def begin(self, now: int, snr: float | None) -> None:
        if self.delivery:
            self.delivery.began, draft = now + self.latency, self.delivery.draft
            self._emit(Reply(self.delivery.began, draft.turn, draft.heard, draft.speech, draft.seconds, snr))

    def send(self, now: int) -> None:
        """Pass on each sentence as soon as it is ready."""
        if self.delivery and self.sounding and len(audio := self.delivery.playback.unsent()):
            self._emit(Play(now, audio))

    def stop(self, now: int) -> None:
        """Fall silent. A reply that has not begun is forgotten, and one that has may be resumed."""
        if self.delivery and self.delivery.began is None:
            self.delivery = None
        elif self.delivery and not self.delivery.stopped:
            self.delivery.stopped = True
            self.delivery.stops += 1
            self._emit(Stop(now))

    def resume(self) -> None:
        if self.delivery:
            self.delivery.stopped = False
            self.delivery.playback.rewind()
            self._synthesise(self.delivery)

    def commit_so_far(self) -> None:
        """An interruption must be understood in the light of what came before it."""
        if self.delivery:
            self.conversation.commit(self.delivery.draft.turn, self.delivery.playback.share)

    def end(self, outcome: Outcome, now: int) -> None:
        if not self.delivery:
            return
        draft = self.delivery.draft
        played = 1.0 if outcome is Outcome.PLAYED else self.delivery.playback.share
        if outcome is not Outcome.TAKEN_BACK:
            self.conversation.commit(draft.turn, played)
        self.delivery, self.silent_since = None, now
        self.said_goodbye = draft.turn.ended and outcome is Outcome.PLAYED
        self._emit(ReplyEnded(now, draft.turn, draft.heard, outcome, played))

    def _synthesise(self, delivery: Delivery) -> None:
        """One sentence a job, so that the first is heard while the second is being made."""

        def add(made: tuple[Samples, float]) -> None:
            delivery.draft.seconds.setdefault(Stage.SYNTHESIS, made[1])
            delivery.playback.add(made[0])
            self._synthesise(delivery)

        if unmade := delivery.draft.turn.sentences[delivery.playback.sentences :]:
            work = partial(self._voice.speak, unmade[0].spoken)
            self._worker.submit(Stage.SYNTHESIS, partial(timed, work), add)
