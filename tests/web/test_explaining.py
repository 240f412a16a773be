"""Every number and reason that the page shows is true."""

import json
import math
import shutil

import pytest

from sds.acts import read_act
from sds.domain import Venue, Venues
from sds.domain.places import Coordinates
from sds.web.explaining.glosses import act_in_words
from sds.web.explaining.maps import HEIGHT, WIDTH, MapMaker
from tests.web.server import serving


def named(explanation):
    return [venue["name"] for venue in explanation["matched"]["venues"] if venue["named"]]


def steps(explanation):
    return [step["name"] for step in explanation["steps"]]


@pytest.mark.parametrize("manager", ["his-net", "his-hdc", "mdp-hdc"])
def test_alternatives_take_nothing_from_the_belief_in_a_value(client, manager):
    turns = "a hotel with at least two stars", "in the east or the west or the centre"
    values = client.explain(*turns, manager=manager)[-1]["values"]
    expected = {"type: hotel": 1, "stars: at least 2": 1, "area: central or east or west": 1}
    assert values == pytest.approx(expected, abs=0.01)


def test_the_belief_in_a_value_counts_the_goals_that_are_not_listed(client):
    areas = [[f"a hotel in the {area}", 0.19] for area in ("east", "west", "north", "south", "centre")]
    prices = [[price, 0.3] for price in ("cheap", "expensive", "moderately priced")]
    last = client.explain(areas, prices)[-1]
    assert sum(goal["p"] for goal in last["goals"]) < 0.6
    assert last["values"]["type: hotel"] > 0.9
    assert not last["at_least"]


@pytest.mark.parametrize("manager", ["his-net", "mdp-hdc"])
def test_the_panels_follow_the_reply_to_a_named_venue(client, manager):
    last = client.explain("a cheap Chinese restaurant", "Where is the museum?", manager=manager)[-1]
    assert (last["matched"]["count"], named(last)) == (1, ["Museum"])
    assert list(last["values"]) == ["name: Museum"]


def test_each_alternative_is_listed_first_and_marked(client):
    call = client.open(explain=True)
    client.turn(call, text="a hotel")
    turns = [client.turn(call, text="anything else?").json() for _ in range(11)]
    offers = [turn for turn in turns if read_act(turn["system_act"]).venue]
    assert len(offers) > 6
    for turn in offers:
        assert (
            [read_act(turn["system_act"]).venue] == named(turn["explanation"]) == [turn["venues"][0]["name"]]
        )


def test_a_name_with_a_comma_is_marked(village_client):
    assert named(village_client.explain("a hot, spicy cafe")[0]) == ["Salt, Pepper"]


def test_the_closest_thing_to_a_failed_search_is_shown_as_outside_the_goal(client):
    (turn,) = client.explain("Spanish food in the north")
    assert [(venue["named"], venue["fits"]) for venue in turn["matched"]["venues"]] == [(True, False)]
    assert steps(turn) == ["Say that nothing matches", "Suggest the closest thing"]


def test_help_is_put_down_to_its_true_cause(client):
    _, _, unasked, asked = client.explain("a cheap Chinese restaurant", "lol", "lol", "help")
    assert steps(unasked) == steps(asked) == ["Explain what can be said"]
    assert (
        unasked["why"] == "The words meant nothing to the system. The turn before wasn't understood either."
    )
    assert asked["why"] == "The caller asked for help."


def test_each_act_of_a_reply_is_explained_in_the_order_said(client):
    listing, ranking = client.explain("list the hotels with a gym", "what is the cheapest hotel")
    assert steps(listing) == ["Admit what it doesn't know", "List the matches"]
    assert len(named(listing)) == 3
    assert steps(ranking) == ["Rank the matches", f"Tell of {named(ranking)[0]}"]


@pytest.mark.parametrize(
    ("act", "words"),
    [
        ("inform(stars>=2,stars<=4)&request(phone)", "wants stars: at least 2 and at most 4; asks for phone"),
        ("inform(area=west,area=east,food!=Indian)", "wants area: east or west, food: not Indian"),
        ("deny(food=Indian,food=Italian)", "objects, and wants food: Italian, not Indian"),
        ("request(phone,ref=first)", "asks for phone (the first one)"),
        ('inform(type=bar,ref=near,ref="name=Museum")', "wants type: bar, near Museum"),
        ('request(rank="lowest price",list=name)', "asks for the lowest price, a list of the matches"),
        ("inform(mentions=pool,unknown=gym)", "wants mentioning “pool”, “gym” (not in the table)"),
        ("inform(=dontcare)", "wants anything"),
    ],
)
def test_an_act_reads_as_plain_words(domain, act, words):
    assert act_in_words(read_act(act), domain.ontology) == words


def test_a_recording_is_explained_by_its_own_domain_and_noise(client):
    *_, second_failure, offer = (
        turn["explanation"] for turn in client.get("/api/recordings/village").json()["turns"]
    )
    assert "wasn't understood either" in second_failure["why"]
    assert (offer["matched"]["count"], offer["matched"]["total"], named(offer)) == (1, 4, ["Salt, Pepper"])
    assert offer["noise"] == {"snr": 30, "noise": "white"}
    assert offer["written"] == "a hot, spicy cafe"


def test_a_recording_whose_domain_has_gone_claims_no_matches(recordings, village, tmp_path):
    log = shutil.copytree(recordings / "village", tmp_path / "call") / "call.jsonl"
    log.write_text(
        log.read_text().replace(json.dumps(str(village.folder)), json.dumps(str(tmp_path / "gone")))
    )
    with serving(tmp_path) as client:
        offer = client.get("/api/recordings/call").json()["turns"][-1]
    assert offer["explanation"]["matched"] is offer["belief"][0]["matches"] is None


def test_the_map_has_north_up_and_a_true_scale(village_client, village):
    matched = village_client.explain("a cafe near the Station")[0]["matched"]
    drawing = matched["map"]
    station, cafe = drawing["marks"]
    assert (station["name"], station["origin"], cafe["name"]) == ("Station", True, "Salt, Pepper")
    assert cafe["at"][1] < station["at"][1]
    metres_per_unit = drawing["scale"]["metres"] / drawing["scale"]["length"]
    for venue, dot in zip(("Salt, Pepper", "Kettle"), sorted(drawing["matches"]), strict=True):
        metres = village.venues.metres_between(*map(village.venues.named, (venue, "Station")))
        assert math.dist(dot, station["at"]) * metres_per_unit == pytest.approx(metres, rel=0.03)
    assert matched["credit"] == "© The parish"


def test_matches_without_a_position_are_counted_and_a_town_without_any_has_no_map(village_client, client):
    assert village_client.explain("a cafe")[0]["matched"]["map"]["unplaced"] == 1
    assert client.explain("a bar")[0]["matched"]["map"] is None


def test_the_map_of_a_city_is_small_and_holds_all_of_it_even_across_the_date_line():
    longitudes = [(179.9 + step / 1000 + 180) % 360 - 180 for step in range(200)]
    positions = [Coordinates(row / 1000, longitude) for row in range(100) for longitude in longitudes]
    venues = Venues([Venue(str(position), {}, position) for position in positions], [])
    drawing = MapMaker(venues).draw(venues.everything, [], None)
    assert 500 < len(drawing["matches"]) < 2000
    assert all(0 < x < WIDTH and 0 < y < HEIGHT for x, y in drawing["matches"])
    assert drawing["scale"]["metres"] == 5000
