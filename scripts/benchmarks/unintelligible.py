"""Measure what the system makes of speech that it should not understand, and print a JSON line for each kind.

A turn is `invented` if it moves the belief although most of the words heard are wrong. It is `legible` if
most are right, as Whisper manages with some muffled speech, and `refused` if it moves nothing.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jiwer
import numpy as np
from scipy.signal import butter, sosfilt

from sds.audio import RATE, Samples
from sds.audio.files import read_audio
from sds.audio.level import at_speech_level, speech_power
from sds.audio.noise import Mixer, load_noise
from sds.audio.voice import SystemVoice
from sds.conversation import Conversation
from sds.hearing import load_recogniser

FOREIGN = {
    "de": ("Gibt es hier irgendwo eine Apotheke?", "Wir möchten morgen früh abreisen.", "Was kostet das?"),
    "fr": (
        "Où est-ce qu'on peut manger du poisson?",
        "Ma voiture est tombée en panne.",
        "Parlez moins vite.",
    ),
    "es": ("Necesito una farmacia abierta.", "¿A qué hora sale el último tren?", "No hablo inglés."),
    "it": ("C'è una banca qui vicino?", "Abbiamo perso le chiavi di casa.", "Non ho capito."),
    "cs": ("Hledám ubytování na jednu noc.", "Kde je tady pošta?"),
    "da": ("Hvornår lukker butikken i aften?", "Jeg har brug for en læge."),
    "el": ("Πού είναι το λιμάνι;", "Θέλω ένα φθηνό δωμάτιο."),
    "id": ("Saya mencari tempat makan yang murah.", "Berapa harganya semalam?"),
}
MUFFLING_HERTZ, MUFFLING_ORDERS = (250, 300, 400), (4, 6, 8)
QUIET_SNRS, NOISY_SNR = (25, 35, 60), 8
FEWEST_WORDS = 4
MOST_WORD_ERRORS = 0.5


class Clip(NamedTuple):
    kind: str
    audio: Samples
    said: str = ""


def clips(calls: Path, noise: str, count: int, rng: np.random.Generator) -> Iterator[Clip]:
    """Foreign speech from espeak-ng, and real callers' turns through a wall."""

    def mixed(speech: Samples, source: str, snr: float) -> Samples:
        speech = np.pad(at_speech_level(speech.astype(np.float32)), RATE // 2)
        return Mixer(load_noise(source, int(rng.integers(2**32))), snr, speech_power(speech)).mix(speech)

    for language, sentences in FOREIGN.items():
        for sentence in sentences:
            speech = SystemVoice(language + rng.choice(["", "+f2", "+m7"]), 160).speak(sentence)
            yield Clip("foreign", mixed(speech, "white", rng.choice(QUIET_SNRS)))
            yield Clip("foreign, in noise", mixed(speech, noise, NOISY_SNR))
    rows = map(json.loads, (calls / "turns.jsonl").read_text(encoding="utf-8").splitlines())
    sentences_said = [row for row in rows if len(row["transcript"].split()) >= FEWEST_WORDS]
    for number in rng.permutation(len(sentences_said))[:count]:
        row = sentences_said[number]
        wall = butter(rng.choice(MUFFLING_ORDERS), rng.choice(MUFFLING_HERTZ), fs=RATE, output="sos")
        muffled = sosfilt(wall, read_audio(calls / row["audio"]))
        yield Clip("muffled", mixed(muffled, "white", rng.choice(QUIET_SNRS)), row["transcript"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", type=Path, help="a folder with turns.jsonl and its audio")
    parser.add_argument("--noise", default="babble", help="as for `sds talk`")
    parser.add_argument("--count", type=int, default=30, help="how many turns to muffle")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    conversation = Conversation()
    recogniser = load_recogniser(conversation.system.domain, conversation.system.parser, threads=1)
    outcomes: dict[str, Counter[str]] = {}
    for clip in clips(options.calls, options.noise, options.count, np.random.default_rng(options.seed)):
        words = recogniser.recognise(clip.audio, conversation.system_act)
        turn = conversation.propose(words, typed=False)
        if turn.rejected and turn.goals == conversation.greet().goals:
            outcome = "refused"
        else:
            is_legible = clip.said and jiwer.wer(clip.said, words[0][0]) <= MOST_WORD_ERRORS
            outcome = "legible" if is_legible else "invented"
        outcomes.setdefault(clip.kind, Counter(refused=0, legible=0, invented=0))[outcome] += 1
    for kind, counts in outcomes.items():
        print(json.dumps({"kind": kind, **counts}))


if __name__ == "__main__":
    main()
