"""`sds calibrate` fits the tracker to whole calls, so that the same words count by what came before."""

import json
import shutil

import pytest

from sds.acts import read_act
from sds.dialogue.manager import Move
from sds.dialogue.registry import load_manager
from sds.domain import load_domain
from sds.errors import SdsError
from sds.system import DialogueSystem

OFFER = "inform(name=Bochka)"
DOUBTFUL = [["in the north", 0.5], ["uh", 0.4]]


def call(number):
    """Callers who have given two wishes never add a third, so the same doubtful words are then a noise."""
    has_two = number % 2
    said, act = (
        ("a cheap restaurant", "type=restaurant,pricerange=cheap")
        if has_two
        else ("a restaurant", "type=restaurant")
    )
    return [
        {"words": [[said, 0.9]], "system_act": "hello()", "act": f"inform({act})"},
        {"words": DOUBTFUL, "system_act": OFFER, "act": "null()" if has_two else "inform(area=north)"},
        {"words": [["tell him", 0.9]], "system_act": "request(food)", "act": "inform(food=Italian)"},
    ]


def calibrate(sds, town, named):
    lines = [line | ({"call": str(number)} if named else {}) for number in range(36) for line in call(number)]
    (town / "turns.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return sds("calibrate", town, "--domain", town).stdout


@pytest.fixture(scope="module")
def town(sds, domain, tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    shutil.copytree(domain.grammars, folder / "grammars")
    shutil.copy(domain.folder / "venues.json", folder)
    assert f"Saved in {folder / 'models' / 'tracker.json'}" in calibrate(sds, folder, named=True)
    return folder


@pytest.fixture(scope="module")
def system(town):
    return DialogueSystem.load(town, prepared=False)


def belief_in_north(manager, opening, acts):
    state = manager.hear(manager.start(), [(read_act(opening), 1.0)])
    state = manager.hear(manager.said(state, Move(read_act(OFFER))), acts)
    return state.belief.marginals["area"]["north"]


def test_a_doubtful_wish_counts_by_how_many_wishes_callers_have(system, town):
    acts = system.parser.parse(DOUBTFUL, read_act(OFFER))
    one, two = "inform(type=restaurant)", "inform(type=restaurant,pricerange=cheap)"
    assert belief_in_north(system.manager, two, acts) < 0.3 < 0.6 < belief_in_north(system.manager, one, acts)
    simulated = load_manager(None, load_domain(town))
    assert belief_in_north(simulated, two, acts) == pytest.approx(
        belief_in_north(simulated, one, acts), abs=0.15
    )


def test_what_is_typed_is_believed_as_before(system, town):
    typed, two = [(read_act("inform(area=north)"), 1.0)], "inform(type=restaurant,pricerange=cheap)"
    assert belief_in_north(system.manager, two, typed) == belief_in_north(
        load_manager(None, load_domain(town)), two, typed
    )


def test_the_papers_managers_stay_as_they_are(system):
    assert not system.with_manager("his-hdc").manager.tracker.parameters.adjustments


def test_a_new_decoder_from_loose_turns_takes_the_old_adjustments_away(sds, town, tmp_path):
    again = shutil.copytree(town, tmp_path / "town")
    assert "give more whole calls" in calibrate(sds, again, named=False)
    assert not (again / "models" / "tracker.json").exists()


def test_a_damaged_file_is_named(town, tmp_path):
    damaged = shutil.copytree(town, tmp_path / "town")
    (damaged / "models" / "tracker.json").write_text('{"weights": {"value: always": NaN}}')
    with pytest.raises(SdsError, match=r"tracker\.json"):
        DialogueSystem.load(damaged, prepared=False)
