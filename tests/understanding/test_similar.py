import json
import os

import pytest

from sds.acts import Item, read_act
from sds.understanding import Parser
from sds.understanding.similar import encoder

RULES = """
    entity -> room(name, city, style, view, pets_allowed, furnished, owner, notes) 1
    city = ("San Francisco" | "New York" | "Los Angeles" | "Las Vegas" | Philadelphia | Spalding)
    style = (cheap | expensive | modern | historic)
    view = (forest | sea | mountain)
    pets_allowed = (yes | no)
    furnished = (yes | no)
"""
ROOMS = [
    {"name": "Alpha", "notes": "Guests go punting from the lawn. It is next to a park"},
    {"name": "Beta", "notes": "You can swim in the lake"},
]


@pytest.fixture(scope="module")
def town(domain):
    return Parser(domain)


@pytest.fixture(scope="module")
def rooms(make_domain):
    domain = make_domain(RULES, ROOMS)
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    return Parser(domain)


def items(parser, said):
    act = parser.parse([(said, 1.0)], typed=True)[0][0]
    return [item for part in act.parts for item in part.items]


def found(parser, said):
    return {f"{item.attribute}={item.value}" for item in items(parser, said) if item.attribute != "unknown"}


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("I need somewhere to crash tonight", "type=hotel"),
        ("I'd like some prawns", "food=fish"),
        ("I want some tacos", "food=Mexican"),
        ("I want to see a film", "name=Cinema"),
        ("where can I store my bags", "mentions=luggage"),
        ("somewhere to swim", "mentions=pool"),
        ("where can I change money?", "mentions=money"),
        ("I'm vegetarian", "mentions=without meat"),
        ("something without meat", "mentions=without meat"),
        ("somewhere with a DJ", "mentions=djs"),
        ("somewhere for an early train", "mentions=early train"),
    ],
)
def test_a_paraphrase_or_a_description_is_found_in_the_town(town, said, value):
    assert found(town, said) == {value}


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("a room in the woods", "view=forest"),
        ("a pricey room", "style=expensive"),
        ("an inexpensive room", "style=cheap"),
        ("an unfurnished room", "furnished=no"),
        ("a room in SF", "city=San Francisco"),
        ("a room in SFO", "city=San Francisco"),
        ("a room in san fran", "city=San Francisco"),
        ("a room in NYC", "city=New York"),
        ("a room in Manhattan", "city=New York"),
        ("a room in la", "city=Los Angeles"),
        ("a room at LAX", "city=Los Angeles"),
        ("a room in Vegas", "city=Las Vegas"),
        ("a room in Philly", "city=Philadelphia"),
    ],
)
def test_any_domain_gains_paraphrases_and_short_forms_unedited(rooms, said, value):
    assert found(rooms, said) == {value}


@pytest.mark.parametrize(
    "wish",
    [
        "Ethiopian food",
        "Peruvian food",
        "Polish food",
        "a gym",
        "a sauna",
        "the Hilton",
        "air conditioning",
        "an Irish one",
        "a toilet",
        "coffee",
        "loud music",
        "an oov",
        "to buy shoes",
        "a sea view",
        "one in Paris",
        "some vodka",
        "a lift",
    ],
)
def test_a_sibling_is_no_paraphrase(town, wish):
    assert found(town, f"I want {wish}") - {"type=restaurant"} == set()


@pytest.mark.parametrize(
    "wish", ["in Boston", "in San Antonio", "in York", "in DC", "with a spa", "with parking"]
)
def test_an_unknown_place_or_feature_is_not_a_known_one(rooms, wish):
    assert found(rooms, f"a room {wish}") == set()


@pytest.mark.parametrize(
    ("said", "wrong"),
    [
        ("is there parking", "Park"),
        ("will it rain", "water"),
        ("my car broke down", "expensive"),
        ("where can I watch a film", "catch"),
    ],
)
def test_a_word_with_a_sense_of_its_own_is_not_taken_for_its_relative(town, said, wrong):
    assert wrong not in [item.value for item in items(town, said)]


@pytest.fixture(scope="module")
def high_street(make_domain):
    kinds = ("dentist", "casino", "bakery", "hairdresser", "bank", "museum", "hotel")
    rules = f"entity -> place(name, type, phone) 1\ntype = ({' | '.join(kinds)})"
    domain = make_domain(rules, [{"name": "Alpha", "type": "hotel"}])
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    return Parser(domain)


