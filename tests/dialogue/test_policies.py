"""How the managers behave for people, who are less forgiving than the simulated user."""

from random import Random

import pytest

from sds.acts import NAME, NONE, ActType, Item, read_act
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.manager import GREETING
from sds.dialogue.mdp.manager import MdpManager
from sds.dialogue.registry import load_manager
from sds.training.evaluation import Bench, Condition

NAMES = ["mdp-hdc", "mdp-tra", "his-hdc", "his-tra-2007", "his-tra", "his-net"]
BOCHKA = "inform(type=restaurant,food=Indian,area=central)"


@pytest.fixture(scope="module", params=NAMES)
def manager(request, domain):
    return load_manager(request.param, domain)


def reply(manager, *turns):
    """The last system act. A turn is an act, or a dictionary of acts and their confidences."""
    state, move = manager.start(), GREETING
    for turn in turns:
        heard = turn.items() if isinstance(turn, dict) else [(turn, 1.0)]
        state = manager.hear(manager.said(state, move), [(read_act(act), p) for act, p in heard])
        move = manager.choose(state)
    return move.act


def exchanges(manager, domain, error_rate, dialogues):
    return list(Bench.of(manager, domain).turns(Condition(ErrorModel(error_rate), dialogues)))


def test_a_vague_wish_gets_a_question_and_a_clear_one_an_offer(manager):
    assert reply(manager, "inform(type=restaurant)").requested
    assert reply(manager, BOCHKA).venue == "Bochka"


def test_a_caller_who_has_set_a_price_is_not_asked_for_a_price_range(manager):
    assert (
        "pricerange"
        not in reply(manager, "inform(type=restaurant,price>=12)", "inform(area=dontcare)").requested
    )


def test_questions_are_answered_and_nothing_more(manager):
    assert str(reply(manager, BOCHKA, "request(phone)")) == "inform(name=Bochka,phone=728-52-52)"
    assert str(reply(manager, BOCHKA, {"request(phone)": 0.8})) == "inform(name=Bochka,phone=728-52-52)"
    assert reply(manager, BOCHKA, "confirm(pricerange=cheap)").type is ActType.AFFIRM
    assert reply(manager, "request(name=Europa,addr)").venue == "Europa"


def test_corrections_alternatives_and_second_venues(manager):
    assert reply(manager, BOCHKA, "negate(area=south)").venue == "Taj Mahal"
    assert reply(manager, BOCHKA, "inform(area=dontcare)", "reqalts()").venue == "Taj Mahal"
    assert (
        reply(manager, BOCHKA, "request(phone)", "inform(type=hotel,area=north)").venue == "Hotel President"
    )


def test_how_about_after_a_no_match_may_lead_back_to_the_same_venue(manager):
    assert reply(manager, BOCHKA, "inform(area=north)").is_no_match
    assert reply(manager, BOCHKA, "inform(area=north)", "reqalts(area=central)").venue == "Bochka"


def test_it_hangs_up_only_when_it_is_sure(manager):
    assert reply(manager, BOCHKA, "bye()").type is ActType.BYE
    assert reply(manager, BOCHKA, "thankyou()", "negate()").type is ActType.BYE
    assert reply(manager, BOCHKA, "request(phone)", {"bye()": 0.8}).type is ActType.BYE
    assert reply(manager, BOCHKA, {"bye()": 0.7}).type is not ActType.BYE


def test_certain_input_is_never_checked(manager, domain):
    kinds = {exchange.system_act.type for exchange in exchanges(manager, domain, 0, 100)}
    assert not kinds & {ActType.CONFIRM, ActType.SELECT, ActType.REPEAT, ActType.BYE}


def test_whatever_it_hears_it_says_only_what_is_true(manager, domain):
    for act, _, _ in exchanges(manager, domain, 0.5, 40):
        if act.is_no_match:
            assert not domain.venues.matching(item for item in act.items if item != Item(NAME, NONE))
        elif act.venue and act.type in (ActType.INFORM, ActType.AFFIRM, ActType.NEGATE):
            venue = domain.venues.named(act.venue)
            assert all(
                venue.meets(i) or (i.value == NONE and not venue.values(i.attribute)) for i in act.items
            )


def test_the_four_tiers(domain):
    manager = MdpManager(domain)
    replies = [reply(manager, {"inform(type=bar)": p}).type for p in (0.1, 0.2, 0.6, 0.95)]
    assert replies == [ActType.REPEAT, ActType.CONFIRM, ActType.CONFREQ, ActType.REQUEST]


def test_an_mdp_forgets_what_it_rejects_and_what_the_caller_denies(domain):
    manager = MdpManager(domain)
    assert reply(manager, {"inform(food=Greek)": 0.1}, "inform(music=Rap)").venue == "Number One"
    assert reply(manager, {"inform(food=Greek)": 0.2}, "negate()", "inform(music=Rap)").venue == "Number One"
    assert reply(manager, {"inform(food=Greek)": 0.2}, "affirm()").is_no_match


def test_the_default_answers_both_of_two_likely_questions(domain):
    answer = reply(load_manager(None, domain), BOCHKA, {"request(phone)": 0.5, "request(addr)": 0.45})
    assert [item.attribute for item in answer.items] == [NAME, "phone", "addr"]


def test_the_default_offers_nothing_on_the_strength_of_noise(domain):
    manager, rng = load_manager(None, domain), Random(0)
    for _ in range(50):
        attribute = rng.choice(list(domain.ontology.values))
        noise = {
            f'inform({attribute}="{rng.choice(domain.ontology.values[attribute])}")': 0.15,
            "null()": 0.8,
        }
        assert reply(manager, noise).type is not ActType.INFORM


def test_the_default_does_not_ignore_a_surprising_wish_that_it_heard_clearly(domain):
    answer = reply(load_manager(None, domain), BOCHKA, "request(phone)", {"inform(type=hotel)": 0.8})
    assert Item("type", "hotel") in answer.items


def test_the_default_takes_a_clear_okay_for_one(domain):
    assert reply(load_manager(None, domain), BOCHKA, "request(phone)", {"ack()": 0.8}).type is ActType.REQMORE


def test_the_default_does_not_give_the_same_fact_a_third_time(domain):
    third = reply(load_manager(None, domain), BOCHKA, *[{"request(stars)": 0.9}] * 3)
    assert str(third) != "inform(name=Bochka,stars=1)"
