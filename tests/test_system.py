"""A prepared system leaves nothing for a turn to wait for."""

import json
import subprocess
import sys

import pytest

TURNS = [
    "I'm looking for a chepe restaurant on Mill Road",
    "somewhere to crash for under 40 pounds",
    "tell me about the Blue Lantern",
    "is it open on Sunday at 9 pm, and does it have a hammock?",
    "the nearest cafe to there",
]
IMPORTS_OF_TURNS = """
import json, sys
from sds import Conversation, DialogueSystem
conversation = Conversation(DialogueSystem.load(prepared=sys.argv[1] == "True"))
before = set(sys.modules)
for text in sys.argv[2:]:
    conversation.say(text)
    conversation.propose([(text, 0.6), (text + " bazaar", 0.3)])
print(json.dumps(sorted(set(sys.modules) - before)))
"""


@pytest.mark.parametrize("prepared", [True, False])
def test_only_an_unprepared_system_imports_anything_in_a_turn(prepared):
    command = [sys.executable, "-c", IMPORTS_OF_TURNS, str(prepared), *TURNS]
    imported = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert imported == [] if prepared else "onnxruntime" in imported
