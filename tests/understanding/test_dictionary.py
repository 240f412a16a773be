import pytest

from sds.understanding import dictionary


@pytest.mark.parametrize(("word", "base"), [("dancing", "dance"), ("mice", "mouse"), ("cheapest", "cheap")])
def test_an_inflection_has_its_base(word, base):
    assert base in dictionary.base_forms(word)


def test_words_are_told_from_names_and_slips():
    words = ["planters", "would", "china", "paris", "hilton", "resturant", "ä" * 30, ""]
    assert [word for word in words if dictionary.is_ordinary(word)] == ["planters", "would", "china"]
    assert dictionary.is_familiar("paris")
    assert not dictionary.is_familiar("cheep")


def test_a_word_has_the_category_of_its_commonest_sense():
    found = [dictionary.category(word) for word in ("sushi", "peru", "their", "hilton")]
    assert found == ["noun.food", dictionary.COUNTRY, dictionary.FUNCTION_WORD, ""]
