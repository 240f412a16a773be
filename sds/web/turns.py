"""The slow work of turns that are typed or uploaded. Its callers run it in a thread."""

import io
import math
import tempfile
from pathlib import Path

import numpy as np

from sds.audio import RATE, silence
from sds.audio.files import decode
from sds.audio.level import VOICE_POWER
from sds.audio.noise import Mixer, Noise
from sds.audio.voice import PLAIN_CALLER
from sds.call import Call, Engine, Settings
from sds.call.events import Outcome, ReplyEnded
from sds.call.executors import Measured
from sds.drivers.replay import Mixing, add_noise_for, replay_file
from sds.errors import SdsError
from sds.turn import Turn
from sds.web.conversation import WordsInNoise
from sds.web.exchange import OpenCall
from sds.web.plumbing import as_base64


def heard_in_noise(call: OpenCall, text: str, noise: Noise, snr: float) -> WordsInNoise:
    """Speak typed words into noise, so that someone with no microphone can watch recognition go wrong."""
    speech = np.pad(PLAIN_CALLER.speak(text), RATE // 3)
    mixed = Mixer(noise, snr, VOICE_POWER).mix(speech)
    words = WordsInNoise(call.engine.recogniser.recognise(mixed, call.conversation.system_act))
    words.text = text
    return words


def turns_in_file(open_call: OpenCall, data: bytes, mixing: Mixing, max_seconds: float) -> list[Turn]:
    """Go on with the dialogue from an audio file, as far as a goodbye."""
    for _ in decode(io.BytesIO(data), "The file", max_seconds):
        pass  # A bad file is refused whole, before it has changed anything.
    # Nobody would hear a prompt that a pause in the file drew, so there are none.
    settings = Settings(prerecorded=True, greet=False, patience=math.inf)
    call = Call(open_call.engine, Measured(), settings, open_call.conversation)
    turns = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(data)
        add_noise_for(call, path, mixing)
        for event in replay_file(call, path):
            if isinstance(event, ReplyEnded) and event.heard and event.outcome is not Outcome.TAKEN_BACK:
                turns.append(event.turn)
                if event.turn.ended:
                    break
    if not turns:
        raise SdsError("No speech was heard in the file. Try a louder recording, or less noise.")
    return turns


def spoken(turn: Turn, engine: Engine) -> str:
    """The reply's samples, in Base64."""
    pause = silence(RATE // 5)
    parts = [part for sentence in turn.sentences for part in (pause, engine.voice.speak(sentence.spoken))]
    return as_base64(np.concatenate([silence(0), *parts[1:]]))
