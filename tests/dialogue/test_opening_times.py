"""Typed turns about times of day. Each case is a dialogue and words from its last reply."""

import pytest

from sds import Conversation, DialogueSystem

RULES = """
    entity -> venue(name, type, hours) 1
    type -> bar() 0.6
    type -> library() 0.4
"""
VENUES = [
    {"name": "Anchor", "type": "bar", "hours": "Mo-Su 12:00-23:00"},
    {"name": "Lantern", "type": "bar", "hours": "Mo-Th 18:00-22:00; Fr 18:00-03:00; Sa-Su off"},
    {"name": "Quill", "type": "library", "hours": "Mo-Th 09:00-17:00; Fr 06:30-13:00; Sa-Su off"},
]
SMALL_HOURS = [
    ("is Lantern open until 2 am on Friday", "Yes. Lantern is open on Friday from 6 p.m. to 3 a.m."),
    ("is Lantern open until 2 am on Saturday", "No. Lantern is closed on Saturday."),
    ("is Lantern open on Friday night at one", "Yes."),
    ("is Lantern open on Friday at 1 a.m.", "No."),
    ("a bar that is open past 2 on Friday", "Lantern is a bar."),
    ("a library that is open past 2 on Monday", "Quill is a library."),
    ("a bar that is open until 4 on Friday", "any bar that is open on Friday night just before 4 a.m."),
]
HALVES_OF_THE_DAY = [
    ("is Quill open before 7 on Friday", "Yes."),
    ("is Quill open before 9 on Monday", "No."),
    ("is Quill open at 9 on Monday", "Yes."),
    ("a library that is open at 9 on Monday", "Quill is a library."),
    ("a bar that is open at 9 on Saturday", "Anchor is a bar."),
    ("a bar on Saturday at 9", "Anchor is a bar."),
    ("a table for two, open at 7 on Saturday", "Anchor is a bar."),
]
THE_DAY_LAST_SPOKEN_OF = [
    ("is Lantern open on Friday > is it open after 11", "Yes. Lantern is open on Friday"),
    ("is Lantern open on Monday > is it open after 11", "No. Lantern is open on Monday"),
    ("which bars are open on Friday > which closes latest", "Lantern is the latest-closing bar"),
    ("which bars are open on Monday > which closes latest", "Anchor is the latest-closing bar"),
    ("is Quill open on Friday > which is the nearest bar > Quill > is it open at 8", "open on Friday"),
    ("is Lantern open on Monday > and on Friday night at 2?", "open on Friday from 6 p.m. to 3 a.m."),
    ("is Anchor open 24 hours > is it open after 9", "Yes. Anchor is open today"),
]


@pytest.fixture(scope="module")
def town(make_domain):
    domain = make_domain(RULES, VENUES)
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    return DialogueSystem.load(domain)


@pytest.mark.parametrize(("dialogue", "reply"), SMALL_HOURS + HALVES_OF_THE_DAY + THE_DAY_LAST_SPOKEN_OF)
def test_times_of_day(town, dialogue, reply):
    conversation = Conversation(town)
    *_, last_turn = [conversation.say(line) for line in dialogue.split(" > ")]
    assert reply in last_turn.text
