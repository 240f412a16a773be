"""SAPI 5's SpVoice and SpFileStream.

`Speak` without the asynchronous flag returns when the stream is complete. Its events reach the client only
when messages are pumped. Text that begins with < is parsed as XML. A rate of 10 is three times a rate of 0.
"""

from functools import partial
from types import SimpleNamespace
from xml.etree import ElementTree

import pythoncom

from synthesis import write_speech


class SpFileStream:
    def Open(self, path, mode):
        self.path = path

    def close(self):
        del self.path


class SpVoice:
    Voice = SimpleNamespace(Id="TTS_MS_EN-US_DAVID_11.0")
    AudioOutputStream = None
    Rate = 0

    def GetVoices(self):
        return [self.Voice]

    def Speak(self, text, flags=0):
        if text.startswith("<"):
            text = "".join(ElementTree.fromstring(text).itertext())
        write_speech(self.AudioOutputStream.path, text, 3 ** (self.Rate / 10), "WAV")
        for event in (self.sink._ISpeechVoiceEvents_StartStream, self.sink._ISpeechVoiceEvents_EndStream):
            pythoncom.messages.append(partial(event, 1, 0))


def CreateObject(name):
    return {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream}[name.lower()]()


def GetEvents(source, sink):
    source.sink = sink
