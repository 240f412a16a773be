"""DSTC2's featured measure: joint goal accuracy and L2, on schedule 2."""

import json
import math
import sys
from statistics import mean
from typing import Any

from scoring.running import Json, Options

SLOTS = {"food", "area", "pricerange", "name"}


def tracking(options: Options) -> Json:
    if options.track is None:
        sys.exit("Give the tracker's output too, as scripts/dstc2.py writes it.")
    sessions = json.loads(options.track.read_text(encoding="utf-8"))["sessions"]
    tracked_calls = {call["session-id"]: call["turns"] for call in sessions}
    scores = []
    for path in sorted(options.data.rglob("log.json")):
        log, labels = (json.loads(file.read_bytes()) for file in (path, path.with_name("label.json")))
        is_scored = False
        for turn, label, tracked in zip(
            log["turns"], labels["turns"], tracked_calls[log["session-id"]], strict=True
        ):
            is_scored = is_scored or _mentions_a_slot(turn)
            if is_scored:
                scores.append(_judge(tracked, label["goal-labels"]))
    if not scores:
        sys.exit(f"There is no log.json under {options.data}. Unpack the archive first.")
    accuracy, l2 = (round(mean(column), 4) for column in zip(*scores, strict=True))
    return {"turns": len(scores), "accuracy": accuracy, "l2": l2}


def _mentions_a_slot(turn: Json) -> bool:
    """Schedule 2 scores a call from the first turn in which a slot comes up."""
    system = turn["output"]["dialog-acts"]
    questions = [act["slots"][0] for act in system if act["act"] in ("request", "expl-conf", "select")]
    asked = [value if slot == "slot" else slot for slot, value in questions][-1:]
    confirmed = {
        slot for act in system if act["act"] in ("expl-conf", "impl-conf") for slot, _ in act["slots"]
    }
    hypotheses = turn["input"]["live"]["slu-hyps"]
    heard = {slot for hypothesis in hypotheses for act in hypothesis["slu-hyp"] for slot, _ in act["slots"]}
    return bool(SLOTS & {*confirmed, *heard, *(asked if "this" in heard else ())})


def _judge(tracked: Json, truth: dict[str, str]) -> tuple[bool, float]:
    """Whether the top goal is right, and L2, of a joint list or of slots. Unlisted mass is "unset"."""
    factors: list[tuple[dict[Any, float], Any]]
    if "goal-labels-joint" in tracked:
        joint = {
            frozenset(goal["slots"].items()) or None: goal["score"] for goal in tracked["goal-labels-joint"]
        }
        factors = [(joint, frozenset(truth.items()) or None)]
    else:
        factors = [(dict(tracked["goal-labels"].get(slot, {})), truth.get(slot)) for slot in SLOTS]
    for belief, _ in factors:
        if sum(belief.values()) > 1.001:
            sys.exit("A belief sums to more than 1.")
        belief[None] = belief.get(None, 0) + max(0, 1 - sum(belief.values()))
    on_truth = math.prod(belief.get(value, 0) for belief, value in factors)
    squares = math.prod(sum(p * p for p in belief.values()) for belief, _ in factors)
    is_right = all(max(belief, key=belief.__getitem__) == value for belief, value in factors)
    return is_right, 1 - 2 * on_truth + squares
