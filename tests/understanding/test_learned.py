"""`sds calibrate` learns what a recogniser makes of each value, from logged N-best lists."""

import json
import shutil
from random import Random

import pytest

from sds.acts import read_act
from sds.domain import load_domain
from sds.errors import SdsError
from sds.understanding import Parser
from sds.understanding.learned.features import EvidenceReader
from sds.understanding.learned.fitting import LabelledTurn, fit_decoder
from sds.understanding.learned.rehearing import Rehearer, fit_rehearing
from sds.understanding.learned.weights import DecoderWeights

ASKED = read_act("request(food)")
HABITS = [
    ("career food", "request(food)", "inform(food=Korean)"),
    ("tell him", "request(food)", "inform(food=Italian)"),
    ("indian food", "request(food)", "inform(food=Indian)"),
    ("chinese", "request(food)", "inform(food=Chinese)"),
    ("i don't mind", "request(food)", "inform(=dontcare)"),
    ("in the north", "request(area)", "inform(area=north)"),
    ("a cheap hotel", "hello()", "inform(type=hotel,pricerange=cheap)"),
    ("the phone number", "inform(name=Bochka)", "request(phone)"),
    ("yes", "confirm(area=east)", "affirm()"),
    ("um", "hello()", "null()"),
]
"""What the recogniser writes, after which system act, and what the caller meant."""


@pytest.fixture(scope="module")
def calibrated(sds, domain, tmp_path_factory):
    town, rng = tmp_path_factory.mktemp("town"), Random(0)
    shutil.copytree(domain.grammars, town / "grammars")
    shutil.copy(domain.folder / "venues.json", town)
    lines = [
        {"words": [[heard, rng.uniform(0.5, 0.8)], [f"uh {heard}", 0.1]], "system_act": asked, "act": act}
        | {"call": f"call {call}"}
        for call in range(12)
        for heard, asked, act in HABITS
    ]
    (town / "turns.jsonl").write_text("\n".join(map(json.dumps, lines)))
    report = json.loads(sds("calibrate", town, "--domain", town, "--json").stdout)["decoder"]
    assert report["saved"]
    assert report["brier_held_out"] < report["brier_before"] / 2
    return town


@pytest.fixture(scope="module")
def parser(calibrated):
    return Parser(load_domain(calibrated))


def best(parser, words, system_act=ASKED, **options):
    act = parser.parse([(words, 0.8)], system_act, **options)[0][0]
    return [(part.type, set(part.items)) for part in act.parts]


def test_the_wrong_words_come_to_mean_the_right_value(parser, domain):
    italian = [("inform", set(read_act("inform(food=Italian)").items))]
    assert best(parser, "tell him please") == italian
    assert best(Parser(domain), "tell him please") != italian


def test_typed_words_are_left_to_the_grammar(parser, domain):
    typed = [("tell him", 1.0)]
    assert parser.parse(typed, ASKED, typed=True) == Parser(domain).parse(typed, ASKED, typed=True)


@pytest.mark.parametrize(
    "words",
    [
        "russian food in the south",
        "italian or french",
        "anything but indian",
        "a hotel under forty pounds",
        "does it serve wine and what is the address",
        "a cheap hotel and a chinese restaurant",
        "goodbye",
        "",
    ],
)
def test_what_no_label_showed_is_still_read_as_the_grammar_reads_it(parser, domain, words):
    offer = read_act("inform(name=Bochka)")
    assert best(parser, words, offer) == best(Parser(domain), words, offer)
    assert sum(p for _, p in parser.parse([(words, 0.8)], offer)) <= 1 + 1e-9


def test_a_value_that_the_domain_has_lost_is_never_given(calibrated, tmp_path):
    town = shutil.copytree(calibrated, tmp_path / "town")
    for name in ("ontology.rules", "phrases.lark", "replies.toml"):
        path = town / "grammars" / name
        path.write_text(path.read_text().replace("Korean", "Nepalese").replace("korean", "nepalese"))
    acts = Parser(load_domain(town)).parse([("career food", 0.8)], ASKED)
    assert "Korean" not in str(acts)


def test_a_damaged_file_is_named(calibrated, tmp_path):
    town = shutil.copytree(calibrated, tmp_path / "town")
    (town / "models" / "decoder.json").write_text('{"pool_weight": -1}')
    with pytest.raises(SdsError, match=r"decoder\.json"):
        Parser(load_domain(town))


def test_the_fitted_probabilities_are_the_frequencies_in_the_labels(domain):
    ontology, grammar = domain.ontology, Parser(domain).grammar
    reader = EvidenceReader(ontology, grammar, Rehearer(fit_rehearing([], ontology, grammar), ontology))
    evidence = reader.read([("indian food", 0.9)], ASKED)
    labels = ["inform(food=Indian)"] * 300 + ["inform(food=Italian)"] * 100
    weights = fit_decoder([LabelledTurn(evidence, read_act(label)) for label in labels], domain.ontology)
    assert weights.probabilities(evidence)["food"]["Italian"] == pytest.approx(0.25, abs=0.02)
    assert DecoderWeights().probabilities(evidence)["food"]["Indian"] > 0.99
