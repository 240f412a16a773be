"""The tracker of `his-net` expects a mishearing to recur, and lets an explicit correction win."""

import pytest

from sds.acts import Item, read_act
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.bigram import load_bigram
from sds.dialogue.his.grounding import Grounding, likeliest
from sds.dialogue.his.parameters import ROBUST, TrackerParameters
from sds.dialogue.his.tracker import Tracker

INDIAN = Item("food", "Indian")
MISHEARD = ("request(food)", {"inform(food=Indian)": 0.6})
REFUSED = ("confirm(food=Indian)", {"negate()": 0.95})
OFFER = "inform(name=Bochka,type=restaurant,food=Indian,pricerange=cheap)"


@pytest.fixture(scope="module")
def track(domain):
    trackers = {
        is_robust: Tracker(domain, ROBUST if is_robust else TrackerParameters(), load_bigram())
        for is_robust in (True, False)
    }

    def run(*turns, robust=True):
        belief = trackers[robust].start()
        for prompt, acts in turns:
            discourse = Discourse(read_act(prompt), read_act(prompt).venue)
            belief = trackers[robust].update(belief, discourse, [(read_act(a), p) for a, p in acts.items()])
        return belief

    return run


def test_the_same_error_twice_is_not_twice_the_evidence(track):
    def odds(times, robust):
        belief = track(*[MISHEARD] * times, robust=robust).marginals["food"]["Indian"]
        return belief / (1 - belief)

    assert 1 < odds(2, robust=True) / odds(1, robust=True) < 4
    assert odds(2, robust=False) / odds(1, robust=False) > 30


def test_a_yes_still_settles_a_value(track):
    belief = track(MISHEARD, ("confirm(food=Indian)", {"affirm(food=Indian)": 0.95}))
    assert belief.marginals["food"]["Indian"] > 0.95


def test_a_value_that_was_turned_down_gives_way_to_the_runner_up(track):
    again = ("request(food)", {"inform(food=Indian)": 0.6, "inform(food=Korean)": 0.3})
    assert track(MISHEARD, REFUSED, again).likeliest_value("food") == "Korean"
    assert track(MISHEARD, REFUSED, again, robust=False).likeliest_value("food") == "Indian"


@pytest.mark.parametrize("prompt", ["confirm(food=Indian)", OFFER, "inform(name=none,food=Indian)"])
@pytest.mark.parametrize("answer", ["negate(food=Indian)", "deny(food=Indian,food=Indian)"])
def test_a_no_with_the_same_mishearing_is_a_no(track, prompt, answer):
    belief = track(MISHEARD, (prompt, {answer: 0.85}))
    assert belief.likeliest_value("food") is None
    assert belief.hearings.refuted[INDIAN] > 0.5
    assert likeliest(belief.histories, INDIAN, None) is not Grounding.GRND


def test_typed_words_are_never_taken_for_a_mishearing(track):
    typed = ("request(food)", {"inform(food=Indian)": 1.0})
    assert track(typed, (OFFER, {"negate(food=Indian)": 1.0})).likeliest_value("food") == "Indian"
    assert track(typed, REFUSED, typed).marginals["food"]["Indian"] > 0.99


@pytest.mark.parametrize("misheard", ["dontcare", "cheap"])
@pytest.mark.parametrize(
    "correction", ["negate(pricerange=moderate)", "deny(pricerange=cheap,pricerange=moderate)"]
)
def test_an_explicit_correction_wins(track, misheard, correction):
    first = ("request(pricerange)", {f"inform(pricerange={misheard})": 0.85})
    assert track(first, (OFFER, {correction: 0.55})).likeliest_value("pricerange") == "moderate"


def test_what_is_left_of_a_garbled_value_is_no_question(track):
    assert Item("phone") not in track((OFFER, {"negate(phone)": 0.7})).histories


def test_failures_count_up_until_a_yes(track):
    turns = [MISHEARD, REFUSED, MISHEARD, ("request(food)", {"null()": 0.9})]
    counts = [track(*turns[:length]).hearings.failures["food"] for length in (1, 2, 3, 4)]
    assert counts == sorted(counts)
    assert counts[0] < 0.5
    assert counts[-1] > 3
    assert track(*turns, ("confirm(food=Korean)", {"affirm()": 0.99})).hearings.failures["food"] < 0.5


def test_a_faint_hearing_does_not_count_against_a_clear_one_later(track):
    faint = ("hello()", {"inform(type=restaurant)": 0.9, "inform(food=Indian)": 0.01})
    assert track(faint, ("request(area)", {"inform(food=Indian)": 0.85})).marginals["food"]["Indian"] > 0.7


def test_a_value_from_an_earlier_search_is_heard_afresh(track):
    first = ("hello()", {"inform(type=restaurant,pricerange=cheap)": 0.9})
    served = "inform(name=Bochka,phone=728-52-52)"
    at_once = track(first, (served, {"inform(type=hotel,pricerange=cheap)": 0.9}))
    later = track(
        first, (served, {"inform(type=hotel)": 0.95}), ("request(area)", {"inform(pricerange=cheap)": 0.9})
    )
    assert at_once.likeliest_value("pricerange") == later.likeliest_value("pricerange") == "cheap"


def test_a_caller_can_go_back_to_an_earlier_wish(track):
    turns = [
        ("hello()", {"inform(food=Indian)": 0.9}),
        (OFFER, {"reqalts(food=Thai)": 0.95}),
        ("inform(name=none,food=Thai)", {"inform(food=Indian)": 0.8}),
    ]
    assert track(*turns).marginals["food"]["Indian"] > 0.8
