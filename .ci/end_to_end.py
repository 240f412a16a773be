"""Runs each main command once from a plain install, with no test tools, to show that its versions work."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from websockets.sync.client import connect

import sds

DATA = Path(__file__).resolve().parents[1] / "tests" / "data"
RELEASE = DATA / "released" / "0.1.0"
NEEDS_AN_EXTRA = ("sds.gym",)
ROWS = [("Name", "Food", "Phone"), ("Lotus", "Thai", "01223 100"), ("Roma", "Italian", "01223 200")]


def expect(wanted: str, *arguments: object, typed: str = "") -> None:
    command = [sys.executable, "-m", "sds", *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=300)
    if done.returncode or wanted not in done.stdout:
        sys.exit(f"sds {arguments[0]} should have said {wanted!r}:\n{done.stdout}{done.stderr}")
    print(f"ok  sds {arguments[0]}", flush=True)


def import_everything() -> None:
    package = Path(sds.__file__).parent
    for path in package.rglob("*.py"):
        name = ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        if not name.startswith(("sds.__main__", *NEEDS_AN_EXTRA)):
            importlib.import_module(name)


def make_a_town() -> None:
    import openpyxl

    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save("town.xlsx")
    expect("", "new-domain", "town.xlsx", "town")
    expect("01223 100", "chat", "--domain", "town", typed="thai food\nwhat is the phone number\n")


def serve() -> None:
    command = [sys.executable, "-m", "sds", "serve", "--asr", "vosk", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            address = server.stdout.readline().split("/")[2].strip()
            with connect(f"ws://{address}/api/voice") as socket:
                assert json.loads(socket.recv(60))["type"] == "ready"
            with urllib.request.urlopen(f"http://{address}/api/calls", b"{}", 60) as response:
                assert json.load(response)["system_act"] == "hello()"
        finally:
            server.terminate()
    print("ok  sds serve")


if __name__ == "__main__":
    os.environ |= {"SDS_VOSK_MODEL": str(DATA / "vosk-test-en"), "no_proxy": "127.0.0.1"}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        import_everything()
        make_a_town()
        expect("728-23-77", "replay", RELEASE / "call", "--record", "call")
        expect("his-net", "simulate", "--dialogues", 20, "--jobs", 2)
        expect("", "trial", "--asr", "vosk", "--snr", 35, "--dialogues", 1, "--jobs", 1, "--out", "trial")
        expect("report.html", "report", "trial")
        serve()
