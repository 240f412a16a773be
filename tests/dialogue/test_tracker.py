import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.acts import Act, ActType, Item, read_act
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.bigram import Bigram
from sds.dialogue.his.mishearing import Hearings
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import Factor, Partitioning
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.tracker import Tracker


@pytest.fixture(scope="module")
def tracker(domain):
    return Tracker(domain, TrackerParameters(), Bigram({}))


def track(tracker, *turns):
    """Each turn is the system's act and a dictionary of user acts."""
    belief = tracker.start()
    for prompt, acts in turns:
        heard = [(read_act(act), p) for act, p in acts.items()]
        belief = tracker.update(belief, Discourse(read_act(prompt)), heard)
    return belief


def top_goal(belief):
    return {item.attribute: item.value for item in belief.partitions(1)[0][0].values}


def test_a_value_that_is_second_twice_comes_out_on_top(tracker):
    first = ("request(food)", {"inform(food=Indian)": 0.55, "inform(food=Italian)": 0.35})
    second = ("request(food)", {"inform(food=English)": 0.55, "inform(food=Italian)": 0.35})
    assert top_goal(track(tracker, first))["food"] == "Indian"
    assert top_goal(track(tracker, first, second)) == {"type": "restaurant", "food": "Italian"}


def test_a_no_to_a_confirmation_brings_the_runner_up_forward(tracker):
    belief = track(
        tracker,
        ("hello()", {"inform(area=east)": 0.6, "inform(area=west)": 0.3}),
        ("confirm(area=east)", {"negate()": 0.95}),
    )
    assert top_goal(belief) == {"area": "west"}


def test_a_confident_error_can_be_corrected_without_losing_the_rest(tracker):
    belief = track(
        tracker,
        ("hello()", {"inform(type=bar,area=east,music=Jazz)": 1.0}),
        ("confreq(type=bar,area=east,music=Jazz,drinks)", {"negate(area=west)": 1.0}),
    )
    assert top_goal(belief) == {"type": "bar", "area": "west", "music": "Jazz"}


def test_a_caller_can_change_everything_at_once(tracker):
    belief = track(
        tracker,
        ("hello()", {"inform(food=Chinese,pricerange=cheap,area=central)": 0.95}),
        (
            "inform(name=none,food=Chinese,area=central)",
            {"inform(food=Russian,pricerange=expensive,area=west)": 0.9},
        ),
    )
    assert top_goal(belief) == {
        "type": "restaurant",
        "food": "Russian",
        "pricerange": "expensive",
        "area": "west",
    }


def test_goals_change_more_readily_after_a_no_match(domain, tracker):
    def belief_in_french(tracker, prompt):
        turns = ("hello()", {"inform(food=Thai)": 0.99}), (prompt, {"inform(food=French)": 0.6})
        return track(tracker, *turns).marginals["food"].get("French", 0)

    fixed_goals = Tracker(domain, TrackerParameters(goal_changes=False), Bigram({}))
    after_no_match = belief_in_french(tracker, "inform(name=none,food=Thai)")
    assert after_no_match > belief_in_french(tracker, "request(area)") + 0.1
    assert belief_in_french(fixed_goals, "inform(name=none,food=Thai)") < 0.05


def test_this_or_that_is_evidence_for_both_and_not_this_for_the_complement(tracker):
    foods = track(tracker, ("hello()", {"inform(food=French,food=Italian)": 1.0})).marginals["food"]
    assert min(foods["French"], foods["Italian"]) > 0.3
    belief = track(
        tracker, ("hello()", {"inform(food=Indian)": 0.6}), ("hello()", {"inform(food!=Indian)": 1.0})
    )
    assert "food" not in top_goal(belief)


def test_the_bigram_prefers_the_act_that_fits_the_question(domain):
    confirm, request = read_act("confirm(area=east)"), read_act("request(area)")
    bigram = Bigram.fit(
        [(confirm, ActType.AFFIRM)] * 20 + [(request, ActType.INFORM), (request, ActType.BYE)] * 20
    )
    assert sum(bigram.probability(kind, "confirm") for kind in ActType) == pytest.approx(1)
    assert bigram.probability(ActType.HELP, "confirm") > 0
    turn = ("confirm(area=east)", {"bye()": 0.5, "affirm()": 0.4})
    with_bigram = track(Tracker(domain, TrackerParameters(), bigram), turn)
    without = track(Tracker(domain, TrackerParameters(bigram_power=0), bigram), turn)
    assert with_bigram.act_probabilities[1] > 1.5 * without.act_probabilities[1]


def random_act(rng, ontology, longest=3):
    def item():
        attribute = rng.choice(list(ontology.values))
        value = rng.choice([*ontology.values[attribute], "dontcare", None])
        return Item(attribute, value, value is not None and rng.random() < 0.15)

    return Act(rng.choice(list(ActType)), tuple(item() for _ in range(rng.randint(0, longest))))


def random_turns(tracker, ontology, seed, count, longest=3):
    rng, belief = random.Random(seed), tracker.start()
    for _ in range(count):
        acts = [(random_act(rng, ontology, longest), rng.random() / 2) for _ in range(rng.randint(0, 5))]
        belief = tracker.update(
            belief, Discourse(random_act(rng, ontology), rng.choice([None, "Bochka"])), acts
        )
        yield belief


