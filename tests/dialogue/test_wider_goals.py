"""Every manager holds bounds, wider searches and long goals, and lets go of what the caller has left."""

from random import Random

import numpy as np
import pytest

from sds.acts import Act, ActType, Item, read_act
from sds.acts.wider import Paraphrase
from sds.dialogue.his import prior
from sds.dialogue.his.partitions import Partitioning
from sds.dialogue.manager import Move
from sds.dialogue.registry import load_manager

BOCHKA = "inform(type=restaurant,food=Indian,area=central,pricerange=cheap)"
FEATURES = [f"feature{number}" for number in range(20)]


@pytest.fixture(scope="module", params=["mdp-hdc", "mdp-tra", "his-hdc", "his-tra", "his-net"])
def manager(request, domain):
    return load_manager(request.param, domain)


def converse(manager, *turns, confidence=1.0):
    """The last reply and the likeliest goal. A turn is an act, or a system act and the answer to it."""
    state, move = manager.start(), Move(read_act("hello()"))
    for turn in turns:
        move, said = (Move(read_act(turn[0])), turn[1]) if isinstance(turn, tuple) else (move, turn)
        state = manager.hear(manager.said(state, move), [(read_act(said), confidence)])
        move = manager.choose(state)
    return move.act, set(manager.goals(state, 1)[0].constraints)


def items(text):
    return set(read_act(f"inform({text})").items)


@pytest.mark.parametrize("confidence", [1.0, 0.85])
@pytest.mark.parametrize(
    ("first", "then", "goal"),
    [
        ("price>20", "price<60", "price>20,price<60"),
        ("price>20,price<60", "price<50", "price>20,price<50"),
        ("stars>=2", "stars=3", "stars=3"),
        ("price<40", "mentions=pool", "price<40,mentions=pool"),
    ],
)
def test_a_later_wish_makes_a_bound_more_exact(manager, first, then, goal, confidence):
    turns = f"inform(type=hotel,{first})", ("request(area)", f"inform({then})")
    assert converse(manager, *turns, confidence=confidence)[1] == items(f"type=hotel,{goal}")


@pytest.mark.parametrize(
    ("first", "then", "goal"),
    [
        ("price<40", "inform(price<60)", "price<60"),
        ("price<40", "inform(price>60)", "price>60"),
        ("stars=3", "inform(stars>=4)", "stars>=4"),
        ("price<40", "inform(price=dontcare)", "price=dontcare"),
        ("price<40", "deny(price<40)", ""),
        ("mentions=pool", "inform(mentions!=view)", "mentions=pool,mentions!=view"),
        ("area=east,area=west", "inform(stars>2)", "area=east,area=west,stars>2"),
    ],
)
def test_what_a_later_wish_leaves_of_the_goal(manager, first, then, goal):
    assert converse(manager, f"inform(type=hotel,{first})", then)[1] == items(f"type=hotel,{goal}")


def test_a_doubtful_bound_is_confirmed_and_then_met(domain):
    manager = load_manager("his-hdc", domain)
    state = manager.said(manager.start(), Move(read_act("hello()")))
    heard = [(read_act("inform(type=hotel,price<40)"), 0.5), (read_act("inform(type=hotel,price<14)"), 0.1)]
    state = manager.hear(state, [*heard, (read_act("inform(type=hotel)"), 0.35)])
    question = manager.choose(state)
    assert question.act == read_act("confirm(price<40)")
    state = manager.hear(manager.said(state, question), [(read_act("affirm(area=dontcare)"), 0.95)])
    assert items("type=hotel,price<40") <= set(manager.goals(state, 1)[0].constraints)


def test_a_new_search_after_there_is_no_other_starts_afresh(manager):
    assert converse(manager, BOCHKA, "reqalts()")[0].is_no_match
    assert converse(manager, BOCHKA, "reqalts()", "inform(type=hotel)")[1] == items("type=hotel")