@pytest.mark.parametrize(
    ("said", "values"),
    [
        ("I have a toothache", {"type=dentist"}),
        ("I want to gamble", {"type=casino"}),
        ("I need to get my hair cut", {"type=hairdresser"}),
        ("I need a plumber", set()),
        ("I don't want to gamble", set()),
        ("my flight was late", set()),
    ],
)
def test_a_whole_clause_may_call_for_a_kind_of_venue(high_street, said, values):
    act = high_street.parse([(said, 1.0)], read_act("hello()"), typed=True)[0][0]
    assert {f"{item.attribute}={item.value}" for item in act.valued if item.attribute != "unknown"} == values


@pytest.mark.parametrize(
    ("said", "act"),
    [
        ("how do I speak to them", "request(phone)"),
        ("do they have guinness", "request(drinks)&confirm(unknown=guinness)"),
        ("is it haunted", "confirm(unknown=haunted)"),
    ],
)
def test_a_loose_question_gets_the_nearest_fact_and_no_yes(town, said, act):
    assert str(town.parse([(said, 1.0)], typed=True)[0][0]) == act


@pytest.mark.parametrize(
    "said",
    [
        "what's the population",
        "what's the tax",
        "what's the deposit",
        "what's the chef's name",
        "what's the parking fee",
        "what's the room number",
        "call me a cab",
        "phone a doctor",
    ],
)
def test_a_question_is_never_changed_for_another_without_a_word(town, said):
    assert "unknown" in [item.attribute for item in items(town, said)]


def test_a_paraphrase_remembers_the_callers_words(town):
    (item,) = items(town, "somewhere to crash")
    assert (item, item.value.said) == (Item("type", "hotel"), "somewhere to crash")


def test_a_heard_paraphrase_keeps_its_doubt(town):
    acts = dict(town.parse([("somewhere to crash", 1.0)]))
    assert 0.3 < max(p for act, p in acts.items() if Item("type", "hotel") in act.items) < 0.95
    assert sum(acts.values()) == pytest.approx(1)


@pytest.mark.parametrize(("share", "is_matched"), [(0.3, True), (0.05, False)])
def test_a_rival_s_word_is_matched_by_meaning_only_if_the_list_gives_it_some_support(town, share, is_matched):
    acts = town.parse([("somewhere to go", 0.6), ("somewhere to crash", share)])
    assert any(Item("type", "hotel") in act.items for act, _ in acts) == is_matched


@pytest.mark.parametrize("lack", [{"HF_HUB_OFFLINE": "1"}, {"SDS_SIMILARITY_MODEL": "nowhere"}])
def test_without_the_model_one_line_says_so_and_the_grammar_works(sds, tmp_path, lack):
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path)} | lack
    done = sds("parse", "--json", input="a swanky hotel\na lavish bar\n", env=environment)
    hotel, bar = (json.loads(line)["acts"][0][0] for line in done.stdout.splitlines())
    assert "type=hotel" in hotel and "type=bar" in bar
    assert len(done.stderr.splitlines()) == 1
    assert "grammar alone" in done.stderr


def test_a_long_list_is_encoded_once(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_CACHE", str(tmp_path))
    shared, phrases = encoder.shared_encoder(), ["a", "b"] * 500
    vectors = shared.encode_stored(phrases)
    monkeypatch.setattr(shared, "encode", None)
    assert (shared.encode_stored(phrases) == vectors).all()


def test_a_synonym_that_values_share_means_any_of_them_and_a_district_is_found_in_names(make_domain):
    rules = "entity -> inn(name, style) 1\nstyle = (hotel | hostel)"
    domain = make_domain(rules, [{"name": "Wexcombe Arms", "style": "hotel"}])
    phrases = '%import english.everyday\nstyle_hotel: "digs" | "hostel"\nstyle_hostel: "digs"\n'
    (domain.grammars / "phrases.lark").write_text(phrases)
    parser = Parser(domain)
    assert found(parser, "I want digs") == {"style=hotel", "style=hostel"}
    assert found(parser, "a hostel in Wexcombe") == {"style=hostel", "mentions=wexcombe"}
