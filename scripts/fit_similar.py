"""Fit the probabilities of matching by meaning, and write sds/understanding/similar/weights.json.

The examples are the phrases of scripts/paraphrases.toml, each put in a sentence, and the typed turns in
TABLES (see docs/results/data.md). The figures printed for a subject come from a fit without that subject.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from sds.acts import Item
from sds.acts.wider import MENTIONS
from sds.domain import Domain, load_domain
from sds.files import write_text
from sds.understanding.phrasal.lexer import Lexer
from sds.understanding.phrasal.meanings import meanings
from sds.understanding.phrasal.reviser import Context
from sds.understanding.phrasal.syntax.punctuation import words_and_marks
from sds.understanding.phrasal.vocabulary import read_vocabulary
from sds.understanding.question import Question
from sds.understanding.revisers import Revisers
from sds.understanding.setting import Setting
from sds.understanding.similar.paraphrases import LEAST_TYPED, WEIGHTS_FILE, Candidate, score
from sds.understanding.similar.runs import left_over_runs

PHRASES = Path(__file__).with_name("paraphrases.toml")
BUILT_IN, NOTHING = "town", "nothing"
WISHES = (
    "{}",
    "i want {}",
    "a {} {noun}",
    "something with {}",
    "do they have {}",
    "i'm looking for a {}",
    "{} please",
)
QUESTIONS = ("what's the {}", "tell me the {}", "what is their {}")
UNKNOWN_FACTS: tuple[str, ...] = (
    "dress code",
    "password",
    "weather",
    "queue",
    "age limit",
    "logo",
    "motto",
    "floor",
    "smell",
)
UNKNOWN_FACTS += ("temperature", "wait", "mascot", "tax number", "entrance", "turnover", "slogan", "postman")
"""Nothing in any subject answers a question about these."""
STRANGE_WORDS: tuple[str, ...] = (
    "zorblat",
    "kaskinen",
    "okonomi",
    "trelawny",
    "vapiano",
    "ndebele",
    "quorra",
    "lidl",
    "tesco",
)
STRANGE_WORDS += (
    "fjallraven",
    "shakshuka",
    "pierogi",
    "bungo",
    "wetherspoons",
    "xochitl",
    "ikebana",
    "gozleme",
)
"""The model splits these into pieces that it may find like anything."""
ANSWERING_SHARE = 0.3
"""How many wishes answer the system's question about their attribute."""
RIDGE = 0.1


class Turn(NamedTuple):
    text: str
    asked: tuple[str, ...]
    meant: set[Item]


class Run(NamedTuple):
    """Left-over words, their candidates, and which of those were meant."""

    subject: str
    turn: Turn
    words: str
    candidates: list[Candidate]
    right: list[bool]


def runs_of(subject: str, domain: Domain, turns: Sequence[Turn]) -> Iterator[Run]:
    """A value that the grammar has found already labels no other word of the turn."""
    vocabulary = read_vocabulary(domain)
    table = meanings(vocabulary)
    lexer, revisers = Lexer(table), Revisers.of(vocabulary, table, domain.venues)
    for turn in turns:
        context = Context(turn.text, Question(turn.asked), typed=True)
        spans = lexer.spans(words_and_marks(turn.text)[0])
        for reviser in revisers[:-1]:
            spans, _ = max(reviser.revise(spans, context), key=lambda version: version[1])
        found = {Item(*item) for span in spans for token in span.meaning for item in token.readings}
        for start, end in left_over_runs(spans):
            setting = Setting.around(spans, start, end)
            candidates = revisers.paraphrases.candidates(setting, context)
            if candidates and not any(candidate.item in turn.meant & found for candidate in candidates):
                right = [candidate.item in turn.meant for candidate in candidates]
                yield Run(subject, turn, " ".join(setting.words), candidates, right)


def item_of(label: str) -> Item:
    attribute, _, value = label.partition("=")
    return Item(attribute, value or None)


def written_turns(
    noun: str, phrases: Mapping[Item, list[str]], domain: Domain, rng: random.Random
) -> Iterator[Turn]:
    """The phrases of a value that the domain lacks mean nothing, and nor does that value's own name."""
    searchable = [attribute for attribute in domain.ontology.values if attribute != "name"]
    yield from (Turn(rng.choice(QUESTIONS).format(fact), (), set()) for fact in rng.sample(UNKNOWN_FACTS, 6))
    phrases = {**phrases, Item(NOTHING): [*phrases[Item(NOTHING)], *rng.sample(STRANGE_WORDS, 5)]}
    for item, own in phrases.items():
        is_lacking = item.attribute in searchable and item.value and not domain.ontology.is_constraint(item)
        for phrase in [str(item.value), *own[:2]] if is_lacking else own:
            is_question = item.value is None and (item.attribute != NOTHING or rng.random() < 0.2)
            frames = (
                QUESTIONS
                if is_question
                else WISHES[:2]
                if phrase.startswith(("a ", "an ", "some"))
                else WISHES
            )
            topic = item.attribute if item.attribute in searchable else rng.choice(searchable)
            asked = (topic,) if not is_question and rng.random() < ANSWERING_SHARE else ()
            yield Turn(rng.choice(frames).format(phrase, noun=noun), asked, set() if is_lacking else {item})


def small_domain(folder: Path, noun: str, items: Sequence[Item], description: str) -> Domain:
    values: dict[str, list[str]] = defaultdict(list)
    for attribute, value, _ in items:
        values[attribute] += ["yes", "no"] if value == "yes" else [value] if value else []
    values.pop(MENTIONS, None)
    values.pop(NOTHING)
    rules = [f"entity -> {noun}({', '.join(['name', 'comment', *values])}) 1"]
    rules += [f"{key} = ({' | '.join(map(json.dumps, own))})" for key, own in values.items() if own]
    write_text(folder / "grammars" / "ontology.rules", "\n".join(rules))
    write_text(folder / "grammars" / "phrases.lark", "%import english.everyday\n")
    write_text(folder / "venues.json", json.dumps([{"name": "Xyzzy", "comment": description}]))
    return load_domain(folder)