@pytest.mark.parametrize("before", [(), (BOCHKA,)])
@pytest.mark.parametrize("another", ["reqalts()", "negate()"])
def test_anything_else_after_a_name_keeps_to_its_type(manager, before, another):
    reply, goal = converse(manager, *before, 'inform(name="Hotel President")', another)
    assert Item("type", "hotel") in goal
    assert Item("type", "restaurant") not in reply.items


def test_a_name_hides_the_wishes_that_it_overrides(manager):
    assert converse(manager, BOCHKA, 'request(addr,name="Hotel President")')[1] == items(
        'name="Hotel President"'
    )


def test_a_question_waits_for_the_search_that_it_came_with_and_no_other(manager):
    asked = "request(phone,type=hotel)"
    assert "phone" in str(converse(manager, asked, ("request(area)", "inform(area=north)"))[0])
    unanswered = ("inform(name=none,type=hotel)", BOCHKA)
    assert "phone" not in str(converse(manager, asked, unanswered)[0])


def test_a_no_to_a_choice_refuses_all_of_it(manager):
    turns = "inform(type=bar,area=east)", ("select(area=east,area=west)", "negate()")
    assert converse(manager, *turns)[1] == items("type=bar")


def test_one_caller_never_sees_the_words_of_another(domain):
    manager = load_manager("his-hdc", domain)
    manager.hear(manager.start(), [(Act(ActType.INFORM, (Item("type", Paraphrase("hotel", "a bed")),)), 1)])
    [hotel] = converse(manager, "inform(type=hotel)")[1]
    assert type(hotel.value) is str


@pytest.fixture(scope="module")
def showroom(make_domain):
    rng = Random(0)
    rules = f"entity -> venue(name, type, {', '.join(FEATURES)}) 1\ntype -> car() 0.5\ntype -> van() 0.5\n"
    rules += "".join(f"{feature} = (red | green | blue)\n" for feature in FEATURES)
    colours = ["red", "green", "blue"]
    venues = [
        {"name": f"Model {number}", "type": ["car", "van"][number % 2]}
        | {
            feature: rng.sample(colours, rng.choice([0, 1, 1, 2])) if number else "red"
            for feature in FEATURES
        }
        for number in range(500)
    ]
    return make_domain(rules, venues)


@pytest.mark.parametrize("confidence", [1.0, 0.85])
@pytest.mark.parametrize("at_once", [20, 3, 1])
@pytest.mark.parametrize("name", ["his-net", "his-hdc", "mdp-hdc"])
def test_a_goal_with_twenty_attributes_loses_none(showroom, name, at_once, confidence):
    wishes = ["type=car", *(f"{feature}=red" for feature in FEATURES)]
    groups = [",".join(wishes[start : start + at_once]) for start in range(0, len(wishes), at_once)]
    turns = [(f"request({group.split('=')[0]})", f"inform({group})") for group in groups]
    manager = load_manager(name, showroom)
    assert converse(manager, *turns, confidence=confidence)[1] == items(",".join(wishes))


def test_a_new_search_clears_all_twenty(showroom):
    manager, wishes = load_manager("his-hdc", showroom), ",".join(f"{feature}=red" for feature in FEATURES)
    assert converse(manager, f"inform(type=car,{wishes})")[0].venue == "Model 0"
    assert converse(manager, f"inform(type=car,{wishes})", "inform(type=van)")[1] == items("type=van")


def test_pooling_the_venues_of_a_large_domain_leaves_the_prior_as_it_is(showroom, monkeypatch):
    axes = {
        "type": ("van",),
        "feature1": ("red", "blue"),
        "feature2": ("dontcare", "red"),
        "name": ("Model 7",),
    }
    pooled = prior.GoalPrior(showroom).of_partitions(Partitioning(axes))
    monkeypatch.setattr(prior, "_FEW_COMPONENTS", 1000)
    assert np.allclose(pooled, prior.GoalPrior(showroom).of_partitions(Partitioning(axes)), atol=0, rtol=1e-9)
