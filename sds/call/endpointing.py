"""What a pause means: was the sound before it a turn at all, and has the caller finished?

The wait for a reply grows with the odds that the caller will go on. The odds come from a logistic regression
on real callers' pauses, which `scripts/fit_endpointing.py` fits. They are worked out afresh in every frame,
so that a breath in the pause holds the reply back.
"""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from sds.acts import ActType
from sds.audio import RATE
from sds.audio.pauses import Lull
from sds.call.draft import Draft
from sds.files import read_json

WEIGHTS = Path(__file__).with_suffix(".json")
SHORTEST_WAIT, LONGEST_WAIT = 0.26, 1.2
"""In seconds."""

_LEAST_COMPLETE, _MOST_COMPLETE = 0.01, 0.5
"""Words that are more complete than this are no less often followed by an afterthought."""
_SHORT_TURN, _LONG_TURN = 1.0, 3.5
"""In seconds. Between these, the longer people speak, the likelier they are to add a clause or a breath."""
_CLICK = 0.12 * RATE
"""A recogniser makes a word of any click. Sound this short needs a confident one, and longer sound gets
an answer even if it has none."""
_CONFIDENT = 0.6
_BACKCHANNEL = 0.6 * RATE


def has_finished(draft: Draft, voiced: int, lull: Lull, weights: Mapping[str, float] | None = None) -> bool:
    """`voiced` is how many samples of the turn sounded like speech. The weights default to sds's own."""
    return not lull.is_stirring and lull.seconds >= wait(cues(draft, voiced, lull), weights or _shipped())


def wait(cues: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """In seconds. "A cheap hotel, please" is answered at once, and "I'm looking for a" is given time."""
    finished = sum(weights[name] * value for name, value in cues.items())
    return min(SHORTEST_WAIT + math.exp(-finished), LONGEST_WAIT)


def cues(draft: Draft, voiced: int, lull: Lull) -> dict[str, float]:
    completeness = min(max(draft.completeness, _LEAST_COMPLETE), _MOST_COMPLETE)
    meant = sum(p for act, p in draft.turn.acts if act.type is not ActType.NULL)
    return {
        "always": 1.0,
        "completeness": math.log(completeness / (1 - completeness)),
        "understood": meant / sum(p for _, p in draft.turn.acts),
        "length": math.log(min(max(voiced / RATE, _SHORT_TURN), _LONG_TURN)),
        "activity": lull.activity,
        "noisiness": lull.noisiness,
    }


def is_noise(draft: Draft, voiced: int) -> bool:
    return voiced < _CLICK and (not draft.words or draft.turn.words[0][1] < _CONFIDENT)


def is_backchannel(draft: Draft, voiced: int) -> bool:
    """A listener's cough, "mm" or "okay" is no reason to stop talking."""
    says_nothing = draft.turn.acts[0][0].type in (ActType.NULL, ActType.ACK)
    return not draft.words or (says_nothing and voiced < _BACKCHANNEL)


@cache
def _shipped() -> dict[str, float]:
    return read_json(WEIGHTS, dict[str, float])
