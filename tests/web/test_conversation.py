"""A POMDP and an MDP that hear the same turns."""

import pytest

from sds.conversation import Conversation
from sds.system import DialogueSystem
from sds.web.conversation import WebConversation, WordsInNoise
from sds.web.explaining.beliefs import verdict

RIGHT = ([], [])


@pytest.fixture(scope="module")
def pomdp(domain):
    return DialogueSystem.load(domain, "his-hdc")


@pytest.fixture(scope="module")
def mdp(pomdp):
    return pomdp.with_manager("mdp-hdc")


def hear(conversation, text, *hypotheses):
    words = WordsInNoise(hypotheses)
    words.text = text
    turn = conversation.propose(words, typed=False)
    conversation.commit(turn)
    return turn


def faults(turn, meant, system):
    judged = verdict(turn, meant, system.domain.ontology)
    return judged["wrong"], judged["missing"]


def test_a_value_that_is_twice_second_best_wins_in_the_pomdp_and_is_lost_to_the_mdp(pomdp, mdp):
    conversation = WebConversation(pomdp, mdp, mdp)
    hear(conversation, "Italian food", ("Indian food", 0.45), ("Italian food", 0.4))
    turn = hear(conversation, "no, Italian food", ("no, Chinese food", 0.45), ("no, Italian food", 0.4))
    assert faults(turn, turn.meant, pomdp) == RIGHT
    assert faults(turn.rival, turn.meant, pomdp) == (["food: Chinese"], ["food: Italian"])


def test_the_rival_takes_an_answer_as_one_to_the_question_that_was_asked(pomdp, mdp):
    conversation = WebConversation(pomdp.with_manager("his-net"), mdp, mdp)
    asked = conversation.say("a hotel").move.act.requested
    rival = conversation.say("I don't care").rival
    assert [item.attribute for item in rival.goals[0].constraints if item.value == "dontcare"] == [*asked]


def test_listeners_change_nothing_and_find_no_fault_with_what_was_heard_perfectly(pomdp, mdp):
    alone, watched = Conversation(pomdp), WebConversation(pomdp, mdp, mdp)
    for text in ("Italian food", "not cheap", "lol", "anything else?", "start again", "a hotel in the east"):
        turn = watched.say(text)
        assert turn.text == alone.say(text).text
        assert faults(turn, turn.meant, pomdp) == faults(turn.rival, turn.meant, pomdp) == RIGHT


def test_a_turn_that_was_not_heard_at_all_still_counts_as_meant(pomdp, mdp):
    conversation = WebConversation(pomdp, mdp, mdp)
    hear(conversation, "a hotel")
    turn = conversation.say("in the east")
    assert faults(turn, turn.meant, pomdp) == ([], ["type: hotel"])


def test_nobody_is_judged_once_the_caller_has_spoken_aloud(pomdp, mdp):
    conversation = WebConversation(pomdp, mdp, mdp)
    conversation.commit(conversation.propose([("a hotel", 0.9)]))
    turn = conversation.say("in the east")
    assert turn.rival
    assert not turn.meant
