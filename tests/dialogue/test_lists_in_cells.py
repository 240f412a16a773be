"""Where a cell lists several values, "and" wants them all and "or" any."""

import random
from itertools import combinations

import pytest

from sds import Conversation, DialogueSystem
from sds.acts import read_act

AMENITIES = {
    "Swan Hotel": {"wifi", "parking"},
    "Crown Inn": {"wifi", "pool", "gym"},
    "Bell Lodge": {"parking", "pool"},
    "Harbour View": {"wifi", "parking", "pool"},
    "Old Mill": {"wifi"},
    "Park House": {"gym", "parking"},
    "Rose Court": {"wifi", "gym"},
    "Elm Rooms": {"parking"},
}


@pytest.fixture(scope="module")
def hotels(sds, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hotels")
    rows = (f"{name},{'; '.join(sorted(own))}" for name, own in AMENITIES.items())
    (folder / "hotels.csv").write_text("\n".join(["name,amenities", *rows]))
    sds("new-domain", folder / "hotels.csv", folder / "domain")
    return folder / "domain"


@pytest.fixture(scope="module", params=["his-net", "his-hdc", "mdp-hdc"])
def system(request, hotels):
    return DialogueSystem.load(hotels, request.param)


def offered_after(system, *turns):
    """Every venue that the system offers as a match, until it has no other."""
    conversation, names = Conversation(system), set()
    *_, turn = map(conversation.say, turns)
    while turn.system_act.venue:
        names.add(turn.system_act.venue)
        turn = conversation.say("anything else?")
    return names


def test_the_offers_are_the_venues_with_all_that_is_wanted_and_nothing_unwanted(system):
    rng, amenities = random.Random(0), ["wifi", "parking", "pool", "gym"]
    for wanted in [*combinations(amenities, 2), *combinations(amenities, 3)]:
        unwanted = rng.choice([None, *(one for one in amenities if one not in wanted)])
        wish = "somewhere with " + " and ".join(wanted) + (f" but no {unwanted}" if unwanted else "")
        expected = {name for name, own in AMENITIES.items() if own >= set(wanted) and unwanted not in own}
        assert offered_after(system, wish) == expected, wish


@pytest.mark.parametrize("addition", ["and a gym", "it must also have a gym", "I need a gym too"])
def test_a_later_turn_adds_to_the_wish(system, addition):
    assert offered_after(system, "somewhere with a pool", addition) == {"Crown Inn"}


@pytest.mark.parametrize(
    ("dialogue", "words"),
    [
        ("how many have a gym and a pool", "just one hotel with a gym and a pool"),
        ("how many have a gym or a pool", "five hotels with a gym or a pool"),
        (
            "with a gym, a pool and parking",
            "no hotel with a gym, parking and a pool. The closest match is Crown Inn",
        ),
        ("Crown Inn > does it have a gym and a pool", "Yes, Crown Inn has a gym and a pool."),
        ("Crown Inn > does it have parking and a pool", "No, Crown Inn doesn't have parking."),
    ],
)
def test_replies_keep_and_apart_from_or(system, dialogue, words):
    *_, last = map(Conversation(system).say, dialogue.split(" > "))
    assert words in last.text


def test_a_correction_rules_out_no_venue_that_has_both(system):
    act = Conversation(system).say("a pool, not a gym").acts[0][0]
    assert act == read_act("inform(amenities=pool,amenities!=gym)")
