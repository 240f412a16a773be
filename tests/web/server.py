"""The real server on a loopback port, and clients for it."""

import json
import threading
import time
from contextlib import contextmanager

import requests
from websockets.sync.client import connect

from sds.web.app import create_app
from sds.web.exchange import Exchange
from sds.web.limits import Limits
from sds.web.server import listen, make_server
from tests.call.phone import engine


class Client:
    def __init__(self, port):
        self.port = port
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

    def voice(self, query="", **options):
        return connect(f"ws://127.0.0.1:{self.port}/api/voice?{query}", proxy=None, max_queue=None, **options)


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
        try:
            yield Client(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()
