import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.acts import Act, ActType, Item, read_act, together
from sds.errors import SdsError
from sds.nbest import merged


@pytest.mark.parametrize(
    "text",
    [
        'inform(type=bar,near="River Jay",pricerange!=expensive)',
        "request(addr,phone)",
        "inform(=dontcare)",
        "inform(name=none,food=Spanish)",
        "inform(name=Bochka,phone=728-52-52)",
        "null()",
    ],
)
def test_cambridge_notation_is_written_as_it_was_read(text):
    assert str(read_act(text)) == text


def test_spaces_and_case_are_forgiven():
    assert read_act(" Inform( Near = River Jay , phone ) ").items == (
        Item("near", "River Jay"),
        Item("phone"),
    )


@pytest.mark.parametrize("text", ["", "inform", "shout(a=b)", "inform(a=)", 'inform(a="b)', "inform(,)"])
def test_a_malformed_act_is_refused(text):
    with pytest.raises(SdsError):
        read_act(text)


items = st.builds(Item, st.sampled_from(["food", "near"]), st.text(min_size=1), st.booleans())
acts = st.builds(Act, st.sampled_from(ActType), st.lists(items, max_size=4).map(tuple), st.just(()))


@given(st.lists(acts, min_size=1, max_size=3).map(together))
def test_any_value_survives_writing_and_reading(act):
    assert read_act(str(act)) == act


@given(st.text(alphabet='ab1<&=!,()"\\ \n', max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        act = read_act(f"inform({text})")
    except SdsError as error:
        assert "act" in str(error)
    else:
        assert read_act(str(act)) == act


def test_duplicates_merge_by_summing():
    assert merged([("a", 0.375), ("b", 0.25), ("b", 0.25)]) == [("b", 0.5), ("a", 0.375)]


@pytest.mark.parametrize(
    "text",
    [
        "confirm(drinks=wine)&request(phone)",
        "inform(price<40)",
        "inform(stars>=2,stars<=4,price>12.5)",
        'inform(name="A)&b(")&request(unknown="dress code")&bye()',
    ],
)
def test_several_acts_and_bounds_are_printed_as_they_are_read(text):
    assert str(read_act(text)) == text


def test_an_attributes_limits_make_one_interval():
    (item,) = read_act("inform(stars<=4,stars>2)").items
    assert [stars for stars in range(1, 6) if item.value.holds(stars)] == [3, 4]
