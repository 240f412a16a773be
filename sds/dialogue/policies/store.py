"""Policy files and checkpoints: named arrays and a JSON header in one `.npz`, whose checksums show damage."""

import zlib
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from json import dumps, loads
from math import ceil
from pathlib import Path
from statistics import fmean
from zipfile import BadZipFile

import numpy as np

from sds.dialogue.policies.choosing import Arrays
from sds.errors import SdsError
from sds.files import replacing, validate

FORMAT = 1


@dataclass(frozen=True)
class CurvePoint:
    """How the dialogues of one stretch of training went, exploration included."""

    dialogues: int
    error_rate: float
    success: float
    reward: float


@dataclass(frozen=True)
class PolicyHeader:
    manager: str
    ontology: str
    """The fingerprint of the ontology that the policy was trained on."""
    seed: int
    dialogues: int
    reward: str
    curve: tuple[CurvePoint, ...] = ()
    format: int = FORMAT
    features: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    """The names of what the policy sees and of what it can do, in the order of its arrays."""


def coarsened(curve: Sequence[CurvePoint], most: int) -> list[CurvePoint]:
    """The curve with neighbouring points averaged, so that it has at most that many."""
    stride = ceil(len(curve) / most) or 1
    stretches = [curve[start : start + stride] for start in range(0, len(curve), stride)]
    means = [list(map(fmean, zip(*map(astuple, points), strict=True))) for points in stretches]
    return [
        CurvePoint(points[-1].dialogues, *mean[1:]) for points, mean in zip(stretches, means, strict=True)
    ]


def write_arrays(path: Path, header: PolicyHeader, arrays: Arrays) -> None:
    text = np.frombuffer(dumps(asdict(header)).encode(), np.uint8)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, header=text, **arrays)


def read_arrays(path: Path, remedy: str) -> tuple[PolicyHeader, Arrays]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            header = validate(loads(archive["header"].tobytes()), PolicyHeader, path.name)
            arrays = {name: archive[name].astype(np.float32) for name in archive if name != "header"}
    except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, SdsError, ValueError, zlib.error) as error:
        raise SdsError(f"{path} is damaged. {remedy}") from error
    if header.format != FORMAT:
        raise SdsError(f"{path} was made by another version of sds. {remedy}")
    return header, arrays
