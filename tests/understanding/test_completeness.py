import pytest

from sds.acts import read_act
from sds.authoring import Choices, create_domain
from sds.understanding import Parser


@pytest.fixture(scope="module")
def town(domain):
    return Parser(domain)


@pytest.fixture(scope="module")
def bookshop(tmp_path_factory):
    table = tmp_path_factory.mktemp("bookshop") / "books.csv"
    table.write_text(
        "name,genre,length,language,shelf\n"
        "Cold Harbour,crime,long,Dutch,4\nSalt Songs,poetry,short,Welsh,9\nDue West,travel,short,Czech,2\n"
    )
    choices = Choices("book", searchable=["genre", "length", "language"])
    return Parser(create_domain(table, table.with_name("domain"), choices).domain)


@pytest.mark.parametrize(
    "said", ["i'm looking for a", "a bar near", "what's the", "do they serve wine and", "a hotel under", ""]
)
def test_a_caller_in_mid_sentence_has_not_finished(town, said):
    assert town.completeness(said, read_act("hello()")) < 0.05


@pytest.mark.parametrize(
    "said",
    [
        "the north",
        "a cheap hotel please",
        "what area is it in",
        "do they serve wine and what's the number",
        "a hotel under forty pounds",
        "goodbye",
    ],
)
def test_a_whole_turn_is_finished(town, said):
    assert town.completeness(said, read_act("request(area)")) > 0.4


@pytest.mark.parametrize(
    ("said", "question"), [("yes", "confirm(food=Chinese)"), ("cheap", "request(pricerange)")]
)
def test_one_word_is_more_complete_if_it_answers_the_question(town, said, question):
    assert town.completeness(said, read_act(question)) > town.completeness(said, read_act("hello()"))


@pytest.mark.parametrize(
    ("whole", "broken_off"),
    [
        ("i'd like a short book in welsh", "i'd like a short book in"),
        ("which shelf is it on", "i want one that is on"),
        ("do you have any poetry", "do you have any poetry or"),
    ],
)
def test_it_serves_a_domain_that_it_was_not_fitted_to(bookshop, whole, broken_off):
    assert bookshop.completeness(whole) > 0.2 > 0.05 > bookshop.completeness(broken_off)
