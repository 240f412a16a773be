#!/usr/bin/env python3
"""Track the calls of the second Dialog State Tracking Challenge with sds's own parser and default manager.

It reads each call's `log.json`, for the live N-best words and the system's acts, and no label. The
domain's `models` folder is dstc2_models, which dstc2_turns.py and `sds calibrate` make.
"""

import argparse
import json
import math
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sds.acts import DONTCARE, NAME, NO_MATCH, Act, ActType, Item
from sds.authoring import Choices, create_domain
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.belief import Belief
from sds.dialogue.his.grounding import mentioned
from sds.dialogue.manager import Move
from sds.domain import Domain
from sds.errors import SdsError
from sds.files import read_json, write_text
from sds.nbest import NBest, merged
from sds.system import DialogueSystem

FITTED = Path(__file__).with_name("dstc2_models")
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


class Exchange(NamedTuple):
    move: Move
    """What the challenge's system said."""
    prompt: Act
    """The act that the caller is answering, which after an apology is the one before."""
    words: NBest[str]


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


def exchanges(path: Path, domain: Domain) -> tuple[str, list[Exchange]]:
    """A call's id, and its turns. The recogniser's scores are the logs of probabilities."""
    log, discourse, turns = read_json(path, dict[str, Any]), Discourse(), []
    try:
        for turn in log["turns"]:
            move = Move(domain.ontology.known(system_act(turn["output"]["dialog-acts"])))
            discourse = discourse.after(move)
            words = merged(
                (each["asr-hyp"], math.exp(each["score"])) for each in turn["input"]["live"]["asr-hyps"]
            )
            total = max(sum(p for _, p in words), 1.0)
            turns.append(Exchange(move, discourse.act, [(text, p / total) for text, p in words]))
        return log["session-id"], turns
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        raise SdsError(f"{path} is not a log in the challenge's format: {error!r}.") from error


def tracked(call: Sequence[Exchange], system: DialogueSystem) -> Iterator[Belief]:
    """The manager hears each turn, and is told what the challenge's system said in its place."""
    manager = system.whole_turn_manager
    state = manager.start()
    for move, prompt, words in call:
        state = manager.hear(manager.said(state, move), system.parser.parse(words, prompt))
        yield state.tracked.belief


def labels(belief: Belief, domain: Domain) -> dict[str, Any]:
    """The belief in the challenge's terms, whose goal has only the listed values that were given."""
    goal: dict[str, dict[str, float]] = {}
    for slot, values in domain.ontology.values.items():
        for value, p in belief.marginals.get(slot, {}).items():
            if value and value in (*values, DONTCARE):
                goal.setdefault(slot, {})[value.lower()] = _floor(
                    p * mentioned(belief.histories, Item(slot, value))
                )
    chances = zip(belief.user_actions, belief.act_probabilities, strict=True)
    requested = merged((slot, p) for action, p in chances for slot in set(action.act.requested))
    return {
        "goal-labels": goal,
        "method-label": {},
        "requested-slots": {slot: _floor(p) for slot, p in requested},
    }


def _floor(probability: float) -> float:
    """Scores are rounded down, so that they never sum above one."""
    return math.floor(probability * 1e4) / 1e4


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
    started, sessions = time.perf_counter(), []
    with tempfile.TemporaryDirectory() as folder:
        domain = cambridge(chosen.venues, chosen.ontology, Path(folder, "cambridge"))
        shutil.copytree(FITTED, domain.models, dirs_exist_ok=True)
        system = DialogueSystem.load(domain)
        for path in logs(chosen.calls):
            session, call = exchanges(path, domain)
            turns = [labels(belief, domain) for belief in tracked(call, system)]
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
