#!/usr/bin/env python3
"""Track the calls of the second Dialog State Tracking Challenge with sds's own parser and HIS tracker.

It reads each call's `log.json`, for the live N-best words and the system's acts, and no label.
"""

import argparse
import json
import math
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

from sds.acts import NAME, NO_MATCH, Act, ActType, Item
from sds.authoring import Choices, create_domain
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.bigram import Bigram
from sds.dialogue.his.parameters import ROBUST
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import Move
from sds.domain import Domain
from sds.errors import SdsError
from sds.files import read_json, write_text
from sds.nbest import NBest, merged
from sds.understanding import Parser
from sds.words import normalise

FITTED = Path(__file__).with_name("dstc2.json")
ACT_TYPES = {
    "canthelp": ActType.INFORM,
    "offer": ActType.INFORM,
    "expl-conf": ActType.CONFIRM,
    "confirm-domain": ActType.CONFIRM,
    "select": ActType.SELECT,
    "impl-conf": ActType.CONFREQ,
    "request": ActType.REQUEST,
    "reqmore": ActType.REQMORE,
    "repeat": ActType.REPEAT,
    "welcomemsg": ActType.HELLO,
}
"""A system turn is a list of the challenge's acts. The first of these that it holds gives its type."""


@dataclass(frozen=True)
class Confidences:
    """Turns the scores of the challenge's recogniser into probabilities."""

    sharp: float = 1.0
    flat: float = 0.1
    """Two inverse temperatures."""
    flat_share: float = 0.3
    trust: Mapping[str, float] = field(default_factory=lambda: {"always": 2.0})
    """The log odds that the list holds the right act, per unit of each cue."""
    reliability: Mapping[str, float] = field(default_factory=dict)
    """How often a value is really said, for each time that it is heard."""

    def of(self, exchange: "Exchange") -> NBest[Act]:
        doubt = 1 / (1 + math.exp(sum(weight * exchange.cues[cue] for cue, weight in self.trust.items())))
        sharp, flat = _softmax(exchange.scores, self.sharp), _softmax(exchange.scores, self.flat)
        weights = [(1 - doubt) * (s + self.flat_share * (f - s)) for s, f in zip(sharp, flat, strict=True)]
        parses = zip(exchange.parses, weights, strict=True)
        acts = [
            (act, p * math.prod(self.reliability.get(item.value or "", 1) for item in act.items))
            for act, p in merged((act, p * weight) for acts, weight in parses for act, p in acts)
        ]
        total = doubt + sum(p for _, p in acts)
        return merged((act, p / total) for act, p in acts)


@dataclass(frozen=True)
class Fitted:
    confidences: Confidences
    bigram: dict[str, dict[ActType, int]]


@dataclass(frozen=True)
class Exchange:
    discourse: Discourse
    scores: list[float]
    parses: list[NBest[Act]]
    """One for each of the recogniser's hypotheses."""
    cues: Mapping[str, float]
    """Signs of how far the recogniser can be trusted."""


def cambridge(venues: Path, ontology: Path, folder: Path) -> Domain:
    informable = read_json(ontology, dict[str, Any]).get("informable")
    if not informable:
        raise SdsError(f"{ontology} lists no informable slots. Give the challenge's ontology.")
    values = {slot: values for slot, values in informable.items() if slot != NAME}
    return create_domain(venues, folder, Choices("restaurant", searchable=values, extra_values=values)).domain


def logs(calls: Path) -> list[Path]:
    if not (found := sorted(calls.rglob("log.json"))):
        raise SdsError(f"There is no log.json under {calls}. Unpack the calls first.")
    return found


def system_act(acts: list[dict[str, Any]]) -> Act:
    names = [act["act"] for act in acts]
    items = [NO_MATCH] if "canthelp" in names else []
    for act in acts:
        for slot, value in act["slots"]:
            excepted = act["act"] == "canthelp.exception"
            items.append(Item(value) if slot == "slot" else Item(slot, str(value), excepted))
    kind = next((kind for name, kind in ACT_TYPES.items() if name in names), ActType.NULL)
    return Act(kind, tuple(dict.fromkeys(items)))


