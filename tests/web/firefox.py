"""The system's own Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.drivers.soundcard import wait_for
from tests.web.browser import program

ENTER = "\ue007"


class FirefoxPage:
    """The few methods of Playwright's `Page` that tests use in both browsers."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")

    def text_content(self, selector):
        return self._element(selector, "?.textContent").get("value", "")

    def click(self, selector):
        origin = {"type": "element", "element": {"sharedId": self._element(selector)["sharedId"]}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._perform(
            "pointer", [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
        )

    def type(self, selector, text):
        self.click(selector)
        keys = text.replace("\n", ENTER)
        self._perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _element(self, selector, then=""):
        expression = f"document.querySelector({json.dumps(selector)}){then}"
        target = {"context": self._tab}
        return self._send("script.evaluate", expression=expression, target=target, awaitPromise=False)[
            "result"
        ]

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def firefox_at(desk):
    profile = desk.folder / "profile"
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("media.navigator.permission.disabled", true);\n')
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    desk.environment["HOME"] = str(desk.folder)
    desk.start(program("firefox"), *options, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    announcement = profile / "WebDriverBiDiServer.json"
    port = json.loads(wait_for(lambda: announcement.exists() and announcement.read_text()))["ws_port"]
    with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=120) as socket:
        yield FirefoxPage(socket)
