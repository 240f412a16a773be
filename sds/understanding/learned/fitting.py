"""Fits the learned decoder to labelled turns, by penalised maximum likelihood.

The penalty draws it towards repeating the grammar, so that few labels do little, and no harm.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from sds.acts import Act
from sds.domain import Ontology
from sds.sparse import matrix, numbered
from sds.understanding.learned.choices import NOT_GIVEN, Alternative, alternatives_in
from sds.understanding.learned.features import Evidence
from sds.understanding.learned.weights import AS_THE_GRAMMAR, DecoderWeights, alternatives, targets

FEWEST_TURNS_WITH_CUE = 3
CUE_PENALTY, SUPPORT_PENALTY = 2.5, 3.0
"""Each multiplies half the squared distance of a weight from its default."""
LEAST_WEIGHT = 0.03
"""A smaller weight of a cue is left out of the file."""
_STEPS = 200

_Floats = NDArray[np.float64]


class LabelledTurn(NamedTuple):
    evidence: Evidence
    act: Act


def fit_decoder(turns: Sequence[LabelledTurn], ontology: Ontology) -> DecoderWeights:
    truths = [alternatives_in(turn.act, ontology) for turn in turns]
    known: dict[str, list[str]] = {}
    for attribute, value in sorted({alternative for truth in truths for alternative in truth}):
        if value != NOT_GIVEN:
            known.setdefault(attribute, []).append(value)
    likelihood = _Likelihood([turn.evidence for turn in turns], truths, known)
    found = minimize(
        likelihood.loss, likelihood.defaults, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}
    )
    support, cues = likelihood.named(found.x)
    return DecoderWeights(support=support, known=known, cues=cues)


class _Likelihood:
    """The model of `DecoderWeights` in matrices, with a row for each alternative of each turn.

    The parameters are the weights of support, and then those of the pairs of a cue and a target that came
    together in some turn.
    """

    def __init__(
        self, turns: Sequence[Evidence], truths: Sequence[list[Alternative]], known: Mapping[str, list[str]]
    ) -> None:
        counts = Counter(cue for turn in turns for cue in turn.cues)
        self._cues = numbered(cue for cue, count in counts.items() if count >= FEWEST_TURNS_WITH_CUE)
        true_targets = [{key: 1.0 for right in truth for key in targets(right)} for truth in truths]
        self._targets = numbered(key for row in true_targets for key in row)
        self._signs = numbered(
            [*AS_THE_GRAMMAR, *(s for t in turns for row in t.support.values() for s in row)]
        )
        self._strengths = matrix([turn.cues for turn in turns], self._cues)
        self._pairs = (self._strengths.T @ matrix(true_targets, self._targets)).nonzero()

        signs: list[Mapping[str, float]] = []
        cells, is_right, starts = [], [], []
        for number, (turn, truth) in enumerate(zip(turns, truths, strict=True)):
            attribute = None
            for alternative in sorted(alternatives(known, turn)):
                if alternative.attribute != attribute:
                    attribute = alternative.attribute
                    starts.append(len(signs))
                columns = [self._targets[key] for key in targets(alternative) if key in self._targets]
                cells += [(len(signs), number * len(self._targets) + column) for column in columns]
                signs.append(turn.support.get(alternative, {}))
                is_right.append(alternative in truth)
        self._support = matrix(signs, self._signs)
        shape = len(signs), len(turns) * len(self._targets)
        self._gather = csr_array((np.ones(len(cells)), np.transpose(cells)), shape)
        """Takes what the cues add to each target in each turn to the rows that it belongs to."""
        self._is_right, self._starts = np.array(is_right, float), np.array(starts)
        self._sizes = np.diff(starts, append=len(signs))

        self.defaults = np.zeros(len(self._signs) + len(self._pairs[0]))
        self.defaults[: len(AS_THE_GRAMMAR)] = list(AS_THE_GRAMMAR.values())
        self._penalties = np.repeat([SUPPORT_PENALTY, CUE_PENALTY], [len(self._signs), len(self._pairs[0])])

    def loss(self, parameters: _Floats) -> tuple[float, _Floats]:
        """The negative log likelihood with the penalty, and its gradient."""
        of_signs, of_pairs = np.split(parameters, [len(self._signs)])
        table = np.zeros((len(self._cues), len(self._targets)))
        table[self._pairs] = of_pairs
        scores = self._support @ of_signs + self._gather @ (self._strengths @ table).ravel()
        scores -= self._spread(np.maximum.reduceat(scores, self._starts))
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, self._starts)
        answers = np.add.reduceat(self._is_right, self._starts)
        errors = odds * self._spread(answers / totals) - self._is_right

        by_target = (self._gather.T @ errors).reshape(-1, len(self._targets))
        gradient = np.concatenate([self._support.T @ errors, (self._strengths.T @ by_target)[self._pairs]])
        shift = parameters - self.defaults
        loss = answers @ np.log(totals) - self._is_right @ scores + self._penalties @ shift**2 / 2
        return float(loss), gradient + self._penalties * shift

    def named(self, parameters: _Floats) -> tuple[dict[str, float], dict[str, dict[str, float]]]:
        """The weights of support and of cues, rounded."""
        of_signs, of_pairs = np.split(parameters, [len(self._signs)])
        cue_names, target_names = list(self._cues), list(self._targets)
        cues: dict[str, dict[str, float]] = {}
        for cue, target, weight in sorted(zip(*self._pairs, of_pairs.tolist(), strict=True)):
            if abs(weight) >= LEAST_WEIGHT:
                cues.setdefault(cue_names[cue], {})[target_names[target]] = round(weight, 2)
        return dict(zip(self._signs, of_signs.round(3).tolist(), strict=True)), cues

    def _spread(self, of_choices: _Floats) -> _Floats:
        """A number for each choice, repeated for each of its alternatives."""
        return np.repeat(of_choices, self._sizes)
