"""Judges the learned decoder on callers who were left out of its fit, and so sets its weight in the pool."""

from collections.abc import Callable, Hashable, Sequence
from statistics import fmean
from typing import NamedTuple

from sds.acts import Act
from sds.domain import Ontology
from sds.folds import folds
from sds.nbest import NBest, brier_loss, merged
from sds.understanding.decoder import Decoder, pooled
from sds.understanding.learned.decoder import learned_acts
from sds.understanding.learned.features import Evidence, EvidenceReader
from sds.understanding.learned.fitting import LabelledTurn, fit_decoder
from sds.understanding.learned.rehearing import HeardTurn, Rehearer, fit_rehearing

POOL_WEIGHTS = (0.3, 1.0, 3.0, 10.0, 30.0)


class HeldOut(NamedTuple):
    grammar: float
    """The Brier score of the grammar's acts."""
    pool: float
    """That of the pool, with the learned decoder at its best weight."""
    weight: float
    acts: list[NBest[Act]]
    """What the pool makes of each turn."""


def fresh_evidence(
    turns: Sequence[HeardTurn],
    callers: Sequence[str],
    ontology: Ontology,
    grammar: Decoder,
    advance: Callable[[int], None],
) -> list[Evidence]:
    """Each turn is reheard by a model of other callers, or else rehearing would be trusted too far."""
    evidence = {}
    for held, rest in folds(range(len(turns)), callers):
        rehearer = Rehearer(fit_rehearing([turns[n] for n in rest], ontology, grammar), ontology)
        reader = EvidenceReader(ontology, grammar, rehearer)
        for n in held:
            evidence[n] = reader.read(turns[n].words, turns[n].system_act)
            advance(1)
    return [evidence[n] for n in range(len(turns))]


def held_out(turns: Sequence[LabelledTurn], callers: Sequence[str], ontology: Ontology) -> HeldOut:
    learned: dict[int, NBest[Act]] = {}
    for held, rest in folds(range(len(turns)), callers):
        weights = fit_decoder([turns[n] for n in rest], ontology)
        learned |= {n: learned_acts(turns[n].evidence, weights, ontology) for n in held}

    def pool(weight: float) -> list[NBest[Act]]:
        return [pooled([(turn.evidence.acts, 1.0), (learned[n], weight)]) for n, turn in enumerate(turns)]

    def score(lists: Sequence[NBest[Act]]) -> float:
        return fmean(_loss(acts, turn.act) for acts, turn in zip(lists, turns, strict=True))

    best, weight = min((score(pool(weight)), weight) for weight in POOL_WEIGHTS)
    return HeldOut(score([turn.evidence.acts for turn in turns]), best, weight, pool(weight))


def unordered(act: Act) -> Hashable:
    """What a turn means, whatever the order of its acts and items."""
    return frozenset((part.type, frozenset(part.items)) for part in act.parts)


def _loss(acts: NBest[Act], truth: Act) -> float:
    return brier_loss(merged((unordered(act), p) for act, p in acts), unordered(truth))