def written_runs(scratch: Path) -> Iterator[Run]:
    """Each subject comes again without every third value, whose phrases are then the hardest near misses."""
    rng = random.Random(0)
    for noun, labelled in tomllib.loads(PHRASES.read_text("utf-8")).items():
        description = labelled.pop("description", "")
        phrases = {item_of(key): [p.strip() for p in text.split(";") if p] for key, text in labelled.items()}
        values = [item for item in phrases if item.value not in (None, "yes") and item.attribute != MENTIONS]
        domains = [load_domain()] * 2
        if noun != BUILT_IN:
            fewer = [item for item in phrases if item not in values[::3]]
            domains = [
                small_domain(scratch / f"{noun}{len(i)}", noun, i, description)
                for i in (list(phrases), fewer)
            ]
        for domain in domains:
            yield from runs_of(
                noun, domain, list(written_turns(domain.ontology.entity, phrases, domain, rng))
            )


def table_runs(folder: Path, scratch: Path) -> Iterator[Run]:
    """The corpus never labels mentions, so those candidates, which come last, are left out."""
    columns = json.loads((folder / "columns.json").read_text("utf-8"))
    command = [
        sys.executable,
        "-m",
        "sds",
        "new-domain",
        folder / f"{folder.name}.csv",
        scratch / folder.name,
    ]
    command += ["--name-column", columns["name"], *(f"--search={column}" for column in columns["search"])]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    domain = load_domain(scratch / folder.name)

    def attribute(column: str) -> str:
        return max(domain.ontology.attributes, key=lambda key: len({*key.split("_")} & {*column.split("_")}))

    turns = []
    for row in map(json.loads, (folder / "turns.jsonl").read_text("utf-8").splitlines()):
        asked = () if isinstance(row["after"], str) else tuple(map(attribute, row["after"]["request"]))
        meant = {
            Item(attribute(i.attribute), i.value) for i in map(item_of, row["meant"]) if i != Item("another")
        }
        meant |= {Item(item.attribute, "yes") for item in meant if item.value is None}
        turns.append(Turn(row["text"], asked, meant))
    for run in runs_of(folder.name, domain, turns):
        if labelled := sum(candidate.item.attribute != MENTIONS for candidate in run.candidates):
            yield run._replace(candidates=run.candidates[:labelled], right=run.right[:labelled])


def fit(runs: Sequence[Run]) -> dict[str, float]:
    """Maximum likelihood with a ridge. A phrase that comes n times counts as the root of n."""
    names = sorted({name for run in runs for candidate in run.candidates for name in candidate.features})
    features = np.array(
        [[c.features.get(name, 0.0) for name in names] for run in runs for c in run.candidates]
    )
    owners = np.repeat(np.arange(len(runs)), [len(run.candidates) for run in runs])
    right = np.concatenate([run.right for run in runs])
    is_none = np.array([not any(run.right) for run in runs])
    repeats = Counter((run.subject, run.words) for run in runs)
    counts = np.array([repeats[run.subject, run.words] ** -0.5 for run in runs])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(features @ weights)
        every, meant = 1 + np.bincount(owners, odds), is_none + np.bincount(owners, odds * right)
        surplus = counts[owners] * odds * (1 / every[owners] - right / meant[owners])
        value = counts @ np.log(every / meant) + RIDGE * weights @ weights / 2
        return float(value), surplus @ features + RIDGE * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, best, strict=True)}


def cross_validate(runs: Sequence[Run], show_errors: bool) -> None:
    """A turn's match is its likeliest candidate, if that is likely enough for typed words."""
    print("subject       matchable  right  wrong")
    total: Counter[str] = Counter()
    for subject in dict.fromkeys(run.subject for run in runs):
        weights = fit([run for run in runs if run.subject != subject])
        turns = defaultdict(list)
        for run in (run for run in runs if run.subject == subject):
            odds = np.exp([score(weights, candidate.features) for candidate in run.candidates])
            turns[id(run.turn)].append((odds.max() / (1 + odds.sum()), int(odds.argmax()), run))
        tally: Counter[str] = Counter()
        for own in turns.values():
            probability, best, run = max(own, key=lambda guess: guess[0])
            is_matchable = any(any(other.right) for _, _, other in own)
            outcome = "missed" if probability < LEAST_TYPED else "right" if run.right[best] else "wrong"
            tally.update([outcome, *(["matchable"] if is_matchable else [])])
            if show_errors and (outcome == "wrong" or (outcome == "missed" and is_matchable)):
                print(f"  {outcome}: {run.words!r} {run.candidates[best].item} {probability:.2f}")
        print(f"{subject:14}{tally['matchable']:9}{tally['right']:7}{tally['wrong']:7}")
        total += tally
    print(f"{'all':14}{total['matchable']:9}{total['right']:7}{total['wrong']:7}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, metavar="TABLES")
    parser.add_argument("--errors", action="store_true", help="list each wrong and missed match")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        runs = list(written_runs(Path(scratch)))
        for turns in sorted(options.tables.glob("*/turns.jsonl")):
            runs += table_runs(turns.parent, Path(scratch))
    cross_validate(runs, options.errors)
    write_text(WEIGHTS_FILE, json.dumps(fit(runs), indent=2) + "\n")


if __name__ == "__main__":
    main()
