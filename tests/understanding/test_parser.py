import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.acts import NULL, Item, read_act
from sds.understanding import Parser
from sds.understanding.phrasal.patterns import Patterns
from sds.understanding.phrasal.tokens import Kind, Token
from sds.words import normalise


@pytest.fixture(scope="module")
def parser(domain):
    return Parser(domain)


def cases(table):
    return [tuple(part.strip() for part in line.split("|")) for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("said", "act"),
    cases("""
        Hi, I'm after a cheap place to sleep        | hello(pricerange=cheap,type=hotel)
        I'm starving                                | inform(type=restaurant)
        a 4-star hotel in the town center           | inform(stars=4,type=hotel,area=central)
        three or four stars                         | inform(stars=3,stars=4)
        a pub not far from the station              | inform(type=bar,near="Railway Station")
        a bar near my hotel                         | inform(type=bar,ref="type=hotel",ref=near)
        near the Royal Hotel                        | inform(near="Royal Hotel")
        where is the museum                         | request(addr,name=Museum)
        what's the number and address of Murphy's   | request(phone,addr,name=Murphys)
        how much does it cost                       | request(price)
        what sort of music do they have             | request(music)
        is the Bochka Indian                        | confirm(name=Bochka,food=Indian)
        it's in the centre, isn't it                | confirm(area=central)
        I can't afford anything expensive           | inform(pricerange!=expensive)
        neither rock nor jazz                       | inform(music!=Rock,music!=Jazz)
        I don't want an expensive hotel             | inform(pricerange!=expensive,type=hotel)
        far from the castle                         | inform(near!=Castle)
        Chinese, no sorry, Thai                     | inform(food=Thai)
        no, I said Spanish                          | negate(food=Spanish)
        a hotel, and the area doesn't matter        | inform(type=hotel,area=dontcare)
        the music doesn't matter if you can         | inform(music=dontcare)
        what else is there I don't care about stars | reqalts(stars=dontcare)
        it needn't be by the park                   | inform(near=dontcare)
        I don't mind how much it costs              | inform(pricerange=dontcare)
        I have no preference                        | inform(=dontcare)
        something cheaper                           | reqalts(ref="lower price",ref="lower pricerange")
        any bars other than Planters                | reqalts(type=bar,name!=Planters)
        what else have you got                      | reqalts()
        I didn't catch that                         | repeat()
        can you help me                             | help()
        can you help me find a pub                  | inform(type=bar)
        let's start over                            | restart()
        lovely, cheers, bye                         | bye()
        where is La Garonda                         | request(addr,name="La Garonde")
        itallian food                               | inform(food=Italian)
        okay, can I have the thingummy              | inform(unknown=thingummy)
        what's the weather like tomorrow            | request(unknown=weather)
        I'm allergic to fish                        | inform(food!=fish)
        I don't drink beer, find me a bar           | inform(drinks!=beer,type=bar)
        I'm American and I need a hotel             | inform(type=hotel)
        a hotel with more than three stars          | inform(type=hotel,stars>3)
        two stars or fewer                          | inform(stars<=2)
        please don't hang up                        | null()
        where is the Hilton                         | request(addr,unknown=hilton)
        what's the phone number of McDonald's       | request(phone,unknown=mcdonalds)
        what's the phone number of the venue        | request(phone)
        I watched a good film yesterday             | null()
        my brother lives in the north of Scotland   | null()
    """),
)
def test_a_sentence_gives_its_act(parser, said, act):
    assert parser.parse([(said, 1.0)], typed=True)[0][0] == read_act(act)


@pytest.mark.parametrize(
    ("asked", "said", "act"),
    cases("""
        request(stars)                   | three          | inform(stars=3)
        request(food)                    | three          | null()
        request(stars)                   | a cheap one    | inform(pricerange=cheap)
        confreq(type=bar,area)           | any            | inform(area=dontcare)
        request(near)                    | the park       | inform(near=Park)
        request(pricerange)              | middle         | inform(pricerange=moderate)
        request(area)                    | middle         | inform(area=central)
        select(food=Indian,food=Italian) | the second one | inform(food=Italian)
        select(food=Indian,food=Italian) | the third one  | null()
        confirm(food=Indian)             | okay           | affirm()
        confirm(food=Indian)             | not really     | negate()
        request(task)                    | a pub          | inform(type=bar)
    """),
)
def test_a_bare_answer_is_read_by_the_question(parser, asked, said, act):
    assert parser.parse([(said, 1.0)], read_act(asked))[0][0] == read_act(act)


