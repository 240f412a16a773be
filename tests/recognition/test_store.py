import hashlib
import json
import shutil
import socket
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sds.errors import SdsError
from sds.files import write_text
from sds.hearing import Asr, SpeechChoice, load_recogniser, unknown_words
from sds.recognition import store
from sds.recognition.vosk import VoskModel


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
        yield store.Archive("model", f"http://127.0.0.1:{server.server_port}/model.zip", checksum)
        server.shutdown()


@pytest.fixture
def unreachable_vosk(archive, monkeypatch):
    gone = replace(archive, name="never-downloaded", url=f"{archive.url}.gone")
    monkeypatch.setattr(store, "DEFAULT_VOSK", gone)


def test_vosk_is_downloaded_once(archive, cache, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "DEFAULT_VOSK", archive)
    assert (store.vosk_folder(None) / "am" / "final.mdl").read_text() == "weights"
    (tmp_path / "model.zip").unlink()
    assert list(cache.iterdir()) == [store.vosk_folder(None)]


def test_a_download_with_the_wrong_checksum_leaves_nothing(archive, cache, monkeypatch):
    monkeypatch.setattr(store, "DEFAULT_VOSK", replace(archive, sha256="0" * 64))
    with pytest.raises(SdsError, match=r"checksum.*--vosk-model"):
        store.vosk_folder(None)
    assert not any(cache.iterdir())


def test_a_cache_that_cannot_be_written_is_named(archive, cache, monkeypatch):
    monkeypatch.setattr(store, "DEFAULT_VOSK", archive)
    cache.write_text("a file")
    with pytest.raises(SdsError, match="SDS_CACHE"):
        store.vosk_folder(None)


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
        store.whisper_folder(str(source))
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
