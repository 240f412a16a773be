"""Count how many indirect wishes, such as "I have a toothache", lead to the right kind of venue.

Each line of CASES has a town, a typed turn, and the items of which any is right, or "-" if the town has none.
TOWNS is the folder that docs/results/data.md describes.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from sds.acts import Act, ActType
from sds.acts.wider import SEARCHES, WIDER
from sds.authoring import create_domain
from sds.domain import load_domain
from sds.understanding import Parser

SOURCES = {"helsinki": "helsinki.osm.pbf", "cambridge": "cambridge-*.json"}
USUAL = {"type=restaurant", "type=hotel", "type=guesthouse"}
"""Several turns name one of these beside their wish, so none counts as a wrong match."""


def outcome(act: Act, wanted: set[str]) -> str:
    items = (item for part in act.parts for item in part.valued if item.attribute not in WIDER - SEARCHES)
    found = {f"{item.attribute}{'!=' if item.negated else '='}{item.value}" for item in items}
    if found & wanted:
        return "right"
    return "wrong" if found - USUAL else "refused rightly" if wanted == {"-"} else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("towns", type=Path, metavar="TOWNS")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parsers = {"jasonville": Parser(load_domain())}
        for town, pattern in SOURCES.items():
            create_domain(sorted(options.towns.glob(pattern)), Path(scratch, town))
            parsers[town] = Parser(load_domain(Path(scratch, town)))
        tally: Counter[str] = Counter()
        for line in options.cases.read_text("utf-8").splitlines():
            town, said, wanted = line.split("\t")
            act, _ = parsers[town].parse([(said, 1.0)], Act(ActType.HELLO), typed=True)[0]
            tally[outcome(act, set(wanted.split(",")))] += 1
    print(json.dumps(tally))


if __name__ == "__main__":
    main()
