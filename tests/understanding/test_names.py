import random

import pytest

from sds.acts import read_act
from sds.understanding import Parser
from sds.understanding.names.numerals import spoken_number
from sds.understanding.names.spoken import ways_to_say
from sds.words import normalise

RULES = """
    entity -> venue(name, type, area, phone, addr) 1
    type -> bar() 0.3
    type -> restaurant(food) 0.4
    type -> hotel() 0.3
    area = (north | south)
    food = (Italian | Thai)
"""
PHRASES = """
%import english.everyday
%import thesaurus (PHONE, ADDR, ASK_ADDR)
phone: PHONE
addr: ADDR
ask_addr: ASK_ADDR
name_the_quay: "the key"
"""
NAMES = """
    Pier 1; Pier 12; Studio 154; Dock 101; Bistro 1920; 5th Avenue Diner; Henry VIII; Charles V; Seven Bells
    M32; Cafe 24/7; St. Anne's Tavern; Mill St Cafe; Bridge Street Deli; Dr. Pickle; Mt Hope Inn; J.K. Grill
    BBQ Shed; Fish & Ships; O'Malley's; Café Müller; Schöne Aussicht; Weißes Rössl; Łódź Kitchen
    Bean House (north); Bean House (Mill Road); Plymouth Central Library; North Bar; The Italian Restaurant
    The Place; Good Morning; Green Door; Kings Shilling; Crown Hotel; Crown and Anchor; Hilton Garden Quays
    The Fitzwilliam Museum; Acorn Guesthouse; A and B Lodge; Planters; The Quay; Noodle Bar; Helsinki Sushi Co
"""


def town(make_domain, names):
    domain = make_domain(RULES, [{"name": name, "type": "bar"} for name in names])
    (domain.grammars / "phrases.lark").write_text(PHRASES)
    return Parser(domain)


def listed(text):
    return [part.strip() for line in text.strip().splitlines() for part in line.split(";")]


def named(parser, said, asked=None, typed=True):
    act = parser.parse([(said, 1.0)], asked and read_act(asked), typed=typed)[0][0]
    values = (item.value for part in act.parts for item in part.items if item.attribute == "name")
    return [value for value in values if value]


@pytest.fixture(scope="module")
def village(make_domain):
    return town(make_domain, listed(NAMES))


@pytest.fixture(scope="module")
def city(make_domain):
    """The village, and thousands of names that are made of everyday words."""
    words = listed("""
        good; food; friend; dinner; family; quiet; garden; view; night; coffee; happy; hour; little; wife
        table; lunch; trip; work; weekend; birthday; party; music; live; open; late; fresh; local; old
        new; best; time; day; week; next; walk; car; kids; hungry; really; great; idea; moment; second; meal
    """)
    made = {" ".join(random.Random(seed).sample(words, 1 + seed % 3)).title() for seed in range(6000)}
    return town(make_domain, [*listed(NAMES), *sorted(made)])


SAID_AS = """
    pier one = Pier 1; pier 12 = Pier 12; pier twelve = Pier 12; studio one fifty four = Studio 154
    studio one five four = Studio 154; studio a hundred and fifty four = Studio 154; studio 154 = Studio 154
    dock one oh one = Dock 101; dock one zero one = Dock 101; bistro nineteen twenty = Bistro 1920
    bistro 1920 = Bistro 1920; fifth avenue diner = 5th Avenue Diner; the 5th ave diner = 5th Avenue Diner
    henry the eighth = Henry VIII; henry 8 = Henry VIII; henry viii = Henry VIII
    charles the fifth = Charles V
    charles v = Charles V; 7 bells = Seven Bells; m thirty two = M32; cafe twenty four seven = Cafe 24/7
    saint anne's tavern = St. Anne's Tavern; st annes = St. Anne's Tavern; mill street cafe = Mill St Cafe
    bridge st deli = Bridge Street Deli; doctor pickle = Dr. Pickle; mount hope inn = Mt Hope Inn
    jk grill = J.K. Grill; j k grill = J.K. Grill; b b q shed = BBQ Shed; the barbecue shed = BBQ Shed
    fish and ships = Fish & Ships; fish n ships = Fish & Ships; o malley = O'Malley's; omalleys = O'Malley's
    cafe mueller = Café Müller; cafe muller = Café Müller; schoene aussicht = Schöne Aussicht
    weisses rossl = Weißes Rössl; lodz kitchen = Łódź Kitchen; the central library = Plymouth Central Library
    north bar = North Bar; hotel crown = Crown Hotel; the hilton = Hilton Garden Quays; planters = Planters
    the fitzwilliam = The Fitzwilliam Museum; the fitzwiliam museum = The Fitzwilliam Museum
    acorn guest house = Acorn Guesthouse; a and b lodge = A and B Lodge; the key = The Quay
    bean house north = Bean House (north); bean house on mill road = Bean House (Mill Road)
    kings shiling = Kings Shilling; the shilling = Kings Shilling; gren door = Green Door
"""


