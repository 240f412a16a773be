import hashlib
import json
import os
import shutil
import socket
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from sds.audio import RATE
from sds.errors import SdsError
from sds.files import write_text
from sds.hearing import Asr, SpeechChoice, load_recogniser, unknown_words
from sds.recognition.calibration import read_calibrations
from sds.recognition.store import vosk_models, whisper_models
from sds.recognition.vosk import VoskEngine, VoskModel


@pytest.fixture
def archive(tmp_path):
    """A zipped model on a local server."""
    for file in ("am/final.mdl", "graph/HCLG.fst"):
        write_text(tmp_path / "site" / "model" / file, "weights")
    shutil.make_archive(tmp_path / "model", "zip", tmp_path / "site")
    checksum = hashlib.sha256((tmp_path / "model.zip").read_bytes()).hexdigest()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield vosk_models.Archive("model", f"http://127.0.0.1:{server.server_port}/model.zip", checksum)
        server.shutdown()


@pytest.fixture
def unreachable_vosk(archive, monkeypatch):
    gone = replace(archive, name="never-downloaded", url=f"{archive.url}.gone")
    monkeypatch.setattr(vosk_models, "DEFAULT_VOSK", gone)


def test_vosk_is_downloaded_once(archive, cache, tmp_path, monkeypatch):
    monkeypatch.setattr(vosk_models, "DEFAULT_VOSK", archive)
    assert (vosk_models.vosk_folder(None) / "am" / "final.mdl").read_text() == "weights"
    (tmp_path / "model.zip").unlink()
    assert list(cache.iterdir()) == [vosk_models.vosk_folder(None)]


def test_a_download_with_the_wrong_checksum_leaves_nothing(archive, cache, monkeypatch):
    monkeypatch.setattr(vosk_models, "DEFAULT_VOSK", replace(archive, sha256="0" * 64))
    with pytest.raises(SdsError, match=r"checksum.*--vosk-model"):
        vosk_models.vosk_folder(None)
    assert not any(cache.iterdir())


def test_a_cache_that_cannot_be_written_is_named(archive, cache, monkeypatch):
    monkeypatch.setattr(vosk_models, "DEFAULT_VOSK", archive)
    cache.write_text("a file")
    with pytest.raises(SdsError, match="SDS_CACHE"):
        vosk_models.vosk_folder(None)


@pytest.mark.usefixtures("unreachable_vosk", "recognisers")
def test_without_one_default_model_the_other_listens_alone(domain, parser, capsys):
    assert list(load_recogniser(domain, parser, SpeechChoice()).models) == ["whisper"]
    [line] = [line for line in capsys.readouterr().err.splitlines() if line.startswith("sds:")]
    assert "Whisper alone" in line
    with pytest.raises(SdsError, match="Can't download Vosk"):
        load_recogniser(domain, parser, SpeechChoice(Asr.VOSK))


@pytest.mark.usefixtures("recognisers")
def test_models_in_the_cache_need_no_network(domain, parser, vosk_model, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("a host was looked up"))
    assert len(load_recogniser(domain, parser, SpeechChoice(Asr.BOTH, vosk_model)).models) == 2


def test_a_named_model_that_is_missing_is_refused(domain, parser, vosk_model, tmp_path):
    with pytest.raises(SdsError, match="is not a Vosk model"):
        load_recogniser(domain, parser, SpeechChoice(Asr.VOSK, tmp_path))
    with pytest.raises(SdsError, match="is not a Whisper model"):
        load_recogniser(domain, parser, SpeechChoice(Asr.BOTH, vosk_model, str(tmp_path / "typo")))


