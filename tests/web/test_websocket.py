import json

import numpy as np
import pytest
import soxr
from websockets.exceptions import ConnectionClosedError

from sds.audio import RATE, to_pcm
from sds.call.events import Reply
from sds.drivers.replay import call_for_recording, replay_recorded
from sds.recording import RecordedCall
from tests.call.phone import engine, hiss, speech
from tests.drivers.soundcard import wait_for
from tests.web.server import serving, until


def say(socket, text, rate=RATE):
    audio = np.pad(speech(text), (RATE // 2, RATE // 4))
    data = to_pcm(soxr.resample(audio + hiss(len(audio) / RATE), RATE, rate))
    for start in range(0, len(data), 8000):
        socket.send(data[start : start + 8000])


def type_in(socket, text, **fields):
    socket.send(json.dumps({"type": "text", "text": text, **fields}))


def test_a_caller_at_48_khz_interrupts_the_greeting_and_hears_an_answer(client):
    with client.voice("rate=48000") as socket:
        assert until(socket, "turn")["system_act"] == "hello()"
        say(socket, "i want a cheap chinese restaurant", 48000)
        until(socket, "stop")
        assert until(socket, "reply_ended")["outcome"] == "interrupted"
        assert "Char Sue" in until(socket, "turn", heard=True)["text"]
        assert any(until(socket, "audio")["data"])


def test_one_dialogue_goes_from_typing_to_voice_and_back(client):
    call = client.open()
    client.turn(call, text="a cheap Chinese restaurant")
    with client.voice(f"call={call}") as socket:
        until(socket, "ready")
        assert client.turn(call, text="hello").status_code == 409
        say(socket, "what is the phone number")
        assert "phone=" in until(socket, "turn")["system_act"]
    answer = wait_for(lambda: client.turn(call, text="and the address")).json()
    assert answer["turn"] == 3
    assert "addr=" in answer["system_act"]


def test_text_goes_through_the_noise_only_on_request_and_replays_as_it_was_heard(tmp_path):
    with serving(record=tmp_path) as client, client.voice("snr=30") as socket:
        type_in(socket, "I want a hotel")
        assert until(socket, "turn", heard=True)["words"] == [["i want a hotel", 1]]
        type_in(socket, "I want a cheap bar", in_noise=True)
        heard = until(socket, "turn", heard=True)
    assert heard["words"][0][1] < 1
    wait_for(lambda: RecordedCall.open(tmp_path).complete)
    recorded = RecordedCall.open(tmp_path)
    events = replay_recorded(call_for_recording(engine(), recorded), recorded)
    replayed = [event.turn for event in events if isinstance(event, Reply)][-1]
    assert replayed.words[0][1] == pytest.approx(heard["words"][0][1], abs=1e-5)


def test_a_caller_who_reads_the_replies_gets_no_sound_and_cuts_none_short(client):
    with client.voice("speak=false") as socket:
        say(socket, "i want a cheap chinese restaurant")
        messages = []
        while '"heard":true' not in str(messages[-1:]):
            messages.append(socket.recv(60))
        assert not any(isinstance(message, bytes) or "interrupted" in message for message in messages)
        socket.send(json.dumps({"type": "speak", "speak": True}))
        type_in(socket, "what is the address")
        assert until(socket, "audio")


@pytest.mark.parametrize(
    ("query", "frame", "complaint"),
    [
        ("", b"odd", "odd number of bytes"),
        ("", b"\x1aE\xdf\xa3webm", "header of a file"),
        ("", "hello", "not JSON"),
        pytest.param("", hiss(0.02).astype("<f4").tobytes(), "floating-point", id="float32"),
        pytest.param("", hiss(0.02).astype("<f8").tobytes(), "floating-point", id="float64"),
        ("", '{"type": "dance"}', "'text', 'noise'"),
        ("", '{"type": "noise", "snr": 3, "noise": "venues.json"}', "no noise called"),
        ("rate=7", None, "rate"),
        ("call=unknown", None, "has ended"),
    ],
)
def test_a_client_that_gets_it_wrong_is_told_and_harms_no_other(client, query, frame, complaint):
    with client.voice() as other, client.voice(query) as socket:
        if frame:
            socket.send(frame)
        assert complaint in until(socket, "error")["error"]
        type_in(other, "a bar")
        assert until(other, "turn", heard=True)["acts"][0][0] == "inform(type=bar)"


def test_16_bit_sound_is_not_taken_for_floats_however_loud(client):
    with client.voice() as socket:
        for gain in (0.001, 1, 100):
            socket.send(to_pcm(gain * speech("hotel")))
        type_in(socket, "a bar")
        assert until(socket, "turn", heard=True)


def test_a_message_over_the_limit_closes_the_line(client):
    with client.voice() as socket, pytest.raises(ConnectionClosedError):
        socket.send(bytes(70_000))
        until(socket, "ended")


def test_a_client_that_vanishes_in_mid_turn_frees_its_line_and_its_recording_is_whole(tmp_path):
    with serving(record=tmp_path, voice_calls=1) as client, client.voice() as socket:
        until(socket, "ready")
        with client.voice() as refused:
            assert until(refused, "error")["status"] == 503
        socket.send(to_pcm(np.concatenate([hiss(0.5), speech("i want a cheap hotel")[:RATE]])))
        until(socket, "speech_started")
        socket.close_socket()
        wait_for(lambda: RecordedCall.open(tmp_path).complete)
        with client.voice() as again:
            assert until(again, "ready")


@pytest.mark.parametrize(
    ("limit", "complaint"), [("voice_idle_seconds", "Nothing came for"), ("voice_seconds", "may last")]
)
def test_a_line_is_not_held_for_ever(limit, complaint):
    with serving(**{limit: 0.2}) as client, client.voice() as socket:
        assert complaint in until(socket, "error")["error"]
