"""Typed dialogues, with the hand-crafted manager and with the default one."""

import pytest

from sds import Conversation, DialogueSystem
from sds.acts import read_act


@pytest.fixture(scope="module", params=["his-hdc", None])
def system(request, domain):
    return DialogueSystem.load(domain, request.param)


@pytest.fixture
def conversation(system):
    return Conversation(system)


def last_reply(conversation, *lines):
    return [conversation.say(line) for line in lines][-1].text


def test_a_whole_call(conversation):
    assert "Jasonville" in conversation.greet().text
    assert "Char Sue" in conversation.say("I'd like a cheap Chinese restaurant").text
    assert conversation.say("What's the phone number?").text == "The phone number of Char Sue is 728-15-23."
    assert conversation.say("Thank you, goodbye").ended


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["a chinese restaurant", "how about russian food in the west"], "Siberian Tiger"),
        (["a cheap restaurant with italian food in the west", "no, in the centre"], "Hole in the Wall"),
        (["a french restaurant in the centre", "anything else"], "La Garonde"),
        (["a chinese restaurant", "anything else"], "Char Sue is the only Chinese restaurant."),
        (["where is the youth hostel"], "Youth Hostel is on Short Street."),
        (["does europa serve wine"], "No, Europa doesn't serve wine. It serves cocktails."),
        (["a chinese restaurant", "is it in the centre"], "Yes, Char Sue is in the centre."),
        (["a chinese restaurant", "does it play jazz"], "I don't know"),
        (["a chinese restaurant", "address and phone number please"], "728-15-23"),
        (
            ["a cheap chinese restaurant", "the address", "I also need a five star hotel in the east"],
            "Royal Hotel",
        ),
        (["a french restaurant in the centre that isn't expensive"], "Chez Sergu"),
        (["a spanish or chinese restaurant"], "Char Sue is a Chinese restaurant"),
        (["tell me about bochka", "I want a russian restaurant in the east"], "Saint Petersburg"),
        (["what's the phone number of a chinese restaurant"], "728-15-23"),
        (["I want spanish food"], "Sorry, there is no Spanish restaurant. The closest match is"),
        (["a chinese restaurant in the north", "what's the phone number"], "Char Sue is 728-15-23"),
    ],
)
def test_what_callers_do(conversation, lines, expected):
    assert expected in last_reply(conversation, *lines)


def test_repeat_help_and_start_again(conversation):
    offer = conversation.say("a chinese restaurant").text
    assert conversation.say("sorry, can you repeat that").text == offer
    assert "For example" in conversation.say("help").text
    assert "728-15-23" in conversation.say("what's the phone number").text
    assert conversation.say("start again").as_json()["belief"] == [{"goal": {}, "p": 1.0, "grounding": {}}]


def mumble(conversation):
    turn = conversation.propose([("colourless green ideas", 0.9)])
    conversation.commit(turn)
    return turn


def test_nonsense_changes_nothing_and_the_question_is_put_again(conversation):
    asked = conversation.say("a hotel")
    turn = mumble(conversation)
    assert turn.rejected
    assert turn.goals == asked.goals
    assert turn.sentences[-1].text == asked.sentences[-1].text


def test_turns_that_go_unheard_never_bring_unasked_facts_or_another_venue(conversation):
    conversation.commit(conversation.propose([("a cheap chinese restaurant", 0.9)]))
    for _ in range(6):
        conversation.commit(turn := conversation.propose([], typed=False))
        assert turn.text.startswith("Sorry, I didn't catch that.")
        assert turn.system_act.venue is None


def test_a_caller_who_keeps_going_unheard_is_asked_something_new_each_time(conversation):
    conversation.commit(conversation.propose([("a moderately priced three star restaurant", 0.9)]))
    said = []
    for _ in range(5):
        conversation.commit(turn := conversation.propose([], typed=False))
        said.append(turn.system_act)
    assert len(set(said)) == len(said)
    assert any(act.requested == ("area",) for act in said)


