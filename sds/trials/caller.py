"""The simulated user, given words and a voice."""

from random import Random

import numpy as np

from sds.acts import Act, ActType
from sds.audio import RATE, Samples, silence
from sds.audio.voice import Voice
from sds.callers.user import User
from sds.callers.wording import PAUSE, CallerWording
from sds.domain import Venues
from sds.drivers.synthesised import Said
from sds.trials.judge import Progress

_PAUSE_SECONDS = (0.3, 0.8)


class SynthesisedCaller:
    def __init__(self, user: User, venues: Venues, wording: CallerWording, voice: Voice, seed: int) -> None:
        self.progress = Progress(user, venues)
        self._user, self._wording, self._voice, self._seed = user, wording, voice, seed
        self._left = False

    def hear(self, system_act: Act) -> None:
        """What is said after the caller's goodbye can't help them."""
        if not self._left:
            self.progress.hear(system_act, self._user.turns)

    def answer(self, system_act: Act, at: int) -> Said | None:
        act = None if self._left else self._user.respond(system_act)
        if act is None:
            return None
        self._left = act.type is ActType.BYE
        # Seeded by the turn, so managers that ask the same question at that turn hear the same answer.
        rng = Random(f"{self._seed} {self._user.turns}")
        act, words = self._wording.say(act, system_act, rng)
        return Said(at, act, words.text[:1].upper() + words.text[1:], self._speak(words.spoken, rng))

    def _speak(self, text: str, rng: Random) -> Samples:
        first, *rest = map(self._voice.speak, text.split(PAUSE))
        for part in rest:
            first = np.concatenate([first, silence(round(rng.uniform(*_PAUSE_SECONDS) * RATE)), part])
        return first
