"""The moves that are open to `his-net`, whatever its network has learned."""

from itertools import pairwise
from random import Random

import pytest

from sds import Conversation, DialogueSystem
from sds.acts import NAME, ActType, Item, read_act
from sds.callers.noisy_line import ErrorModel
from sds.dialogue.manager import GREETING, Initiative, Move
from sds.dialogue.policies.options import Option
from sds.dialogue.registry import TRAINED, for_whole_turns
from sds.training.evaluation import Bench, Condition

BOCHKA = "inform(name=Bochka,type=restaurant,food=Indian,area=central)"
INDIAN = "inform(type=restaurant,food=Indian,area=central)"


@pytest.fixture
def moves(domain):
    """The open moves after a dialogue of the caller's turns, each an act and a score, and the system's."""

    def after(*turns, town=domain):
        seen, pick = [], []

        def chooser(features, allowed):
            seen[:] = allowed
            return pick[-1] if pick else allowed[0]

        manager = for_whole_turns(TRAINED["his-net"].build(town, chooser), town)
        state = manager.said(manager.start(), GREETING)
        for turn in turns:
            is_system = isinstance(turn, str)
            state = (
                manager.said(state, Move(read_act(turn)))
                if is_system
                else manager.hear(state, [(read_act(turn[0]), turn[1])])
            )
        only = manager.choose(state)
        return {option: pick.append(option) or manager.choose(state) for option in list(seen)} or {None: only}

    return after


def attributes(move):
    return {item.attribute for item in move.act.items}


def test_in_noise_an_offer_can_bring_out_what_was_not_heard(moves):
    found = moves((INDIAN, 0.6))
    assert 1 <= len(attributes(found[Option.OFFER_IN_FULL]) - attributes(found[Option.OFFER])) <= 3


@pytest.mark.parametrize("confidence", [1, 0.88])
def test_what_was_typed_or_heard_well_gets_no_extra_facts(moves, confidence):
    turns = [(INDIAN, confidence), BOCHKA, ("request(phone)", confidence)]
    assert Option.OFFER_IN_FULL not in moves(*turns[:1])
    assert [attributes(move) for move in moves(*turns).values()] == [{NAME, "phone"}]


def test_an_offer_does_not_leave_out_just_one_attribute(moves, make_domain):
    rules = (
        "entity -> hat(name, size, colour, felt) 1\nsize = (s | l)\ncolour = (red | tan)\nfelt = (wool | fur)"
    )
    hats = make_domain(rules, [{"name": "Bowler", "size": "s", "colour": "red", "felt": "fur"}])
    (offer,) = moves(("inform(size=s,colour=red)", 1), town=hats).values()
    assert Item("felt", "fur") in offer.act.items


def test_a_value_that_keeps_failing_gets_candidates_that_are_new(moves):
    misheard = [("inform(food=Greek)", 0.6), "confirm(food=Greek)", ("negate()", 0.9), "request(food)"]
    found = moves(("inform(type=restaurant)", 0.95), "request(food)", *misheard, ("inform(food=Greek)", 0.5))
    named = found[Option.NAME_CANDIDATES]
    assert (named.act.type, named.initiative, attributes(named)) == (
        ActType.SELECT,
        Initiative.MIXED,
        {"food"},
    )
    assert Item("food", "Greek") not in named.act.items
    assert any(move.act.requested not in ((), ("food",)) for move in found.values())


def test_when_nothing_is_heard_it_can_guess_at_a_request_or_ask_something_new(moves):
    found = moves((INDIAN, 0.9), BOCHKA, ("null()", 0.5), "repeat()", ("null()", 0.5))
    assert {"addr", "phone"} & attributes(found[Option.GIVE_DETAILS])
    assert found[Option.ANOTHER_VENUE].act.venue != "Bochka"
    assert found[Option.NARROW_OTHERWISE].act.requested


def test_a_question_that_was_answered_unclearly_is_not_put_again_at_once(moves):
    found = moves(("inform(type=restaurant)", 0.95), "request(food)", ("inform(food=French)", 0.3))
    assert read_act("request(food)") not in [move.act for move in found.values()]


def test_a_correction_gets_a_better_offer_and_no_more_questions(moves):
    (move,) = moves(("inform(type=restaurant)", 1), BOCHKA, ("negate(pricerange=moderate)", 1)).values()
    assert Item("pricerange", "moderate") in move.act.items
    assert move.act.venue


def test_no_offer_breaks_an_exclusion_or_a_bound(moves):
    for wish in ('near="Westside Shopping",area!=west', "price<2"):
        assert all(move.act.is_no_match for move in moves((f"inform(type=restaurant,{wish})", 1)).values())


def test_no_policy_can_confirm_or_pad_typed_input(domain):
    rng = Random(0)
    bench = Bench.of(TRAINED["his-net"].build(domain, lambda _, allowed: rng.choice(allowed)), domain)
    turns = list(bench.turns(Condition(ErrorModel(0), 150)))
    assert not {turn.system_act.type for turn in turns} & {ActType.CONFIRM, ActType.SELECT, ActType.REPEAT}
    for turn, following in pairwise(turns):
        if turn.said.type is ActType.REQUEST:
            assert {item.attribute for item in following.system_act.items} <= {NAME, *turn.said.requested}


def test_a_doubtful_second_name_is_asked_about_and_the_first_is_not_described_again(domain):
    conversation = Conversation(DialogueSystem.load(domain))
    for heard in (
        [('inform(name="The Regent")', 0.95)],
        [('inform(name="Ville House")', 0.5), ("null()", 0.4)],
    ):
        conversation.commit(turn := conversation.propose_acts([(read_act(act), p) for act, p in heard]))
    assert "Ville House" in turn.text
