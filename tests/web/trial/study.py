"""A planned trial, served by the real command in a process of its own."""

import subprocess
import sys
from urllib.parse import urlsplit

import requests

MANAGERS, LEVELS = ("his-hdc", "mdp-hdc"), ("31.7", "23.9", "16.3")
COLOURS = ("red", "yellow", "green", "black")


def plan(sds, domain, folder, subjects, managers=MANAGERS, levels=LEVELS):
    conditions = [*(f"--manager={name}" for name in managers), *(f"--snr={level}" for level in levels)]
    common = ("--live", "--plan-only", "--asr", "vosk", "--domain", domain.folder, "--dialogues", subjects)
    done = sds("trial", "--out", folder, *common, *conditions)
    assert done.returncode == 0, done.stderr
    return folder


class Study:
    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.start(*options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self, *options):
        command = ["serve", "--trial", self.folder, "--port", self.port, *options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sds", *map(str, command)], stdout=subprocess.PIPE, text=True
        )
        self.invitation, self.researcher = (self.process.stdout.readline().split()[-1] for _ in range(2))
        self.port, self.url = urlsplit(self.invitation).port, self.invitation.partition("/?")[0]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def request(self, method, path, body=None, headers=None, **query):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(
                method, self.url + path, params=query, json=body, headers=headers, timeout=60
            )

    @property
    def invitation_key(self):
        return self.invitation.rpartition("=")[2]

    @property
    def researcher_key(self):
        return self.researcher.rpartition("=")[2]

    def progress(self):
        return self.request("GET", "/api/subjects", key=self.researcher_key).json()
