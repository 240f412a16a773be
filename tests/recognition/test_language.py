import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.phonemes import phonemes
from sds.recognition.language.model import OPEN, DomainLanguage, LanguageModel
from sds.recognition.language.sound_alikes import PhraseSounds, distances
from sds.recognition.language.trigrams import START, Trigrams, count_trigrams, probability
from sds.recognition.whisper.expectation import Expectation


@given(st.lists(st.lists(st.sampled_from(["a", "bar", "barn"]), min_size=1).map(" ".join), min_size=1))
def test_a_begun_word_is_as_likely_as_all_the_words_that_it_may_become(sentences):
    model = Trigrams(count_trigrams(sentences))
    for history in (START, ("a", "bar"), ("never", "seen")):
        bar, barn, a = (probability(model.after(history), word) for word in ("bar ", "barn ", "a "))
        assert probability(model.after(history), "ba") == pytest.approx(bar + barn)
        assert a + bar + barn == pytest.approx(1)


@pytest.fixture(scope="module")
def bicycles():
    values = ["tandem", "penny farthing"]
    return LanguageModel(DomainLanguage(["a tandem please"], values, values), ["yes"], OPEN)


def test_values_are_expected_where_real_callers_say_theirs(bicycles):
    in_a_slot, elsewhere = bicycles.after(("looking", "for")), bicycles.after(("i'm", "looking"))
    assert in_a_slot.probability("penny ") > 5 * elsewhere.probability("penny ")
    assert in_a_slot.strange > 5 * elsewhere.strange


def test_it_never_pays_to_say_a_likely_sentence_again(bicycles):
    score = Expectation(bicycles, lambda word: -9.0).score
    assert score("a tandem please") > score("a random please")
    assert score(" ".join(["a tandem please"] * 3)) < score(" ".join(["a tandem please"] * 2))


@pytest.mark.parametrize(
    ("word", "sounds"),
    [("eight", "EY T"), ("choir", "K W AY ER"), ("blorting", "B L AO R T IH NG"), ("北京", "")],
)
def test_words_are_pronounced_whether_or_not_a_dictionary_has_them(word, sounds):
    assert phonemes(word) == tuple(sounds.split())


def test_a_nearly_right_phoneme_costs_less_than_another():
    same, voiced, other = distances(["right pier", "write peer", "right beer", "right near"])[0, 1:]
    assert 0 == same < voiced < other


def test_a_name_is_found_by_its_sound_among_thousands():
    syllables = (
        "ban",
        "cor",
        "dil",
        "fen",
        "gar",
        "hol",
        "kin",
        "lum",
        "mar",
        "nor",
        "pel",
        "ros",
        "tav",
        "wen",
    )
    names = [f"{a}{b} {c}" for a, b, c in itertools.product(syllables, repeat=3)]
    phrases = PhraseSounds([*names, "korean", "knight's quay"])
    for heard, meant in (("curry and", "korean"), ("nights key", "knight's quay")):
        assert next(phrases.alike([heard])).phrase == meant
    assert list(phrases.alike([])) == list(PhraseSounds([]).alike(["curry"])) == []
