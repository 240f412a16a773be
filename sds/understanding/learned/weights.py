"""The learned decoder's numbers, and the file that holds them."""

from collections.abc import Mapping
from math import exp
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from sds.files import read_json, write_text
from sds.understanding.learned import LEARNED_FILE
from sds.understanding.learned.choices import ACT, NOT_GIVEN, Alternative
from sds.understanding.learned.features import LOG_UNIT, Evidence
from sds.understanding.learned.rehearing import RehearingModel

AS_THE_GRAMMAR = {f"{kind} log sharp": LOG_UNIT for kind in ("act", "none", "dontcare", "value")}
"""With these weights of support, and no others, each choice is made as the grammar makes it."""


class DecoderWeights(BaseModel):
    """A log-linear model of each choice in a turn."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    support: dict[str, float] = AS_THE_GRAMMAR
    """The weight of each sign of support."""
    known: dict[str, list[str]] = {}
    """For each attribute, the values that callers gave. They are weighed even if the grammar found none."""
    cues: dict[str, dict[str, float]] = {}
    """For each cue, what it adds to `attribute=value`, and under `attribute` to any value of it."""

    def probabilities(self, evidence: Evidence) -> dict[str, dict[str, float]]:
        """For each choice, the probability of each outcome."""
        added: dict[str, float] = {}
        for cue, strength in evidence.cues.items():
            for target, weight in self.cues.get(cue, {}).items():
                added[target] = added.get(target, 0.0) + strength * weight
        scores: dict[str, dict[str, float]] = {}
        for alternative in alternatives(self.known, evidence):
            signs = evidence.support.get(alternative, {})
            score = sum([self.support.get(sign, 0.0) * strength for sign, strength in signs.items()])
            score += sum([added.get(target, 0.0) for target in targets(alternative)])
            scores.setdefault(alternative.attribute, {})[alternative.value] = score
        return {attribute: _softmax(outcomes) for attribute, outcomes in scores.items()}


class DecoderFile(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    version: Literal[1] = 1
    pool_weight: float = Field(gt=0)
    """The decoder's say in the parser's pool, where the grammar has 1."""
    rehearing: RehearingModel
    weights: DecoderWeights


def alternatives(known: Mapping[str, list[str]], evidence: Evidence) -> list[Alternative]:
    """All that is weighed in a turn: the known values, none, and whatever else the grammar found."""
    listed = [Alternative(attribute, value) for attribute, values in known.items() for value in values]
    found = [*listed, *evidence.support]
    nones = [Alternative(key, NOT_GIVEN) for key in dict.fromkeys(key for key, _ in found) if key != ACT]
    return list(dict.fromkeys([*found, *nones]))


def targets(alternative: Alternative) -> tuple[str, ...]:
    """The keys under which cues add to an alternative. No cue adds to the choice of none."""
    if alternative.attribute == ACT:
        return (f"{alternative.value}()",)
    attribute, value = alternative
    return () if value == NOT_GIVEN else (attribute, f"{attribute}={value}")


def read_decoder(folder: Path) -> DecoderFile:
    return read_json(folder / LEARNED_FILE, DecoderFile)


def write_decoder(folder: Path, fitted: DecoderFile) -> None:
    write_text(folder / LEARNED_FILE, fitted.model_dump_json() + "\n")


def _softmax(scores: Mapping[str, float]) -> dict[str, float]:
    best = max(scores.values())
    odds = {outcome: exp(score - best) for outcome, score in scores.items()}
    total = sum(odds.values())
    return {outcome: odd / total for outcome, odd in odds.items()}
