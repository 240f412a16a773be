"""A subject's page and the researcher's over HTTPS, on a small phone, with Chromium's own fake microphone."""

import re
import subprocess

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from sds.audio import RATE
from sds.evaluation.trial import Trial
from tests.call.phone import hiss, speech
from tests.web.browser import OFFLINE
from tests.web.trial.study import Study, plan

WIDTH = 320


@pytest.fixture
def study(sds, bicycles, tmp_path):
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    self_signed = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run(["openssl", *self_signed, "-out", chain, "-keyout", key], check=True, capture_output=True)
    folder = plan(sds, bicycles, tmp_path / "study", 1, ["his-hdc"], ["30"])
    with Study(folder, "--certificate", chain, "--key", key) as study:
        yield study


@pytest.fixture
def page(chromium, tmp_path):
    audio = np.pad(speech("i want a red bicycle"), (RATE // 2, 3 * RATE))
    soundfile.write(voice := tmp_path / "voice.wav", audio + hiss(len(audio) / RATE), RATE)
    microphone = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={voice}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, *microphone])
        page, faults = (
            browser.new_page(ignore_https_errors=True, viewport={"width": WIDTH, "height": 640}),
            [],
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        assert not faults


def shows(page, heading):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check_sound(page, study):
    shows(page, "Check your headphones")
    with page.expect_response(re.compile("sound-check")) as check:
        press(page, "Play the voice")
    page.get_by_label("I am wearing headphones").check()
    page.get_by_label("three digits").fill("000")
    press(page, "Next")
    expect(page.get_by_role("alert")).to_contain_text("Those aren't the digits")
    page.get_by_label("three digits").fill(" ".join(check.value.json()["digits"]))
    press(page, "Next")
    shows(page, "Check your microphone")
    study.kill()
    press(page, "Test the microphone")
    expect(page.get_by_role("alert")).to_contain_text("The connection to the study was lost")
    study.start(*study.options)
    page.context.grant_permissions([])
    press(page, "Test the microphone")
    expect(page.get_by_role("alert")).to_contain_text("The microphone was refused")
    page.context.grant_permissions(["microphone"])
    press(page, "Test the microphone")


def test_a_subject_takes_part_is_transcribed_and_withdraws_by_their_own_link(study, page):
    assert study.invitation.startswith("https://")
    page.goto(f"{study.invitation}&PROLIFIC_PID=123")
    shows(page, "Before you begin")
    press(page, "I agree to take part")
    check_sound(page, study)
    shows(page, "Task 1 of 1")
    with page.expect_websocket() as opened:
        press(page, "Call")
    socket = opened.value
    assert "speech_power=0.0" in socket.url
    for _ in ("the greeting", "a reply that may be taken back", "a reply"):
        socket.wait_for_event("framereceived", lambda frame: frame == '{"type":"listening"}', timeout=60_000)
    press(page, "Hang up")
    shows(page, "How was that call?")
    for question in page.get_by_role("group").all():
        question.get_by_role("radio").last.check()
    press(page, "Send my answers")
    shows(page, "Thank you!")
    code, own_link = page.text_content("#code"), page.get_by_text("your own link").get_attribute("href")

    page.goto(study.researcher)
    expect(page.locator("#subjects")).to_contain_text(f"finished, code {code}")
    page.get_by_role("button", name="Transcribe call 1").click()
    words, state = page.get_by_label("Turn 1: words"), page.locator("#turns output").first
    expect(state).to_have_text("draft")
    assert words.input_value()
    assert Trial.open(study.folder).calls()[0].result.utterances[0].words is None
    words.fill("<b>A red</b> bicycle [cough]")
    page.get_by_label("Turn 1: act").fill("inform(colour=rde)")
    words.press("Enter")
    expect(state).to_contain_text("check its spelling")
    words.fill("A red bicycle [cough]")
    page.get_by_label("Turn 1: act").fill("inform(colour=RED)")
    words.press("Enter")
    expect(state).to_have_text("saved")
    expect(page.locator("#subjects")).to_contain_text("1 of 1 tasks done, 1 of")
    shows(page, "Call 1 of")
    said = Trial.open(study.folder).calls()[0].result.utterances[0]
    assert (said.words, str(said.act)) == ("a red bicycle", "inform(colour=red)")

    page.goto(own_link)
    press(page, "Withdraw and delete my data")
    shows(page, "Your data has been deleted")
    assert not any((study.folder / "calls").iterdir())
