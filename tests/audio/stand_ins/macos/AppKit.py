"""NSSpeechSynthesizer.

Speaking to a URL returns at once, writes AIFF, and tells the delegate through the run loop when it is over.
`stopSpeaking` leaves the file as far as it has got. Text between [[ and ]] is a command, and isn't spoken.
"""

import re
from functools import partial

from Foundation import NSObject, NSRunLoop

from synthesis import write_speech

_LOOP = NSRunLoop.currentRunLoop()


class NSSpeechSynthesizer(NSObject):
    def initWithVoice_(self, voice):
        self._write = None
        return self

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def setRate_(self, words_per_minute):
        self._speed = words_per_minute / 170

    def startSpeakingString_toURL_(self, text, url):
        self._write = partial(write_speech, url, re.sub(r"\[\[.*?]]", "", text), self._speed, "AIFF")
        _LOOP.call_later(0.02, self._finish)
        return True

    def stopSpeaking(self):
        if self._write:
            del _LOOP.due[self._finish]
            self._finish(share=0.1)

    def _finish(self, share=1.0):
        write, self._write = self._write, None
        write(share)
        _LOOP.call_later(0, partial(self._delegate.speechSynthesizer_didFinishSpeaking_, self, share == 1))
