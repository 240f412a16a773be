"""Finds the pauses in real callers' turns as a call does, and replays a rule for the end of a turn on them.

The turns are padded and mixed with noise as `score.py turns` does it, and are judged by its measure. But the
recogniser hears each pause only once, and is charged a stated time, so any machine gives the same figures.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sds.audio import RATE, Samples, from_pcm, power, to_pcm
from sds.audio.activity import FRAME, ActivityDetector
from sds.audio.files import read_audio
from sds.audio.pauses import Lull, PauseDetector
from sds.call.draft import Draft, draft_answer
from sds.call.ear import LEAD_IN
from sds.call.endpointing import is_noise
from sds.conversation import Conversation
from sds.files import read_text
from sds.nbest import NBest

_BEFORE, _AFTER = round(1.5 * RATE), 2 * RATE
_ACTIVE = 0.05
"""A frame is speech if it has this share of the clip's mean power."""
_EARLY = 0.1
"""A reply may overlap the end of speech by this many seconds."""


class Recording(NamedTuple):
    caller: str
    is_whole: bool
    """If not, the system of 2009 cut it off at a pause."""
    audio: Samples
    ends: int
    """The sample at which its speech ends."""


@dataclass
class Pause:
    seen: int
    """The sample at which the detector reported it."""
    voiced: int
    draft: Draft
    lulls: list[Lull] = field(default_factory=list)
    """One for each frame from then on, until the caller speaks again."""


class HeardTurn(NamedTuple):
    recording: Recording
    pauses: list[Pause]


Rule = Callable[[Draft, int, Lull], bool]
"""Whether the caller has finished."""


def recordings(calls: Path, noise: Samples, snr: float) -> Iterator[Recording]:
    rows = [json.loads(line) for line in read_text(calls / "turns.jsonl").splitlines()]
    rng = np.random.default_rng(0)
    for row in [row for kind in ("turn", "fragment") for row in rows if row["kind"] == kind]:
        clip = read_audio(calls / row["audio"])
        powers = np.square(clip[: len(clip) // FRAME * FRAME]).reshape(-1, FRAME).mean(1)
        is_active = powers > _ACTIVE * powers.mean()
        audio = np.pad(clip, (_BEFORE, _AFTER - len(clip) % FRAME))
        bed = np.resize(np.roll(noise, rng.integers(len(noise))), len(audio))
        audio += bed * np.sqrt(powers[is_active].mean() / power(bed) / 10 ** (snr / 10))
        audio = from_pcm(to_pcm(audio / max(1.0, float(np.abs(audio).max()))))
        ends = _BEFORE + (int(np.flatnonzero(is_active)[-1]) + 1) * FRAME
        yield Recording(Path(row["audio"]).parent.name, row["kind"] == "turn", audio, ends)


def hear(
    recording: Recording, conversation: Conversation, recognise: Callable[[Samples], NBest[str]]
) -> HeardTurn:
    activity, detector = ActivityDetector(), PauseDetector()
    pauses: list[Pause] = []
    start = None
    for now in range(FRAME, len(recording.audio), FRAME):
        was_speaking = detector.speaking
        detector.hear(activity.hear(recording.audio[now - FRAME : now]), now)
        if start is None:
            start = max(0, now - LEAD_IN) if detector.speaking else None
        elif not detector.speaking:
            if was_speaking:
                words = partial(recognise, recording.audio[start:now])
                pauses.append(Pause(now, detector.voiced, draft_answer(conversation, words, (start, now))))
            pauses[-1].lulls.append(detector.lull(now))
    return HeardTurn(recording, [pause for pause in pauses if not is_noise(pause.draft, pause.voiced)])


def waits(turn: HeardTurn, rule: Rule, computing: float) -> list[float]:
    """Seconds from the end of speech to each reply. `computing` is the time from a pause to a ready reply."""
    replies, busy_until = [], 0
    for pause in turn.pauses:
        busy_until = max(busy_until, pause.seen) + round(computing * RATE)
        for number, lull in enumerate(pause.lulls):
            now = pause.seen + number * FRAME
            if now >= busy_until and not lull.is_stirring and rule(pause.draft, pause.voiced, lull):
                replies.append((now - turn.recording.ends) / RATE)
                break
    return replies


def figures(turns: Sequence[Sequence[float]]) -> Mapping[str, float]:
    """From the waits of each turn. `whole` errs low: a reply that a breath only stops counts as two."""
    in_time = [[wait for wait in each if wait >= -_EARLY] for each in turns]
    first = [1000 * each[0] for each in in_time if each]
    pairs = list(zip(turns, in_time, strict=True))
    return {
        "median_ms": round(np.median(first)),
        "mean_ms": round(np.mean(first)),
        "p90_ms": round(np.percentile(first, 90)),
        "early": round(sum(len(timely) < len(every) for every, timely in pairs) / len(turns), 3),
        "whole": round(sum(len(timely) == len(every) == 1 for every, timely in pairs) / len(turns), 3),
        "missed": round(sum(not every for every in turns) / len(turns), 3),
    }
