import json
import shutil

import pytest
import soundfile

from sds.audio import RATE
from sds.audio.voice import SystemVoice
from sds.cli.labelled_turns import read_labels
from sds.domain import load_domain
from sds.folds import folds
from sds.hearing import Asr, SpeechChoice, load_recogniser
from sds.understanding import Parser

SAID = ["a cheap hotel", "yes please", "the phone number", "a bar"]


@pytest.fixture
def calls(tmp_path):
    for n, sentence in enumerate(SAID):
        soundfile.write(tmp_path / f"{n}.wav", SystemVoice("en-us").speak(sentence), RATE)
    lines = [json.dumps({"audio": f"{n}.wav", "transcript": said}) for n, said in enumerate(SAID)]
    (tmp_path / "turns.jsonl").write_text("\n".join(lines * 5))
    return tmp_path


def test_the_fitted_numbers_are_used_from_then_on(sds, domain, calls):
    town = calls / "town"
    shutil.copytree(domain.grammars, town / "grammars")
    shutil.copy(domain.folder / "venues.json", town)
    done = sds("calibrate", calls, "--domain", town, "--asr", "vosk", "--json")
    report = json.loads(done.stdout)
    assert report["brier_held_out"] < report["brier_before"]
    choice = SpeechChoice(Asr.VOSK, SpeechChoice.from_environment().vosk_model)
    [used] = load_recogniser(load_domain(town), Parser(domain), choice).calibrations
    assert [used.model_dump()] == report["models"]


def test_in_one_folder_a_turn_is_held_out_with_its_noisy_copies(domain, calls):
    labels = read_labels(calls / "turns.jsonl", Parser(domain), domain.ontology)
    copies = [number for number in range(len(labels)) for _snr in (None, 10.2, 3.3)]
    for held, rest in folds(copies, [labels[number].caller for number in copies]):
        assert held
        assert not set(held) & set(rest)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"audio": "0.wav", "transcript": "yes"}', "at least 20"),
        ('\n{"audio": "lost.wav", "transcript": "yes"}', "line 2: there is no"),
        ('{"transcript": "yes"}', 'give the turn\'s "audio", or the "words"'),
        ('{"audio": "0.wav"}', '"transcript" or its "act"'),
        ('{"words": [["yes", 3]], "act": "affirm()"}', "sum to 3"),
        (
            '{"audio": "0.wav", "act": "affirm()"}\n{"words": [], "act": "affirm()"}',
            "line 2: give every line",
        ),
    ],
)
def test_bad_labels_are_refused(sds, calls, text, message):
    (calls / "turns.jsonl").write_text(text)
    done = sds("calibrate", calls)
    assert done.returncode == 2
    assert message in done.stderr