@given(st.integers())
def test_belief_sums_to_one_under_random_acts(domain, tracker, seed):
    for belief in random_turns(tracker, domain.ontology, seed, 6):
        for _, masses in belief.factors:
            assert masses.min() >= 0
            assert masses.sum() == pytest.approx(1)
        assert all(sum(values.values()) == pytest.approx(1) for values in belief.marginals.values())
        assert all(sum(states.values()) == pytest.approx(1) for states in belief.histories.values())


@pytest.mark.parametrize("longest", [3, 60])
def test_the_belief_stays_small_however_long_the_call(domain, tracker, longest):
    beliefs = random_turns(tracker, domain.ontology, 0, 200, longest)
    sizes = [factor.partitioning.size for belief in beliefs for factor in belief.factors]
    assert max(sizes) <= tracker.parameters.most_partitions


SMALL = """
entity -> venue(name, type, area) 1
type -> bar(music) 0.6
type -> hotel() 0.4
area = (east | west | north)
music = (jazz | pop)
"""


@pytest.fixture(scope="module")
def small(make_domain):
    return make_domain(
        SMALL,
        [
            {"name": "Tap", "type": "bar", "area": "east", "music": ["jazz", "pop"]},
            {"name": "Keg", "type": "bar", "area": "west", "music": "pop"},
            {"name": "Inn", "type": "hotel", "area": "east"},
        ],
    )


def flat_likelihood(goal, act, confirmed, prior_of, doubt):
    """Table 4 for one whole goal, written out without partitions."""
    likelihood = 1.0
    for attribute, value, negated in act.items:
        weight = 1 if negated else 1 / prior_of(attribute, value)
        likelihood *= weight * ((goal[attribute] == value) != negated) + doubt
    if act.type is not ActType.INFORM:
        likelihood *= ((goal[confirmed.attribute] == confirmed.value) == (act.type is ActType.AFFIRM)) + doubt
    wants = [*act.items, confirmed] if act.type is ActType.AFFIRM else act.items
    if any(i.attribute == "music" and not i.negated for i in wants) and all(
        i.attribute != "type" for i in wants
    ):
        likelihood *= (goal["type"] == "bar") + doubt
    return likelihood


@given(st.integers())
def test_without_pruning_the_tracker_equals_the_flat_update(small, seed):
    rng, doubt = random.Random(seed), 0.01
    values = {key: (*small.ontology.values[key], "dontcare") for key in ("type", "area", "music")}
    goals = [
        dict(zip(values, goal, strict=True))
        for goal in itertools.product(*[(None, *v) for v in values.values()])
    ]
    prior = GoalPrior(small).of_partitions(Partitioning(values))
    flat = prior.copy()

    def prior_of(attribute, value):
        return prior[[goal[attribute] == value for goal in goals]].sum()

    def item(attribute):
        return Item(attribute, rng.choice(small.ontology.values[attribute]))

    def inform():
        items = [
            item(key)._replace(negated=rng.random() < 0.3)
            for key in rng.sample(list(values), rng.randint(1, 3))
        ]
        return Act(ActType.INFORM, tuple(items))

    parameters = TrackerParameters(
        evidence={}, surprise=1, doubt=doubt, partly_right=0, goal_changes=False, least_belief=0
    )
    tracker = Tracker(small, parameters, Bigram({}))
    belief = tracker.start()
    for _ in range(5):
        confirmed = item(rng.choice(list(values)))
        if rng.random() < 0.4:
            prompt, acts = Act(ActType.CONFIRM, (confirmed,)), [Act(ActType.AFFIRM), Act(ActType.NEGATE)]
        else:
            prompt, acts = Act(ActType.REQMORE), [inform(), inform()]
        heard = [(act, rng.uniform(0.05, 0.5)) for act in acts]
        none = 1 - sum(p for _, p in heard) + doubt
        flat *= [
            none + sum(p * flat_likelihood(g, act, confirmed, prior_of, doubt) for act, p in heard)
            for g in goals
        ]
        flat /= flat.sum()

        belief = tracker.update(belief, Discourse(prompt), heard)
        [(partitioning, masses)] = belief.factors
        summed = dict.fromkeys(
            (frozenset(partitioning.partition(c).values) for c in range(partitioning.size)), 0.0
        )
        for goal, mass in zip(goals, flat, strict=True):
            summed[frozenset(Item(*pair) for pair in goal.items() if partitioning.slots([Item(*pair)]))] += (
                mass
            )
        assert np.allclose(masses, list(summed.values()), rtol=1e-9, atol=1e-12)


def test_the_leading_partition_and_the_runner_up_are_those_of_the_full_ranking():
    rng = np.random.default_rng(0)
    axes = [{"area": ("east", "west")}, {"food": ("Thai",), "music": ("Jazz",)}, {}]
    partitionings = list(map(Partitioning, axes))
    for _ in range(20):
        factors = tuple(Factor(own, rng.dirichlet(np.ones(own.size))) for own in partitionings)
        belief = Belief(factors, {}, (), (), (), {}, {}, Hearings())
        (partition, first), (_, second) = belief.partitions(2)
        assert belief.leader() == (partition, pytest.approx(first), pytest.approx(second))
