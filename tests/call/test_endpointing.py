from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.audio import RATE
from sds.audio.pauses import Lull
from sds.call.draft import draft_answer
from sds.call.endpointing import LONGEST_WAIT, SHORTEST_WAIT, has_finished
from sds.conversation import Conversation

STILL, BREATH = -6.0, -1.0


@cache
def draft(said):
    return draft_answer(Conversation(), lambda: [(said, 0.9)] if said else [], (0, RATE))


def wait_after(said, spoken=1.0, activity=STILL, noisiness=0.0):
    lulls = (Lull(frames / 50, activity, noisiness, is_stirring=False) for frames in range(100))
    return next(lull.seconds for lull in lulls if has_finished(draft(said), round(spoken * RATE), lull))


@pytest.mark.parametrize("said", ["a cheap hotel please", "what's the phone number", "thank you goodbye"])
def test_a_short_whole_turn_in_quiet_is_answered_in_about_300_ms(said):
    assert wait_after(said) <= 0.32


@pytest.mark.parametrize("said", ["i'm looking for a", "okay so", ""])
def test_half_a_sentence_gets_the_longest_wait(said):
    assert wait_after(said) == LONGEST_WAIT


def test_a_breath_in_the_pause_holds_the_reply_back():
    assert wait_after("a cheap hotel", activity=BREATH) > wait_after("a cheap hotel") + 0.2


def test_a_long_turn_is_given_more_time_but_less_than_half_a_sentence():
    said = "i'd like a cheap hotel in the north and a chinese restaurant"
    assert wait_after(said, spoken=1) < wait_after(said, spoken=8) < 1


def test_no_reply_begins_while_the_caller_may_be_starting_again():
    assert not has_finished(draft("a cheap hotel"), RATE, Lull(5.0, STILL, 0.0, is_stirring=True))


@given(st.sampled_from(["", "yes", "a bar"]), st.floats(0, 60), st.floats(-7, 7), st.floats(0, 1))
def test_every_wait_is_within_the_limits(said, spoken, activity, noisiness):
    assert SHORTEST_WAIT <= wait_after(said, spoken, activity, noisiness) <= LONGEST_WAIT
