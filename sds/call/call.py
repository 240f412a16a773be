"""The loop itself."""

import numpy as np

from sds.acts import ActType
from sds.audio import RATE, Samples, silence
from sds.audio.activity import FRAME
from sds.audio.noise import Noise
from sds.call.ear import Ear
from sds.call.engine import Engine
from sds.call.events import Ended, Event, Outcome, Pressed, ReplyEnded, Typed
from sds.call.executors import Executor, Worker
from sds.call.floor import Floor
from sds.call.settings import Settings
from sds.call.speaker import Speaker
from sds.conversation import Conversation
from sds.nbest import NBest

COUNTS = ("turns", "timeouts", "rejections", "barge_ins", "take_backs", "help_requests")


class Call:
    """One caller's dialogue. It has no device, socket, file or clock: only audio moves its time on.

    One thread drives it. What `type`, `press` and `set_noise` cause comes out of the next `hear`.
    """

    def __init__(
        self,
        engine: Engine,
        executor: Executor,
        settings: Settings | None = None,
        conversation: Conversation | None = None,
    ) -> None:
        """Given a `conversation`, the call takes it up where it stands."""
        self.engine = engine
        self.settings = settings or Settings()
        self.now = 0
        """How many samples have been heard."""
        self.ended = False
        self.counts = dict.fromkeys(COUNTS, 0)
        self._events: list[Event] = []
        self._unheard = silence(0)
        self._ear = Ear(engine.recogniser, self._emit)
        self._worker = Worker(executor)
        conversation = conversation or Conversation(engine.system)
        latency = round(self.settings.latency * RATE)
        self._speaker = Speaker(conversation, engine.voice, self._worker, latency, self._emit)
        self._floor = Floor(self.settings, self._ear, self._speaker, self._worker)
        if self.settings.greet:
            self._floor.greet()

    @property
    def conversation(self) -> Conversation:
        return self._speaker.conversation

    @property
    def speaking(self) -> bool:
        return self._speaker.sounding

    @property
    def waiting(self) -> bool:
        """Whether it is the caller's turn, with nothing under way."""
        return self._floor.waiting

    def hear(self, audio: Samples) -> list[Event]:
        """Take any amount of the microphone's audio. Give zeros where there is none."""
        audio = np.concatenate([self._unheard, audio], dtype=np.float32)
        whole = len(audio) // FRAME * FRAME
        self._unheard = audio[whole:]
        for frame in audio[:whole].reshape(-1, FRAME):
            if not self.ended:
                self._step(frame)
        return self._take_events()

    def type(self, text: str, heard_as: NBest[str] | None = None) -> None:
        """Given `heard_as`, the system answers those words in place of the text, and takes them as heard."""
        typed = Typed(self.now, text, heard_as)
        self._floor.typed.append(typed)
        self._emit(typed)

    def press(self, down: bool) -> None:
        """The push-to-talk button."""
        self._floor.pressed = down
        self._emit(Pressed(self.now, down))

    def set_noise(self, noise: Noise | None, snr: float = 0.0, speech_power: float | None = None) -> None:
        """Mix in noise from now on. Without a `speech_power`, it follows the caller's level."""
        self._ear.set_noise(noise, snr, speech_power)

    def hang_up(self) -> list[Event]:
        """End the call, unless it has ended."""
        if not self.ended:
            self._end()
        return self._take_events()

    def _step(self, frame: Samples) -> None:
        self.now += FRAME
        listening = self.settings.barge_in or self.settings.push_to_talk or not self.speaking
        self._ear.hear(frame, self._speaker.advance(), self.now, listening)
        self._floor.step(self.now)
        self._events += self._worker.collect(self.now)
        if self._speaker.ready and self._floor.is_free():
            self._speaker.begin(self.now, self._ear.snr)
        self._speaker.send(self.now)
        self._worker.start_next(self.now)
        if self._speaker.said_goodbye and not self.settings.prerecorded:
            self._end()

    def _end(self) -> None:
        self.ended = True
        self._worker.cancel()
        self._speaker.stop(self.now)
        self._speaker.end(Outcome.INTERRUPTED, self.now)
        self._emit(Ended(self.now, dict(self.counts)))

    def _emit(self, event: Event) -> None:
        if isinstance(event, ReplyEnded):
            self._count(event)
        self._events.append(event)

    def _count(self, ended: ReplyEnded) -> None:
        if ended.outcome is Outcome.TAKEN_BACK:
            self.counts["take_backs"] += 1
            return
        turn = ended.turn
        self.counts["turns"] += ended.heard
        self.counts["timeouts"] += not ended.heard and turn.system_act.type is not ActType.HELLO
        self.counts["rejections"] += ended.heard and turn.rejected
        self.counts["barge_ins"] += ended.outcome is Outcome.INTERRUPTED and not self.ended
        self.counts["help_requests"] += any(act.type is ActType.HELP for act, _ in turn.acts[:1])

    def _take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events
