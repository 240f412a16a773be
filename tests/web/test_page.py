"""The page in real Chromium: nothing disappears unasked, and it always says what happened."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser import converse, press_talk, type_in, visiting
from tests.web.server import serving

WISH, OFFER = "a cheap Chinese restaurant", "Char Sue"
CUT_OFF = """() => [...document.querySelectorAll("main *")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth)
  .filter((each) => !each.matches("svg *, input"))
  .map((each) => each.outerHTML.slice(0, 80))"""


def open_call(page):
    return page.evaluate("JSON.parse(sessionStorage.calls)[0].id")


def test_a_refused_microphone_gives_a_plain_message_and_typing_still_works(page):
    page.context.clear_permissions()
    page.context.grant_permissions([])
    page.get_by_role("button", name="Talk").click()
    expect(page.get_by_role("alert")).to_contain_text("The microphone was refused")
    converse(page, "<b>a bar</b>")
    expect(page.locator("#acts")).to_contain_text("type=bar")


def test_a_reload_keeps_the_call_the_settings_and_what_is_being_typed(page):
    page.get_by_label("Manager").select_option("mdp-hdc")
    page.get_by_label("Speak replies").uncheck()
    converse(page, WISH)
    page.get_by_label("Type a message").fill("what is the phone number")
    page.reload()
    expect(page.locator("#transcript")).to_contain_text(OFFER)
    expect(page.get_by_label("Manager")).to_have_value("mdp-hdc")
    expect(page.get_by_label("Speak replies")).not_to_be_checked()
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#steps")).to_contain_text(f'name="{OFFER}",phone=')


def test_a_reload_fetches_a_reply_that_it_missed_or_says_that_the_call_is_gone(page, client):
    call = open_call(page)
    client.turn(call, text=WISH)
    page.reload()
    expect(page.locator("#transcript")).to_contain_text(OFFER)
    client.request("DELETE", f"/api/calls/{call}")
    page.reload()
    expect(page.locator("#transcript")).to_contain_text(re.compile(f"{OFFER}.*no longer has this call"))


def test_text_for_a_call_that_has_expired_goes_to_a_new_one(page, client):
    client.request("DELETE", f"/api/calls/{open_call(page)}")
    converse(page, WISH)
    expect(page.locator("#transcript .call")).to_have_text([re.compile(OFFER)])


def test_a_server_that_stops_in_a_voice_call_is_reported_and_typed_text_stays(browser):
    with serving() as client, visiting(browser, client, permissions=["microphone"]) as page:
        press_talk(page)
        client.stop_server()
        expect(page.get_by_role("alert")).to_contain_text("can't be reached")
        type_in(page, WISH)
        expect(page.get_by_role("alert")).to_contain_text("can't be reached")
        expect(page.get_by_label("Type a message")).to_have_value(WISH)


def test_text_is_answered_while_the_page_waits_for_the_microphone(page):
    page.evaluate(
        """() => {
          const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
          const allowed = new Promise((allow) => (window.allow = allow));
          navigator.mediaDevices.getUserMedia = (wanted) => allowed.then(() => ask(wanted));
        }"""
    )
    page.get_by_role("button", name="Talk").click()
    converse(page, WISH)
    expect(page.locator("#status")).to_contain_text("Waiting for the microphone")
    page.evaluate("allow()")
    expect(page.locator("#status")).to_contain_text("Listening")


def test_a_new_call_leaves_the_last_one_to_be_read_until_it_is_cleared(page):
    transcript = page.locator("#transcript")
    converse(page, WISH)
    page.get_by_label("Manager").press("ArrowUp")
    converse(page, "goodbye")
    page.locator("#file").set_input_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"notes"})
    expect(page.get_by_role("alert")).to_contain_text("notes.txt")
    converse(page, "a hotel")
    expect(transcript).to_contain_text(re.compile(f"{OFFER}.*Goodbye.*a hotel"))
    transcript.get_by_text(WISH, exact=True).click()
    expect(page.locator("#venues .named")).to_contain_text(OFFER)
    page.get_by_role("button", name="Clear earlier calls").click()
    expect(transcript).not_to_contain_text(OFFER)


def test_a_server_that_records_says_why_talk_starts_a_new_call(browser, tmp_path):
    with serving(record=tmp_path) as client, visiting(browser, client, permissions=["microphone"]) as page:
        converse(page, WISH)
        press_talk(page)
        expect(page.locator("#transcript")).to_contain_text(re.compile(f"{OFFER}.*a new one began"))


def test_the_settings_apply_while_talk_is_on(page):
    sounds = []
    page.on(
        "websocket", lambda line: line.on("framereceived", lambda data: sounds.append(type(data) is bytes))
    )
    press_talk(page)
    page.get_by_label("Speak replies").uncheck()
    page.get_by_label("Noise", exact=True).press("ArrowRight")
    converse(page, "I want a hotel")
    expect(page.locator("#transcript .caller")).to_contain_text("heard: ")
    expect(page.locator("#context")).to_contain_text("SNR 34 dB")
    sounds.clear()
    converse(page, "in the east")
    converse(page, "what is the address")
    assert sounds
    assert not any(sounds)


def test_of_a_bad_and_a_good_file_the_bad_one_is_named_until_the_next_turn(page, request_file):
    contents = {"bad.wav": b"RIFF", "good.wav": request_file.read_bytes()}
    files = [{"name": name, "mimeType": "audio/wav", "buffer": data} for name, data in contents.items()]
    page.locator("#file").set_input_files(files)
    expect(page.locator("#acts")).to_contain_text("food=Chinese")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("^bad.wav: "))
    converse(page, "thank you")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_recording_shows_its_own_details_and_is_stepped_through_by_keyboard(page):
    converse(page, WISH)
    menu = page.get_by_label("Step through a recorded call")
    menu.focus()
    menu.select_option("village")
    expect(page.locator("#position")).to_have_text("Turn 0 of 3")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#match-count")).to_contain_text("1 of 4")
    expect(page.locator("#context")).to_have_text("village · mdp-hdc · white noise at SNR 30 dB")
    expect(page.locator(".heading").last).to_contain_text(re.compile(r"20\d\d"))
    page.get_by_label("Type a message").press("ArrowLeft")
    with page.expect_response(re.compile("speech/2")) as sound:
        page.get_by_role("button", name="Listen").click()
    assert sound.value.ok
    converse(page, "what is the phone number")
    expect(page.locator("#steps")).to_contain_text(OFFER)


def test_side_by_side_shows_where_the_mdp_went_wrong(page):
    page.get_by_label("side by side").check()
    page.get_by_role("button", name="Play an example").click()
    expect(page.locator("#transcript")).to_contain_text(re.compile("mdp-hdc would have said.*made up"))
    expect(page.locator("#leader h3")).to_contain_text("has the caller's goal")
    expect(page.locator("#rival h3")).to_contain_text("wrongly has food")


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_nothing_is_cut_off_at_any_width(browser, village_client, width):
    with visiting(browser, village_client, viewport={"width": width, "height": 700}) as page:
        page.get_by_label("side by side").check()
        converse(page, "a cafe near the Station")
        page.locator("#transcript li").first.click()
        expect(page.locator("#venues")).to_contain_text("Llanfair")
        assert page.evaluate(CUT_OFF) == []
        page.get_by_role("button", name="Next turn").click()
        expect(page.locator("#map")).to_contain_text(re.compile(r"Station.*\d m.*searched from"))
        expect(page.locator("#credit")).to_have_text("Data © The parish")
        assert page.evaluate(CUT_OFF) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.get_by_label("Noise", exact=True).bounding_box()["width"] >= 120
