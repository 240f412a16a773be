"""`sds talk` on a virtual sound card, in real time."""

import json
import signal

import numpy as np
import pytest

from sds.audio import RATE
from sds.audio.devices import has_device
from sds.recording import RecordedCall, Track
from tests.drivers.soundcard import wait_for

WISH = "I am looking for a cheap Chinese restaurant"


def seconds_of_sound(audio):
    return (np.abs(audio[: len(audio) // 320 * 320]).reshape(-1, 320).max(1) > 0.02).sum() * 320 / RATE


def answer_to(act):
    """A busy machine may garble a turn, so the caller listens to what comes back."""
    if "phone=" in act:
        return "thank you goodbye"
    return "what is the phone number" if 'name="Char Sue"' in act else WISH


@pytest.mark.parametrize("asr", ["vosk", "whisper"])
def test_a_spoken_dialogue_ends_with_the_right_phone_number(desk, domain, asr):
    speaker = desk.listen()
    desk.talk("--asr", asr, "--json")
    for _ in range(8):
        turns = desk.logged("turn")
        if turns[-1]["ended"]:
            break
        desk.logged("outcome", len(turns))
        desk.say(answer_to(turns[-1]["system_act"]))
        desk.logged("turn", len(desk.logged("outcome")) + 1)
    status, out, err = desk.finish()

    lines = [json.loads(line) for line in out.splitlines()]
    (phone,) = domain.venues.named("Char Sue").values("phone")
    assert status == 0, err
    assert any(phone in line["text"] and line["heard"] for line in lines)
    assert lines[-1]["ended"]
    assert not lines[0]["heard"]
    assert "Try saying" in err
    played = RecordedCall.open(desk.folder / "call").audio(Track.SYSTEM)
    assert seconds_of_sound(speaker()) == pytest.approx(seconds_of_sound(played), rel=0.1)


def test_the_caller_can_interrupt_and_ctrl_c_keeps_the_recording(desk):
    speaker = desk.listen()
    desk.talk("--asr", "vosk")
    wait_for(lambda: seconds_of_sound(speaker()) > 1.3)
    desk.say(WISH)
    desk.logged("turn", 2)
    desk.process.send_signal(signal.SIGINT)
    status, out, err = desk.finish()

    call = RecordedCall.open(desk.folder / "call")
    assert (status, err) == (0, f"Recorded in {call.folder}\n")
    assert call.complete
    assert call.turns[0].outcome == "interrupted"
    assert call.turns[0].played < 1
    assert all(shown in out for shown in ("heard", "restaurant", "belief", call.turns[1].text))


@pytest.mark.parametrize("delay_ms", [0, 300])
def test_with_the_speaker_in_the_microphone_it_never_answers_itself(desk, delay_ms):
    if delay_ms:
        loop = ("source=spk.monitor", "sink=mic", f"latency_msec={delay_ms}", "adjust_time=0")
        desk.run("pactl", "load-module", "module-loopback", *loop)
    else:
        desk.environment["PULSE_SINK"] = "mic"
    desk.talk("--asr", "vosk")
    desk.logged("outcome", 1)
    desk.say("well, " + WISH)
    outcomes = desk.logged("outcome", 2)
    desk.process.send_signal(signal.SIGINT)
    desk.finish()

    (heard,) = [turn for turn in desk.logged("turn") if turn["heard"]]
    assert "restaurant" in heard["words"][0][0]
    assert [outcome["outcome"] for outcome in outcomes] == ["played", "played"]


def test_push_to_talk_hears_only_what_is_said_between_two_presses(desk):
    desk.talk("--asr", "vosk", "--push-to-talk")
    desk.say("a hotel")
    print(file=desk.process.stdin, flush=True)
    desk.logged("button", 1)
    desk.say("a bar please")
    print(file=desk.process.stdin, flush=True)
    assert "type=bar" in desk.logged("turn", 2)[1]["acts"][0][0]


def test_a_lost_device_is_waited_for_and_the_call_goes_on(desk):
    desk.talk("--asr", "vosk")
    desk.unplug()
    desk.told("The microphone was lost")
    desk.plug_in()
    desk.told("The microphone is back")
    desk.logged("outcome", 1)
    desk.say(WISH)
    wait_for(lambda: any(turn["heard"] for turn in desk.logged("turn")))

    desk.unplug()
    desk.told("The microphone was lost")
    desk.process.send_signal(signal.SIGINT)
    status, _, err = desk.finish()
    assert (status, err) == (0, f"Recorded in {desk.folder / 'call'}\n")
    assert RecordedCall.open(desk.folder / "call").complete


def test_devices_are_listed_and_an_unknown_one_is_refused(desk):
    desk.sds("talk", "--list-devices")
    assert "pulse  (microphone and speaker" in desk.finish()[1]
    desk.sds("talk", "--microphone", "trumpet")
    status, _, err = desk.finish()
    assert status == 2
    assert "No single microphone matches 'trumpet'" in err


def test_without_a_microphone_it_suggests_the_demo(sds):
    if has_device("input"):
        pytest.skip("this machine has a microphone")
    result = sds("talk")
    assert result.returncode == 2
    assert result.stderr.startswith("sds: There is no microphone.")
    assert "sds demo" in result.stderr
