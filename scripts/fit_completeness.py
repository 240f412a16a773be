#!/usr/bin/env python3
"""Fit the weights that judge whether words are a whole turn, sds/understanding/completeness.json.

Every turn is an example of a whole one, and each of its beginnings of one that goes on. The turns are DSTC2's
training transcripts, the typed turns about each table, the TownInfo utterances and the grammar's own
sentences. It prints how well each of these is judged by weights that were fitted to the others.
"""

import argparse
import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import dstc2
import numpy as np
from scipy import optimize, sparse, special, stats

from sds.acts import Act, ActType, Item, read_act
from sds.authoring import Choices, create_domain
from sds.domain import Domain, load_domain
from sds.files import read_json, read_text, write_text
from sds.understanding import Parser
from sds.understanding.completeness import WEIGHTS, Completeness
from sds.understanding.phrasal.lexer import Lexer
from sds.understanding.phrasal.meanings import meanings
from sds.understanding.phrasal.vocabulary import read_vocabulary

PENALTY = 4.0
LEAST_WEIGHT = 0.05
ONE_WORD = "length: 1"
TURNS_EACH = 1500
"""Every corpus weighs as much as this many turns."""
LEAST_CORPORA = 2
"""A feature that only one corpus has belongs to its subject, and is left out."""
RUNS_ON = 0.1
"""The weight of a beginning that could be a whole turn, such as "I need a hotel". Those who go on from there
seldom pause first. A lone first word keeps its weight, since they often pause after "okay"."""
SAMPLED = 300
"""How many of the grammar's sentences answer each prompt."""
_NOT_WORDS = re.compile(r"\b(noise|sil|unintelligible|cough|breathing|inaudible|tv_noise|system)\b")

Said = tuple[str, Act | None]
"""A turn, and the system act that it answers."""


class Example(NamedTuple):
    features: Mapping[str, float]
    is_finished: bool
    weight: float

    def score(self, weights: Mapping[str, float]) -> float:
        return sum(weights.get(name, 0) * value for name, value in self.features.items())


def fit_logistic(examples: Sequence[Example], names: Sequence[str], penalty: float) -> dict[str, float]:
    """Logistic regression with a ridge penalty, on a sparse matrix."""
    column = {name: number for number, name in enumerate(names)}
    cells = [
        (row, column[name], value)
        for row, example in enumerate(examples)
        for name, value in example.features.items()
        if name in column
    ]
    rows, columns, values = zip(*cells, strict=True)
    inputs = sparse.csr_array((values, (rows, columns)), (len(examples), len(names)))
    signs = np.array([1 if example.is_finished else -1 for example in examples])
    counts = np.array([example.weight for example in examples])

    def loss_and_gradient(weights: Any) -> tuple[float, Any]:
        margins = signs * (inputs @ weights)
        loss = penalty / 2 * weights @ weights - counts @ special.log_expit(margins)
        return loss, penalty * weights - inputs.T @ (counts * signs * special.expit(-margins))

    found = optimize.minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, found.x.tolist(), strict=True))


def area_under_curve(examples: Sequence[Example], weights: Mapping[str, float]) -> float:
    """The chance that a finished example scores higher than an unfinished one."""
    finished = [example.score(weights) for example in examples if example.is_finished]
    unfinished = [example.score(weights) for example in examples if not example.is_finished]
    return float(stats.mannwhitneyu(finished, unfinished).statistic) / len(finished) / len(unfinished)


def examples_of(domain: Domain, turns: Sequence[Said]) -> list[Example]:
    """A beginning that ends in punctuation is left out. Typists go on where a speaker would often stop."""
    judge = Completeness(Lexer(meanings(read_vocabulary(domain))), domain.ontology)
    counts: Counter[tuple[tuple[str, ...], bool]] = Counter()
    for (text, system_act), count in Counter(turns).items():
        words = text.split()
        for end, last in enumerate(words, 1):
            is_finished = end == len(words)
            if is_finished or last[-1] not in ",.?!;":
                counts[tuple(judge.features(" ".join(words[:end]), system_act)), is_finished] += count
    return [
        Example(dict.fromkeys(names, 1.0), is_finished, count * TURNS_EACH / len(turns))
        for (names, is_finished), count in counts.items()
    ]


