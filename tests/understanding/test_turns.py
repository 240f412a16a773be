"""Whole turns and their acts. In `turns/`, a line that begins with @ gives the system's last act."""

import random
from itertools import chain, product
from pathlib import Path

import pytest

from sds.acts import read_act
from sds.authoring import Choices, create_domain
from sds.domain import load_domain
from sds.understanding import Parser
from sds.understanding.phrasal.forms import standard
from sds.understanding.phrasal.syntax.numbers import read_number
from sds.understanding.phrasal.syntax.tagger import class_rules

FLATS = """\
name,area,number_of_beds,number_of_baths,furnished,pets_allowed,wheelchair_access,rent,floor_size,rating,year_built,hours
Flat 1,Lakeside,2,1,yes,no,yes,$1200,55 sqm,4.1,1998,Mo-Fr 09:00-17:00
Flat 2,Hilltop,3,2,no,yes,no,$1850,82 sqm,4.6,2012,Mo-Sa 08:00-22:00
Flat 3,Lakeside,1,1,yes,yes,limited,$900,38 sqm,3.9,1975,24/7
Flat 4,Hilltop,4,3,no,no,yes,$2600,120 sqm,4.8,2020,Tu-Su 10:00-18:00
"""
SIGHTS = """\
name,category,free_entry,good_for_kids,price_range,smoke_free
Old Mill,Gallery,yes,no,inexpensive,yes
B12,Gallery,no,yes,expensive,no
Paws,Zoo,no,yes,moderate,yes
Fins,Zoo,yes,yes,inexpensive,no
"""
COACHES = """\
name,from_city,to_city,leaving_time,arrival_time,fare,fare_type,number_of_seats,driver,toilet
Arrow,Leeds,New York,08:00,11:00,$20,Saver,8,Ann Lee,yes
Comet,New York,Bath,09:30,12:15,$35,Flexible,16,Bob Ray,no
Dart,Bath,Leeds,13:00,17:45,$15,Saver,40,Cy Moss,yes
Flyer,Leeds,Bath,18:00,22:30,$25,Flexible,50,Di Fox,no
"""
SONGS = """\
name,artist,album,genre,year
Slow River,Nova,Nova,Country,2011
Open Road,Train,Open Road,Pop,2014
Ember,Yes,Thank You,Country,2016
Something Else,Nova,Home,Pop,2019
"""


def turns(name):
    asked, cases = None, []
    for line in (Path(__file__).with_name("turns") / name).read_text("utf-8").splitlines():
        if line.startswith("@"):
            asked = read_act(line[1:].strip())
        elif "|" in line:
            said, act = map(str.strip, line.split("|"))
            cases.append(pytest.param(asked, said, act, id=said))
    return cases


@pytest.fixture(scope="module")
def town(domain):
    return Parser(domain)


def parser_for(table, name, tmp_path_factory, searchable=None):
    folder = tmp_path_factory.mktemp(name)
    (folder / f"{name}.csv").write_text(table, encoding="utf-8")
    create_domain(folder / f"{name}.csv", folder / name, Choices(searchable=searchable))
    return Parser(load_domain(folder / name))


@pytest.fixture(scope="module")
def flats(tmp_path_factory):
    return parser_for(FLATS, "flats", tmp_path_factory)


@pytest.fixture(scope="module")
def sights(tmp_path_factory):
    return parser_for(SIGHTS, "sights", tmp_path_factory)


@pytest.fixture(scope="module")
def coaches(tmp_path_factory):
    return parser_for(COACHES, "coaches", tmp_path_factory, ["from_city", "to_city", "fare_type", "toilet"])


@pytest.fixture(scope="module")
def songs(tmp_path_factory):
    return parser_for(SONGS, "songs", tmp_path_factory, ["artist", "album", "genre"])


@pytest.mark.parametrize(("asked", "said", "act"), turns("town.txt"))
def test_a_typed_turn_gives_its_acts(town, asked, said, act):
    assert str(town.parse([(said, 1.0)], asked, typed=True)[0][0]) == act


@pytest.mark.parametrize(("asked", "said", "act"), turns("flats.txt"))
def test_a_new_domain_needs_no_phrases_of_its_own(flats, asked, said, act):
    assert str(flats.parse([(said, 1.0)], asked, typed=True)[0][0]) == act


@pytest.mark.parametrize(("asked", "said", "act"), turns("sights.txt"))
def test_a_heading_is_told_from_chat_that_shares_its_words(sights, asked, said, act):
    assert str(sights.parse([(said, 1.0)], asked, typed=True)[0][0]) == act


@pytest.mark.parametrize(("asked", "said", "act"), turns("coaches.txt"))
def test_attributes_of_one_sort_are_told_apart_by_the_words_round_them(coaches, asked, said, act):
    assert str(coaches.parse([(said, 1.0)], asked, typed=True)[0][0]) == act


@pytest.mark.parametrize(("asked", "said", "act"), turns("songs.txt"))
def test_a_title_is_told_from_talk_in_the_same_words(songs, asked, said, act):
    assert str(songs.parse([(said, 1.0)], asked, typed=True)[0][0]) == act


def test_every_typed_number_is_read_back():
    rng = random.Random(0)
    numbers = [
        *range(130),
        *rng.sample(range(130, 100_000), 300),
        *(rng.randrange(1, 999) / 10 for _ in range(50)),
    ]
    for number in numbers:
        words = standard(f"{number:g}")
        assert read_number(words) == (pytest.approx(number), len(words)), words


def test_turns_spliced_at_random_give_acts_of_the_domain(town, domain):
    rng, cases = random.Random(0), [case.values for case in turns("town.txt")]
    for _ in range(400):
        (asked, first, _), (_, second, _) = rng.sample(cases, 2)
        words = first.split()[: rng.randrange(8)] + second.split()[rng.randrange(4) :]
        acts = town.parse([(" ".join(words), 0.8)], asked, typed=rng.random() < 0.5)
        assert sum(p for _, p in acts) == pytest.approx(0.8)
        assert all(domain.ontology.known(act) == act == read_act(str(act)) for act, _ in acts), words


@pytest.mark.parametrize("asked", [None, read_act("hello()")])
def test_each_phrase_of_the_word_classes_can_be_a_turn_by_itself(town, sights, asked):
    for parser, phrase in product([town, sights], chain.from_iterable(class_rules().values())):
        assert sum(p for _, p in parser.parse([(phrase, 1.0)], asked, typed=True)) == pytest.approx(1), phrase


def test_a_turn_may_hold_any_number_of_everyday_titles(songs):
    act, _ = songs.parse([("by yes " * 1400, 1.0)], typed=True)[0]
    assert str(act) == "inform(artist=Yes)"
