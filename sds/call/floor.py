"""Who holds the floor: the rules of turn-taking."""

from collections import deque
from collections.abc import Callable
from functools import partial

from sds.audio import RATE
from sds.call.draft import Draft, draft_answer, draft_from
from sds.call.ear import Ear, HeardAudio
from sds.call.endpointing import has_finished, is_backchannel, is_noise
from sds.call.events import Outcome, Stage, Typed
from sds.call.executors import Worker
from sds.call.settings import Settings
from sds.call.speaker import Speaker
from sds.turn import Turn

_TAKE_BACK = round(0.8 * RATE)
"""A caller who speaks this soon after a reply begins is going on, and not answering it."""
_DISMISS = round(0.4 * RATE)
"""The silence after which a sound with nothing new in it is put down to noise."""
_MOST_STOPS = 3
"""A reply that noise has stopped this often is played to its end."""
_PARTIAL_EVERY = RATE // 5


class Floor:
    """The caller's voice stops whatever the system is doing, and each pause starts a new draft.

    What the voice meant is settled once it has been recognised. A stopped reply is then resumed, or taken
    back, or counted as far as it was played.
    """

    def __init__(self, settings: Settings, ear: Ear, speaker: Speaker, worker: Worker) -> None:
        self.typed: deque[Typed] = deque()
        self.pressed = False
        self._settings, self._ear, self._speaker, self._worker = settings, ear, speaker, worker
        self._now = 0
        self._caller_speaks = False
        self._insisting = False
        """The next reply can't be displaced: it greets, answers text, or cuts an endless turn short."""
        self._dismiss_at: int | None = None
        """When a sound that held nothing new will be put down to noise."""

    @property
    def waiting(self) -> bool:
        return not (self._ear.utterance or self._speaker.delivery or self.typed) and self._worker.idle

    def is_free(self) -> bool:
        """Whether a reply that is ready may begin. The wait counts up to when it would be heard."""
        if self._settings.push_to_talk:
            return True
        lull, utterance = self._ear.pauses.lull(self._now + self._speaker.latency), self._ear.utterance
        if self._insisting or not (utterance and utterance.draft):
            return not lull.is_stirring
        return has_finished(utterance.draft, utterance.voiced, lull)

    def greet(self) -> None:
        greeting = Draft(self._speaker.conversation.greet(), heard=False)
        if self._settings.prerecorded:
            self._speaker.skip(greeting)
        else:
            self._speaker.prepare(greeting)
            self._insisting = True

    def step(self, now: int) -> None:
        self._now = now
        self._follow_reply()
        if self._speaker.said_goodbye and not self._settings.prerecorded:
            return
        if self.typed and not self._insisting:
            self._answer_text(self.typed.popleft())
        self._follow_caller()
        if self._dismiss_at is not None and now >= self._dismiss_at:
            self._dismiss()
        silent = now - self._speaker.silent_since >= self._settings.patience * RATE
        if silent and self.waiting and not self._speaker.said_goodbye:
            self._decide(self._speaker.conversation.propose_silence, heard=False)

    def _follow_reply(self) -> None:
        delivery = self._speaker.delivery
        if not delivery or delivery.began is None or delivery.stopped:
            return
        if not delivery.draft.speech:
            self._insisting = False
        if self._now - delivery.began > _TAKE_BACK or self._settings.push_to_talk:
            self._ear.close()
        if delivery.playback.finished:
            self._count_as_played()

    def _count_as_played(self) -> None:
        if self._speaker.delivery:
            self._speaker.end(Outcome.PLAYED, self._now)
            if self._speaker.said_goodbye and self._settings.prerecorded:
                self._speaker.new_conversation()
        self._ear.close()
        self._insisting = False

    def _follow_caller(self) -> None:
        speaks = self.pressed if self._settings.push_to_talk else self._ear.pauses.speaking
        utterance = self._ear.utterance
        if not (self._caller_speaks and utterance):
            if speaks and self._may_speak():
                self._on_onset()
        elif not speaks:
            self._on_pause(utterance)
        elif self._now - utterance.start >= self._settings.longest_turn * RATE:
            self._insisting = True
            self._on_pause(utterance)
        elif self._worker.idle and self._now % _PARTIAL_EVERY == 0:
            self._show_words(utterance)

    def _show_words(self, utterance: HeardAudio) -> None:
        self._worker.submit(Stage.PARTIAL, utterance.stream.partial, self._ear.show)

    def _may_speak(self) -> bool:
        """Whether the caller's voice may take the floor. A goodbye that is under way keeps it."""
        delivery = self._speaker.delivery
        if self._insisting:
            return False
        if not delivery or delivery.stopped:
            return True
        can_be_taken_back = self._ear.utterance is not None
        if delivery.draft.turn.ended and not (can_be_taken_back or self._settings.prerecorded):
            return False
        return self._settings.push_to_talk or delivery.stops < _MOST_STOPS

    def _on_onset(self) -> None:
        self._silence_system()
        self._caller_speaks = True
        if not self._ear.utterance and self._settings.prerecorded:
            self._count_as_played()
        elif not self._ear.utterance:
            self._speaker.commit_so_far()
        conversation = self._speaker.conversation
        # A recogniser prepares itself when it is first asked for words, which a short answer can't wait for.
        self._show_words(self._ear.attend(conversation.system_act, conversation.narrow))

    def _on_pause(self, utterance: HeardAudio) -> None:
        """Recognise at once, so that the wait to see if the caller goes on hides the work."""
        self._caller_speaks = False
        self._worker.cancel()
        recognise = partial(utterance.stream.result, self._now - utterance.start, self._worker.cancelled)
        work = partial(draft_answer, self._speaker.conversation, recognise, (utterance.start, self._now))
        self._worker.submit(Stage.RECOGNITION, work, partial(self._on_draft, utterance, self._now))

    def _on_draft(self, utterance: HeardAudio, paused: int, draft: Draft) -> None:
        """The new draft replaces any reply that the caller stopped, unless they said nothing new."""
        forced = self._settings.push_to_talk or self._insisting
        if utterance.draft and not draft.words:
            draft = utterance.draft
        stopped = self._speaker.delivery
        goes_on = stopped is not None and stopped.draft is utterance.draft
        if stopped and goes_on:
            nothing_new = draft.words == stopped.draft.words
        elif stopped:
            nothing_new = is_noise(draft, utterance.voiced) or is_backchannel(draft, utterance.voiced)
        else:
            nothing_new = is_noise(draft, utterance.voiced) and not forced
        if nothing_new:
            self._dismiss_at = paused + _DISMISS
            return
        utterance.draft = draft
        self._ear.show(draft.words)
        self._speaker.end(Outcome.TAKEN_BACK if goes_on else Outcome.INTERRUPTED, self._now)
        self._speaker.prepare(draft)

    def _dismiss(self) -> None:
        """The sound was a cough or a cup. What it stopped goes on."""
        self._dismiss_at = None
        utterance = self._ear.utterance
        if not (utterance and utterance.draft and self._speaker.delivery):
            self._ear.close()
        self._speaker.resume()

    def _answer_text(self, typed: Typed) -> None:
        """A caller who types has read the last reply, so all of it counts."""
        self._silence_system()
        self._count_as_played()
        self._caller_speaks, self._insisting = False, True
        words = [(typed.text, 1.0)] if typed.heard_as is None else typed.heard_as
        self._decide(partial(self._speaker.conversation.propose, words, typed.heard_as is None), heard=True)

    def _silence_system(self) -> None:
        self._worker.cancel()
        self._speaker.stop(self._now)
        self._dismiss_at = None

    def _decide(self, propose: Callable[[], Turn], heard: bool) -> None:
        self._worker.submit(Stage.DECISION, partial(draft_from, propose, heard), self._speaker.prepare)
