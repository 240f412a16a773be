"""A trial's copies of its domain and its noise, with which its report needs nothing outside its folder."""

import hashlib
import io
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Final

import numpy as np
import soundfile

from sds.audio import RATE
from sds.audio.noise import KINDS, load_noise
from sds.domain import default_folder
from sds.files import replacing
from sds.trials.plan import Plan

DOMAIN: Final = "domain"
NOISE: Final = "noise.flac"

_FACTS = ("venues.json", "grammars/ontology.rules")
"""The files by which a call is judged."""
_SUFFIXES = (".json", ".lark", ".npz", ".rules", ".toml")


def checksums(domain: Path) -> dict[str, str]:
    """A short hash of each of a domain's files, by its path in the domain's folder."""
    paths = [*domain.glob("venues.json"), *domain.glob("grammars/[!.]*"), *domain.glob("models/[!.]*")]
    return {
        path.relative_to(domain).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        for path in sorted(paths)
        if path.suffix in _SUFFIXES and ".checkpoint" not in path.suffixes
    }


def original_domain(plan: Plan) -> Path:
    return plan.setup.domain or default_folder()


def has_same_facts(domain: Path, planned: Mapping[str, str]) -> bool:
    """Whether the folder still holds the venues and the ontology that the trial's callers met."""
    now = checksums(domain)
    return all(now.get(name) == planned.get(name) for name in _FACTS)


def keep_sources(folder: Path, plan: Plan) -> None:
    """Make whichever copy the trial lacks, unless its original has changed or gone."""
    domain, noise = original_domain(plan), plan.setup.noise
    if not (folder / DOMAIN).exists() and has_same_facts(domain, plan.checksums):
        _copy_domain(domain, folder / DOMAIN)
    if not (folder / NOISE).exists() and noise not in KINDS and Path(noise).is_file():
        _copy_noise(noise, folder / NOISE)


def _copy_domain(domain: Path, copy: Path) -> None:
    """The copy gets its name last, so that a kill can't leave half of one."""
    unfinished = copy.with_name(f".{copy.name}.part")
    for name in checksums(domain):
        with replacing(unfinished / name) as scratch:
            shutil.copyfile(domain / name, scratch)
    unfinished.rename(copy)


def _copy_noise(source: str, copy: Path) -> None:
    """Only the samples that calls use are kept. Their level is of no account, since loading sets it."""
    loop, encoded = load_noise(source).loop, io.BytesIO()
    soundfile.write(encoded, loop / np.abs(loop).max(), RATE, format="FLAC")
    with replacing(copy) as scratch:
        scratch.write_bytes(encoded.getvalue())