@pytest.mark.parametrize("file", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"])
def test_a_truncated_vosk_model_gives_one_message(vosk_model, tmp_path, file):
    broken = shutil.copytree(vosk_model, tmp_path / "model")
    (broken / file).write_bytes((vosk_model / file).read_bytes()[:1000])
    with pytest.raises(SdsError, match="is broken"):
        VoskModel(broken)


def test_a_broken_whisper_folder_is_refused_and_leaves_nothing(cache, tmp_path):
    (source := tmp_path / "whisper").mkdir()
    (source / "model.safetensors").write_text("not weights")
    (source / "config.json").write_text(json.dumps({}))
    with pytest.raises(SdsError, match="not a whole Whisper model"):
        whisper_models.whisper_folder(str(source))
    assert not any(cache.iterdir())


def test_a_narrow_lattice_is_widened_in_a_copy(vosk_model, cache, tmp_path):
    narrow = shutil.copytree(vosk_model, tmp_path / "model")
    settings = (narrow / "conf" / "model.conf").read_text().replace("lattice-beam=6.0", "lattice-beam=2.0")
    (narrow / "conf" / "model.conf").write_text(settings)
    assert VoskModel(narrow).fingerprint == VoskModel(vosk_model).fingerprint
    [copy] = cache.iterdir()
    assert "--lattice-beam=6.0" in (copy / "conf" / "model.conf").read_text()
    assert (narrow / "conf" / "model.conf").read_text() == settings


def test_the_words_that_vosk_lacks_are_listed(vosk_model):
    assert unknown_words(["hotel", "bochka", "bochka"], vosk_model) == ["bochka"]


def test_a_vosk_model_that_dithers_gives_the_same_result_every_time(vosk_model, parser, say, cache, tmp_path):
    dithering = shutil.copytree(vosk_model, tmp_path / "model")
    settings = dithering / "conf" / "fbank.conf"
    settings.write_text(settings.read_text().replace("--dither=0\n", ""))
    engine, audio = VoskEngine(VoskModel(dithering), parser), np.pad(say("a cheap hotel"), RATE // 4)
    assert engine.decoder(None, False).final(audio) == engine.decoder(None, False).final(audio)
    assert "dither" not in settings.read_text()
    assert vosk_models.adjusted(vosk_model) == vosk_model


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_a_vosk_model_opens_from_a_path_that_vosk_cannot_spell(vosk_model, tmp_path):
    """A name that isn't UTF-8 fails on Linux as any that isn't ASCII does on Windows."""
    here = Path.cwd()
    moved = shutil.copytree(vosk_model, tmp_path / os.fsdecode(b"Jos\xe9") / "model")
    assert VoskModel(moved).knows("hotel")
    assert Path.cwd() == here


@pytest.mark.parametrize(
    ("choice", "names"),
    [
        ("base.en", ["openai/whisper-base.en"]),
        ("tiny+large-v3-turbo", ["openai/whisper-tiny", "openai/whisper-large-v3-turbo"]),
        ("small-models/whisper", ["small-models/whisper"]),
    ],
)
def test_a_choice_names_one_or_two_whisper_models(choice, names):
    assert whisper_models.whisper_names(choice) == names


def test_the_default_whisper_models_are_fetched_at_the_revision_that_was_fitted(cache, domain, monkeypatch):
    revisions = []

    def offline(name, revision, **_):
        revisions.append(revision)
        raise OSError

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    for name in whisper_models.whisper_names(None):
        with pytest.raises(SdsError, match="Can't download"):
            whisper_models.whisper_folder(name)
    assert [len(revision) for revision in revisions] == [40, 40]
    assert whisper_models.DEFAULT_WHISPER in read_calibrations(domain.models)


@pytest.mark.usefixtures("recognisers")
def test_without_the_second_default_model_the_first_listens_alone(
    domain, parser, tmp_path, monkeypatch, capsys
):
    pair = f"base+{tmp_path / 'gone'}"
    monkeypatch.setattr(whisper_models, "DEFAULT_WHISPER", pair)
    assert load_recogniser(domain, parser, SpeechChoice(Asr.WHISPER)).models == {
        "whisper": "openai/whisper-base"
    }
    assert "without a second look" in capsys.readouterr().err
    with pytest.raises(SdsError, match="is not a Whisper model"):
        load_recogniser(domain, parser, SpeechChoice(Asr.WHISPER, whisper_model=pair))
