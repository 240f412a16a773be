"""A turn is recognised again from the sound of the recogniser's words."""

from itertools import product
from random import Random

import numpy as np
import pytest

from sds.acts import read_act
from sds.phonemes import PHONEMES
from sds.understanding import Parser
from sds.understanding.learned.channel import fit_channel
from sds.understanding.learned.choices import Alternative
from sds.understanding.learned.rehearing import HeardTurn, Rehearer, fit_rehearing

ASKED = read_act("request(food)")
MISHEARD = {
    "indian food": "in the and food",
    "chinese food": "shiny cool",
    "how about thai food": "how about tie food",
}
RIGHT = ["the phone number", "thank you goodbye", "in the north", "moderately priced", "yes"]


@pytest.fixture(scope="module")
def model(domain):
    turns = [HeardTurn([(heard, 0.6)], ASKED, said) for said, heard in MISHEARD.items()]
    turns += [HeardTurn([(said, 0.9)], None, said) for said in RIGHT]
    return fit_rehearing(turns * 10, domain.ontology, Parser(domain).grammar)


@pytest.fixture(scope="module")
def rehearer(model, domain):
    return Rehearer(model, domain.ontology)


@pytest.mark.parametrize(
    ("words", "food"), [("rush and food", "Russian"), ("how about friend food", "French")]
)
def test_a_value_that_no_label_had_is_found_by_its_sound(rehearer, words, food):
    chances = rehearer.values([words], ASKED)
    assert max(chances, key=chances.get) == Alternative("food", food)


def test_words_that_were_heard_right_point_to_no_value(rehearer):
    assert sum(rehearer.values(["thank you goodbye"], None).values()) < 0.1


def test_the_callers_own_word_stands_for_its_value(rehearer):
    assert rehearer.values(["moderately priced"], None)[Alternative("pricerange", "moderate")] > 0.8


def test_a_list_gives_the_mean_of_its_hypotheses_whatever_their_lengths(rehearer):
    rng, words = Random(0), ["a", "rush", "and", "food", "north", "shiny", "it's", "number", "北"]
    for _ in range(10):
        texts = [" ".join(rng.choices(words, k=rng.randrange(7))) for _ in range(4)]
        alone = np.array([list(rehearer.values([text], ASKED).values()) for text in texts])
        together = np.array(list(rehearer.values(texts, ASKED).values()))
        uncapped = (alone < 1).all(0)  # A value that is said twice counts as once.
        assert together[uncapped] == pytest.approx(alone.mean(0)[uncapped])
        assert ((together >= 0) & (together <= 1)).all()


def test_the_channel_learns_which_phoneme_is_heard_for_which():
    endings = ["at", "it", "ad", "ack", "ill", "in"]
    channel = fit_channel(([f"b{ending}"], [f"m{ending}"]) for ending in endings)
    weights = dict(zip(product(PHONEMES, repeat=2), np.ravel(channel.heard_as), strict=True))
    assert weights["B", "M"] > 2 * max(weights["B", "T"], weights["D", "M"])


def test_without_transcripts_the_best_hypothesis_stands_for_what_was_said(domain):
    turns = [HeardTurn([(said, 0.6), (heard, 0.2)], ASKED, None) for said, heard in MISHEARD.items()]
    transcribed = [HeardTurn([(heard, 0.2)], ASKED, said) for said, heard in MISHEARD.items()]
    grammar = Parser(domain).grammar
    assert fit_rehearing(turns, domain.ontology, grammar) == fit_rehearing(
        transcribed, domain.ontology, grammar
    )
