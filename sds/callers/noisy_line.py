"""The error model (section 5.2): what a recogniser and a parser would make of the caller's act.

The error rate is the paper's semantic error rate (section 6.2.2). It counts items, and an act's type is
one of them, so far more than that share of turns has something wrong.
"""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from sds.acts import Act, Item, together
from sds.callers.slips import Slip, Slips, slipped
from sds.errors import SdsError
from sds.nbest import NBest

HIGHEST_ERROR_RATE = 0.9
FITTED_PERSISTENCE = 0.37
"""As measured in DSTC2's training calls by scripts/fit_persistence.py."""
_REPEAT_BIAS = 0.2
"""Callers say again what was misheard, so errors that persist are counted again. The odds of a fresh
error are divided by 1 + this * persistence, which keeps the measured rate near the nominal one."""
_TIMID_CEILING, _TIMIDITY = 0.93, 2.5


@dataclass(frozen=True)
class ErrorStyle:
    """How one kind of recogniser goes wrong."""

    separation: float = 0.95
    """How far apart right and wrong scores lie, in standard deviations. 0.95 gives an ROC area of 0.75."""
    usual_confidence: float | None = None
    """None for a recogniser whose confidence falls as its error rate rises."""
    truth_second: float | None = 0.4
    """When the top hypothesis is wrong, how often the second is right. None: there is no second."""
    timid: bool = False
    """Even a right hypothesis often scores low, and none scores much above 0.9, as with real audio."""
    wild: bool = False
    """Anything may be taken for anything, in acts that no parser would give."""


STYLES = {
    "usual": ErrorStyle(),
    "erratic": ErrorStyle(separation=0.5, usual_confidence=0.76, truth_second=0.25, wild=True),
    "faint": ErrorStyle(separation=1.6, truth_second=0.3, timid=True),
    "overconfident": ErrorStyle(separation=0.6, usual_confidence=0.92, truth_second=None),
}
"""No training meets the last."""


@dataclass(frozen=True)
class ErrorModel:
    error_rate: float
    persistence: float = FITTED_PERSISTENCE
    """The chance that what is said again in a call is heard just as it was the last time."""
    style: str = "usual"

    def __post_init__(self) -> None:
        if not 0 <= self.error_rate <= HIGHEST_ERROR_RATE:
            raise SdsError(
                f"{self.error_rate:g} is not a rate from 0 to {HIGHEST_ERROR_RATE}. Write 25% as 0.25."
            )
        if not 0 <= self.persistence <= 1:
            raise SdsError(f"{self.persistence:g} is not a persistence. Give a number from 0 to 1.")
        if self.style not in STYLES:
            raise SdsError(f"There is no style of errors called {self.style}. Use {', '.join(STYLES)}.")


class _Hearing(NamedTuple):
    """How one item, or the type of one act, was heard."""

    slip: Slip | None
    truth_second: bool


class NoisyLine:
    """The errors of one call. It remembers how each thing was heard, so that a mishearing can recur."""

    def __init__(self, slips: Slips, error_model: ErrorModel, rng: Random) -> None:
        self._slips, self._error_model, self._style, self._rng = (
            slips,
            error_model,
            STYLES[error_model.style],
            rng,
        )
        odds = (
            error_model.error_rate
            / (1 - error_model.error_rate)
            / (1 + _REPEAT_BIAS * error_model.persistence)
        )
        self._fresh_error_rate = odds / (1 + odds)
        self._hearings: dict[Item | Act, _Hearing] = {}

    def hear(self, said: Act) -> NBest[Act]:
        """A 2-best list. Without errors the truth is certain, as if it were typed."""
        if not self._error_model.error_rate:
            return [(said, 1.0)]
        heard = [self._hear_one(part) for part in said.parts]
        top = together([act for act, _ in heard]) if said.rest else heard[0][0]
        confidence = self._confidence(right=top == said)
        if self._style.truth_second is None:
            return [(top, confidence)]
        errors = [hearing for _, of_part in heard for hearing in of_part]
        second = (
            said
            if top != said and errors and errors[0].truth_second
            else self._rival(said, max(len(errors), 1))
        )
        if second == top:
            return [(top, confidence)]
        return [(top, confidence), (second, min(confidence, 1 - confidence) * self._rng.uniform(0.3, 0.9))]

    def _hear_one(self, act: Act) -> tuple[Act, list[_Hearing]]:
        """One act as it is heard, and the hearings in it that are wrong."""
        rng, wild = self._rng, self._style.wild
        keys: list[Item | Act] = [act, *act.items]
        erring: list[int] = []
        for at, key in enumerate(keys):
            if key not in self._hearings or rng.random() >= self._error_model.persistence:
                self._hearings[key] = _HEARD_RIGHT
                erring += [at] if rng.random() < self._fresh_error_rate else []
        slips = tuple([self._hearings[key].slip for key in keys])
        if erring:
            slips = self._slips.added(act, slips, erring[::-1], wild, rng)
            for at in erring:
                self._hearings[keys[at]] = _Hearing(slips[at], rng.random() < (self._style.truth_second or 0))
        return slipped(act, slips, wild), [self._hearings[key] for key in keys if self._hearings[key].slip]

    def _rival(self, said: Act, errors: int) -> Act:
        """Another wrong hypothesis, with about as many errors."""
        first, places, wild = said.parts[0], len(said.items) + 1, self._style.wild
        erring = {int(self._rng.random() * places) for _ in range(errors)}
        slips = self._slips.added(first, (None,) * places, sorted(erring), wild, self._rng)
        rival = slipped(first, slips, wild)
        return together([rival, *said.rest]) if said.rest else rival

    def _confidence(self, right: bool) -> float:
        separation, usual = (
            self._style.separation,
            self._style.usual_confidence or 1 - self._error_model.error_rate,
        )
        score = self._rng.gauss(separation / 2 if right else -separation / 2)
        odds_against = (1 - usual) / usual * math.exp(-separation * score)
        return (
            _TIMID_CEILING / (1 + _TIMIDITY * odds_against) if self._style.timid else 1 / (1 + odds_against)
        )


_HEARD_RIGHT = _Hearing(None, truth_second=False)
