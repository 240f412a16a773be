"""Real browsers, and what a person does on the page."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
expect.set_options(timeout=60_000)


def program(name):
    return shutil.which(name) or pytest.skip(f"there is no {name} on the PATH")


@contextmanager
def visiting(browser, client, **options):
    """Any error on the page, or request to another address, fails the test."""
    with browser.new_context(**options) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(client.url) or faults.append(sent.url))
        page.goto(client.url)
        expect(page.locator("#position")).to_have_text("Turn 0 of 0")
        yield page
        assert not faults


def type_in(page, text):
    page.get_by_label("Type a message").fill(text)
    page.keyboard.press("Enter")


def converse(page, *texts):
    """Type each turn, and wait for its reply."""
    for text in texts:
        typed = page.locator("#transcript .caller", has_text=text)
        count = typed.count()
        type_in(page, text)
        expect(typed).to_have_count(count + 1)


def press_talk(page):
    page.get_by_role("button", name="Talk").click()
    expect(page.locator("#status")).to_contain_text("Listening")
