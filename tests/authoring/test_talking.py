"""A new domain is talked to as it comes."""

import pytest

from sds import Conversation, DialogueSystem
from sds.acts import read_act
from sds.authoring import create_domain

INNS = """\
Name,Address,Wifi,Sauna,Licensed,Price double,Price single,Postcode,Beds
Inn A,1 Mill Road,no,no,yes,,40,AB1,20
""" + "".join(f"Inn {letter},2 Elm Way,yes,no,yes,71,40,AB2,30\n" for letter in "BCDEFGH")


@pytest.mark.parametrize(
    ("acts", "reply"),
    [
        ("inform()", "Inn A is at 1 Mill Road."),
        ('inform(name="Inn B")', "Inn B has wifi. It is at 2 Elm Way."),
        (
            'request(price_double,name="Inn B")',
            "Inn B charges 71 for a double room. It charges 40 for a single room.",
        ),
        ('request(price_double,name="Inn A") > request(beds)', "Inn A has 20 beds."),
        ('request(price_double,name="Inn A")', "Inn A charges 40 for a single room."),
        ('inform(name="Inn A") > reqmore()', "Inn A charges 40 for a single room. It has 20 beds."),
    ],
)
def test_features_and_constants_are_not_pressed_on_the_caller(imported, acts, reply):
    conversation = Conversation(DialogueSystem.load(imported(INNS, "inns.csv").domain))
    for act in acts.split(" > "):
        turn = conversation.propose_acts([(read_act(act), 1.0)])
        conversation.commit(turn)
    assert reply in turn.text
    assert "licensed" not in turn.text


def test_a_venue_that_has_closed_is_said_to_have(imported):
    domain = imported("Library name,Year closed,Hours,Address\nStoke,2017,,1 Mill Road\nEfford,,9-5,").domain
    conversation = Conversation(DialogueSystem.load(domain))
    assert "closed permanently" in conversation.say("tell me about Stoke").text
    assert "closed permanently" in conversation.say("is it open on Monday?").text


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("where is Perk Up", "Which do you mean: SW 5th Ave or State St?"),
        ("which has the most seats?", "Joe's is the store with the most seats."),
        ("the oldest store", "Joe's is the oldest store."),
        ("which store closes the latest on Monday", "Perk Up (SW 5th Ave) is the latest-closing store."),
        ("where is Joe's", "Joe's is on Mill Lane."),
    ],
)
def test_a_chain_is_named_by_its_stores_and_ranked_in_plain_words(imported, said, reply):
    table = """\
Store,Address,Seats,Year opened,Mon,Tue
Perk Up,120 SW 5th Ave,40,2001,6am-6pm,6am-6pm
Perk Up,410 State St,12,2010,5am-5pm,closed
Joe's,Mill Lane,80,1990,7am-3pm,7am-3pm
"""
    assert reply in Conversation(DialogueSystem.load(imported(table).domain)).say(said).text


def test_the_day_of_a_ranking_is_the_day_of_the_next_question(imported):
    domain = imported("Store,Mon,Tue\nPerk Up,6am-6pm,7am-6pm\nJoe's,8am-3pm,9am-8pm\n").domain
    conversation = Conversation(DialogueSystem.load(domain))
    conversation.say("which closes latest on Tuesday?")
    assert conversation.say("when does it open?").text == "Joe's is open on Tuesday from 9 a.m."


SEASIDE = """\
Name,Category,Facilities
Cliff Gardens,park,toilets
Bay Green,park,toilets
The Anchor,pub,parking
The Ship,pub,wifi
The Bell,pub,wifi
The Swan,pub,parking
"""


def test_a_verb_is_not_taken_for_the_kind_of_venue_that_is_spelled_like_it(imported):
    conversation = Conversation(DialogueSystem.load(imported(SEASIDE).domain))
    conversation.say("tell me about the Anchor")
    assert conversation.say("can I park there?").text == "Yes, The Anchor has parking."
    assert "Cliff Gardens" in conversation.say("is there a park?").text


def test_a_spelling_by_sound_never_gives_an_ordinary_word_a_meaning(tmp_path):
    (tmp_path / "places.csv").write_text(SEASIDE)
    made = create_domain(
        tmp_path / "places.csv", tmp_path / "domain", unknown=lambda words: set(words) - {"wife"}
    )
    assert made.unknown_words["wifi"] == "wife"
    turn = Conversation(DialogueSystem.load(made.domain)).say("a pub for my wife")
    assert turn.acts[0][0] == read_act("inform(category=pub)")


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("how many take under an hour", "just one walk"),
        ("how many take less than 100 minutes", "two walks"),
        ("how many take over two hours", "Black Tor"),
        ("I've only got one hour", "Mill Pond"),
        ("the longest walk", "Black Tor is the longest walk."),
    ],
)
def test_a_time_is_bounded_in_hours_or_minutes_whichever_the_table_has(imported, said, reply):
    table = "Walk,Length (miles),Time (hours)\nMill Pond,1.5,0.75\nBluebell Wood,3,1.5\nBlack Tor,9,5.5\n"
    text = Conversation(DialogueSystem.load(imported(table).domain)).say(said).text
    assert reply in text and "Sorry" not in text
