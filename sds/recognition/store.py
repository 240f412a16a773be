"""Where the speech models live, and how they get there. A model in the cache needs no network."""

import hashlib
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from sds.errors import SdsError
from sds.files import read_text, write_text

DEFAULT_WHISPER = "openai/whisper-base"
_VOSK_SETTINGS = Path("conf", "model.conf")
_LATTICE_BEAM = 6.0


@dataclass(frozen=True)
class Archive:
    name: str
    """The one folder in the zip file."""
    url: str
    sha256: str


DEFAULT_VOSK = Archive(
    "vosk-model-small-en-us-0.15",
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)


def cache_folder() -> Path:
    return Path(os.environ.get("SDS_CACHE") or platformdirs.user_cache_dir("sds"))


def vosk_folder(named: Path | str | None, *, download: bool = True) -> Path:
    """The folder that the user named, or the official model in the cache."""
    if named is not None:
        return _whole_vosk(Path(named))
    folder = cache_folder() / DEFAULT_VOSK.name
    if not folder.is_dir():
        if not download:
            raise SdsError("Vosk's model is not downloaded yet. Run `sds demo` online, or use --vosk-model.")
        _download_vosk(DEFAULT_VOSK, folder)
    return _whole_vosk(folder)


def _whole_vosk(folder: Path) -> Path:
    graph = (
        ["graph/HCLG.fst"] if (folder / "graph/HCLG.fst").is_file() else ["graph/HCLr.fst", "graph/Gr.fst"]
    )
    for file in ("am/final.mdl", *graph):
        if not (folder / file).is_file():
            raise SdsError(
                f"{folder} is not a Vosk model: it has no {file}. "
                "Give --vosk-model the unpacked folder that holds am, conf and graph."
            )
    return folder


def with_alternatives(folder: Path) -> Path:
    """The Vosk model or, if its lattice is too narrow to hold alternatives, a copy with a wider one."""
    settings = read_text(folder / _VOSK_SETTINGS) if (folder / _VOSK_SETTINGS).is_file() else ""
    beam = re.search(r"^--lattice-beam=(\d+(?:\.\d*)?)", settings, re.MULTILINE)
    if not beam or float(beam[1]) >= _LATTICE_BEAM:
        return folder
    copy = cache_folder() / f"{_key(folder)}-wide"
    if not copy.is_dir():
        with _building(copy) as draft:
            for file in filter(Path.is_file, folder.rglob("*")):  # copytree would keep read-only modes.
                (target := draft / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
            write_text(draft / _VOSK_SETTINGS, settings.replace(beam[0], f"--lattice-beam={_LATTICE_BEAM}"))
    return copy


def _download_vosk(archive: Archive, folder: Path) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    with _building(folder) as draft:
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=15)
        try:
            file = pooch.retrieve(
                archive.url, archive.sha256, "model.zip", draft.parent, downloader=downloader
            )
        except (requests.RequestException, ValueError) as error:
            cause = "wrong checksum" if type(error) is ValueError else type(error).__name__
            raise SdsError(
                f"Can't download Vosk's model ({cause}). Try again online, "
                f"or unpack {archive.url} yourself and name the folder with --vosk-model."
            ) from error
        with zipfile.ZipFile(file) as packed:
            packed.extractall(draft.parent)


def whisper_name(model: str | None) -> str:
    """`small` is short for `openai/whisper-small`."""
    if model and model.partition(".")[0] in ("tiny", "base", "small", "medium") and not Path(model).is_dir():
        return f"openai/whisper-{model}"
    return model or DEFAULT_WHISPER


def whisper_folder(model: str | None, *, download: bool = True) -> Path:
    """The int8 form of a model on the hub or in a folder. It is converted once, into the cache."""
    name = whisper_name(model)
    source = Path(name).expanduser()
    if (source / "model.safetensors").is_file():
        key = _key(source)
    elif source.exists() or len(source.parts) != 2 or source.is_absolute() or name.startswith("."):
        raise SdsError(
            f"{name} is not a Whisper model. Give --whisper-model a name such as {DEFAULT_WHISPER}, "
            "or a folder that holds model.safetensors."
        )
    else:
        key = "--".join(source.parts)
    folder = cache_folder() / f"{key}-int8-v3"
    if not folder.is_dir():
        if not download:
            raise SdsError(f"Whisper's model {name} is not prepared yet. Run `sds demo` once.")
        _convert_whisper(source if source.is_dir() else _download_whisper(name), folder)
    return folder


def _download_whisper(name: str) -> Path:
    from huggingface_hub import snapshot_download

    from sds.recognition.whisper.conversion import SOURCE_FILES

    try:
        return Path(snapshot_download(name, allow_patterns=list(SOURCE_FILES)))
    except Exception as error:  # The hub's errors and those of its HTTP client share no base class.
        raise SdsError(
            f"Can't download Whisper's model {name} ({type(error).__name__}). "
            "Check the name, the network and the free disk space, or name a folder with --whisper-model."
        ) from error


def _convert_whisper(source: Path, folder: Path) -> None:
    from safetensors import SafetensorError

    from sds.recognition.whisper.conversion import convert

    with _building(folder) as draft:
        try:
            convert(source, draft)
        except (FileNotFoundError, LookupError, SafetensorError, TypeError, ValueError) as error:
            raise SdsError(
                f"{source} is not a whole Whisper model ({error}). Delete it and download it again."
            ) from error


def _key(folder: Path) -> str:
    """A name for what is made from a user's folder. It changes when the folder does."""
    files = sorted(
        (str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in folder.resolve().rglob("*")
    )
    return f"{folder.resolve().name}-{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}"


@contextmanager
def _building(folder: Path) -> Iterator[Path]:
    """Yield a draft of `folder`, inside a scratch folder. Only a finished draft takes the real name."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".part-", dir=folder.parent) as scratch:
            draft = Path(scratch, folder.name)
            draft.mkdir()
            yield draft
            draft.rename(folder)
    except OSError as error:
        if not folder.is_dir():  # Otherwise another process has built it meanwhile.
            raise SdsError(
                f"Can't write {folder}: {error.strerror}. Make room, or set SDS_CACHE to another folder."
            ) from error