def test_equal_acts_are_summed_and_not_renormalised(parser):
    acts = parser.parse([("a hotel", 0.4), ("a bar", 0.25), ("er a pub", 0.25)])
    assert [(str(act), p) for act, p in acts] == [("inform(type=bar)", 0.5), ("inform(type=hotel)", 0.4)]


def test_a_misheard_name_does_not_lose_the_question(parser):
    heard = [("the phone number of the hilton", 0.4), ("the phone number of the kiln", 0.4)]
    assert parser.parse(heard)[0][0] == read_act("request(phone)")


def test_an_unknown_name_that_the_hypotheses_agree_on_was_said(parser):
    heard = [("the phone number of the hilton", 0.6), ("the phone number for the hilton", 0.3)]
    assert parser.parse(heard)[0][0] == read_act("request(phone,unknown=hilton)")


def test_no_words_give_null(parser):
    assert parser.parse([]) == [(NULL, 1.0)]


def test_a_sound_alike_is_less_sure_than_the_word(parser):
    act, sure = parser.parse([("near the sinema", 1.0)])[0]
    assert act == read_act("inform(near=Cinema)")
    assert 0.5 < sure < 1


def test_samples_are_understood_and_cover_the_domain(parser, domain):
    heard = set()
    for sentence in set(parser.sample(random.Random(0), 6000)):
        act = parser.parse([(sentence, 1.0)], read_act("request(stars)"), typed=True)[0][0]
        assert sentence == normalise(sentence)
        assert act != NULL, sentence
        heard.update(act.items)
    values = domain.ontology.values
    assert heard >= {Item(attribute, value) for attribute in values for value in values[attribute]}


def test_samples_hold_the_wider_acts(parser):
    acts = " ".join(
        str(parser.parse([(said, 1.0)], typed=True)[0][0]) for said in parser.sample(random.Random(0), 4000)
    )
    for wider in ("&", "price<", "stars>", "list=", "count=", "rank=", "ref=", "mentions=", "unknown="):
        assert wider in acts


def test_samples_follow_the_question(parser):
    asked = read_act("request(food)")
    acts = [parser.parse([(said, 1.0)], asked)[0][0] for said in parser.sample(random.Random(0), 200, asked)]
    assert sum(any(item.attribute == "food" for item in act.items) for act in acts) > 120


def test_a_name_that_the_recogniser_lacks_is_spelled_by_sound(parser):
    sentences = parser.sample(random.Random(0), 2000, knows=lambda word: word != "bochka")
    assert not any("bochka" in sentence for sentence in sentences)
    assert any(parser.parse([(sentence, 1.0)])[0][0].venue == "Bochka" for sentence in sentences)


def test_every_sequence_of_tokens_is_accepted():
    patterns, rng = Patterns(), random.Random(0)
    tokens = [Token(kind) for kind in Kind if kind not in (Kind.FILLER, Kind.HINT, Kind.NOUN)]
    for _ in range(2000):
        assert patterns.phrases(tuple(rng.choices(tokens, k=6)))


WORDS = (  # noqa: SIM905
    "not no any or near far from the a cheap bar three star food price castle is it what about i don't mind "
    "need want first second sorry but besides other how much where yes bye thanks hungry blah muzeum"
).split()


@given(
    st.text() | st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join),
    st.sampled_from(["hello()", "request(stars)", "confirm(type=bar)", "select(food=Thai,food=fish)"]),
)
def test_any_text_gives_acts_of_the_domain(parser, domain, text, asked):
    acts = parser.parse([(text, 0.8)], read_act(asked))
    assert sum(p for _, p in acts) == pytest.approx(0.8)
    assert all(domain.ontology.known(act) == act for act, _ in acts)
    assert 0 <= parser.completeness(text, read_act(asked)) <= 1
