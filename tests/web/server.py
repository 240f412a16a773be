"""The real server on a loopback port, and clients for it."""

import json
import threading
import time
from contextlib import contextmanager
from dataclasses import replace

import requests
from websockets.sync.client import connect

from sds.system import DialogueSystem
from sds.web.app import create_app
from sds.web.exchange import Exchange
from sds.web.limits import Limits
from sds.web.server import listen, make_server
from tests.call.phone import engine


class Client:
    def __init__(self, port, stop_server=None):
        self.port, self.stop_server = port, stop_server
        self.url = f"http://127.0.0.1:{port}"

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, timeout=60, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def open(self, **fields):
        return self.request("POST", "/api/calls", json=fields).json()["call"]

    def turn(self, call, **fields):
        return self.request("POST", f"/api/calls/{call}/turns", json=fields)

    def explain(self, *turns, **fields):
        """The explanation of each turn of a new call. A turn is text, or an N-best list."""
        call = self.open(explain=True, **fields)
        messages = [{"text" if isinstance(turn, str) else "words": turn} for turn in turns]
        return [self.turn(call, **message).json()["explanation"] for message in messages]

    def voice(self, query="", **options):
        return connect(f"ws://127.0.0.1:{self.port}/api/voice?{query}", proxy=None, max_queue=None, **options)


def engine_for(domain, manager=None):
    """For typed turns: it keeps the built-in town's recogniser."""
    return replace(engine(), system=DialogueSystem.load(domain, manager))


def until(socket, kind, **fields):
    """The next message of a kind, with those fields. An error that wasn't awaited fails the test."""
    while True:
        data = socket.recv(60)
        message = {"type": "audio", "data": data} if isinstance(data, bytes) else json.loads(data)
        if message.items() >= {"type": kind, **fields}.items():
            return message
        assert message["type"] != "error", message


@contextmanager
def serving(recordings=None, record=None, token=None, using=None, **limits):
    exchange = Exchange(using or engine(), Limits(**limits), record=record)
    with running(create_app(exchange, recordings, token), exchange.limits) as client:
        yield client


@contextmanager
def running(app, limits):
    server = make_server(app, limits)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.005)

        def stop():
            server.should_exit = True
            thread.join()

        try:
            yield Client(listener.getsockname()[1], stop)
        finally:
            stop()
