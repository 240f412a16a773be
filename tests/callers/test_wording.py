import re
from random import Random

import pytest

from sds.acts import ActType, read_act
from sds.callers.noisy_line import ErrorModel
from sds.callers.wording import PAUSE, CallerWording
from sds.dialogue.registry import load_manager
from sds.errors import SdsError
from sds.training.evaluation import Bench, Condition

RULES = "entity -> bicycle(name, colour, gears, price) 1.0\ncolour = (red | yellow)\ngears = (3 | 7)\n"
BICYCLES = [
    {"name": "Comet", "colour": "red", "gears": 3, "price": "ninety pounds"},
    {"name": "Swallow", "colour": "yellow", "gears": 7, "price": "sixty pounds"},
]


def ways(domain, act, question="hello()", count=300):
    wording, rng = CallerWording(domain), Random(0)
    return [wording.say(read_act(act), read_act(question), rng) for _ in range(count)]


def test_one_act_is_said_in_many_ways_and_some_hesitate(domain):
    texts = {words.text for _, words in ways(domain, "inform(type=bar,area=east)")}
    assert len(texts) > 200
    assert all("east" in text for text in texts)
    assert any(PAUSE in text for text in texts)
    assert any(" um, " in text for text in texts)


def test_a_bare_answer_is_given_only_to_the_question_that_it_answers(domain):
    def texts(question):
        return {words.text for _, words in ways(domain, "inform(area=dontcare)", question)}

    assert "I don't mind" in texts("request(area)")
    assert all("area" in text or "part of town" in text for text in texts("request(food)"))


def test_a_greeting_changes_the_true_act(domain):
    greetings = tuple(CallerWording(domain).book.phrases.greeting)
    for act, words in ways(domain, "inform(type=bar)"):
        assert (act.type is ActType.HELLO) == words.text.startswith(greetings)


@pytest.mark.parametrize("other", [False, True])
def test_whatever_the_simulated_user_means_can_be_said_in_any_domain(domain, make_domain, other):
    town = make_domain(RULES, BICYCLES) if other else domain
    bench, rng = Bench.of(load_manager("mdp-hdc", town), town), Random(0)
    exchanges = bench.turns(Condition(ErrorModel(0.4), 150))
    wording = CallerWording(town)
    for question, said, _ in exchanges:
        act, words = wording.say(said, question, rng)
        assert act.items == said.items
        assert any(map(str.isalnum, words.spoken))
        assert not re.search("dontcare|[=<>{}]", words.text)


def test_a_domain_adds_phrases_of_its_own(make_domain):
    shop = make_domain(RULES, BICYCLES)
    (shop.grammars / "callers.toml").write_text(
        '[phrases]\nwant = ["rent me {thing}"]\n'
        '[attributes.colour]\nbefore = ["{value}"]\nwords.red = ["scarlet"]\n'
    )
    texts = {words.text for _, words in ways(shop, "inform(colour=red)")}
    assert {"rent me a scarlet bicycle", "I need a scarlet bicycle"} <= texts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[phrases]\nwant = ["{colour}"]', "use {thing}"),
        ("[attributes.size]", "no such attribute"),
        ('[attributes.colour.words]\nblue = ["navy"]', "no such value"),
    ],
)
def test_a_mistake_in_the_callers_file_is_named(make_domain, text, message):
    shop = make_domain(RULES, BICYCLES)
    (shop.grammars / "callers.toml").write_text(text)
    with pytest.raises(SdsError, match=message):
        CallerWording(shop)
