"""Builds an N-best list of acts from the learned choices, on the frames of the grammar's acts."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest

from sds.acts import NULL, Act, ActType, Item
from sds.acts.wider import UNKNOWN
from sds.domain import Ontology
from sds.nbest import NBest, merged
from sds.understanding.decoder import Decoder
from sds.understanding.learned.choices import ACT, NOT_GIVEN, Alternative, is_possible, plain_values
from sds.understanding.learned.features import Evidence, EvidenceReader
from sds.understanding.learned.rehearing import Rehearer
from sds.understanding.learned.weights import DecoderFile, DecoderWeights

LONGEST_LIST = 20
LEAST_LISTED = 0.001

_NEED_A_FRAME = (ActType.NULL, ActType.INFORM, ActType.REQUEST, ActType.DENY)
"""With nothing but values these are a plain `inform`, and with nothing at all they mean nothing."""


class LearnedDecoder:
    """It chooses the act type and the values. All else in an act, such as a request, is the grammar's."""

    def __init__(self, ontology: Ontology, fitted: DecoderFile, grammar: Decoder) -> None:
        self._ontology, weights = ontology, fitted.weights
        self._reader = EvidenceReader(ontology, grammar, Rehearer(fitted.rehearing, ontology))
        # The domain may have lost values since it was calibrated.
        known = {
            key: [value for value in values if is_possible(Alternative(key, value), ontology)]
            for key, values in weights.known.items()
        }
        self._weights = weights.model_copy(update={"known": known})

    def decode(self, words: NBest[str], system_act: Act | None, *, typed: bool) -> NBest[Act]:
        """It abstains on typed words, which no recogniser has touched, and on silence."""
        if typed or not any(text for text, _ in words):
            return []
        return learned_acts(self._reader.read(words, system_act), self._weights, self._ontology)


def learned_acts(evidence: Evidence, weights: DecoderWeights, ontology: Ontology) -> NBest[Act]:
    choices = weights.probabilities(evidence)
    types, fillings = choices.pop(ACT, {}), _fillings(choices)
    frames = merged((_emptied(act, ontology), p) for act, p in evidence.acts if p)
    found = {item: item for act, _ in evidence.acts for item in act.items}
    acts = merged(
        (_filled(frame, values, found), p * q)
        for frame, p in _by_type(frames, types)
        for values, q in fillings
        if p * q >= LEAST_LISTED
    )
    return acts[:LONGEST_LIST]


def _emptied(act: Act, ontology: Ontology) -> Act:
    """The act without its plain values. "Italian or French" stays, since a choice has only one outcome.

    A turn of several acts stays whole, since the choices don't say which act a value belongs to.
    """
    if act.rest:
        return act
    values = plain_values(act, ontology)
    attributes = [item.attribute for item in values]
    single = [item for item in values if attributes.count(item.attribute) == 1]
    return act._replace(items=tuple([item for item in act.items if item not in single]))


def _by_type(frames: NBest[Act], types: Mapping[str, float]) -> Iterator[tuple[Act, float]]:
    """The frames, with each type's probability shared among those that have it, or else on a bare one."""
    for kind, chance in types.items():
        of_kind = [(frame, p) for frame, p in frames if frame.type == kind] or [(Act(ActType(kind)), 1.0)]
        total = sum(p for _, p in of_kind)
        yield from ((frame, chance * p / total) for frame, p in of_kind)


def _filled(frame: Act, values: Sequence[Item], found: Mapping[Item, Item]) -> Act:
    """`found` holds the grammar's own items, which remember the caller's words if they were a paraphrase."""
    if frame.rest:
        return frame
    wished = [item.attribute for item in frame.items if item.value and not item.negated]
    ruled_out = [item._replace(negated=False) for item in frame.items if item.negated]
    added = [
        found.get(item, item) for item in values if item.attribute not in wished and item not in ruled_out
    ]
    kept = frame.items
    if any(item not in found for item in added):
        # The words that the grammar didn't know were this value, misheard.
        kept = tuple([item for item in kept if item.attribute != UNKNOWN])
    act = frame._replace(items=(*kept, *added))
    if frame.items and act.items:
        return act
    if act.type in _NEED_A_FRAME:
        return Act(ActType.INFORM, act.items) if act.items else NULL
    return NULL if act.type is ActType.CONFIRM and not act.items else act


def _fillings(choices: Mapping[str, Mapping[str, float]]) -> list[tuple[tuple[Item, ...], float]]:
    """The likeliest combinations of values."""
    best: list[tuple[tuple[Item, ...], float]] = [((), 1.0)]
    for attribute, outcomes in choices.items():
        likely = [(value, p) for value, p in outcomes.items() if p >= LEAST_LISTED]
        longer = [
            (items if value == NOT_GIVEN else (*items, Item(attribute, value)), p * q)
            for items, p in best
            for value, q in likely
        ]
        best = nlargest(LONGEST_LIST, longer, key=lambda filling: filling[1])
    return best
