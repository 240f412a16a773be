"""A synthesised caller on the line to a real `Call`, with the real Vosk decoder."""

from dataclasses import replace
from functools import cache

import numpy as np

from sds.audio import RATE, silence
from sds.audio.level import at_speech_level
from sds.audio.voice import SystemVoice
from sds.call import FRAME, Call, Engine, Settings
from sds.call.events import Reply, ReplyEnded
from sds.call.executors import Delayed
from sds.hearing import Asr, SpeechChoice


@cache
def engine(asr=Asr.VOSK):
    return Engine.load(
        manager="his-hdc", speech=SpeechChoice(asr, SpeechChoice.from_environment().vosk_model)
    )


@cache
def speech(text, dbfs=-24):
    return at_speech_level(SystemVoice("en-us", 160).speak(text), 10 ** (dbfs / 10))


def hiss(seconds, dbfs=-65):
    return np.random.default_rng(0).normal(0, 10 ** (dbfs / 20), round(seconds * RATE)).astype(np.float32)


def without_words():
    class Wordless:
        def stream(self, system_act, narrow):
            return self

        def feed(self, samples):
            pass

        def partial(self):
            return ""

        def result(self, end, abandoned):
            return []

    return replace(engine(), recogniser=Wordless())


class Phone:
    def __init__(self, using=None, executor=None, **settings):
        self.call = Call(using or engine(), executor or Delayed(), Settings(**settings))
        self.events = []
        self.recorder = None
        self._room = hiss(30)

    def send(self, audio):
        events = self.call.hear(audio + self._room[np.arange(len(audio)) + self.call.now % RATE])
        self.events += events
        if self.recorder:
            self.recorder.write(events)
        return self

    def say(self, text, dbfs=-24):
        return self.send(speech(text, dbfs))

    def pause(self, seconds):
        return self.send(silence(round(seconds * RATE)))

    def until(self, condition, seconds=30):
        for _ in range(seconds * RATE // FRAME):
            if condition():
                return self
            self.send(silence(FRAME))
        raise AssertionError(f"It did not happen within {seconds} s.")

    def until_reply(self):
        count = len(self.all(Reply))
        return self.until(lambda: len(self.all(Reply)) > count)

    def listen(self):
        """Hear the reply out."""
        return self.pause(0.1).until(lambda: self.call.waiting or self.call.ended).pause(0.3)

    def say_goodbye(self):
        """Twice if need be: a goodbye out of the blue is checked."""
        self.say("thank you goodbye").listen()
        return self if self.answers[-1].turn.ended else self.say("no thank you goodbye").listen()

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def answers(self):
        return [reply for reply in self.all(Reply) if reply.heard]

    @property
    def understood(self):
        return [str(reply.turn.acts[0][0]) for reply in self.answers]

    @property
    def outcomes(self):
        return [str(ended.outcome) for ended in self.all(ReplyEnded) if ended.heard]
