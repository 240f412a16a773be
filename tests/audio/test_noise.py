import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from sds.audio import RATE, decibels, power, silence
from sds.audio.level import at_speech_level, speech_power
from sds.audio.noise import KINDS, Mixer, load_noise
from sds.audio.voice import SystemVoice
from sds.errors import SdsError


@pytest.fixture(scope="module")
def sentence():
    return SystemVoice().speak("I am looking for somewhere cheap to stay, not far from the station")


def in_frames(mixer, audio):
    return np.concatenate([mixer.mix(audio[at : at + 320]) for at in range(0, len(audio), 320)])


@pytest.mark.parametrize("kind", KINDS)
def test_noise_has_power_one_never_ends_and_follows_its_seed(kind):
    noise = load_noise(kind, seed=1)
    assert power(noise.at(3600 * RATE, 60 * RATE)) == pytest.approx(1, rel=0.1)
    assert np.array_equal(noise.at(0, 100), load_noise(kind, seed=1).at(0, 100))
    assert not np.array_equal(noise.at(0, 100), load_noise(kind, seed=2).at(0, 100))


@pytest.mark.parametrize(("kind", "slope"), [("white", 0), ("pink", -9), ("speech", -25)])
def test_each_colour_has_its_slope_from_500_hz_to_4_khz(kind, slope):
    spectrum = np.abs(np.fft.rfft(load_noise(kind).at(0, 20 * RATE).reshape(20, RATE))) ** 2
    assert decibels(spectrum[:, 3900:4100].mean() / spectrum[:, 480:520].mean()) == pytest.approx(
        slope, abs=1.5
    )


def test_any_file_serves_as_noise_unless_it_is_silent(tmp_path):
    soundfile.write(tmp_path / "hum.wav", 0.01 * np.sin(np.arange(4410)), 44100)
    soundfile.write(tmp_path / "nothing.wav", np.zeros(4410), 44100)
    assert power(load_noise(str(tmp_path / "hum.wav")).at(0, RATE)) == pytest.approx(1, rel=0.01)
    with pytest.raises(SdsError, match="is silent"):
        load_noise(str(tmp_path / "nothing.wav"))
    with pytest.raises(SdsError, match="Use speech, white, pink, babble or an audio file"):
        load_noise("purple")


@pytest.mark.parametrize("snr", [35.3, 10.2, 3.3])
def test_noise_runs_through_pauses_at_the_set_ratio_to_active_speech(sentence, snr):
    audio = np.pad(sentence / 4, 2 * RATE)
    noise = in_frames(Mixer(load_noise("white"), snr, speech_power(audio)), audio) - audio
    assert decibels(speech_power(audio) / power(noise[:RATE])) == pytest.approx(snr, abs=0.2)
    assert decibels(speech_power(audio) / power(noise)) == pytest.approx(snr, abs=0.2)


@pytest.mark.parametrize("dbfs", [-40, -22])
def test_live_noise_follows_the_callers_level_and_reports_the_ratio_reached(sentence, dbfs):
    turn = np.pad(at_speech_level(sentence, 10 ** (dbfs / 10)), RATE)
    mixer = Mixer(load_noise(), 10)
    in_frames(mixer, silence(RATE))
    assert mixer.snr_reached is None
    audio = np.tile(turn, 5)
    noise = (in_frames(mixer, audio) - audio)[: len(audio) // 320 * 320].reshape(-1, 320)
    speaking = np.square(audio[: noise.size].reshape(-1, 320)).mean(1) > 0.05 * power(turn)
    assert decibels(speech_power(turn) / power(noise[-200:])) == pytest.approx(10, abs=1)
    assert mixer.snr_reached == pytest.approx(decibels(speech_power(turn) / power(noise[speaking])), abs=1)


def test_live_noise_does_not_drown_a_quiet_callers_first_turn(sentence):
    turn = at_speech_level(sentence, 10 ** (-40 / 10))
    mixer = Mixer(load_noise(), 10)
    in_frames(mixer, np.concatenate([silence(RATE), turn[: RATE * 3 // 4]]))
    assert decibels(speech_power(turn) / mixer.gain**2) == pytest.approx(10, abs=3)


@given(st.floats(-30, 100), st.floats(0, 1), st.integers(1, 4000))
def test_a_mix_never_clips(snr, amplitude, length):
    audio = np.float32(amplitude) * np.sign(np.sin(np.arange(length, dtype=np.float32)))
    mixed = in_frames(Mixer(load_noise("white"), snr, 1.0), audio)
    assert mixed.dtype == np.float32
    assert np.abs(mixed).max() < 1
