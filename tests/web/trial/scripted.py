"""A scripted subject, who does in a real browser whatever the page asks next."""

import asyncio
import base64
import io
import json
from functools import cache
from pathlib import Path
from random import Random

import soundfile

from sds.audio import RATE
from sds.audio.voice import SystemVoice
from sds.trials.questionnaire import SURVEY
from tests.web.trial.study import COLOURS

VOICES = ("en-us", "en-us+f3", "en+m3")
_MOST_STEPS = 300
_TICK = """marks => {
  for (const name in marks) document.querySelector(`[name=${name}][value="${marks[name]}"]`).click();
}"""
_ON_SHOW = "document.querySelector('section:not([hidden])')?.id"
_FAILED = "!document.getElementById('notice').hidden"


@cache
def recording(voice, text):
    wave = io.BytesIO()
    soundfile.write(wave, SystemVoice(voice, 170).speak(text), RATE, format="WAV")
    return base64.b64encode(wave.getvalue()).decode()


class ScriptedSubject:
    """In a third of their tasks they ask for the wrong thing, and like the call less."""

    def __init__(self, number):
        self.number, self.voice = number, VOICES[number % len(VOICES)]
        self.received, self.faults, self.answers = [], [], {}

    async def arrive(self, browser, invitation):
        """Every other subject has a phone."""
        size = {"width": 390, "height": 800} if self.number % 2 else {"width": 1280, "height": 800}
        self.page = page = await browser.new_page(viewport=size)
        page.set_default_timeout(180_000)
        page.on("pageerror", self.faults.append)
        page.on("dialog", lambda dialog: dialog.accept())
        await page.expose_function("received", lambda text: self.received.append(json.loads(text)))
        await page.add_init_script(path=Path(__file__).with_name("scripted.js"))
        await page.goto(invitation)
        await self.go_on(until="headphones")
        self.id = await page.text_content("footer b")

    async def go_on(self, until="finished", task=None):
        """A step that fails, as when the server is down, is tried again."""
        for _ in range(_MOST_STEPS):
            stage = await (await self._wait(f"{_ON_SHOW} || {_FAILED} && 'retry'")).json_value()
            if stage == until and task in (None, await self.task()):
                return
            await getattr(self, f"_{stage}")()
            if await self.page.evaluate(_FAILED):
                await asyncio.sleep(0.5)
        raise AssertionError(f"Stuck at {stage}: {await self.page.text_content('#notice')}")

    async def task(self):
        title = (await self.page.text_content("#call h1")).split()
        return int(title[1]) if title and title[1].isdigit() else None

    async def dial(self):
        await self._press("#dial")
        await self._wait(f"!document.getElementById('hang-up').hidden || {_FAILED} || {_ON_SHOW} !== 'call'")

    async def withdraw(self):
        await self._press("#withdraw")
        await self._wait(f"{_ON_SHOW} === 'deleted'")

    async def _retry(self):
        await self._press("#retry")

    async def _consent(self):
        await self._press("#agree")
        await self._leave("consent")

    async def _headphones(self):
        async with self.page.expect_response("**/sound-check?*") as check:
            await self._press("#play-digits")
        await self.page.fill("#digits", (await (await check.value).json())["digits"])
        await self.page.evaluate("document.querySelector('#digits-form [type=checkbox]').checked = true")
        await self._press("#digits-form button")
        await self._leave("headphones")

    async def _microphone(self):
        await self._press("#test-microphone")
        while await self.page.evaluate(f"{_ON_SHOW} === 'microphone' && !({_FAILED})"):
            await self.page.evaluate("say", recording(self.voice, "one two three"))

    async def _call(self):
        task, scenario = await self.task(), await self.page.text_content("#call .scenario")
        wanted = next((colour for colour in COLOURS if colour in scenario), "red")
        colour = wanted if self._cooperates(task) else COLOURS[COLOURS.index(wanted) - 1]
        lines = [f"a {colour} bicycle", *(["what is the price"] if (self.number + task) % 3 == 1 else [])]
        await self.dial()
        for line in lines:
            if await self.page.is_visible("#hang-up"):
                await self.page.evaluate("exchange", recording(self.voice, line))
        await self._press("#hang-up")
        await self._leave("call")

    async def _questions(self):
        task = await self.task()
        rng, pleased = Random(f"{self.number} {task}"), self._cooperates(task)
        marks = {name: rng.randint(1, 3) + pleased + self.number % 2 for name in ("natural", *SURVEY)}
        self.answers[task] = {"found": int(pleased), **marks}
        await self.page.evaluate(_TICK, self.answers[task])
        await self._press("#answers button")
        await self._leave("questions")

    def _cooperates(self, task):
        return (self.number + task) % 3 > 0

    async def _press(self, button):
        """Playwright's own click waits for painted frames, which twelve windows can't afford."""
        await self.page.evaluate(
            "button => document.querySelector(`${button}:not([hidden])`)?.click()", button
        )

    async def _leave(self, stage):
        await self._wait(f"{_ON_SHOW} !== '{stage}' || {_FAILED}")

    async def _wait(self, condition):
        return await self.page.wait_for_function(f"() => {condition}", polling=100)
