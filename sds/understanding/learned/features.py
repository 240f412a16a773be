"""What the learned decoder sees of one turn: the recogniser's words, and what the grammar made of them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import log1p, sqrt
from typing import NamedTuple

from sds.acts import DONTCARE, Act
from sds.domain import Ontology
from sds.nbest import NBest, merged
from sds.understanding.decoder import Decoder
from sds.understanding.learned.choices import ACT, NOT_GIVEN, Alternative, alternatives_in, prompt_type
from sds.understanding.learned.rehearing import Rehearer, words_of

FLATTENING = 0.25
"""Each probability is raised to this power, since a recogniser's low hypotheses still say what it heard."""
FAINTEST = 1e-4
"""Probabilities count on a log scale from here up."""
LOG_UNIT = 4.0
"""Logarithms are divided by this, which makes them about as large as the other signs."""
SHORT_TURN = 4
"""The words and pairs of words of a turn count in full if there are no more than this."""


class Evidence(NamedTuple):
    acts: NBest[Act]
    """The grammar's list."""
    cues: dict[str, float]
    """Words, pairs of words and facts about the system's act, each of which may point to any alternative."""
    support: dict[Alternative, dict[str, float]]
    """For each alternative, the signs that count alike whichever value they are for."""


class EvidenceReader:
    def __init__(self, ontology: Ontology, grammar: Decoder, rehearer: Rehearer) -> None:
        self._ontology, self._grammar, self._rehearer = ontology, grammar, rehearer

    def read(self, words: NBest[str], system_act: Act | None) -> Evidence:
        """`words` must not be empty."""
        texts, listed = [text for text, _ in words], sum(p for _, p in words)
        parses = [self._grammar.decode([(text, 1.0)], system_act, typed=False) for text in texts]
        sharp = _normalised([p for _, p in words])
        flat = _normalised([p**FLATTENING for p in sharp])
        acts = merged(
            (act, p * share) for parse, (_, p) in zip(parses, words, strict=True) for act, share in parse
        )

        cues = _word_cues(texts, flat) | self._prompt_cues(system_act)
        cues |= {"(unlisted)": 1 - listed, "(doubt)": 1 - max(p for _, p in words)}
        support = self._grammars_support(parses, sharp, flat, listed)
        # A value that can't be reheard, such as a name, is taken to be as likely as the grammar finds it.
        found = {key: signs["value flat"] for key, signs in support.items() if "value flat" in signs}
        for alternative, p in (found | self._rehearer.values(texts, system_act)).items():
            if p > FAINTEST:
                support.setdefault(alternative, {}).update({"reheard": p, "log reheard": _log(p)})
        if system_act:
            for attribute, value, _ in system_act.items:
                if value and (signs := support.get(Alternative(attribute, value))):
                    echo = f"echo after {prompt_type(system_act)}"
                    signs |= {echo: 1.0, f"{echo}: {attribute}": 1.0}
        return Evidence(acts, cues, support)

    def _grammars_support(
        self, parses: Sequence[NBest[Act]], sharp: Sequence[float], flat: Sequence[float], listed: float
    ) -> dict[Alternative, dict[str, float]]:
        """The grammar's probability for each alternative, under both weightings of the hypotheses."""
        sharply: dict[Alternative, float] = defaultdict(float)
        flatly: dict[Alternative, float] = defaultdict(float)
        for parse, sharp_weight, flat_weight in zip(parses, sharp, flat, strict=True):
            for act, share in parse:
                for alternative in alternatives_in(act, self._ontology):
                    sharply[alternative] += sharp_weight * share
                    flatly[alternative] += flat_weight * share
        support = {}
        for alternative, p in sharply.items():
            flat_signs = {"flat": flatly[alternative], "log flat": _log(flatly[alternative])}
            signs = {"sharp": p, "log sharp": _log(p), **flat_signs}
            for name, strength in flat_signs.items():
                signs |= {f"listed {name}": listed * strength, f"{name}: {alternative.attribute}": strength}
            support[alternative] = {f"{_kind(alternative)} {name}": value for name, value in signs.items()}
        return support

    def _prompt_cues(self, system_act: Act | None) -> dict[str, float]:
        """They are in brackets, which no word has."""
        cues = {"(always)": 1.0}
        if system_act:
            kind = prompt_type(system_act)
            cues[f"({kind})"] = 1.0
            for attribute, value, _ in system_act.items:
                if attribute in self._ontology.values:
                    cues[f"({kind} {attribute})" if value else f"(request {attribute})"] = 1.0
        return cues


def _word_cues(texts: Sequence[str], weights: Sequence[float]) -> dict[str, float]:
    """The root of how much of the list has each word and pair of words. A long turn's count for less."""
    cues: dict[str, float] = {}
    for text, weight in zip(texts, weights, strict=True):
        said = words_of(text)
        grams = dict.fromkeys([*said, *map(" ".join, pairwise(["^", *said, "$"]))])
        strength = weight * min(1.0, sqrt(SHORT_TURN / len(grams)))
        for gram in grams:
            cues[gram] = cues.get(gram, 0.0) + strength
    return {gram: sqrt(strength) for gram, strength in cues.items()}


def _log(probability: float) -> float:
    return log1p(probability / FAINTEST) / LOG_UNIT


def _kind(alternative: Alternative) -> str:
    if alternative.attribute == ACT:
        return "act"
    return {NOT_GIVEN: "none", DONTCARE: DONTCARE}.get(alternative.value, "value")


def _normalised(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total if total else 1 / len(weights) for weight in weights]
