import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sds.errors import SdsError
from sds.recognition.calibration import FILE_NAME, add_calibrations, pooled, read_calibrations
from sds.recognition.engine import SILENCE, Heard
from sds.recognition.fitting import Example, brier_score, cross_validated, fit
from sds.recognition.registry import RECOGNISERS

DEFAULTS = [RECOGNISERS["whisper"].unfitted, RECOGNISERS["vosk"].unfitted]
results = st.builds(
    Heard,
    st.dictionaries(st.sampled_from(["", "a", "b"]), st.floats(-1e4, 1e4), min_size=1),
    st.floats(-1e3, 0),
)


@given(results, results)
def test_a_pool_is_a_distribution_whatever_the_scores(first, second):
    probabilities = [p for _, p in pooled([first, second], DEFAULTS)]
    assert min(probabilities) >= 0
    assert sum(probabilities) < 1


def test_an_unfitted_vosk_adds_an_alternative_but_cannot_overrule_whisper():
    words = pooled([Heard({"a bar": -0.2}, fit=-0.1), Heard({"a park": 300.0})], DEFAULTS)
    assert [text for text, _ in words] == ["a bar", "a park"]
    assert words[1][1] <= 0.25


def test_an_unfitted_whisper_that_hears_nothing_is_not_overruled():
    assert pooled([SILENCE, Heard({"a park": 300.0})], DEFAULTS)[0][0] == ""


def examples(accuracies):
    """Engines that are always sure, and right as often as `accuracies` say."""
    rng = random.Random(0)
    for n in range(150):
        said = [str(n) if rng.random() < accuracy else str(rng.random()) for accuracy in accuracies]
        meanings = {words: [(words, 1.0)] for words in said}
        yield Example([Heard({words: 0.0}) for words in said], meanings, truth=str(n), call=str(n % 5))


def test_a_fit_makes_confidence_match_accuracy():
    turns = list(examples([0.6]))
    [fitted] = fit(turns, DEFAULTS[:1])
    assert fitted.probabilities(Heard({"yes": 0.0}))[0][1] == pytest.approx(0.6, abs=0.08)
    assert cross_validated(turns, DEFAULTS[:1]) < brier_score(turns, DEFAULTS[:1])


def test_a_fit_gives_the_better_engine_the_greater_weight():
    worse, better = fit(list(examples([0.4, 0.9])), DEFAULTS)
    assert better.weight > worse.weight


def test_saving_one_model_keeps_the_others(tmp_path):
    add_calibrations(tmp_path, {"one": DEFAULTS[0]})
    add_calibrations(tmp_path, {"two": DEFAULTS[1]})
    assert read_calibrations(tmp_path) == {"one": DEFAULTS[0], "two": DEFAULTS[1]}


def test_a_file_of_another_version_is_refused(tmp_path):
    (tmp_path / FILE_NAME).write_text('{"version": 2}')
    with pytest.raises(SdsError, match=r"recognisers\.json, version"):
        read_calibrations(tmp_path)
