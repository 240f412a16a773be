"""Fits one log-linear model to examples, and tests it on subjects that were left out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from sds.understanding.similar.odds import LEAST_PROBABILITY, likeliest
from similar_fit.examples import Example

_RIDGE = 0.1


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Maximum likelihood with a ridge. Words that come n times count as the root of n."""
    candidates = [candidate for example in examples for candidate in example.candidates]
    names = sorted({name for candidate in candidates for name in candidate.features})
    features = np.array([[candidate.features.get(name, 0.0) for name in names] for candidate in candidates])
    owners = np.repeat(np.arange(len(examples)), [len(example.candidates) for example in examples])
    right = np.concatenate([example.right for example in examples])
    is_none = np.bincount(owners, right) == 0
    repeats = Counter((example.subject, example.words) for example in examples)
    counts = np.array([repeats[example.subject, example.words] ** -0.5 for example in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(features @ weights)
        every, meant = 1 + np.bincount(owners, odds), is_none + np.bincount(owners, odds * right)
        surplus = counts[owners] * odds * (1 / every[owners] - right / meant[owners])
        value = counts @ np.log(every / meant) + _RIDGE * weights @ weights / 2
        return float(value), surplus @ features + _RIDGE * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, best, strict=True)}


def cross_validate(examples: Sequence[Example], show_errors: bool) -> None:
    """A turn's match is its likeliest candidate, if that is likely enough for typed words."""
    print(f"{examples[0].model:14}matchable  right  wrong")
    total: Counter[str] = Counter()
    for subject in dict.fromkeys(example.subject for example in examples):
        weights = fit([example for example in examples if example.subject != subject])
        turns = defaultdict(list)
        for example in (example for example in examples if example.subject == subject):
            turns[id(example.turn)].append(example)
        tally: Counter[str] = Counter()
        for own in turns.values():
            guesses = ((*likeliest(example.candidates, weights), example) for example in own)
            item, probability, example = max(guesses, key=lambda guess: guess[1])
            is_matchable = any(any(other.right) for other in own)
            verdict = "right" if item in example.turn.meant else "wrong"
            outcome = verdict if probability >= LEAST_PROBABILITY else "missed"
            tally.update([outcome, *(["matchable"] if is_matchable else [])])
            if show_errors and (outcome == "wrong" or (outcome == "missed" and is_matchable)):
                print(f"  {outcome}: {example.words!r} {item} {probability:.2f}")
        print(f"{subject:14}{tally['matchable']:9}{tally['right']:7}{tally['wrong']:7}")
        total += tally
    print(f"{'all':14}{total['matchable']:9}{total['right']:7}{total['wrong']:7}\n")
