import io
import tracemalloc
from pathlib import Path

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from sds.audio import RATE, from_pcm, power, to_pcm
from sds.audio.files import decode, read_audio, read_blocks
from sds.errors import SdsError


def tone(rate, channels=1, seconds=1):
    return np.tile(0.5 * np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate)[:, None], channels)


def assert_is_the_tone(audio):
    assert audio.dtype == np.float32
    assert len(audio) == pytest.approx(RATE, rel=0.05)
    assert np.abs(np.fft.rfft(audio, RATE)).argmax() == 440
    assert power(audio) == pytest.approx(0.125, rel=0.1)


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_16", 16000, 1),
        ("a.wav", "PCM_U8", 11025, 1),
        ("a.wav", "PCM_24", 48000, 2),
        ("a.wav", "PCM_32", 96000, 6),
        ("a.wav", "PCM_16", 48000, 11),
        ("a.wav", "FLOAT", 44100, 2),
        ("a.wav", "DOUBLE", 22050, 1),
        ("a.wav", "ULAW", 8000, 1),
        ("a.wav", "ALAW", 8000, 1),
        ("café 1.flac", "PCM_24", 44100, 2),
        ("a.mp3", "MPEG_LAYER_III", 44100, 2),
        ("a.ogg", "VORBIS", 32000, 2),
    ],
)
def test_any_rate_depth_and_channels_give_the_same_sound(tmp_path, name, subtype, rate, channels):
    soundfile.write(tmp_path / name, tone(rate, channels), rate, subtype)
    assert_is_the_tone(read_audio(tmp_path / name))


def encode(target, container, codec, audio):
    with av.open(target, "w", format=container) as file:
        stream = file.add_stream(codec, 48000, layout="mono")
        frame = av.AudioFrame.from_ndarray(audio.T.astype(np.float32), "flt", "mono")
        frame.rate = 48000
        file.mux([*stream.encode(frame), *stream.encode(None)])


@pytest.mark.parametrize(("container", "codec"), [("mp4", "aac"), ("webm", "libopus")])
def test_what_phones_and_browsers_save_is_read_whatever_its_name(tmp_path, container, codec):
    encode(tmp_path / "misnamed.wav", container, codec, tone(48000))
    assert_is_the_tone(read_audio(tmp_path / "misnamed.wav"))


def wav(audio, rate=RATE):
    file = io.BytesIO()
    soundfile.write(file, audio, rate, "PCM_16", format="WAV")
    return file.getvalue()


def decoded(data):
    return np.concatenate(list(decode(io.BytesIO(data), "a.wav")))


def size(count):
    return count.to_bytes(4, "little")


@pytest.mark.parametrize("stated", [0, 2, 6400, 30_000, 64_000, 2**32 - 37])
def test_a_wav_whose_header_has_the_wrong_length_is_read_whole(stated):
    data = wav(tone(RATE))
    audio = decoded(data[:4] + size(stated + 36) + data[8:40] + size(stated) + data[44:])
    assert np.array_equal(audio, decoded(data))


@pytest.mark.parametrize(
    "tags",
    [b"LIST" + size(16) + b"INFOINAM" + size(4) + b"caf\xe9", b"TAG" + bytes(125)],
    ids=["Latin-1 title", "ID3"],
)
def test_tags_after_the_sound_are_not_sound(tags):
    data = wav(tone(RATE))
    assert np.array_equal(decoded(data + tags), decoded(data))


def test_a_gsm_file_whose_length_counts_its_padding_is_read():
    file = io.BytesIO()
    soundfile.write(file, tone(8000), 8000, "GSM610", format="WAV")
    header, _, rest = file.getvalue().partition(b"data")
    blocks = rest[4 : 4 + 25 * 65]
    assert_is_the_tone(decoded(header + b"data" + size(len(blocks) + 1) + blocks + b"\0"))


def test_the_pauses_of_an_amr_file_keep_their_length():
    """The file is `sox -n -r 8000 -t amr-nb tone.amr synth 0.2 sine 440 pad 1 1`."""
    audio = read_audio(Path(__file__).parents[1] / "data" / "tone.amr")
    assert len(audio) / RATE == pytest.approx(2.2, abs=0.03)
    assert 1 < np.abs(audio).argmax() / RATE < 1.25


def test_a_file_that_has_lost_much_of_its_sound_is_called_damaged():
    file = io.BytesIO()
    encode(file, "mp4", "aac", tone(48000, seconds=5))
    data = file.getvalue()
    third = len(data) // 3
    with pytest.raises(SdsError, match="damaged after"):
        decoded(data[:third] + bytes(third) + data[2 * third :])


@pytest.mark.parametrize("gains", [(1, -1), (-0.9, 1.1), (1, -1, -1, 1)])
def test_channels_of_opposite_sign_do_not_cancel(gains):
    assert_is_the_tone(decoded(wav(tone(RATE) * gains)))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"", "is empty"), (b"Dear Sir,\n" * 50, "is not audio"), (wav(np.zeros(0)), "holds no sound")],
    ids=["empty", "text", "header only"],
)
def test_a_file_without_audio_is_named(tmp_path, content, complaint):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(SdsError, match=f"a.wav {complaint}"):
        read_audio(tmp_path / "a.wav")


def test_a_playlist_is_not_followed_to_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.wav").write_bytes(wav(tone(RATE)))
    (tmp_path / "a.wav").write_text("ffconcat version 1.0\nfile private.wav\n")
    with pytest.raises(SdsError, match="is not audio"):
        read_audio(tmp_path / "a.wav")


def test_a_long_file_is_read_in_flat_memory_or_refused(tmp_path):
    (tmp_path / "a.wav").write_bytes(wav(tone(8000, seconds=120), 8000))
    tracemalloc.start()
    count = sum(map(len, read_blocks(tmp_path / "a.wav")))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 120 * RATE
    assert peak < count  # A quarter of what the whole would take.
    with pytest.raises(SdsError, match="longer than 5 s"):
        read_audio(tmp_path / "a.wav", max_seconds=5)


@given(st.integers(0, 60), st.binary(min_size=1, max_size=4))
def test_a_damaged_header_gives_sound_or_a_message(at, junk):
    data = wav(tone(RATE)[:800])
    try:
        blocks = list(decode(io.BytesIO(data[:at] + junk + data[at + len(junk) :]), "a.wav", 10))
    except SdsError as error:
        assert "a.wav" in str(error)
    else:
        assert np.isfinite(np.concatenate(blocks)).all()


def test_samples_past_full_scale_clip_and_do_not_wrap():
    assert from_pcm(to_pcm(np.array([1.5, -1.5, 0.25], np.float32))) == pytest.approx([1, -1, 0.25], abs=1e-4)
