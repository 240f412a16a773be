"""Turns an engine's scores into probabilities, and pools engines. The numbers belong to a model."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from sds.files import read_json, write_text
from sds.nbest import NBest, merged
from sds.recognition.engine import Heard

FILE_NAME = "recognisers.json"


class Calibration(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: str = ""
    """The model's name, for whoever reads the file."""
    scale: float = Field(gt=0)
    """Multiplies the log scores. Below one, it spreads probability down the list."""
    bias: float
    slope: float
    """The list holds the truth with log odds `bias + slope * fit`."""
    weight: float = Field(gt=0)
    """The model's say in a pool, relative to the other's."""

    def probabilities(self, heard: Heard) -> NBest[str]:
        best = max(heard.scores.values())
        odds = {words: math.exp(self.scale * (score - best)) for words, score in heard.scores.items()}
        log_odds = self.bias + self.slope * heard.fit
        listed = (1 + math.tanh(log_odds / 2)) / 2  # The logistic function, in a form that can't overflow.
        total = sum(odds.values())
        return [(words, listed * value / total) for words, value in odds.items()]


class _File(BaseModel):
    version: Literal[1] = 1
    models: dict[str, Calibration] = {}


def read_calibrations(folder: Path) -> dict[str, Calibration]:
    """The fitted numbers in a domain's `models` folder, by each engine's fingerprint."""
    return read_json(folder / FILE_NAME, _File).models if (folder / FILE_NAME).exists() else {}


def add_calibrations(folder: Path, fitted: Mapping[str, Calibration]) -> None:
    file = _File(models={**read_calibrations(folder), **fitted})
    write_text(folder / FILE_NAME, file.model_dump_json(indent=2) + "\n")


def pooled(results: Iterable[Heard], calibrations: Sequence[Calibration]) -> NBest[str]:
    """One list from all engines, with "" for the hypothesis that nothing was said."""
    total = sum(calibration.weight for calibration in calibrations)
    return merged(
        (words, probability * calibration.weight / total)
        for heard, calibration in zip(results, calibrations, strict=True)
        for words, probability in calibration.probabilities(heard)
    )
