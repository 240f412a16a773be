import base64
import io
import shutil
import socket
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from sds.audio import RATE, from_pcm, power
from tests.call.phone import engine, hiss, speech
from tests.web.server import serving


def recording_of(text):
    file = io.BytesIO()
    audio = np.pad(speech(text), RATE)
    soundfile.write(file, audio + hiss(len(audio) / RATE), RATE, format="FLAC")
    return file.getvalue()


def test_a_typed_call_finds_a_phone_number_and_ends(client, domain):
    call = client.open()
    offer = client.turn(call, text="A cheap Chinese restaurant").json()
    assert offer["belief"][0]["matches"] == len(offer["venues"])
    assert offer["venues"][0]["facts"]["food"] == ["Chinese"]
    answer = client.turn(call, text="What's the phone number?", speak=True).json()
    assert domain.venues.named(offer["venues"][0]["name"]).values("phone")[0] in answer["text"]
    assert len(from_pcm(base64.b64decode(answer["speech"]))) > 2 * RATE
    assert client.turn(call, text="goodbye").json()["ended"]
    assert client.turn(call, text="hello").status_code == 404


def test_calls_share_nothing_and_each_has_its_manager(client):
    pomdp, mdp = client.open(manager="his-hdc"), client.open(manager="mdp-hdc")
    unsure = client.turn(pomdp, words=[["a bar", 0.5], ["a hotel", 0.4]]).json()
    sure = client.turn(mdp, text="in the north").json()
    assert {"bar", "hotel"} <= {goal["goal"].get("type") for goal in unsure["belief"]}
    assert sure["belief"][0]["goal"] == {"area": "north"}
    assert client.request("DELETE", f"/api/calls/{mdp}").status_code == 204
    assert [client.turn(call, text="yes").status_code for call in (pomdp, mdp)] == [200, 404]


def test_typed_words_can_be_spoken_through_noise(client):
    turn = client.turn(client.open(), text="I want a cheap hotel", snr=30).json()
    assert "hotel" in turn["words"][0][0]
    assert turn["words"][0][1] < 1


def test_one_sure_hypothesis_was_typed_unless_it_says_otherwise(client):
    def reply(**fields):
        return client.turn(client.open(), **fields).json()["text"]

    assert reply(text="lol") == reply(words=[["lol", 1]]) == reply(words=[["lol", 0.9]], typed=True)
    assert reply(text="lol", typed=False) == reply(words=[["lol", 1]], typed=False) != reply(text="lol")


def test_words_from_noise_are_heard_however_sure_the_recogniser_is():
    sure = SimpleNamespace(recognise=lambda audio, system_act: [("lol", 1.0)])
    with serving(using=replace(engine(), recogniser=sure)) as client:
        assert "didn't catch" in client.turn(client.open(), text="a bar", snr=10).json()["text"]


def test_a_refused_turn_or_file_is_not_counted():
    with serving(turns=1) as client:
        call = client.open()
        assert client.turn(call, words=[["a bar", 0.8], ["a car", 0.8]]).status_code == 400
        assert client.request("POST", f"/api/calls/{call}/audio", data=b"words").status_code == 400
        assert client.turn(call, text="a bar").ok


def test_the_last_turn_can_be_fetched_again_and_is_explained_only_on_request(client):
    call = client.open()
    turn = client.turn(call, text="a bar").json()
    assert client.get(f"/api/calls/{call}").json() == turn
    assert "explanation" not in turn


