import numpy as np
import pytest

from sds.recognition.engine import RATE
from sds.recognition.whisper.features import encoder_inputs, parts
from sds.recognition.whisper.prompt import LONGEST_PROMPT, covering, write_prompt, written


@pytest.mark.parametrize("seconds", [0.1, 3, 20])
def test_the_encoders_frames_stand_for_the_whole_window(seconds):
    inputs = encoder_inputs(np.ones(int(seconds * RATE), np.float32), 80)
    assert np.exp(inputs["frame_bias"]).sum() == pytest.approx(1500)
    assert (np.diff(inputs["positions"]) > 0).all()
    assert inputs["positions"][-1] < 1500


def test_a_long_utterance_is_cut_in_its_pauses_and_nothing_is_dropped():
    audio = np.ones(45 * RATE, np.float32)
    for second in (14, 31):
        audio[second * RATE : second * RATE + RATE // 4] = 0
    cut = list(parts(audio))
    assert np.array_equal(np.concatenate(cut), audio)
    assert [round(len(part) / RATE) for part in cut] == [14, 17, 14]


def test_the_prompt_takes_sentences_that_add_new_words():
    sentences = ["a cheap bar"] * 9 + ["a bar"] * 5 + ["what can i say"]
    assert written(covering(sentences, 6)) == " What can I say? A cheap bar."


def test_the_prompt_is_never_longer_than_whisper_knows():
    sentences = [f"{'ab ' * n}word{n}" for n in range(40)]
    prompt = write_prompt(["term"] * 500, sentences, ["why"], lambda text: list(text.encode()))
    assert len(prompt) <= LONGEST_PROMPT
    assert prompt.startswith(" term,")
