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


def faults(turn, meant, system):
    judged = verdict(turn, meant, system.domain.ontology)
    return judged["wrong"], judged["missing"]


@pytest.mark.parametrize("manager", ["his-net", "his-hdc", "mdp-hdc"])
def test_in_the_lesson_the_pomdp_recovers_and_the_mdp_is_lost_whichever_leads(client, manager):
    call = client.open(manager=manager, explain=True)
    leader = client.request("POST", f"/api/calls/{call}/lesson").json()["turns"][-1]["explanation"]
    recovered, lost = (leader["rival"], leader) if manager == "mdp-hdc" else (leader, leader["rival"])
    assert (recovered["verdict"]["wrong"], recovered["verdict"]["missing"]) == RIGHT
    assert lost["verdict"]["wrong"]
    assert lost["verdict"]["missing"] == lost["verdict"]["meant"]


def test_a_domain_with_too_few_values_says_why_it_has_no_lesson(village_client):
    refusal = village_client.request("POST", f"/api/calls/{village_client.open()}/lesson").json()
    assert "an attribute with 3 values" in refusal["error"]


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
    nothing = WordsInNoise()
    nothing.text = "a hotel"
    conversation.commit(conversation.propose(nothing, typed=False))
    turn = conversation.say("in the east")
    assert faults(turn, turn.meant, pomdp) == ([], ["type: hotel"])


def test_nobody_is_judged_once_the_caller_has_spoken_aloud(pomdp, mdp):
    conversation = WebConversation(pomdp, mdp, mdp)
    conversation.commit(conversation.propose([("a hotel", 0.9)]))
    turn = conversation.say("in the east")
    assert turn.rival
    assert not turn.meant
