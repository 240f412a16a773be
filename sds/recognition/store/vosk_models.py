"""Finds or downloads a Vosk model, and gives it the settings that sds needs."""

import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from sds.errors import SdsError
from sds.files import cache_folder, read_text, write_text
from sds.recognition.store.cache import building, cache_key

_DECODER_SETTINGS = Path("conf", "model.conf")
_FEATURE_SETTINGS = (Path("conf", "mfcc.conf"), Path("conf", "fbank.conf"))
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


def adjusted(folder: Path) -> Path:
    """The model or, if its settings need changes, a copy in the cache that has them."""
    changes = {}
    for name in (_DECODER_SETTINGS, *_FEATURE_SETTINGS):
        if (folder / name).is_file():
            old = read_text(folder / name)
            new = _with_alternatives(old) if name == _DECODER_SETTINGS else _without_dither(old)
            if new != old:
                changes[name] = new
    if not changes:
        return folder
    copy = cache_folder() / f"{cache_key(folder)}-adjusted"
    if not copy.is_dir():
        with building(copy) as draft:
            for file in filter(Path.is_file, folder.rglob("*")):  # copytree would keep read-only modes.
                (target := draft / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
            for name, settings in changes.items():
                write_text(draft / name, settings)
    return copy


def _with_alternatives(settings: str) -> str:
    """A narrow lattice holds no alternatives to the best words."""
    beam = _setting(settings, "lattice-beam")
    return f"{settings}\n--lattice-beam={_LATTICE_BEAM}\n" if beam and beam < _LATTICE_BEAM else settings


def _without_dither(settings: str) -> str:
    """Kaldi adds random noise to the audio unless it is told not to, and then results don't repeat."""
    return settings if _setting(settings, "dither") == 0 else f"{settings}\n--dither=0\n"


def _setting(settings: str, name: str) -> float | None:
    """An option's value in one of Kaldi's files, where the last line that sets it counts."""
    values = re.findall(rf"^\s*--{name}=(\d*\.?\d+)", settings, re.MULTILINE)
    return float(values[-1]) if values else None


def _download_vosk(archive: Archive, folder: Path) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    with building(folder) as draft:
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