def test_an_audio_file_goes_on_with_the_typed_dialogue(client):
    call = client.open()
    client.turn(call, text="A cheap Chinese restaurant")
    upload = f"/api/calls/{call}/audio"
    assert "is not audio" in client.request("POST", upload, data=b"words" * 99).json()["error"]
    (turn,) = client.request("POST", upload, data=recording_of("what is the phone number")).json()["turns"]
    assert "phone=" in turn["system_act"]
    assert client.turn(call, text="and the address").json()["turn"] == 3


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (b"a bar", "not JSON"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"[" * 50_000, "not JSON"),
        (b"{}", 'either "text" or "words"'),
        (b'{"txt": "a bar"}', "txt"),
        (b'{"text": "%s"}' % (b"a" * 501), "at most 500"),
        (b'{"text": "\\ud800"}', "text"),
        (b'{"words": [["a bar", NaN]]}', "finite"),
        (b'{"words": [["a bar", 0.8], ["a car", 0.8]]}', "sum to 1"),
        (b'{"words": [["a bar", -0.1]]}', "from 0 to 1"),
        (b'{"text": "a bar", "snr": 5, "typed": true}', "is heard"),
        (b'{"text": "a bar", "snr": 5, "noise": "venues.json"}', "no noise called"),
    ],
    ids=range(12),
)
def test_a_bad_turn_is_refused_and_the_call_goes_on(client, body, complaint):
    call = client.open()
    response = client.request("POST", f"/api/calls/{call}/turns", data=body)
    assert response.status_code == 400
    assert complaint in response.json()["error"]
    assert client.turn(call, text="a bar").json()["turn"] == 1


def test_a_client_cannot_name_code_to_import(client):
    response = client.request("POST", "/api/calls", json={"manager": "sds.dialogue.mdp.manager:MdpManager"})
    assert response.status_code == 400


def test_each_limit_gives_a_refusal_that_names_it():
    with serving(calls=2, turns=2, message_bytes=100, file_seconds=1) as client:
        first, second = client.open(), client.open()
        assert client.request("POST", "/api/calls").status_code == 503
        assert client.turn(first, text="a" * 200).status_code == 413
        assert client.request("POST", f"/api/calls/{first}/turns", data=iter([b" " * 200])).status_code == 413
        upload = client.request("POST", f"/api/calls/{second}/audio", data=recording_of("a bar"))
        assert "longer than 1 s" in upload.json()["error"]
        assert [client.turn(first, text="a bar").status_code for _ in range(4)] == [200, 200, 429, 404]
        assert client.request("POST", "/api/calls").status_code == 201


def test_an_upload_may_be_slow_but_may_not_stall():
    def trickle(pause):
        for character in '{"text": "a bar"}':
            yield character.encode()
            time.sleep(pause)

    with serving(voice_idle_seconds=1) as client:
        path = f"/api/calls/{client.open()}/turns"
        assert client.request("POST", path, data=trickle(0.1)).status_code == 200
        with socket.create_connection(("127.0.0.1", client.port)) as stalled:
            stalled.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n".encode())
            assert b" 408 " in stalled.recv(100)


def test_an_idle_call_gives_up_its_place():
    with serving(calls=1, idle_seconds=0.05) as client:
        call = client.open()
        time.sleep(0.1)
        assert client.turn(call, text="a bar").status_code == 404
        assert client.request("POST", "/api/calls").status_code == 201


def test_a_recorded_call_is_listed_with_its_turns_and_sound(client):
    assert client.get("/api/recordings").json() == {"recordings": ["monday/first", "village"]}
    turn = client.get("/api/recordings/monday/first").json()["turns"][1]
    assert {"bar"} == {venue["facts"]["type"][0] for venue in turn["venues"]}
    sound = client.get("/api/recordings/monday/first/speech/1").json()["speech"]
    assert power(from_pcm(base64.b64decode(sound))) > 0.001
    assert client.get("/api/recordings/monday/first/speech/9").status_code == 404


def test_nothing_outside_the_given_recordings_is_served(recordings, tmp_path):
    given, private = tmp_path / "given", tmp_path / "private"
    shutil.copytree(recordings / "monday" / "first", private)
    shutil.copytree(private, given / "leaky")
    (given / "link").symlink_to(private)
    (given / "leaky" / "microphone-0001.flac").unlink()
    (given / "leaky" / "microphone-0001.flac").symlink_to(private / "microphone-0001.flac")
    with serving(given) as client:
        for name in ("link", "..%2Fprivate", str(private).replace("/", "%2F")):
            assert client.get(f"/api/recordings/{name}").status_code == 404
        assert client.get("/api/recordings/leaky/speech/0").status_code == 400
        assert client.get("/..%2Fapp.py").status_code == 404
