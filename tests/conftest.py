import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from sds.domain import load_domain

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

os.environ["SDS_VOSK_MODEL"] = str(Path(__file__).parent / "data" / "vosk-test-en")


def pytest_itemcollected(item):
    if "desk" in item.fixturenames:
        item.add_marker("sound_card")


@pytest.fixture(scope="session")
def domain():
    return load_domain()


@pytest.fixture(scope="session")
def sds():
    """Run the real command: `sds("chat", "--json", input="a bar\\n")`."""

    def run(*args, input="", **options):
        command = [sys.executable, "-m", "sds", *map(str, args)]
        return subprocess.run(command, input=input, capture_output=True, text=True, timeout=240, **options)

    return run


@pytest.fixture(scope="session")
def make_domain(tmp_path_factory):
    """A domain folder from the text of its rules and a list of venues."""

    def make(rules, venues, replies=""):
        folder = tmp_path_factory.mktemp("domain")
        (folder / "grammars").mkdir()
        (folder / "grammars" / "ontology.rules").write_text(rules, encoding="utf-8")
        (folder / "grammars" / "replies.toml").write_text(replies, encoding="utf-8")
        (folder / "venues.json").write_text(json.dumps(venues), encoding="utf-8")
        return load_domain(folder)

    return make


@pytest.fixture(scope="session")
def library(make_domain):
    """A domain without a type attribute, and with cells that are empty or hold several values."""
    rng = Random(0)
    rules = """
        entity -> book(name, genre, length, language, shelf) 1
        genre = (crime | poetry | history | travel | cookery)
        length = (short | long)
        language = (Welsh | Dutch | Czech)
    """
    books = [
        {
            "name": f"Book {number}",
            "genre": rng.sample(["crime", "poetry", "history", "travel"], rng.randint(1, 2)),
            "length": rng.choice(["short", "long", None]),
            "language": rng.choice(["Welsh", "Dutch", "Czech"]),
            "shelf": number,
        }
        for number in range(40)
    ]
    return make_domain(rules, books)


@pytest.fixture(scope="session")
def shop(make_domain):
    """A domain with no wording for callers, and small enough for short calls."""
    domain = make_domain(
        "entity -> bicycle(name, colour, price) 1.0\ncolour = (red | yellow)\n",
        [{"name": "Comet", "colour": "red", "price": "ninety"}],
        '[attributes.colour]\nadjective = "{value}"\n',
    )
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    return domain
