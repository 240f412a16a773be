from random import Random

import pytest

from sds.acts import NULL, read_act
from sds.callers.goals import Goal, Goals
from sds.callers.user import User
from sds.evaluation.trial import Completion, Utterance, count_errors
from sds.trials.judge import Progress, judge_person

OFFER, PHONE = "inform(name=Crown,area=east)", "inform(name=Crown,phone=111)"


@pytest.fixture(scope="module")
def town(make_domain):
    return make_domain(
        "entity -> inn(name, area, size, phone) 1.0\narea = (east | west | north)\nsize = (big | small)\n",
        [
            {"name": "Crown", "area": "east", "size": "big", "phone": "111"},
            {"name": "Anchor", "area": "west", "size": "small", "phone": "222"},
        ],
    )


def goal(constraints):
    return Goal(read_act(f"inform({constraints})").items, ("phone",))


def judged(town, constraints, *acts):
    played = list(enumerate(map(read_act, ["hello()", *acts])))
    result = judge_person(town, goal(constraints), played, [Utterance(0, 0, (), NULL, "", NULL)] * len(acts))
    return result.partial, result.full


def test_turns_are_counted_until_the_venue_and_until_the_facts(town):
    partial, full = judged(town, "area=east", "request(area)", OFFER, PHONE, "bye()")
    assert (partial, full) == (Completion(True, 2), Completion(True, 3))
    assert (partial.reward, full.reward) == (18, 17)


@pytest.mark.parametrize(
    "facts",
    ["inform(name=Anchor,phone=222)", "inform(name=Crown,phone=999)", "inform(name=Crown,phone=none)"],
)
def test_the_right_venue_with_the_wrong_facts_is_partial_completion(town, facts):
    assert judged(town, "area=east", OFFER, facts, "bye()") == (Completion(True, 1), Completion(False, 3))


def test_a_person_may_explore_once_the_task_is_done(town):
    assert judged(town, "area=east", OFFER, PHONE, "inform(name=Anchor,area=west)")[1] == Completion(True, 2)


@pytest.mark.parametrize(
    ("constraints", "claim", "done"),
    [
        ("area=east,size=small", "area=east,size=small", True),
        ("area=north,size=small", "area=north", True),
        ("area=east,size=small", "area=north", False),
        ("area=east,size=small", "area=east", False),
        ("area=east", "area=east,size=small", False),
    ],
)
def test_a_no_match_completes_a_task_only_if_it_is_true_of_that_task(town, constraints, claim, done):
    assert judged(town, constraints, f"inform(name=none,{claim})") == (Completion(done, 1),) * 2


def test_a_synthesised_caller_needs_a_venue_even_after_a_true_no_match(town):
    user = User(Goals(town), goal("area=north"), Random(0))
    progress = Progress(user, town.venues)

    def hear(text):
        progress.hear(read_act(text), user.turns)
        user.respond(read_act(text))
        return progress.result([])

    hear("hello()")
    assert not hear("inform(name=none,area=north)").partial.done
    venue = town.venues.first(town.venues.matching(user.goal.constraints))
    hear(f"inform(name={venue.name},{user.goal.constraints[0]})")
    result = hear(f"inform(name={venue.name},phone={venue.values('phone')[0]})")
    assert (result.partial, result.full, result.turns) == (Completion(True, 2), Completion(True, 3), 4)


def utterance(words, act, heard_words, heard_act, parsed=None):
    question, true = read_act("request(area)"), act and read_act(act)
    return Utterance(
        0, 0, (), question, heard_words, read_act(heard_act), words, true, read_act(parsed or act)
    )


def test_missed_speech_is_deletions_and_a_turn_made_of_noise_is_insertions():
    errors = count_errors(
        [
            utterance("in the east", "inform(area=east)", "in the west", "inform(area=west)"),
            utterance("goodbye", "bye()", "", "null()"),
            utterance("", "null()", "yes", "affirm()"),
            utterance("any", "inform(area=dontcare)", "any", "inform(=dontcare)"),
        ]
    )
    assert (errors.wer, errors.ser, errors.transcript_ser) == (3 / 5, 3 / 5, 0)


def test_no_rate_is_given_that_was_not_measured():
    assert count_errors([Utterance(0, 0, (), NULL, "yes", NULL)]).wer is None
    errors = count_errors([utterance("yes", None, "no", "negate()", parsed="affirm()")])
    assert (errors.wer, errors.ser, errors.transcript_ser) == (1, 1, None)
