"""Searching by street, from the caller's words to the reply."""

import pytest

from sds import Conversation, DialogueSystem
from sds.authoring import create_domain
from sds.domain.addresses import AddressIndex

TOWN = """\
Name,Type,Area,Address,Description
Red Kite,cafe,north,"2 Mill Rd, Oldfield",It has a garden.
Blue Lamp,cafe,south,Kaivokatu 7 B,It has a piano.
Mill Road Tavern,bar,south,9 St Anne's Street,It has a garden.
Green Door,bar,west,"4 Mill Rd, Oldfield",It has a piano.
"""


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    folder = tmp_path_factory.mktemp("streets")
    (folder / "town.csv").write_text(TOWN)
    create_domain(folder / "town.csv", folder / "town")
    return DialogueSystem.load(folder / "town")


@pytest.mark.parametrize(
    ("address", "streets", "localities"),
    [
        ("167-171 Armada Way", ["Armada Way"], []),
        ("Bulevardi 16 B", ["Bulevardi"], []),
        ("Chapel Street, Devonport", ["Chapel Street"], ["Devonport"]),
        ("74 Mill Road Old Town", ["Mill Road"], ["Old Town"]),
        ("120 SW 5th Ave, Salem 97301", ["SW 5th Ave", "5th Ave"], ["Salem"]),
    ],
)
def test_an_address_is_cut_into_its_streets_and_localities(address, streets, localities):
    parts = AddressIndex([[address]]).parts.values()
    assert [part.name for part in parts if part.is_street] == streets
    assert [part.name for part in parts if not part.is_street] == localities


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("a bar on Mill Road", "Green Door is"),
        ("a cafe in Oldfield", "Red Kite is"),
        ("a bar on Saint Annes St", "Mill Road Tavern is"),
        ("a cafe on Kaivokattu", "Blue Lamp is"),
        ("a bar on West Street", "I don't know of any bar on West Street."),
        ("how many places are there in Oldfield", "two places in Oldfield"),
        ("tell me about Blue Lamp > is it on Mill Road?", "No. Blue Lamp is at Kaivokatu 7 B."),
        ("tell me about Red Kite > is it on Mill Road?", "Yes."),
        ("tell me about Red Kite > a bar on the same street", "Green Door is"),
        ("is there a garden at Mill Road Tavern?", "Mill Road Tavern"),
        ("a cafe on Mill Road > what about Kaivokatu", "Blue Lamp is"),
        ("a cafe on Mill Road > what about the south", "Blue Lamp is"),
        ("a cafe in the south > how about on Mill Road", "Red Kite is"),
        ("a bar with a garden > on Mill Road", 'any bar on Mill Rd that mentions "garden"'),
    ],
)
def test_a_street_is_searched_like_any_value(system, said, reply):
    conversation = Conversation(system)
    *_, last = [conversation.say(turn).text for turn in said.split(" > ")]
    assert reply in last


def test_a_misheard_street_is_found_by_its_sound(system):
    (best, _), *_ = system.parser.parse([("a cafe on kai vo cat to", 0.8)])
    assert str(best) == 'inform(type=cafe,mentions="address=Kaivokatu")'