def test_a_caller_who_would_take_any_type_of_venue_can_still_be_prompted(conversation):
    conversation.commit(conversation.propose_acts([(read_act("inform(type=dontcare,drinks=wine)"), 1.0)]))
    for _ in range(4):
        conversation.commit(turn := conversation.propose([], typed=False))
    assert turn.text.startswith("Sorry, I didn't catch that.")
    assert turn.system_act.requested


def test_a_caller_who_does_not_say_where_they_are_is_not_asked_again(conversation):
    assert "where you are" in conversation.say("a tourist attraction nearby").text
    assert "where you are" not in conversation.say("in the south please").text


def test_a_second_apology_says_what_to_say(conversation):
    first, second = mumble(conversation), mumble(conversation)
    assert first.rejected and second.rejected
    assert "a hotel, a restaurant or a bar" in second.text
    assert "a hotel" not in first.text


def test_a_second_search_is_believed_at_a_real_recognisers_confidence(conversation):
    last_reply(conversation, "a chinese restaurant", "what's the phone number")
    assert conversation.propose([("i also need a hotel", 0.8)]).as_json()["belief"][0]["goal"] == {
        "type": "hotel"
    }


def test_an_exclusion_lapses_when_the_caller_stops_caring(conversation):
    assert conversation.say("a french restaurant, not expensive").as_json()["belief"][0]["goal"][
        "pricerange"
    ] == ("!=expensive")
    assert "La Garonde" in last_reply(conversation, "any price range", "anything else")


def test_silence_draws_prompts_and_then_a_goodbye(conversation):
    turns = []
    for _ in range(3):
        turns.append(conversation.propose_silence())
        conversation.commit(turns[-1])
    assert [turn.ended for turn in turns] == [False, False, True]
    assert "a hotel, a restaurant or a bar" in turns[0].text


def test_a_reply_that_is_not_committed_leaves_no_trace(conversation):
    conversation.propose([("a chinese restaurant", 1.0)])
    assert conversation.say("a hotel").as_json()["belief"][0]["goal"] == {"type": "hotel"}


@pytest.mark.parametrize(("played", "heard"), [(0.05, False), (0.4, True)])
def test_an_offer_counts_only_once_its_name_has_been_played(conversation, played, heard):
    offer = conversation.propose([("a french restaurant in the centre", 1.0)])
    conversation.commit(offer, played)
    assert (conversation.say("something else").system_act.venue != offer.system_act.venue) == heard


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("an expensive french restaurant > to expensive", "Chez Sergu"),
        ("what's the weather like tomorrow", '"weather"'),
        ("are you a robot", "automated"),
        ("tell me about europa > can i bring my dog", '"dog"'),
        ("somewhere with a spa", "Royal Hotel"),
        ("tell me about the regent > tell me about ville house > go back to the one before", "The Regent is"),
        ("a bar in the north > a cheap hotel > what was the bar's address", "North Road"),
        ("does bochka serve wine > what about europa", "No, Europa"),
    ],
)
def test_a_turn_that_is_heard_clearly_is_answered_as_a_typed_one_is(said, reply):
    conversation = Conversation()
    for words in said.split(" > "):
        turn = conversation.propose([(words, 0.96)])
        conversation.commit(turn)
    assert reply in turn.text


def test_a_doubtful_name_is_checked_and_not_overruled_by_the_last_one():
    conversation = Conversation()
    conversation.say("tell me about the Regent")
    assert "Ville House" in conversation.propose([("tell me about ville house", 0.6)]).text


def test_hypotheses_that_spell_an_unknown_word_alike_agree_on_it():
    heard = [("i fancy peruvian food", 0.5), ("i fancy perruvian food", 0.45)]
    assert "I don't know about" in Conversation().propose(heard).text


def test_a_likely_name_is_answered_whatever_the_other_hypotheses_say_of_the_type():
    heard = [("where is bar metropol", 0.92), ("where is a bar", 0.03), ("where is the bar", 0.02)]
    assert "Main Square" in Conversation().propose(heard).text
