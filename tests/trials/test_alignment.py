from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from sds.acts import read_act
from sds.call.events import Outcome
from sds.drivers.synthesised import Said
from sds.trials.alignment import aligned
from sds.trials.errors import count_errors
from sds.understanding import Parser

SAID = Said(100, read_act("inform(type=bar,area=east)"), "A bar ... in the east", np.zeros(100))


def turn(speech, words, act, outcome=Outcome.PLAYED, reply="request(area)"):
    at = speech[1] + 5 if speech else 0
    return SimpleNamespace(
        at=at, speech=speech, words=[(words, 1)], acts=[(act, 1)], outcome=outcome, system_act=reply
    )


@pytest.fixture
def align(domain):
    greeting = turn(None, "", "null()", reply="hello()")
    return lambda *turns: aligned(SimpleNamespace(turns=[greeting, *turns]), [SAID], Parser(domain))


def test_a_reply_that_was_taken_back_is_not_counted(align):
    (only,) = align(
        turn((90, 140), "a bar", "inform(type=bar)", Outcome.TAKEN_BACK),
        turn((90, 210), "a bar in the east", str(SAID.act)),
    )
    assert (only.replies, only.heard_words, only.heard_act) == ((2,), only.words, only.act)
    assert str(only.context) == "hello()"


def test_a_sentence_that_was_cut_in_two_is_put_together(align):
    (only,) = align(
        turn((90, 140), "a bar", "inform(type=bar)", Outcome.INTERRUPTED),
        turn((135, 210), "in the east", "inform(area=east)"),
    )
    assert (only.replies, only.heard_words, only.heard_act) == ((1, 2), only.words, only.act)


def test_the_further_acts_of_a_turn_are_kept_and_counted_in_any_order(align):
    (only,) = align(turn((90, 210), "a bar", "request(phone)&inform(type=bar,price<40)"))
    assert str(only.heard_act) == "request(phone)&inform(type=bar,price<40)"

    def counted(meant):
        errors = count_errors([replace(only, act=read_act(meant))])
        return errors.items, errors.item_errors

    assert counted("inform(type=bar,price<40)&request(phone)") == (5, 0)
    assert counted("inform(type=bar,price<14)&request(phone)") == (5, 1)
    assert counted("inform(type=bar,price<40)") == (3, 2)
    assert counted("inform(type=bar,price<40)&request(phone)&confirm(unknown=gym)") == (7, 2)


def test_missed_speech_and_a_turn_of_noise_are_kept_apart(align):
    missed, noise = align(turn((300, 350), "bye", "bye()"))
    assert (missed.words, missed.heard_words, missed.replies) == ("a bar in the east", "", ())
    assert (noise.words, noise.heard_words) == ("", "bye")
