import pytest

from sds.acts import read_act
from sds.domain import load_domain
from sds.understanding import Parser


@pytest.fixture(scope="module")
def town():
    return Parser(load_domain())


@pytest.mark.parametrize("said", ["i'm looking for a", "a cheap", "a bar near", "what's the", "okay", ""])
def test_a_caller_in_mid_sentence_has_not_finished(town, said):
    assert town.completeness(said, read_act("hello()")) < 0.3


@pytest.mark.parametrize("said", ["the north", "a cheap hotel please", "what area is it in", "goodbye"])
def test_a_whole_answer_is_finished(town, said):
    assert town.completeness(said, read_act("request(area)")) > 0.5