@pytest.mark.parametrize(("said", "name"), [case.split(" = ") for case in listed(SAID_AS)])
def test_a_name_is_found_as_people_say_it(village, city, said, name):
    for parser in (village, city):
        assert named(parser, f"what's the phone number of {said}") == [name]


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("where is bean house", ["Bean House (north)", "Bean House (Mill Road)"]),
        ("where is the crown", ["Crown Hotel", "Crown and Anchor"]),
    ],
)
def test_what_several_names_share_gives_them_all(village, said, names):
    assert named(village, said) == names


@pytest.mark.parametrize("lead", ["I'd like some information on", "let's try", "we plan to visit"])
def test_an_ordinary_word_is_a_name_where_a_venue_is_the_object(village, lead):
    assert named(village, f"{lead} planters") == ["Planters"]


@pytest.mark.parametrize(
    "said",
    listed("""
        a bar in the north; where is the bar in the north; an Italian restaurant; I want an Italian Restaurant
        good morning; what's the address of the place; a noodle bar; a cheap noodle bar; a bar in Helsinki
        what's the address of Burger King; where is the green market; where is the Ritz; a hotel with a garden
        where is pier thirteen; I really want good food; my wife and I are hungry; somewhere with live music
        we are planning a birthday party next week; that's a great idea; I want coffee; is it open late
        a table for dinner with my family; I'm looking for lunch; I am on a work trip; one moment
    """),
)
@pytest.mark.parametrize("typed", [True, False])
def test_ordinary_talk_names_nothing(village, city, said, typed):
    assert named(village, said, typed=typed) == named(city, said, typed=typed) == []


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("I'm looking for North Bar", "North Bar"),
        ("a bar called the place", "The Place"),
        ("green door's address", "Green Door"),
        ("I'm looking for green door", "Green Door"),
        ("is there an O'Malley's", "O'Malley's"),
    ],
)
def test_the_sentence_shows_that_ordinary_words_are_a_name(city, said, name):
    assert named(city, said) == [name]


def test_a_word_answers_which_one(village):
    asked = 'select(name="Crown Hotel",name="Crown and Anchor")'
    assert named(village, "anchor", asked) == ["Crown and Anchor"]


def test_a_misheard_name_is_found_by_its_sound(village, city):
    for parser in (village, city):
        assert named(parser, "where is the fits william museum", typed=False) == ["The Fitzwilliam Museum"]


def test_every_number_is_read_back_from_its_words():
    for number in random.Random(0).sample(range(30_000), 500):
        words = normalise(str(number)).split()
        end, spellings = spoken_number(words, 0)
        assert (end, spellings[0]) == (len(words), str(number))


def test_recognisers_expect_each_name_as_it_is_said_and_that_is_understood(village):
    expected = village.phrases()
    assert {"dock one oh one", "henry the eighth", "mill street cafe", "bean house"} <= set(expected)
    for name in listed(NAMES):
        for said in ways_to_say(name):
            assert said in expected
            assert name in named(village, f"a bar called {said}")


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("the number for seven eleven", ["7-Eleven"]),
        ("the number for three sixty", ["360"]),
        ("the number for bistro 17", ["Bistro One Seven"]),
        ("where is sergeant peppers", ["Sgt. Pepper's"]),
        ("Louis XIV's phone number", ["Louis XIV"]),
        ("does Graves have a phone?", ["Graves Sports Centre"]),
        ("where is my Indigo?", ["my Indigo Kongresshaus"]),
        ("the second one", []),
        ("yes please", []),
    ],
)
def test_a_name_is_found_as_people_say_it_and_captures_no_everyday_answer(make_domain, said, names):
    known = """7-Eleven; 360; Bistro One Seven; Sgt. Pepper's; Louis XIV; Graves Sports Centre
        my Indigo Kongresshaus; Bar 21; Yes Please; The Quay"""
    assert named(town(make_domain, listed(known)), said) == names


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("I preferred O'Malley's to that", ["O'Malley's"]),
        ("how much is it to get into Acorn?", ["Acorn Guesthouse"]),
        ("is the Fitzwilliam one of them?", ["The Fitzwilliam Museum"]),
        ("a bar in Plymouth", []),
        ("I'm looking for Sushi", []),
    ],
)
def test_a_capital_marks_a_short_name_but_no_town_or_dish(make_domain, said, names):
    domain = make_domain(
        RULES + "type -> guesthouse() 0.1", [{"name": name, "type": "bar"} for name in listed(NAMES)]
    )
    (domain.grammars / "phrases.lark").write_text(PHRASES)
    assert named(Parser(domain), said) == names