def exchanges(log: dict[str, Any], domain: Domain, parser: Parser) -> Iterator[Exchange]:
    discourse, best = Discourse(), []
    for turn in log["turns"]:
        discourse = discourse.after(Move(domain.ontology.known(system_act(turn["output"]["dialog-acts"]))))
        heard = turn["input"]["live"]["asr-hyps"]
        parses = [parser.parse([(normalise(words["asr-hyp"]), 1.0)], discourse.act) for words in heard]
        scores, texts = [words["score"] for words in heard], [words["asr-hyp"] for words in heard]
        best.append(max(scores, default=0))
        length = len(texts[0].split()) if texts else 0
        cues = {
            "always": 1,
            "score": best[-1],
            "call_score": fmean(best),
            "one_word": length <= 1,
            "length": math.log1p(length),
        }
        yield Exchange(discourse, scores, parses, cues)


def beliefs(call: Sequence[Exchange], tracker: Tracker, confidences: Confidences) -> Iterator[Belief]:
    belief = tracker.start()
    for exchange in call:
        belief = tracker.update(belief, exchange.discourse, confidences.of(exchange))
        yield belief


class Labeller:
    """Puts a belief in the challenge's terms: a distribution over each slot's values."""

    def turn(self, belief: Belief) -> dict[str, Any]:
        """Scores are rounded down, so that they never sum above one."""
        goal = belief.marginals.items()
        chances = zip(belief.user_actions, belief.act_probabilities, strict=True)
        requested = merged((slot, p) for meaning, p in chances for slot in set(meaning.act.requested))
        return {
            "goal-labels": {
                slot: {v.lower(): _floor(p) for v, p in values.items() if v and _floor(p)}
                for slot, values in goal
            },
            "method-label": {},
            "requested-slots": {slot: _floor(p) for slot, p in requested},
        }


def _floor(probability: float) -> float:
    return math.floor(probability * 1e4) / 1e4


def _softmax(scores: Sequence[float], scale: float) -> list[float]:
    best = max(scores, default=0)
    weights = [math.exp(scale * (score - best)) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def corpus_options(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--venues", type=Path, required=True, metavar="CSV")
    options.add_argument("--ontology", type=Path, required=True, metavar="JSON")
    options.add_argument("--calls", type=Path, required=True, metavar="DIR")
    return options


def main() -> None:
    options = corpus_options(__doc__)
    options.add_argument("--out", type=Path, required=True, metavar="TRACK.json")
    chosen = options.parse_args()
    started, fitted, sessions = time.perf_counter(), read_json(FITTED, Fitted), []
    with tempfile.TemporaryDirectory() as folder:
        domain = cambridge(chosen.venues, chosen.ontology, Path(folder, "cambridge"))
        parser, tracker = Parser(domain), Tracker(domain, ROBUST, Bigram(fitted.bigram))
    labeller = Labeller()
    for path in logs(chosen.calls):
        log = read_json(path, dict[str, Any])
        try:
            session, call = log["session-id"], list(exchanges(log, domain, parser))
        except (KeyError, TypeError, ValueError) as error:
            raise SdsError(f"{path} is not a log in the challenge's format: {error!r}.") from error
        turns = [labeller.turn(belief) for belief in beliefs(call, tracker, fitted.confidences)]
        sessions.append({"session-id": session, "turns": turns})
    track = {"dataset": chosen.calls.name, "wall-time": time.perf_counter() - started, "sessions": sessions}
    write_text(chosen.out, json.dumps(track))


def run(command: Callable[[], None]) -> None:
    """Run a script's `main`, and report bad input without a traceback."""
    try:
        command()
    except SdsError as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    run(main)
