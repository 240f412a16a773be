import json
import shutil
from datetime import datetime
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.acts import Item, read_act
from sds.domain import load_domain
from sds.domain.when import read_when
from sds.errors import SdsError

RULES = """
entity -> venue(name, type, area, phone) 1
type -> bar(drinks) 0.3
type -> hotel() 0.1
area = (east | "old town")
drinks = (beer | wine)
"""
BAR = {"name": "Tap", "type": "bar", "area": "east", "drinks": ["beer", "wine"]}


def names(domain, act):
    return {venue.name for venue in domain.venues.among(domain.venues.matching(read_act(act).items))}


def test_jasonville_is_the_size_of_the_papers_town(domain):
    assert len(domain.venues) == 47
    assert len(domain.ontology.values) == 9
    assert set(domain.ontology.attributes) - set(domain.ontology.values) == {
        "addr",
        "phone",
        "comment",
        "price",
    }


def test_searching(domain):
    assert names(domain, "inform(food=French)") == {"Chez Sergu", "La Garonde"}
    assert names(domain, "inform(food=French,pricerange!=expensive,area=dontcare)") == {"Chez Sergu"}
    assert names(domain, "inform(food=French,food=Chinese)") == {"Chez Sergu", "La Garonde", "Char Sue"}
    assert names(domain, "inform(food=Spanish)") == set()


def test_acts_from_another_system_keep_only_what_the_domain_knows(domain):
    assert str(domain.ontology.known(read_act("confreq(task=find,food=FRENCH,area=moon,near)"))) == (
        "confreq(food=French,near)"
    )


def test_priors_are_normalised_and_values_compare_without_case(make_domain):
    small = make_domain(RULES, [BAR | {"area": " Old  Town ", "phone": None}])
    assert small.ontology.subtypes["bar"].prior == pytest.approx(0.75)
    assert small.venues.named("Tap").values("area") == ("old town",)


def test_a_new_venue_keeps_the_fingerprint_and_a_new_value_changes_it(make_domain):
    fingerprint = make_domain(RULES, [BAR]).ontology.fingerprint
    assert make_domain(RULES, [BAR, BAR | {"name": "Keg"}]).ontology.fingerprint == fingerprint
    assert make_domain(RULES + "area = (west)", [BAR]).ontology.fingerprint != fingerprint


@pytest.mark.parametrize(
    ("venues", "message"),
    [
        ([BAR, BAR | {"name": "tap"}], r"venue 2 \(tap\): an earlier venue"),
        ([BAR | {"area": "moon"}], r"venue 1 \(Tap\): 'moon' is not a value of area"),
        ([BAR | {"type": "hotel"}], "a hotel has no 'drinks'"),
        ([{"type": "bar"}], "exactly one name"),
        ([BAR, "Keg"], "item 2"),
        ([], "no venues"),
    ],
)
def test_a_bad_venue_is_named(make_domain, venues, message):
    with pytest.raises(SdsError, match=rf"venues\.json.*{message}"):
        make_domain(RULES, venues)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("area = (north | )", "not a rule"),
        ("area = (East)", "already has"),
        ("area = (none)", "reserved"),
        ("music = (jazz)", "not a member"),
        ("type -> cafe() 7", "prior"),
    ],
)
def test_a_bad_rule_is_named_by_its_line(make_domain, rule, message):
    with pytest.raises(SdsError, match=rf"ontology\.rules, line 7.*{message}"):
        make_domain(RULES + rule, [BAR])


def test_files_saved_on_windows_give_the_same_domain(domain, tmp_path):
    shutil.copytree(domain.grammars, tmp_path / "grammars")
    for name in ("venues.json", "grammars/ontology.rules"):
        text = (domain.folder / name).read_text(encoding="utf-8")
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert [venue.facts for venue in load_domain(tmp_path).venues] == [venue.facts for venue in domain.venues]


@given(st.data())
def test_a_damaged_domain_loads_or_is_refused_by_file(make_domain, data):
    folder = make_domain(RULES, [BAR]).folder
    name, text = data.draw(
        st.sampled_from([("grammars/ontology.rules", RULES), ("venues.json", json.dumps([BAR]))])
    )
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(
        st.text('abz 1.,:|=->()[]{}"\\\n', max_size=4) | st.sampled_from(["name", "type", "null"])
    )
    (folder / name).write_text(text[:start] + damage + text[start + data.draw(st.integers(0, 12)) :])
    try:
        assert len(load_domain(folder).venues) == 1
    except SdsError as error:
        assert str(folder) in str(error)


def test_what_is_open_now_is_not_remembered(make_domain, monkeypatch):
    entries = [{"name": "Lark", "hours": "Mo-Su 06:00-12:00"}, {"name": "Owl", "hours": "Mo-Su 18:00-23:00"}]
    venues = make_domain("entity -> inn(name, hours) 1", entries).venues
    for hour, name in ((9, "Lark"), (20, "Owl")):
        monkeypatch.setattr("sds.domain.venues.read_when", partial(read_when, now=datetime(2024, 5, 6, hour)))
        assert [venue.name for venue in venues.among(venues.matching([Item("open", "now")]))] == [name]