def dstc2_turns(calls: Path) -> Iterator[Said]:
    for log in dstc2.logs(calls):
        prompts, labels = (read_json(path, dict[str, Any]) for path in (log, log.with_name("label.json")))
        for prompt, label in zip(prompts["turns"], labels["turns"], strict=True):
            if not _NOT_WORDS.search(label["transcription"]):
                act = dstc2.system_act(prompt["output"]["dialog-acts"])
                yield label["transcription"], None if act.venue else act


def table_corpus(folder: Path, scratch: Path) -> list[Example]:
    columns = read_json(folder / "columns.json", dict[str, Any])
    choices = Choices(name_column=columns["name"], searchable=columns["search"])
    made = create_domain(folder / f"{folder.name}.csv", scratch / folder.name, choices)
    attributes = {column.heading: column.attribute for column in made.design.columns}

    def prompt(after: str | dict[str, list[str]]) -> Act:
        if isinstance(after, str):
            return read_act(after)
        return Act(ActType.REQUEST, tuple(Item(attributes[heading]) for heading in after["request"]))

    rows = map(json.loads, read_text(folder / "turns.jsonl").splitlines())
    return examples_of(made.domain, [(row["text"], prompt(row["after"])) for row in rows])


def sampled_turns(domain: Domain) -> Iterator[Said]:
    """They hold what the other corpora lack, such as "start again" and "the second one"."""
    parser, rng = Parser(domain), random.Random(0)
    prompts: list[Act | None] = [None] * len(domain.ontology.values)
    for attribute, values in domain.ontology.values.items():
        prompts.append(Act(ActType.REQUEST, (Item(attribute),)))
        prompts.append(Act(ActType.CONFIRM, (Item(attribute, next(iter(values))),)))
    for prompt in prompts:
        yield from ((text, prompt) for text in parser.sample(rng, SAMPLED, prompt))


def read_corpora(data: Path, scratch: Path) -> dict[str, list[Example]]:
    town, challenge = load_domain(), data / "dstc2"
    cambridge = dstc2.cambridge(challenge / "restaurants.csv", challenge / "ontology.json", scratch / "dstc2")
    utterances = read_text(data / "jasonville" / "utterances.tsv").splitlines()
    tables = sorted(path.parent for path in (data / "tables").glob("*/turns.jsonl"))
    return {
        "DSTC2": examples_of(cambridge, list(dstc2_turns(challenge / "train"))),
        "TownInfo": examples_of(town, [(line.partition("\t")[0], None) for line in utterances]),
        "the grammar": examples_of(town, list(sampled_turns(town))),
        **{folder.name: table_corpus(folder, scratch) for folder in tables},
    }


def fit(corpora: Sequence[Sequence[Example]]) -> dict[str, float]:
    spread = Counter(name for each in corpora for name in {n for example in each for n in example.features})
    names = sorted(name for name, count in spread.items() if count >= LEAST_CORPORA)
    examples = [example for corpus in corpora for example in corpus]
    endings = {ending(example) for example in examples if example.is_finished}

    def weighed(example: Example) -> Example:
        runs_on = not example.is_finished and ending(example) in endings and ONE_WORD not in example.features
        return example._replace(weight=RUNS_ON * example.weight) if runs_on else example

    weights = fit_logistic([weighed(example) for example in examples], names, PENALTY)
    return {name: round(weight, 2) for name, weight in weights.items() if abs(weight) >= LEAST_WEIGHT}


def ending(example: Example) -> tuple[str, ...]:
    return tuple(name for name in example.features if name.startswith("ends: "))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that docs/results/data.md describes")
    options.add_argument("--out", type=Path, default=WEIGHTS)
    chosen = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpora = read_corpora(chosen.data, Path(scratch))
    for name, held_out in corpora.items():
        weights = fit([corpus for corpus in corpora.values() if corpus is not held_out])
        print(f"{name}: area under the ROC curve {area_under_curve(held_out, weights):.3f}", flush=True)
    write_text(chosen.out, json.dumps(fit(list(corpora.values())), indent=0) + "\n")


if __name__ == "__main__":
    dstc2.run(main)
