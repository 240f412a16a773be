"""Times the parser in a domain, and counts the names that it finds and that it imagines.

TABLES holds real typed turns about other towns (see docs/results/data.md), so a name found in one is false.
For a large domain, run scripts/benchmarks/city.py first. Times are of the CPU.
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sds.acts import NAME, Act
from sds.domain import load_domain
from sds.understanding import Parser
from sds.understanding.names.keys import without_branch
from sds.understanding.names.spoken import ways_to_say

FRAMES = (
    "what's the phone number of {}",
    "where is {}",
    "tell me about {}",
    "is {} any good",
    "i'm looking for {}",
)
HYPOTHESES = 10


def milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def report_times(what: str, times: Sequence[float]) -> None:
    twentieths = statistics.quantiles(times, n=20)
    print(f"{what}: median {twentieths[9]:.1f} ms, 95th percentile {twentieths[18]:.1f} ms")


def names_in(act: Act) -> set[str]:
    """Those that are asked about, and those that a search is measured from."""
    values = (str(item) for part in act.parts for item in part.valued)
    return {value.replace('"', "").partition(f"{NAME}=")[2] for value in values} - {""}


def with_slip(name: str, rng: random.Random) -> str:
    """Two neighbouring letters of the longest word change places."""
    word = max(name.split(), key=len)
    at = rng.randrange(1, max(2, len(word) - 1))
    return name.replace(word, word[:at] + word[at : at + 2][::-1] + word[at + 2 :])


def misheard(text: str, words: Sequence[str], rng: random.Random) -> list[tuple[str, float]]:
    """A list of hypotheses that each have another wrong word."""
    said = text.lower().split()
    places = (rng.randrange(len(said)) for _ in range(HYPOTHESES))
    return [(" ".join([*said[:at], rng.choice(words), *said[at + 1 :]]), 0.09) for at in places]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("domain", type=Path, metavar="DOMAIN")
    options.add_argument("tables", type=Path, metavar="TABLES")
    options.add_argument("--count", type=int, default=300, help="how many names and turns to draw")
    options.add_argument("--errors", action="store_true", help="list each missed and false name")
    chosen, rng = options.parse_args(), random.Random(0)
    domain = load_domain(chosen.domain)
    lines = (
        line
        for file in sorted(chosen.tables.glob("*/turns.jsonl"))
        for line in file.read_text("utf-8").splitlines()
    )
    talk = [json.loads(line)["text"] for line in lines]
    turns = rng.sample(talk, min(chosen.count, len(talk)))

    print(f"Build the parser: {milliseconds(partial(Parser, domain)):.0f} ms")
    parser = Parser(domain)

    def typed(text: str) -> Act:
        return parser.parse([(text, 1.0)], typed=True)[0][0]

    print(f"First turn, which indexes the names: {milliseconds(partial(typed, 'hello')):.0f} ms")
    first = milliseconds(partial(parser.parse, [("where is the swankey boozer", 1.0)]))
    print(f"First turn with left-over words, which loads the rest: {first:.0f} ms")
    report_times("A typed turn", [milliseconds(partial(typed, text)) for text in turns])
    words = [word for text in talk for word in text.lower().split() if word.isalpha()]
    lists = [misheard(text, words, rng) for text in parser.sample(rng, chosen.count)]
    report_times(f"A list of {HYPOTHESES}", [milliseconds(partial(parser.parse, own)) for own in lists])

    false = [(text, names) for text in turns if (names := names_in(typed(text)))]
    print(f"Other towns' turns with a false name: {len(false)} of {len(turns)}")
    errors = [f"false: {text!r} {sorted(names)[:3]}" for text, names in false]
    drawn = rng.sample([venue.name for venue in domain.venues], min(chosen.count, len(domain.venues)))
    ways: dict[str, Callable[[str], str]] = {
        "as written": lambda name: without_branch(name)[0],
        "as said": lambda name: ways_to_say(name)[0],
        "with a slip": lambda name: with_slip(without_branch(name)[0].lower(), rng),
    }
    for way, said in ways.items():
        asked = [(rng.choice(FRAMES).format(said(name)), name) for name in drawn]
        missed = [text for text, name in asked if name.replace('"', "") not in names_in(typed(text))]
        print(f"Names found {way}: {len(asked) - len(missed)} of {len(asked)}")
        errors += [f"missed: {text!r} {str(typed(text))[:100]}" for text in missed]
    if chosen.errors:
        print(*errors, sep="\n")


if __name__ == "__main__":
    main()
