"""The measures on typed turns."""

import csv
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from scoring.items import acts_of, f1, items_of, top_act, top_items
from scoring.running import Json, Options, exchange, read_lines, run

ADMITS_IGNORANCE = (
    r"(?:(?:don't|do not|doesn't|does not) (?:know|have|say|list|take|make)|can't|cannot|couldn't|unable"
    r"|no (?:information|record|details)|(?:not|isn't|aren't) (?:known|listed|sure|able)"
    r"|there(?: is| are|'s) no|know of no|nothing about)"
)
"""What `{unknown}` stands for in a case's patterns."""
_ANOTHER = "another"


def text(options: Options) -> Json:
    rows = [line.split("\t") for line in options.data.read_text(encoding="utf-8").splitlines()]
    results = exchange(["parse", "--json", *options.passed_on], [{"words": [[said, 1]]} for said, _ in rows])
    return {"utterances": len(rows), "f1": f1([items_of(act) for _, act in rows], top_items(results))}


def read_cases(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def passes(case: dict[str, str], reply: str) -> bool:
    """The reply must match each pattern of `has`, which `&&` parts, and must not match `lacks`."""

    def matches(pattern: str) -> bool:
        return bool(re.search(pattern.replace("{unknown}", ADMITS_IGNORANCE), reply, re.IGNORECASE))

    banned = "didn't catch" + ("" if case["lacks"] == "-" else f"|{case['lacks']}")
    return all(map(matches, case["has"].split(" && "))) and not matches(banned)


def domain_arguments(case: dict[str, str], folder: Path, scratch: Path) -> list[object]:
    """`--domain` for a case's tables, which lie relative to `folder`. Each domain is made only once."""
    if case["tables"] == "-":
        return []
    domain = scratch / re.sub(r"\W", "", case["tables"])
    if not domain.exists():
        run(["new-domain", *(folder / name for name in case["tables"].split()), domain])
    return ["--domain", domain]


def dialogues(options: Options) -> Json:
    passed: dict[str, list[bool]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for case in read_cases(options.data):
            try:
                domain = domain_arguments(case, options.data.parent, Path(scratch))
                lines = [{"words": [[said, 1]]} for said in case["said"].split(" > ")]
                reply = exchange(["chat", "--json", *domain, *options.passed_on], lines)[-1]["text"]
            except subprocess.CalledProcessError:
                reply = ""
            is_right = passes(case, reply)
            passed.setdefault(case["kind"], []).append(is_right)
            if not is_right:
                print(f"{case['kind']}: {case['said']}\n    {reply or '(refused)'}", file=options.errors)
    every = [result for results in passed.values() for result in results]
    kinds = {kind: f"{sum(results)}/{len(results)}" for kind, results in passed.items()}
    return {"cases": len(every), "right": round(mean(every), 4), **kinds}


class TableTurn(NamedTuple):
    meant: set[str]
    understood: set[str]
    is_spelled: bool
    """The caller spelled each value as the table does."""


def tables(options: Options) -> Json:
    """Of the turns that spell their values as the table does, `right` is the share of those that mean
    something which are understood exactly, and `misread` the share of all that get a false item.

    `paraphrased` is `right` for the other turns. Many of their labels are arguable.
    """
    folders = [path.parent for path in sorted(options.data.glob("*/turns.jsonl"))]
    found = {folder.name: list(_table_turns(folder, options)) for folder in folders}
    every = [turn for turns in found.values() for turn in turns]
    paraphrased = mean(turn.meant == turn.understood for turn in every if not turn.is_spelled)
    by_table = {name: _shares(turns) for name, turns in found.items()}
    return {**_shares(every), "paraphrased": round(paraphrased, 4), "tables": by_table}


def _shares(turns: Sequence[TableTurn]) -> Json:
    spelled = [turn for turn in turns if turn.is_spelled]
    right = mean(turn.meant == turn.understood for turn in spelled if turn.meant)
    misread = mean(bool(turn.understood - turn.meant) for turn in spelled)
    return {"right": round(right, 4), "misread": round(misread, 4)}


def _table_turns(folder: Path, options: Options) -> Iterator[TableTurn]:
    """With a new value, asking for another venue is neither needed nor wrong."""
    columns = json.loads((folder / "columns.json").read_text(encoding="utf-8"))
    table, rows = folder / f"{folder.name}.csv", read_lines(folder / "turns.jsonl")[:: options.every]
    with tempfile.TemporaryDirectory() as scratch:
        domain = Path(scratch, "domain")
        searched = [word for column in columns["search"] for word in ("--search", column)]
        run(["new-domain", table, domain, "--name-column", columns["name"], *searched])
        attributes = _attributes(table, domain)
        lines = [{"words": [[row["text"], 1]], "system_act": _prompt(row, attributes)} for row in rows]
        results = exchange(["parse", "--json", "--domain", domain, *options.passed_on], lines)
    for row, result in zip(rows, results, strict=True):
        labels = (item.partition("=") for item in row["meant"])
        meant = {
            (attributes.get(key, key) + sign + value).lower().replace("'", "") for key, sign, value in labels
        }
        understood = _meaning(top_act(result))
        if any("=" in item for item in meant):
            meant, understood = meant - {_ANOTHER}, understood - {_ANOTHER}
        if meant != understood:
            print(
                f"{folder.name}: {row['text']!r} wanted {sorted(meant)}, got {top_act(result)}",
                file=options.errors,
            )
        yield TableTurn(meant, understood, row["spelled"])


def _prompt(row: Json, attributes: dict[str, str]) -> str:
    after = row["after"]
    return (
        after if isinstance(after, str) else f"request({','.join(attributes[c] for c in after['request'])})"
    )


def _attributes(table: Path, domain: Path) -> dict[str, str]:
    """Each column's attribute: the one that holds the most of its cells, or is spelled most like it."""
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    venues = json.loads((domain / "venues.json").read_text(encoding="utf-8"))
    keys = sorted({key for venue in venues for key in venue})

    def likeness(column: str, key: str) -> tuple[int, int]:
        pairs = zip(rows, venues, strict=False)
        equal_cells = sum(row[column].lower() == str(venue.get(key)).lower() for row, venue in pairs)
        return equal_cells, len(set(column.split("_")) & set(key.split("_")))

    return {column: max(keys, key=lambda key: likeness(column, key)) for column in rows[0]}


def _meaning(turn: str) -> set[str]:
    """The values wanted, the attributes asked about (a yes/no question asks), and any call for another."""
    meant: set[str] = set()
    for act in acts_of(turn):
        items = {item.replace(">=", "=") for item in items_of(act) if not item.endswith("()")}
        items = {item for item in items if not item.startswith(("name=", "name!="))}
        meant |= {re.split("[<>!]=?|=", item)[0] for item in items} if act.startswith("confirm(") else items
        meant |= {_ANOTHER} if act.startswith("reqalts(") else set()
    return meant
