import numpy as np
import pytest
from scipy.signal import butter, sosfilt

from sds.audio import RATE, silence
from sds.audio.level import VOICE_POWER
from sds.audio.noise import Mixer, load_noise
from sds.recognition.whisper.speech import measure_speech

SENTENCE = "i want a cheap hotel near the castle in the south of town"


def in_noise(speech, snr):
    return Mixer(load_noise("speech"), snr, VOICE_POWER).mix(np.pad(speech, RATE).astype(np.float32))


def below(hertz, speech):
    return sosfilt(butter(24, hertz, fs=RATE, output="sos"), speech)


@pytest.mark.parametrize("snr", [3, 40])
def test_only_words_that_are_too_few_for_the_time_cost_anything(say, snr):
    speech = measure_speech(in_noise(say(SENTENCE), snr))
    assert speech.cost("okay") > speech.cost("i want a") > speech.cost(SENTENCE) == 0


def test_a_muffled_voice_on_a_quiet_line_is_told_from_a_voice_in_noise(say):
    assert measure_speech(in_noise(below(300, say(SENTENCE)), 40)).noisiness == 0
    assert measure_speech(in_noise(say(SENTENCE), 0)).noisiness > 0.8


@pytest.mark.parametrize("words", [SENTENCE, "no", "room"])
@pytest.mark.parametrize(("hertz", "is_muffled"), [(500, True), (3300, False), (7500, False)])
def test_a_voice_is_muffled_by_a_wall_and_not_by_a_telephone(say, words, hertz, is_muffled):
    assert measure_speech(in_noise(below(hertz, say(words)), 50)).is_muffled == is_muffled


def test_a_muted_microphone_does_not_make_the_line_quiet(say):
    assert measure_speech(np.pad(in_noise(say(SENTENCE), 0), (RATE, 0))).noisiness > 0.8
    assert measure_speech(silence(RATE)).seconds == 0


@pytest.mark.parametrize(("hertz", "snr", "versions"), [(3300, 5, 2), (3300, 50, 1), (7500, 5, 1)])
def test_only_a_narrow_voice_in_noise_is_also_heard_in_the_telephone_band(hertz, snr, versions):
    syllables = np.random.default_rng(0).normal(0, 0.1, 2 * RATE) * (np.arange(2 * RATE) % 4000 < 3000)
    audio = in_noise(below(hertz, syllables), snr)
    assert len(measure_speech(audio).versions(audio)) == versions
