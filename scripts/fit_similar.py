"""Fit the probabilities of matching by meaning, and write sds/understanding/similar/weights.json.

The examples come from the model-written files in scripts/similar_fit, and from the typed turns in each TABLES
folder (see docs/results/data.md). The figures printed for a subject come from a fit without that subject.
"""

import argparse
import json
import tempfile
from pathlib import Path

from similar_fit import subjects
from similar_fit.examples import Finder
from similar_fit.fitting import cross_validate, fit

from sds.files import write_text
from sds.understanding.similar.odds import WEIGHTS_FILE, fitted_weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+", metavar="TABLES")
    parser.add_argument("--errors", action="store_true", help="list each wrong and missed match")
    options = parser.parse_args()
    folders = sorted(turns.parent for tables in options.tables for turns in tables.glob("*/turns.jsonl"))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        tables = [Finder(subjects.of_table(folder, scratch)) for folder in folders]
        phrases = [Finder(subject) for subject in subjects.of_phrases(scratch)]
        clauses = [Finder(subject) for subject in subjects.of_clauses(scratch)]
        # Which clauses are left over depends on the weights for words, so those are written first.
        of_words = [example for finder in (*phrases, *tables) for example in finder.of_words()]
        weights = {"words": fit(of_words)}
        write_text(WEIGHTS_FILE, json.dumps(weights))
        fitted_weights.cache_clear()
        of_clauses = [example for finder in (*clauses, *tables) for example in finder.of_clauses()]
    for model in ("words", "wishes", "questions"):
        examples = [example for example in (*of_words, *of_clauses) if example.model == model]
        cross_validate(examples, options.errors)
        weights[model] = fit(examples)
    write_text(WEIGHTS_FILE, json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
