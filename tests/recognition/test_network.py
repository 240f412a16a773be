"""Our Whisper, in int8 and with a shortened window, against the plain one."""

from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import snapshot_download

from sds.recognition.language.model import OPEN, DomainLanguage, LanguageModel
from sds.recognition.language.sound_alikes import PhraseSounds
from sds.recognition.store.whisper_models import REVISIONS, whisper_folder
from sds.recognition.whisper.conversion import SOURCE_FILES
from sds.recognition.whisper.expectation import Expectation
from sds.recognition.whisper.features import mel_filters, prepared
from sds.recognition.whisper.look import Look
from sds.recognition.whisper.network import AttentionCache, Network
from sds.recognition.whisper.speech import measure_speech
from sds.recognition.whisper.tree import TranscriptTree
from tests.recognition.reference import PlainWhisper

MODEL = "openai/whisper-base"
START = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>"
TEXTS = (" I want a cheap hotel near the castle.", " I want a sheep hotel near the council.")


@pytest.fixture(scope="module")
def network():
    return Network(whisper_folder(MODEL), threads=1)


@pytest.fixture(scope="module")
def plain():
    files = [*SOURCE_FILES, "preprocessor_config.json"]
    return PlainWhisper(Path(snapshot_download(MODEL, revision=REVISIONS[MODEL], allow_patterns=files)))


def tree_for(network, audio):
    prompt = network.read_prompt("")
    unprompted = AttentionCache(prompt=prompt.text, text=prompt.text)
    return TranscriptTree(network, audio, unprompted)


def test_the_mel_filters_are_the_published_ones(plain):
    assert np.allclose(mel_filters(80), plain.mel_filters, atol=1e-7)
    assert mel_filters(128).any(axis=1).all()


def test_every_step_has_nearly_the_chances_that_plain_whisper_gives(network, plain, say):
    audio, pieces = say(TEXTS[0]), network.pieces
    tree, encoded, start = tree_for(network, audio), plain.encode(prepared(audio)), pieces.tokens(START)
    tree.grow(map(pieces.spell, TEXTS))
    gaps = []
    for text in TEXTS:
        spelling = pieces.spell(text)
        rows = np.exp(plain.log_chances(encoded, start + pieces.tokens(text))[len(start) - 1 :, pieces.ids])
        for length, row in enumerate(rows):
            ours = tree.chances(spelling[:length])
            gaps.append(np.abs(ours - row / row.sum()).sum() / 2)
    assert np.mean(gaps) < 0.05
    assert max(gaps) < 0.2


def test_a_text_is_as_likely_alone_as_among_others(network, say):
    audio, spellings = say(TEXTS[0]), [network.pieces.spell(text) for text in TEXTS]
    together = tree_for(network, audio).log_likelihoods(spellings)
    alone = [tree_for(network, audio).log_likelihoods([spelling])[0] for spelling in spellings]
    assert together == pytest.approx(alone, abs=0.5)
    assert together[0] > together[1] + 3


@pytest.mark.parametrize(
    ("said", "best"),
    [
        ("I want Korean food at the Peking house", "i want korean food at the peking house"),
        ("I want curry and food at the parking house", "i want curry and food at the parking house"),
    ],
)
def test_repairs_are_judged_against_the_audio(network, say, said, best):
    phrases = ["korean", "peking house"]
    model = LanguageModel(DomainLanguage([], phrases, phrases), [], OPEN)
    audio = say(said)
    expectation = Expectation(model, network.pieces.log_frequency)
    look = Look(tree_for(network, audio), expectation, measure_speech(audio))
    look.weigh([" I want curry and food at the parking house."])
    look.repair(PhraseSounds(phrases))
    assert len(look.scores) > 2
    assert look.best == best
