import numpy as np
import pytest
import soundfile
from playwright.sync_api import sync_playwright

from sds.audio import RATE
from sds.audio.noise import load_noise
from sds.recording import Recorder
from tests.call.phone import Phone, hiss, speech
from tests.web.browser import OFFLINE, program, visiting
from tests.web.server import engine_for, serving


@pytest.fixture(scope="session")
def village(make_domain):
    """A domain with positions and a credit. Its names and values hold commas, and one name is very long."""
    venues = [
        {"name": "Station", "type": "stop", "position": [60.0, 25.0]},
        {"name": "Salt, Pepper", "type": "cafe", "style": "hot, spicy", "position": [60.001, 25.0]},
        {"name": "Kettle", "type": "cafe", "style": "plain", "position": [60.0, 25.008]},
        {"name": "Llanfair" * 9, "type": "cafe", "style": "plain"},
    ]
    rules = """
        entity -> venue(name, type) 1.0
        type -> cafe(style) 0.8
        type -> stop() 0.2
        style = (plain | "hot, spicy")
    """
    domain = make_domain(rules, venues, 'credit = "© The parish"\n')
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    return domain


@pytest.fixture(scope="session")
def recordings(tmp_path_factory, village):
    """One call whose caller asks for a bar, and one in another domain, with another manager and in noise."""
    folder = tmp_path_factory.mktemp("recordings")
    phone = Phone()
    with Recorder(folder / "monday" / "first", phone.call) as phone.recorder:
        phone.listen().say("i want a cheap bar").listen()
    phone = Phone(engine_for(village, "mdp-hdc"))
    with Recorder(folder / "village", phone.call) as phone.recorder:
        phone.call.set_noise(load_noise("white"), 30)
        phone.until_reply()
        for text in ("lol", "lol", "a hot, spicy cafe"):
            phone.call.type(text)
            phone.until_reply()
    return folder


@pytest.fixture(scope="session")
def client(recordings):
    with serving(recordings) as client:
        yield client


@pytest.fixture(scope="session")
def village_client(village):
    with serving(using=engine_for(village)) as client:
        yield client


@pytest.fixture(scope="session")
def request_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("microphone") / "request.wav"
    audio = np.pad(speech("i want a cheap chinese restaurant"), (2 * RATE, 6 * RATE))
    soundfile.write(path, audio + hiss(len(audio) / RATE), RATE)
    return path


@pytest.fixture(scope="module")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(driver, tmp_path_factory):
    """Chromium, in a quiet room."""
    room = tmp_path_factory.mktemp("microphone") / "room.wav"
    soundfile.write(room, hiss(2), RATE)
    microphone = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={room}"]
    return driver.chromium.launch(executable_path=program("chromium"), args=[*OFFLINE, *microphone])


@pytest.fixture
def page(browser, client):
    with visiting(browser, client, permissions=["microphone"]) as page:
        yield page
