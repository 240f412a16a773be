"""Talking to the page in Chromium and Firefox, through a virtual sound card."""

import time
from contextlib import contextmanager

import pytest

from sds.audio import power
from tests.drivers.soundcard import Desk, wait_for
from tests.web.browser import OFFLINE, program
from tests.web.firefox import firefox_at

WISH = "i want a cheap chinese restaurant"


@pytest.fixture
def desk(tmp_path):
    """Browsers don't count a monitor as a microphone, so one is made from it."""
    program("pulseaudio")
    with Desk(tmp_path) as desk:
        desk.run(
            "pactl", "load-module", "module-remap-source", "master=mic.monitor", "source_name=microphone"
        )
        desk.run("pactl", "set-default-source", "microphone")
        desk.run("pactl", "set-default-sink", "spk")
        desk.environment["PULSE_SOURCE"] = "microphone"
        yield desk


@contextmanager
def chromium_at(desk, driver):
    with driver.chromium.launch(
        executable_path=program("chromium"),
        args=[*OFFLINE, "--use-fake-ui-for-media-stream"],
        ignore_default_args=["--mute-audio"],
        env=desk.environment,
    ) as browser:
        yield browser.new_page()


@pytest.fixture(params=["chromium", "firefox"])
def page(request, desk, driver, client):
    with firefox_at(desk) if request.param == "firefox" else chromium_at(desk, driver) as page:
        page.goto(client.url)
        assert shows(page, "#position", "Turn 0 of 0")
        yield page


def shows(page, selector, words, seconds=90):
    deadline = time.monotonic() + seconds
    while not (shown := words in page.text_content(selector)) and time.monotonic() < deadline:
        time.sleep(0.2)
    return shown


def gets_an_offer(page, desk):
    """The caller says it again if need be: a busy machine breaks up the sound, and the test model is weak."""
    for _ in range(8):
        desk.say(WISH)
        is_offered = shows(page, "#venues", "Char Sue in the reply", seconds=10)
        if is_offered and "food: Chinese" in page.text_content("#leader"):
            return True
    return False


def interrupts(page, desk):
    """The caller talks over the greeting or, if a busy machine lets that end first, over a reply."""
    for _ in range(8):
        desk.say(WISH)
        if shows(page, "#transcript", "interrupted", seconds=5):
            return True
    return False


def test_one_button_starts_a_call_that_can_be_interrupted_and_goes_on_in_writing(page, desk):
    played = desk.listen()
    page.click("#talk")
    wait_for(lambda: played().any())
    assert interrupts(page, desk), page.text_content("#transcript")
    assert gets_an_offer(page, desk), page.text_content("#transcript")
    page.click("#talk")
    page.reload()
    assert shows(page, "#status", "Add noise")
    page.click("#compare")
    page.type("#text", "what is the phone number of Char Sue\n")
    assert shows(page, "#steps", "phone=728-15-23"), page.text_content("#transcript")
    assert page.text_content("#transcript").count("his-hdc: POMDP") == 1, "Each call has one such heading."
    assert "mdp-hdc" in page.text_content("#rival")
    assert not page.text_content("#notices")


def test_with_the_speaker_in_the_microphone_it_never_answers_itself(page, desk):
    desk.run("pactl", "load-module", "module-loopback", "source=spk.monitor", "sink=mic", "latency_msec=30")
    echo = desk.listen("mic")
    page.click("#talk")
    assert shows(page, "#position", "of 1")
    assert power(echo()) > 1e-4
    assert "The caller said nothing" in page.text_content("#why")
    assert "interrupted" not in page.text_content("#transcript")
    assert gets_an_offer(page, desk), page.text_content("#transcript")
