"""What both stand-ins say: a tone whose length tells the text and the rate. VOICE_FAULT breaks it."""

import os
import time

import numpy as np
import soundfile

RATE = 22_050
SECONDS_A_LETTER = 0.05


def write_speech(path, text, speed, container, share=1.0):
    fault = os.environ.get("VOICE_FAULT")
    if fault == "hang":
        time.sleep(600)
    elif fault == "crash":
        os._exit(11)
    elif fault == "error":
        raise OSError("no voice is installed")
    elif fault != "no file":
        times = np.arange(round(len(text) * SECONDS_A_LETTER / speed * share * RATE)) / RATE
        loudness = 0 if fault == "silence" else 0.3
        soundfile.write(path, loudness * np.sin(2 * np.pi * 220 * times), RATE, format=container)
