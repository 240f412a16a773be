"""The worked examples in Young et al. 2010."""

import pytest

from sds.acts import Item, read_act
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.bigram import Bigram
from sds.dialogue.his.grounding import Grounding
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import WHOLE
from sds.dialogue.his.prior import GoalPrior
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import Move
from sds.dialogue.registry import load_manager

TABLE_3 = """
task -> find(entity) 0.4
entity -> venue(name, type, area, near, phone) 0.8
type -> bar(drinks, music) 0.4
type -> restaurant(food, pricerange, music) 0.3
type -> hotel() 0.3
area = (central | east | west)
near = (museum | cinema)
food = (Italian | Chinese)
pricerange = (cheap | moderate)
music = (Jazz | Pop)
"""


@pytest.fixture(scope="module")
def town(make_domain):
    def restaurant(name, food, near):
        facts = {"food": food, "near": near, "pricerange": "moderate", "music": "Jazz", "phone": "385456"}
        return {"name": name, "type": "restaurant", **facts}

    return make_domain(
        TABLE_3,
        [
            restaurant("Napoli", "Italian", "cinema"),
            restaurant("Roma", "Italian", "museum"),
            restaurant("Canton", "Chinese", "museum"),
            restaurant("Peking", "Chinese", "cinema"),
            {"name": "Tap", "type": "bar"},
        ],
    )


@pytest.fixture(scope="module")
def tracker(town):
    return Tracker(town, TrackerParameters(least_belief=0), Bigram({}))


def test_the_dialogue_of_table_2(town):
    manager = load_manager("his-hdc", town)
    state = manager.said(manager.start(), Move(read_act("hello()")))
    for user, system in [
        ("hello(task=find,type=restaurant)", "confreq(type=restaurant,food)"),
        ("inform(food=Italian,near=museum)", "inform(name=Roma,type=restaurant,food=Italian,near=museum)"),
        ("confirm(pricerange=moderate)", "affirm(name=Roma,pricerange=moderate)"),
        ("request(phone)", "inform(name=Roma,phone=385456)"),
        ("bye()", "bye()"),
    ]:
        state = manager.hear(state, [(read_act(user), 1.0)])
        move = manager.choose(state)
        assert (move.act.type, set(move.act.items)) == (read_act(system).type, set(read_act(system).items))
        state = manager.said(state, move)


def test_the_split_of_section_3_2_shares_belief_by_the_priors(tracker):
    [(partitioning, masses)] = tracker.refine([WHOLE], [Item("type", "restaurant"), Item("type", "bar")])
    beliefs = {partitioning.partition(cell).values: mass for cell, mass in enumerate(masses)}
    assert beliefs == pytest.approx(
        {(Item("type", "restaurant"),): 0.3, (Item("type", "bar"),): 0.4, (): 0.3}, abs=0.01
    )


def test_the_order_of_splits_does_not_matter(town, tracker):
    items = [
        Item("food", "Italian"),
        Item("type", "restaurant"),
        Item("near", "museum"),
        Item("food", "Chinese"),
    ]

    def beliefs(order):
        factors = [WHOLE]
        for item in order:
            factors = tracker.refine(factors, [item])
        [(partitioning, masses)] = factors
        assert masses == pytest.approx(GoalPrior(town).of_partitions(partitioning))
        return {frozenset(partitioning.partition(cell).values): mass for cell, mass in enumerate(masses)}

    assert beliefs(items) == pytest.approx(beliefs(items[::-1]))


def test_one_partition_has_the_two_histories_of_figure_6(tracker):
    jazz, food = Item("music", "Jazz"), Item("food")
    goal = (Item("type", "restaurant"), Item("food", "Italian"), jazz)
    belief = tracker.update(
        tracker.start()._replace(factors=tuple(tracker.refine([WHOLE], goal))),
        Discourse(read_act("inform(music=Jazz)")),
        [(read_act("request(food)"), 0.5), (read_act("deny(music=Jazz)"), 0.4)],
    )
    partition = next(p for p, _ in belief.partitions(100) if p.values == goal)
    requested, denied = belief.hypothesis(partition, 0), belief.hypothesis(partition, 1)
    assert belief.earlier[jazz] == {Grounding.SINF: 1.0}
    assert (requested.history[food], requested.history[jazz]) == (Grounding.UREQ, Grounding.GRND)
    assert (denied.history[food], denied.history[jazz]) == (Grounding.INIT, Grounding.DENY)
    assert denied.probability < requested.probability / 10
    assert {Grounding.GRND, Grounding.DENY} <= set(belief.histories[jazz])
