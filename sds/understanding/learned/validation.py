"""Judges the learned decoder on calls that were left out of its fit, and so sets its weight in the pool."""

from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import NamedTuple

from sds.acts import Act
from sds.domain import Ontology
from sds.folds import folds
from sds.nbest import NBest, brier_loss, merged
from sds.understanding.decoder import pooled
from sds.understanding.learned.decoder import learned_acts
from sds.understanding.learned.fitting import LabelledTurn, fit_decoder

POOL_WEIGHTS = (0.3, 1.0, 3.0, 10.0, 30.0)


class HeldOut(NamedTuple):
    grammar: float
    """The Brier score of the grammar's acts."""
    pool: float
    """That of the pool, with the learned decoder at its best weight."""
    weight: float


def held_out(turns: Sequence[LabelledTurn], ontology: Ontology) -> HeldOut:
    decoded: list[tuple[LabelledTurn, NBest[Act]]] = []
    for held, rest in folds(turns, [turn.call for turn in turns]):
        weights = fit_decoder(rest, ontology)
        decoded += [(turn, learned_acts(turn.evidence, weights, ontology)) for turn in held]

    def score(weight: float) -> float:
        return fmean(
            _loss(pooled([(turn.evidence.acts, 1.0), (acts, weight)]), turn.act) for turn, acts in decoded
        )

    best, weight = min((score(weight), weight) for weight in POOL_WEIGHTS)
    return HeldOut(fmean(_loss(turn.evidence.acts, turn.act) for turn in turns), best, weight)


def unordered(act: Act) -> Hashable:
    """What a turn means, whatever the order of its acts and items."""
    return frozenset((part.type, frozenset(part.items)) for part in act.parts)


def _loss(acts: NBest[Act], truth: Act) -> float:
    return brier_loss(merged((unordered(act), p) for act, p in acts), unordered(truth))
