#!/usr/bin/env python3
"""Fit PARADISE to the ratings that DSTC2's callers gave, and test the function on other callers' ratings."""

import argparse
import sys
from pathlib import Path
from statistics import correlation
from typing import Any

from dstc2 import logs, system_act

from sds.acts import DONTCARE, Act, ActType, Item
from sds.callers.errors import semantic_errors, semantic_items
from sds.errors import SdsError
from sds.files import read_json
from sds.trials.paradise.kappa import Matrix, chance_agreement, kappa
from sds.trials.paradise.measures import Measure, concept_accuracy, correction_ratio
from sds.trials.paradise.regression import PUBLISHED, Fit, Rated, explained_by, regress, significant_only
from sds.trials.paradise.reward import fit_reward

SCALE = ("strongly disagree", "disagree", "slightly disagree", "slightly agree", "agree", "strongly agree")
"""The answers to the corpus's one question: "The system understood me well."."""


def user_act(acts: list[dict[str, Any]]) -> Act:
    """The challenge splits a turn into several acts. In `negate()|inform(a=x)`, the type is `negate`."""
    kinds = sorted({act["act"] for act in acts}, key=lambda kind: (kind == "inform", kind))
    items = (Item(v) if key == "slot" else Item(key, str(v)) for act in acts for key, v in act["slots"])
    return Act(ActType(kinds[0]) if kinds else ActType.NULL, tuple(items))


def attribute_values(prompts: list[Act], label: dict[str, Any]) -> Matrix:
    """The caller's last goal and the task's requests, against what was said of the last venue offered."""
    offers = [prompt for prompt in prompts if prompt.venue]
    told = {item for offer in offers if offer.venue == offers[-1].venue for item in offer.items}
    goal = [Item(*pair) for pair in label["turns"][-1]["goal-labels"].items() if pair[1] != DONTCARE]
    given = {item.attribute for item in told} if told.issuperset(goal) else set()
    requests = label["task-information"]["goal"]["request-slots"]
    return {item: item in told for item in goal} | {Item(key): key in given for key in requests}


def read_call(path: Path) -> tuple[Rated, Matrix]:
    turns = read_json(path, dict[str, Any])["turns"]
    label = read_json(path.with_name("label.json"), dict[str, Any])
    prompts = [system_act(turn["output"]["dialog-acts"]) for turn in turns]
    heard = [user_act(turn["input"]["live"]["slu-hyps"][0]["slu-hyp"]) for turn in turns]
    said = [user_act(turn["semantics"]["json"]) for turn in label["turns"]]
    feedback, matrix = label["task-information"]["feedback"], attribute_values(prompts, label)
    errors = sum(map(semantic_errors, said, heard))
    measures = {
        Measure.PERCEIVED_COMPLETION: feedback["success"],
        Measure.COMPLETION: all(matrix.values()),
        Measure.TURNS: len(turns),
        Measure.SECONDS: turns[-1]["input"]["end-time"],
        Measure.CORRECTION_RATIO: correction_ratio(list(zip(prompts, said, strict=True))),
        Measure.REJECTIONS: sum(prompt.type is ActType.REPEAT for prompt in prompts),
        Measure.BARGE_INS: sum(turn["output"]["aborted"] for turn in turns),
        Measure.HELP_REQUESTS: sum(act.type is ActType.HELP for act in said),
        Measure.CONCEPT_ACCURACY: concept_accuracy(sum(map(semantic_items, said)), errors),
    }
    return Rated(label["caller-id"], measures, 1 + SCALE.index(feedback["questionnaire"][0][1])), matrix


def read_corpus(folder: Path) -> list[Rated]:
    calls = list(map(read_call, logs(folder)))
    chance = chance_agreement([matrix for _, matrix in calls])
    return [
        rated._replace(measures={**rated.measures, Measure.KAPPA: kappa(matrix, chance)})
        for rated, matrix in calls
    ]


def show(title: str, fit: Fit, held_out: list[Rated]) -> None:
    predicted = [fit.performance(call.measures) for call in held_out]
    explained = correlation(predicted, [call.satisfaction for call in held_out]) ** 2
    print(f"\n{title}: R² {fit.r_squared:.3f}, and {explained:.3f} held out")
    for name, term in fit.terms.items():
        print(f"  {name:22}{term.weight:+.3f} ± {term.margin:.3f}  p = {term.p:.2g}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--calls", type=Path, required=True, metavar="DIR", help="The calls to fit.")
    options.add_argument("--held-out", type=Path, required=True, metavar="DIR", help="The calls to test on.")
    options.add_argument("--reward", type=Path, metavar="FILE", help="Write a reward for sds train.")
    chosen = options.parse_args()
    rated = read_corpus(chosen.calls)
    known = {call.subject for call in rated}
    held_out = [call for call in read_corpus(chosen.held_out) if call.subject not in known]
    if not (fit := regress(rated)) or len(held_out) < 2:
        raise SdsError("Too few calls to fit, or too few held-out calls by other callers. Give more.")
    strangers = len({call.subject for call in held_out})
    print(
        f"Fitted: {fit.dialogues} calls by {fit.subjects} callers. Held out: {len(held_out)} by {strangers}."
    )
    show("Every measure", fit, held_out)
    if function := significant_only(rated, fit):
        show("Significant measures", function, held_out)
    print()
    for name, weights in PUBLISHED.items():
        fitted, tested = explained_by(weights, rated), explained_by(weights, held_out)
        print(f"{name}: R² {fitted:.3f}, and {tested:.3f} held out")
    reward = fit_reward(rated)
    print(f"\nReward: {reward}")
    if reward and chosen.reward:
        reward.write(chosen.reward)


if __name__ == "__main__":
    try:
        main()
    except SdsError as error:
        print(f"paradise_dstc2.py: {error}", file=sys.stderr)
        sys.exit(2)
